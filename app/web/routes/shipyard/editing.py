"""The editors. Their forms hold the whole draft, and nothing is stored until it is saved."""

import re
import secrets
import threading
from dataclasses import replace
from typing import Annotated, get_args

from fastapi import Depends, HTTPException, Request, Response

from app.engine.core.model import Frozen
from app.engine.core.refusals import Malformed
from app.engine.core.words import counted
from app.engine.shipyard.documents import DocumentKind
from app.fleets.drafts import draft_type
from app.fleets.drafts.base import UNREADABLE, ShipyardContents
from app.fleets.drafts.edits import Edits
from app.fleets.library import new_id
from app.fleets.parsed import clipped
from app.fleets.shipyards import shipyard_for
from app.storage.database import StorageError
from app.web.http.forms import MOST_FIELDS, nested
from app.web.routes.shipyard.editor import Editor
from app.web.routes.shipyard.owner import Owner, TheOwner, pages

MOST_EDITS = 500
MOST_PAGES_REMEMBERED = 1000
MOST_DROPPED_REMEMBERED = 1000

router = pages(prefix="/shipyard")


class SaveOrder:
    """A save that was held up on its way must not undo a later one from the same page."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._latest: dict[str, int] = {}

    def is_overtaken(self, page: str, number: int) -> bool:
        return number < self._latest.get(page, 0)

    def note(self, page: str, number: int) -> None:
        self._latest.pop(page, None)
        self._latest[page] = number
        if len(self._latest) > MOST_PAGES_REMEMBERED:
            del self._latest[next(iter(self._latest))]


class Dropped:
    """The designs and damage that were only in a document, until a save took their ships out.

    A form has only their digests, and its Undo can go back past the save.
    """

    def __init__(self) -> None:
        self._kept: dict[tuple[str, str, str], Frozen] = {}

    def note(self, owner: Owner, paper: str, was: ShipyardContents, now: ShipyardContents) -> None:
        gone = {(owner.id, paper, k): v for k, v in was.by_digest.items() if k not in now.by_digest}
        older = [each for each in self._kept.items() if each[0] not in gone]
        self._kept = dict([*older, *gone.items()][-MOST_DROPPED_REMEMBERED:])

    def of(self, owner: Owner, paper: str) -> dict[str, Frozen]:
        return {key[2]: each for key, each in self._kept.items() if key[:2] == (owner.id, paper)}


_SAVES, _DROPPED = SaveOrder(), Dropped()


def _shown(owner: Owner, editor: Editor, template: str = "editor.html") -> Response:
    needs_passcode = bool(owner.request.app.state.settings.passcode)
    tap = secrets.token_hex(8)
    return owner.page(
        template, editor.contents.shipyard, e=editor, tap=tap, needs_passcode=needs_passcode
    )


@router.get("/new")
def new(owner: TheOwner, ruleset: str, kind: DocumentKind, using: str = "") -> Response:
    """`using` is a design or a fleet to begin a fleet or a scenario with."""
    contents, draft = owner.contents(shipyard_for(ruleset)), draft_type(ruleset, kind).blank()
    if using and kind != "design":
        ships = "ships" if kind == "fleet" else "sides.0.seats.0.ships"
        Edits(draft, contents).apply("add", ships, using)
    return _shown(owner, Editor(contents, kind, draft, new_id()))


@router.get("/papers/{paper_id}")
def edit(owner: TheOwner, paper_id: str, copy: bool = False) -> Response:
    _, shipyard, document, built_in = owner.document(paper_id)
    draft = draft_type(shipyard.ruleset, document.kind).of(document)
    editor = Editor(owner.contents(shipyard), document.kind, draft, paper_id)
    if copy or built_in:
        editor.id, editor.source = new_id(), "" if copy else paper_id
    if copy:
        name = f"{clipped(document.name)[:53]} (copy)"
        setattr(draft, "design" if document.kind == "design" else "name", name)
    return _shown(owner, editor)


async def _fields(request: Request) -> list[tuple[str, str]]:
    form = await request.form(max_files=0, max_fields=MOST_FIELDS)
    return [(name, value) for name, value in form.multi_items() if isinstance(value, str)]


Fields = Annotated[list[tuple[str, str]], Depends(_fields)]


def _posted(owner: Owner, fields: list[tuple[str, str]]) -> Editor:
    given = dict(fields)
    contents = owner.contents(shipyard_for(given.get("ruleset")))
    kind = next((kind for kind in get_args(DocumentKind) if kind == given.get("kind")), None)
    if kind is None or not re.fullmatch("[0-9a-f]{16}", given.get("paper", "")):
        raise Malformed(UNREADABLE)
    contents.dropped = _DROPPED.of(owner, given["paper"])
    draft = draft_type(contents.shipyard.ruleset, kind).read(nested(fields))
    return Editor(contents, kind, draft, given["paper"], given.get("source", ""))


@router.post("/preview")
def preview(owner: TheOwner, fields: Fields) -> Response:
    return _shown(owner, _posted(owner, fields), "live.html")


def _saved(owner: Owner, editor: Editor, page: str, serial: str) -> Editor:
    """`serial` counts the saves of that page."""
    shipyard, key = editor.contents.shipyard, f"{owner.id} {page[:40]}"
    number = int(serial) if re.fullmatch("[0-9]{1,9}", serial) else 0
    with _SAVES.lock:
        if _SAVES.is_overtaken(key, number):
            return editor
        owner.admit()
        now = replace(editor)  # An editor checks its draft only once, and more edits may follow.
        if now.document is None:
            raise Malformed(f"Not saved. {now.fault}")
        refitted = owner.library.save(owner.id, shipyard, editor.id, now.document)
        _SAVES.note(key, number)
        contents = owner.contents(shipyard)
        if editor.kind != "design":
            _DROPPED.note(owner, editor.id, editor.contents, contents)
    others = counted(refitted, "fleet or scenario", "fleets or scenarios")
    notice = f"Its ships are refitted in {others}. Games keep their own copies." if refitted else ""
    return replace(editor, contents=contents, source="", notice=notice)


@router.post("/draft")
def change(owner: TheOwner, fields: Fields) -> Response:
    """The form as it was at the first tap, and a `do` for that tap and for each edit after it.

    A `do` is `save`, or a verb, a place in the draft, and what to put there. The same request can
    be sent again, or with more edits at its end, and gives the same.
    """
    editor = _posted(owner, fields)
    edits, asked = Edits(editor.draft, editor.contents), [v for name, v in fields if name == "do"]
    if len(asked) > MOST_EDITS:
        raise Malformed(f"At most {MOST_EDITS} taps can wait at once.")
    refusals: dict[str, str] = {}
    for each in filter(None, asked):
        verb, where, what, *_ = [*each.split(" ", 2), "", ""]
        try:
            if verb == "save":
                refusals.pop(verb, None)
                editor = _saved(owner, editor, where, what)
            else:
                edits.apply(verb, where, what)
        except (Malformed, StorageError, HTTPException) as fault:
            refusals[verb] = fault.detail if isinstance(fault, HTTPException) else str(fault)
    editor.refusal, editor.moved = " ".join(refusals.values()), edits.moved()
    response = _shown(owner, editor, "draft.html")
    if editor.id in editor.contents.documents:
        response.headers["HX-Replace-Url"] = f"/shipyard/papers/{editor.id}"
    return response
