"""A rule set's `data` folder: its designs, its scenarios, and its rules in words."""

import tomllib
from importlib.resources import files
from typing import Any, NamedTuple


class DataFolder(NamedTuple):
    package: str

    def toml(self, name: str) -> dict[str, Any]:
        return tomllib.loads(self._read(f"{name}.toml").decode())

    def scenarios(self, *ids: str) -> dict[str, bytes]:
        """Their files, which are just like anybody's own."""
        return {key: self._read(f"{key}.json") for key in ids}

    def _read(self, name: str) -> bytes:
        return (files(self.package) / "data" / name).read_bytes()
