"""What was tapped and typed in an editor since its form was drawn, carried out in order."""

from collections.abc import Iterable

from pydantic_core import from_json

from app.engine.core.refusals import Malformed
from app.fleets.drafts.base import UNREADABLE, Draft, Row, ShipyardContents, as_typed, number_in

MOST_ROWS = 2000


class Edits:
    """An edit names its row by where it was on the screen, whatever has come or gone since.

    The row last added to a list is not on the screen yet, and is called `new`: `terrain.new.x`.
    """

    def __init__(self, draft: Draft, contents: ShipyardContents) -> None:
        self._draft, self._contents = draft, contents
        self._on_screen = dict(draft.walk())
        self._newest: dict[str, Row] = {}

    def apply(self, verb: str, where: str, what: str) -> None:
        """`add` to a list; `remove` or `copy` a row; `clear`, `type` in or `step` a field."""
        row, name, key = self._field(where)
        value, picked = getattr(row, name), self._on_screen.get(f"{where}.")
        if verb in ("add", "copy") and len(list(self._draft.walk())) > MOST_ROWS:
            raise Malformed(f"An editor holds at most {MOST_ROWS:,} rows.")
        match verb, value:
            case "type", _:
                _set(row, name, _with_text(value, key, what))
                return self._draft.forget_the_gone()
            case "step", str():
                by, _, least = what.partition(" ")
                stepped = round(number_in(value) + number_in(by), 3)
                return _set(row, name, as_typed(max(number_in(least), stepped)))
            case "clear", str():
                _set(row, name, "")
            case "add", list() if not key:
                row.add(name, what, self._contents)
                self._newest |= {f"{where}.new.": last for last in getattr(row, name)[-1:]}
            case "remove", list() if picked:
                value[:] = [each for each in value if each is not picked]
            case "copy", list() if picked:
                for at in [n for n, each in enumerate(value) if each is picked]:
                    value.insert(at + 1, picked.model_copy(deep=True))
            case _:
                raise Malformed(UNREADABLE)
        return self._draft.tidy_up()

    def moved(self) -> dict[str, str | None]:
        """The new place of each row that is no longer where it was. None, if it has gone."""
        now = {id(row): at for at, row in self._draft.walk()}
        places = ((at, now.get(id(row))) for at, row in self._on_screen.items())
        return {was: at for was, at in places if at != was}

    def _field(self, where: str) -> tuple[Row, str, str]:
        """Its row, its name, and the key of an item in it if `where` goes that far."""
        steps = where.split(".")
        for *path, name, key in ([*steps, ""], ["", *steps]):
            at = _path(filter(None, path))
            row = self._on_screen.get(at) or self._newest.get(at)
            if row and name in type(row).model_fields:
                return row, name, key
        raise Malformed(UNREADABLE)


def _path(steps: Iterable[str]) -> str:
    return "".join(f"{step}." for step in steps)


def _with_text(value: object, key: str, written: str) -> object:
    try:
        typed = from_json(written)
    except ValueError:
        raise Malformed(UNREADABLE) from None
    if key and isinstance(value, list):
        return [typed if str(n) == key else each for n, each in enumerate(value)]
    return value | {key: typed} if key and isinstance(value, dict) else typed


def _set(row: Row, name: str, value: object) -> None:
    setattr(row, name, getattr(row.read(dict(row) | {name: value}), name))
