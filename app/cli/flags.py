"""What the commands share: their flags, the database, and failing with one message."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from pydantic import ValidationError

from app.engine.core.input_types import complaint
from app.engine.core.refusals import Refusal
from app.games.store import GameStore
from app.settings import Settings
from app.storage.database import FILE_NAME, Database, StorageError

Host = Annotated[str | None, typer.Option(help="Address to listen on. Default: all of them.")]
Port = Annotated[int | None, typer.Option(help="Default: 8740. Give 0 for any free port.")]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Default: your data folder.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]
PublicUrl = Annotated[str | None, typer.Option(metavar="URL", help="What links begin with.")]
Passcode = Annotated[str | None, typer.Option(help="Asked of anyone who creates a game.")]


def open_database(settings: Settings, serving: bool = False) -> Database:
    try:
        return Database(settings.data.expanduser(), serving=serving)
    except StorageError as error:
        fail(str(error))


def existing_database(settings: Settings) -> Path:
    try:
        (path := settings.data.expanduser() / FILE_NAME).stat()
    except (FileNotFoundError, NotADirectoryError):
        fail(f"There are no games in {settings.data}. Is that the right --data folder?")
    except OSError as error:
        fail(f"Cannot look in {settings.data}: {error.strerror}.")
    return path


@contextmanager
def open_store(settings: Settings) -> Iterator[GameStore]:
    with closing(open_database(settings)) as database:
        try:
            yield GameStore(database)
        except (Refusal, StorageError) as error:
            fail(str(error))


def fail(message: str) -> NoReturn:
    typer.echo(f"starboard: {message}", err=True)
    raise typer.Exit(1)


def settings_from(context: typer.Context) -> Settings:
    """Flags count on either side of the command's name, and win over variables."""
    flags = {
        name: value
        for level in (context.find_root(), context)
        for name, value in level.params.items()
        if name in Settings.model_fields and value is not None and value is not False
    }
    try:
        return Settings(**flags)
    except ValidationError as error:
        fail(complaint(error))
