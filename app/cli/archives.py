"""Exporting, importing, backing up and restoring games."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Annotated

import typer

from app import network
from app.cli.flags import Data, Port, PublicUrl, existing_database, fail, open_store, settings_from
from app.engine.core.input_types import quoted
from app.engine.core.position import REFEREE, SPECTATOR, Viewer
from app.engine.core.words import counted, listed
from app.games.access import seat_viewer
from app.games.archives.importing import import_archive
from app.games.game import Game
from app.games.review.log_search import folded
from app.games.review.viewing import Review
from app.games.store import GameStore
from app.storage import games, restoring, wal
from app.storage.backup import back_up
from app.storage.database import FILE_NAME, StorageError
from app.web.review.downloads import EXPORTS, Kind, file_name

cli = typer.Typer()


def _rows(store: GameStore) -> list[games.GameRow]:
    with store.database.reading() as db:
        return games.all_games(db)


def _game(store: GameStore, wanted: str) -> Game:
    name = folded(wanted.strip())
    found = [row.id for row in _rows(store) if name in (row.id, folded(row.name))]
    if len(found) != 1:
        how_many = f"{len(found)} games are" if found else "No game is"
        fail(f"{how_many} called {quoted(wanted)}. Give an id, from `starboard games`.")
    return store.open(found[0])


def _viewer(game: Game, wanted: str) -> Viewer:
    seats = {seat: seat_viewer(seat) for seat in game.state.seats}
    viewers = seats | {"referee": REFEREE, "spectator": SPECTATOR}
    if wanted not in viewers:
        fail(f"--for can be {listed(viewers, 'or')}, not {quoted(wanted)}.")
    return viewers[wanted]


@cli.command("games")
def list_games(context: typer.Context, data: Data = None) -> None:
    """List every game, with its id."""
    existing_database(settings := settings_from(context))
    with open_store(settings) as store:
        rows = _rows(store)
    for row in rows:
        played = time.strftime("%Y-%m-%d %H:%M", time.localtime(row.played_at))
        state = "in the bin" if row.place == "bin" else "finished" if row.finished else "unfinished"
        typer.echo(f"{row.id}  {played}  {state:10}  {row.name}")
    if not rows:
        typer.echo("There are no games yet.")


@cli.command()
def export(
    context: typer.Context,
    game: Annotated[str, typer.Argument(help="Its id or its name.")],
    kind: Annotated[Kind, typer.Option("--as", help="What to write.")] = "archive",
    viewer: Annotated[str, typer.Option("--for", help="Or spectator, or a seat.")] = "referee",
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Or - to print it. Default: named after the game."),
    ] = None,
    data: Data = None,
) -> None:
    """Write a game's archive, its report, or its log."""
    existing_database(settings := settings_from(context))
    with open_store(settings) as store:
        found = _game(store, game)
        review = Review(store, found, _viewer(found, viewer))
        written = EXPORTS[kind].write(review)
    if output == Path("-"):
        sys.stdout.buffer.write(written)
        return
    path = output or Path()
    path = path / file_name(review, kind) if path.is_dir() else path
    try:
        with path.open("xb") as file:
            file.write(written)
    except FileExistsError:
        fail(f"{path} is there already. Name another with --output.")
    except OSError as error:
        with suppress(OSError):
            path.unlink()  # Half an archive might be taken for a whole one.
        fail(f"Cannot write {path}: {error.strerror}.")
    typer.echo(f"Wrote {path}")


@contextmanager
def _seekable(file: Path) -> Iterator[IO[bytes]]:
    """An archive is read twice, which a pipe cannot be."""
    with file.open("rb") as opened:
        if opened.seekable():
            yield opened
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(opened, copy)
            yield copy


@cli.command("import")
def take_in(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="An archive.")],
    any_size: Annotated[
        bool, typer.Option("--any-size", help="Take an archive that is over the limit of size.")
    ] = False,
    port: Port = None,
    data: Data = None,
    public_url: PublicUrl = None,
) -> None:
    """Make a game of an archive, and print its referee's link. The server may be running."""
    settings = settings_from(context)
    try:
        with _seekable(file) as opened, open_store(settings) as store:
            game = store.open(import_archive(store.database, opened, any_size))
            link = store.access.room(game.id).link_for(REFEREE)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    assert link is not None
    typer.echo(f"Imported {game.name}, at version {game.version}, as {game.id}")
    typer.echo(f"  {network.link_base(settings)}/join/{link.token}")


@cli.command()
def backup(
    context: typer.Context,
    to: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. Default: this folder.")
    ] = None,
    data: Data = None,
) -> None:
    """Copy the database, safely even while a server is using it."""
    database, copy = existing_database(settings_from(context)), to or Path()
    if copy.is_dir():
        copy /= time.strftime("starboard-%Y-%m-%d-%H%M%S.sqlite3")
    if os.path.lexists(copy):
        fail(f"{copy} is there already. Give the backup another name.")
    try:
        wal.set_aside_if_stale(database)
        typer.echo(f"Backed {counted(back_up(database, copy), 'game')} up to {copy}")
    except StorageError as error:
        fail(str(error))
    except OSError as error:
        fail(f"Cannot open {database}: {error.strerror}.")


@cli.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A backup. Daily ones are in DIR/backups.")],
    data: Data = None,
) -> None:
    """Put a backup in the database's place, and keep what was there. Stop the server first."""
    try:
        count, kept = restoring.restore(file, settings_from(context).data.expanduser() / FILE_NAME)
    except StorageError as error:
        fail(str(error))
    typer.echo(f"Restored {counted(count, 'game')} from {file}")
    if kept:
        typer.echo(f"What was there before is kept as {kept}")
