"""What Starboard prints. People paste a server's log into bug reports, so it holds no secret."""

import io
import logging
import sys
import traceback
from collections.abc import Iterator


def escape_what_cannot_be_encoded() -> None:
    """On Windows, redirected output is in a code page, which lacks most of the world's letters."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True


class RedactingFormatter(logging.Formatter):
    """Says where an exception came from, but not what it said.

    An exception quotes whatever it choked on, and no pattern can tell a passcode from a word.
    """

    def format(self, record: logging.LogRecord) -> str:
        # After its first line, a message from asyncio quotes the exception too.
        message = record.getMessage().partition("\n")[0]
        error = record.exc_info[1] if record.exc_info else None
        when = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        return "\n".join([f"{when} {message}", *_tracebacks(error, set())])


def _tracebacks(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    yield from _tracebacks(error.__cause__ or error.__context__, seen)
    for each in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
        yield from _tracebacks(each, seen)
    frames = "".join(traceback.format_tb(error.__traceback__))
    yield f"Traceback (most recent call last):\n{frames}{type(error).__qualname__}"


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": RedactingFormatter}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"python_multipart": {"level": "CRITICAL"}},  # It quotes the forms that it refuses.
}
