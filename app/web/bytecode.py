"""Keeping compiled templates from one start to the next."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache


class CompiledTemplates(FileSystemBytecodeCache):
    """In the user's own temporary folder. If that fails, templates are simply compiled again."""

    def __init__(self, *compiled_by: str) -> None:
        """Jinja notices a changed template, but not a change to these files."""
        sources = (Path(name).read_bytes() for name in compiled_by)
        stamp = sha256(b"".join(sources) + jinja2.__version__.encode()).hexdigest()[:12]
        self._usable = False
        with suppress(OSError, RuntimeError):
            super().__init__(pattern=f"starboard-{stamp}-%s.cache")
            self._usable = True

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            if self._usable:
                super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            if self._usable:
                super().dump_bytecode(bucket)
