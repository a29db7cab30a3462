"""What one cell of a spreadsheet says, however it was typed."""

import re
import unicodedata

from app.engine.core.input_types import tidy
from app.rulesets.sword_of_terra.state.units import ARCS

_NOTHING = ("-", "–", "—", "n/a", "na", "none", "null", "#n/a")
_KINDS = {"squadron": "wing", "fighters": "wing", "starship": "ship", "base": "station"}
_ARC_WORDS = {
    **dict.fromkeys(("fore", "f", "front", "forward", "fwd", "bow"), ("fore",)),
    **dict.fromkeys(("port", "p", "left"), ("port",)),
    **dict.fromkeys(("starboard", "s", "stbd", "sb", "right"), ("starboard",)),
    **dict.fromkeys(("aft", "a", "rear", "stern", "back"), ("aft",)),
    **dict.fromkeys(("side", "sides", "broadside", "broadsides"), ("port", "starboard")),
    **dict.fromkeys(("all", "any", "360", "turret"), ARCS),
    **dict.fromkeys(("and", "round", "around", "arc", "arcs"), ()),
}
_YES, _NO = ("yes", "y", "true", "1", "x", "✓"), ("no", "n", "false", "0")
_LIKE_A_FORMULA = re.compile(r"'*(\s*[-=+@＝＋－＠]|[\t\r\n])")


def guarded(name: str) -> str:
    """A spreadsheet would take this for a formula, but for the apostrophe."""
    return f"'{name}" if _LIKE_A_FORMULA.match(name) else name


def text(cell: str) -> str:
    name = tidy(cell)
    return name[1:] if name[:1] == "'" and _LIKE_A_FORMULA.match(name) else name


def is_blank(cell: str) -> bool:
    """For a cell that is not a name, where a dash means that there is nothing to say."""
    return tidy(cell).lower() in ("", *_NOTHING)


def number(cell: str, may_be_thousands: bool = False) -> float:
    plain = unicodedata.normalize("NFKC", tidy(cell)).lower().removeprefix("'")
    plain = re.sub(r"\s*(\"|”|“|′′|''|in\.?|inch|inches|pts?\.?|points)$", "", plain)
    plain = re.sub(r"^([+-]) ", r"\1", plain.replace("−", "-").replace("–", "-"))
    if may_be_thousands and re.fullmatch(r"[1-9]\d?[.,]000", plain):
        raise ValueError(f"could be {plain[:-4]} or {plain[:-4]}000. Write it with no separator")
    if may_be_thousands and re.fullmatch(r"[1-9]\d?[.,' ’]\d{3}([.,]0+)?", plain):
        return int(re.sub(r"\D", "", re.sub(r"(?<=\d{3})[.,]0+$", "", plain)))
    if not re.fullmatch(r"[+-]?(\d{1,15}([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,2})?", plain, re.ASCII):
        raise ValueError("is not a number")
    value = float(plain.replace(",", "."))
    return int(value) if value.is_integer() else value


def _word(cell: str) -> str:
    return unicodedata.normalize("NFKC", tidy(cell)).lower().rstrip(".")


def kind(cell: str) -> str:
    word = _word(cell)
    if (word := _KINDS.get(word, word)) not in ("ship", "station", "wing"):
        raise ValueError("is not ship, station or wing")
    return word


def arcs(cell: str) -> list[str]:
    words = re.findall(r"[^\W_]+", _word(cell))
    words = [each for w in words for each in (w if re.fullmatch("[fpsa]{2,4}", w) else [w])]
    found = {arc for word in words for arc in _ARC_WORDS.get(word, ("?",))}
    if not found or "?" in found:
        raise ValueError("is not “all”, or some of fore, port, starboard and aft")
    return [arc for arc in ARCS if arc in found]


def yes_or_no(cell: str) -> bool:
    if (word := _word(cell)) not in (*_YES, *_NO):
        raise ValueError("is not yes or no")
    return word in _YES
