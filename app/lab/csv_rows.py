"""The lab's answers as rows, and those as CSV. Every cell is a number or a word of our own."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from app.lab.answers import Beams, Crossing, Missions, Ohlson, Ratio, Ways
from app.lab.heat_maps import HeatMap

Rows = Iterator[Sequence[object]]
PLACES = 9
"""As many as are exact."""


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    sheet = io.StringIO()
    csv.writer(sheet).writerows([_cell(cell) for cell in row] for row in rows)
    return sheet.getvalue()


def _cell(value: object) -> object:
    return f"{value:.{PLACES}f}".rstrip("0").rstrip(".") if isinstance(value, float) else value


def _figures(name: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | tuple):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _figures(f"{name}.{key}" if name else str(key), each)
    else:
        yield name, value


def outcomes(attackers: int, defenders: int, **answers: Ratio | Missions | Ohlson) -> Rows:
    """A row for each figure, named by its place in the JSON. A face goes by its number."""
    yield "rules", "attackers", "defenders", "figure", "value"
    for rules, answer in answers.items():
        figures = answer.model_dump()
        if faces := figures.get("outcomes"):
            figures["outcomes"] = {each.pop("face"): each for each in faces}
        yield from ((rules, attackers, defenders, *each) for each in _figures("", figures))


def heat_maps(*maps: HeatMap) -> Rows:
    yield "rules", "outcome", "attackers", "defenders", "chance"
    for each in maps:
        for outcome, rows in each.chances.items():
            for attackers, row in enumerate(rows, 1):
                yield from ((each.rules, outcome, attackers, *cell) for cell in enumerate(row, 1))


def ways(answer: Ways) -> Rows:
    yield tuple(Crossing.model_fields)
    yield from (tuple(each.model_dump().values()) for each in answer.ways)


def beams(answer: Beams) -> Rows:
    yield "damage", "chance"
    yield from enumerate(answer.chances)
