"""How the server is run. Each setting is a flag, and a STARBOARD_* variable."""

import re
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import AfterValidator, Field
from pydantic_settings import BaseSettings, SettingsConfigDict

EVERY_INTERFACE = ("0.0.0.0", "::")


def _origin(url: str) -> str:
    url = url.strip().rstrip("/")
    if url and not re.fullmatch(r"https?://[^/?#\s]+", url, re.IGNORECASE):
        raise ValueError("must be like https://games.example.org, with no path")
    return url.lower()


def _passcode(given: str) -> str:
    """Spaces around one do not count, so one of nothing else would guard nothing."""
    if given.isspace():
        raise ValueError("must have more than spaces in it")
    return given.strip()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="STARBOARD_", env_ignore_empty=True)

    host: str = "0.0.0.0"
    port: int = Field(default=8740, ge=0, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("starboard", appauthor=False))
    no_browser: bool = False
    public_url: Annotated[str, AfterValidator(_origin)] = ""
    passcode: Annotated[str, AfterValidator(_passcode)] = ""

    @property
    def everywhere(self) -> bool:
        return self.host in EVERY_INTERFACE
