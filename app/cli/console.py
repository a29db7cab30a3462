"""What the server prints as it runs. People paste it into bug reports, so it holds no secret."""

import logging
import traceback
from collections.abc import Iterator


class Discreet(logging.Formatter):
    """Says where an exception came from, but not what it said.

    An exception quotes whatever it choked on, and no pattern can tell a passcode from a word.
    """

    def format(self, record: logging.LogRecord) -> str:
        # After its first line, a message from asyncio quotes the exception too.
        message = record.getMessage().partition("\n")[0]
        error = record.exc_info[1] if record.exc_info else None
        when = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        return "\n".join([f"{when} {message}", *_told(error, set())])


def _told(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    yield from _told(error.__cause__ or error.__context__, seen)
    for each in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
        yield from _told(each, seen)
    frames = "".join(traceback.format_tb(error.__traceback__))
    yield f"Traceback (most recent call last):\n{frames}{type(error).__qualname__}"


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": Discreet}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"python_multipart": {"level": "CRITICAL"}},  # It quotes the forms that it refuses.
}
