"""How the server is run. Each setting is a flag, and a STARBOARD_* variable."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

EVERY_INTERFACE = "0.0.0.0"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="STARBOARD_", env_ignore_empty=True)

    host: str = EVERY_INTERFACE
    port: int = Field(default=8740, ge=0, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("starboard", appauthor=False))
    no_browser: bool = False
