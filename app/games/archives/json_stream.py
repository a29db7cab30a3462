"""Reading a JSON file one value at a time, with a sentence for whatever is wrong with it."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import IO, NoReturn

from pydantic import JsonValue

from app.engine.core.refusals import Malformed
from app.games.archives.schema import ANY_SIZE, unreadable

DEEPEST = 40
TOO_DEEP = f"It is nested too deep. An archive has at most {DEEPEST} levels."
BYTES_AT_A_TIME = 256_000
MOST_CHARACTERS_IN_A_VALUE = 16_000_000
_LONGEST_TOKEN = 12
"""Of those that can be cut in two without a word from the decoder, such as an escaped emoji."""
_CUT_SHORT = "It is cut short. Export or copy it again."
_PACKED = (b"PK\x03\x04", b"\x1f\x8b")
_NOT_SPACE = re.compile(r"[^ \t\n\r]")


def _no_number(name: str) -> NoReturn:
    raise unreadable(f"It is not JSON that can be read: {name} is no number.")


_DECODER = json.JSONDecoder(parse_constant=_no_number)


class JsonStream:
    def __init__(self, file: IO[bytes], any_size: bool) -> None:
        file.seek(0)
        if (opening := file.read(4)).startswith(_PACKED):
            raise unreadable("It is compressed. Unpack it, and import the .json file inside.")
        file.seek(0)
        self._decoder = codecs.getincrementaldecoder(json.detect_encoding(opening))("surrogatepass")
        self._file, self._any_size, self._ended = file, any_size, False
        self._text, self._at, self._is_open = "", 0, False
        self._line, self._column = 1, 1
        """Where in the file the text begins."""

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the file's end."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if self._ended:
                return ""
            self._read_more()
        self._at = found.start()
        return found[0]

    def value(self) -> JsonValue:
        self.peek()
        while True:
            sure_until = len(self._text) - _LONGEST_TOKEN
            try:
                read: tuple[JsonValue, int] = _DECODER.raw_decode(self._text, self._at)
                if self._ended or read[1] < sure_until:
                    value, self._at = read
                    return value
            except json.JSONDecodeError as error:
                unterminated = error.msg.startswith("Unterminated")
                if self._ended and unterminated:
                    raise unreadable(_CUT_SHORT) from None
                if self._ended or (error.pos < sure_until and not unterminated):
                    raise self._fault(error.msg.lower().removesuffix(" at"), error.pos) from None
            except RecursionError:
                raise unreadable(TOO_DEEP) from None
            except ValueError:
                raise unreadable("It holds too large a number.") from None
            self._read_more()

    def members(self) -> Iterator[str]:
        """Of the object that comes next. The caller reads each one's value."""
        self._is_open = True
        for _ in self._between_commas("}"):
            if self.peek() != '"':
                raise self._fault("expecting property name enclosed in double quotes", self._at)
            name = str(self.value())
            self._take(":")
            yield name
        self._is_open = False

    def items(self) -> Iterator[JsonValue]:
        """Of the list that comes next."""
        return (self.value() for _ in self._between_commas("]"))

    def end(self) -> None:
        if self.peek() == "\x1a":  # DOS ends a text file with this.
            self._at += 1
        if self.peek():
            raise self._fault("extra data", self._at)

    def _between_commas(self, closing: str) -> Iterator[None]:
        self._at += 1
        if self.peek() != closing:
            yield
            while self.peek() != closing:
                self._take(",")
                yield
        self._at += 1

    def _take(self, delimiter: str) -> None:
        if self.peek() != delimiter:
            raise self._fault(f"expecting '{delimiter}' delimiter", self._at)
        self._at += 1

    def _read_more(self) -> None:
        """Doubles what is held, so that a long value is parsed only a few times."""
        self._line, self._column = self._place(self._at)
        self._text, self._at = self._text[self._at :], 0
        if len(self._text) > MOST_CHARACTERS_IN_A_VALUE and not self._any_size:
            most = f"{MOST_CHARACTERS_IN_A_VALUE // 10**6} million characters"
            raise unreadable(f"One part of it is too large. A part can be {most}, {ANY_SIZE}")
        data = self._file.read(max(BYTES_AT_A_TIME, len(self._text)))
        self._ended = not data
        try:
            self._text += self._decoder.decode(data, final=self._ended)
        except UnicodeDecodeError as error:
            if self._ended:
                raise unreadable(_CUT_SHORT) from None
            line = self._place(len(self._text))[0] + error.object.count(b"\n", 0, error.start)
            raise unreadable(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None

    def _place(self, at: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, at)
        column = at - self._text.rfind("\n", 0, at) if lines else self._column + at
        return self._line + lines, column

    def _fault(self, cause: str, at: int) -> Malformed:
        if self._ended and self._is_open and "}" not in self._text[at:]:
            return unreadable(_CUT_SHORT)
        line, column = self._place(at)
        where = f"line {line} column {column}"
        return unreadable(f"It is not JSON that can be read: {cause} at {where}.")
