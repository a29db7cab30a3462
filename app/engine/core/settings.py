"""Something that is chosen when a game is set up, and reading it as people type it."""

from pydantic import Field

from app.engine.core.input_types import quoted, tidy
from app.engine.core.model import Frozen
from app.engine.core.refusals import Malformed
from app.engine.core.words import listed


class Setting(Frozen):
    label: str
    values: tuple[bool | int | str, ...]
    default: bool | int | str
    free_text: bool = False
    """Any one line of text will do, besides the values listed."""
    names: dict[str, str] = Field(default={}, exclude=True)
    """What a page calls a value, where that is not just the value."""

    def name_of(self, value: bool | int | str) -> str:
        return ({"True": "On", "False": "Off"} | self.names).get(str(value), str(value))

    def read(self, name: str, written: object) -> bool | int | str:
        if self.free_text:
            if not isinstance(written, str) or len(written) > 200:
                raise Malformed(f"The option {name} is one line of text, of up to 200 characters.")
            return tidy(written)
        text = str(written).strip().lower()
        spelled = {str(value).lower(): value for value in self.values}
        if (text := {"on": "true", "off": "false"}.get(text, text)) not in spelled:
            values = listed(spelled, "or")
            raise Malformed(f"The option {name} can be {values}, not {quoted(written)}.")
        return spelled[text]
