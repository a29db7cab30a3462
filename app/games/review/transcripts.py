"""The log as Markdown and as CSV. Whatever people typed stays text in both."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from app.engine.core.words import mentions, plain
from app.fleets.spreadsheets.cells import guarded
from app.games.review.log_search import CORRECTIONS
from app.games.review.viewing import Review, SeenLine

COLUMNS = (
    *("line", "version", "round", "phase", "kind", "text", "detail", "units"),
    *("dice", "amounts", "rules", "undone", "annotations"),
)
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+=]|(?<=\w):(?=//)|(?<=www)\.|@")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def _inert(text: str) -> str:
    """For Markdown."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(plain(text).split())))


def _remarks(line: SeenLine) -> list[str]:
    return [f"{each.author}: {each.text}" for each in line.annotations.values()]


def as_markdown(review: Review, lines: Iterable[SeenLine]) -> str:
    def parts() -> Iterator[str]:
        yield f"# {_inert(review.game.name)}\n\n{review.game.ruleset.name}, from Starboard.\n"
        for moment, told in groupby(lines, lambda line: (line.fact.round, line.fact.phase)):
            yield f"\n## {review.phase_name(*moment)}\n\n"
            for line in told:
                fact, text = line.fact, _inert(line.fact.text)
                text = f"**Referee:** {text}" if fact.kind in CORRECTIONS else text
                yield f"- ~~{text}~~ (undone)\n" if line.undone else f"- {text}\n"
                for more in filter(None, [*map(str, fact.rolls), fact.detail]):
                    yield f"  - {_inert(more)}\n"
                yield from (f"  - *{_inert(remark)}*\n" for remark in _remarks(line))

    return "".join(parts())


def as_csv(lines: Iterable[SeenLine]) -> str:
    """With a byte-order mark, or Excel would not take it for UTF-8."""
    written = io.StringIO()
    table = csv.writer(written)
    table.writerow(COLUMNS)
    for line in lines:
        fact = line.fact
        texts = [
            fact.phase,
            fact.kind,
            plain(fact.text),
            plain(fact.detail),
            "; ".join(dict.fromkeys(each.name for each in mentions(fact.text) if each.unit)),
            " | ".join(map(str, fact.rolls)),
            " ".join(f"{name}={amount}" for name, amount in fact.amounts.items()),
            " ".join(fact.rules),
            "yes" if line.undone else "no",
            " | ".join(_remarks(line)),
        ]
        table.writerow([line.address, line.address.version, fact.round, *map(guarded, texts)])
    return "\ufeff" + written.getvalue()
