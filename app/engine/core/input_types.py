"""Names and numbers as people type them, and a plain sentence when they cannot be used."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError
from pydantic_core import ErrorDetails

# Control characters, half characters, and marks that would reverse or hide the text around a name.
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def tidy(text: str) -> str:
    """Never longer than it was, so that what passed a limit once passes it again."""
    spaced = " ".join(min(unicodedata.normalize("NFC", text), text, key=len).split())
    return _INVISIBLE.sub("", spaced).strip()


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("cannot be empty")
    return text


def _number(value: object) -> object:
    """Take `+1`, `−1`, `1,0` and `12"` as the numbers that they are."""
    if isinstance(value, bool):
        raise ValueError("must be a number")
    if not isinstance(value, str):
        return value
    text = unicodedata.normalize("NFKC", tidy(value).rstrip('"″”')).replace("−", "-")
    text = re.sub(r"^([+-]) ", r"\1", text.replace("–", "-"))
    return re.sub(r",(?=\d{1,2}$)", ".", text).strip()


def _no_blanks(items: object) -> object:
    """A form sends a blank so that a list with nothing left in it still arrives."""
    if isinstance(items, list):
        return [item for item in items if not isinstance(item, str) or item.strip()]
    return items


NO_BLANKS = BeforeValidator(_no_blanks)
NUMBER = BeforeValidator(_number)
BLANK_IS_NOUGHT = BeforeValidator(lambda value: value if str(value).strip() else 0)
TIDY = AfterValidator(tidy)
FILLED = AfterValidator(_not_blank)

LONGEST_NAME = 60
MOST_NOTES = 4000
MOST_POINTS = 99_999

Id = Annotated[str, Field(max_length=200), TIDY]
Ids = Annotated[tuple[Id, ...], Field(max_length=2000)]
Name = Annotated[str, Field(max_length=LONGEST_NAME), TIDY, FILLED]
Label = Annotated[str, Field(max_length=LONGEST_NAME), TIDY]
Tag = Annotated[str, Field(max_length=6), TIDY, FILLED]
Line = Annotated[str, Field(max_length=200), TIDY]
Paragraph = Annotated[str, Field(max_length=2000), TIDY, FILLED]
Notes = Annotated[
    str,
    Field(max_length=MOST_NOTES),
    AfterValidator(lambda text: "\n".join(map(tidy, text.splitlines())).strip()),
]
Count = Annotated[int, Field(ge=0, le=99), NUMBER]
Positive = Annotated[int, Field(ge=1, le=99), NUMBER]
Bonus = Annotated[int, Field(ge=-20, le=20), NUMBER]
Distance = Annotated[float, Field(ge=0, le=999), NUMBER]

_COMPLAINTS = {
    "missing": "{field} is missing.",
    "extra_forbidden": "“{name}” is not something that can be given here.",
    "greater_than_equal": "{field} must be {ge:g} or more, not {value}.",
    "less_than_equal": "{field} must be {le:g} or less, not {value}.",
    "string_too_long": "{field} is too long: {length:,} characters. The most is {max_length:,}.",
    "string_too_short": "{field} cannot be empty.",
    "string_type": "{field} must be text, not {value}.",
    "too_long": "{field}: at most {max_length} can be given.",
    "too_short": "{field}: at least {min_length} must be given.",
    "int_type": "{field} must be a whole number, not {value}.",
    "int_parsing": "{field} must be a whole number, not {value}.",
    "int_from_float": "{field} must be a whole number, not {value}.",
    "float_parsing": "{field} must be a number, not {value}.",
    "literal_error": "{field} must be {expected}, not {value}.",
    "value_error": "{field} {error}.",
    "json_invalid": "That is not JSON that can be read: {error}.",
}


def quoted(value: object) -> str:
    """A value to repeat back in a message, kept short and safe to encode."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    text = tidy(str(value)[:200].encode(errors="replace").decode())
    text = text if len(text) <= 40 else text[:40] + "…"
    if isinstance(value, str) and not re.fullmatch(r"-?\d+(\.\d+)?", text):
        return f"“{text}”" if text else "blank"
    return text


def complaint(errors: ValidationError | list[ErrorDetails]) -> str:
    """One sentence on the first thing wrong, naming the field and the value."""
    error = (errors.errors() if isinstance(errors, ValidationError) else errors)[0]
    names = [part for part in error["loc"] if isinstance(part, str) and "[" not in part]
    name = quoted(names[-1]).strip("“”") if names else "body"
    value = error.get("input")
    facts: dict[str, object] = {
        "name": name,
        "field": name.replace("_", " ").capitalize(),
        "value": quoted(value),
        "length": len(value) if isinstance(value, str) else 0,
        "message": error["msg"][:1].lower() + error["msg"][1:],
    }
    pattern = _COMPLAINTS.get(error["type"], "{field}: {message}.")
    return pattern.format(**(error.get("ctx", {}) | facts))
