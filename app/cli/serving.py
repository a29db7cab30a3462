"""`starboard serve`, and `starboard recover`."""

import contextlib
import errno
import gc
import os
import socket
import sys
import threading
import time
import webbrowser
from pathlib import Path
from types import FrameType

import segno
import typer
import uvicorn

from app import network
from app.cli.console import LOGGING
from app.cli.flags import (
    Data,
    Host,
    NoBrowser,
    Passcode,
    Port,
    PublicUrl,
    existing,
    fail,
    open_database,
    open_shelf,
    settings_from,
)
from app.games.store import GameStore
from app.settings import Settings
from app.web.application import create_app
from app.web.http import connections

cli = typer.Typer()


def starboard(
    context: typer.Context,
    host: Host = None,
    port: Port = None,
    data: Data = None,
    no_browser: NoBrowser = False,
    public_url: PublicUrl = None,
    passcode: Passcode = None,
) -> None:
    """A referee's companion for starship miniatures games. With no command, it serves.

    Each flag has a variable too, such as STARBOARD_PORT.
    """
    if context.invoked_subcommand is None:
        _serve(settings_from(context))


@cli.command()
def serve(
    context: typer.Context,
    host: Host = None,
    port: Port = None,
    data: Data = None,
    no_browser: NoBrowser = False,
    public_url: PublicUrl = None,
    passcode: Passcode = None,
) -> None:
    """Create or migrate the database, and serve."""
    _serve(settings_from(context))


@cli.command()
def recover(
    context: typer.Context, port: Port = None, data: Data = None, public_url: PublicUrl = None
) -> None:
    """Print every game's referee link, for a browser that has lost its cookie."""
    settings = settings_from(context)
    existing(settings)
    host = "localhost" if settings.everywhere else settings.host
    base = network.for_other_devices(
        settings, host, settings.port, network.url(host, settings.port)
    )
    with open_shelf(settings) as store:
        found = store.access.every_game()
    for game, link in found:
        played = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played_at))
        typer.echo(f"{game.name}, round {game.round}, last played {played}")
        typer.echo(f"  {base}/join/{link.token}")
    if not found:
        typer.echo("There are no games yet.")


class _Server(uvicorn.Server):
    """Ends the event streams on Ctrl-C, or uvicorn would wait for them for ever."""

    store: GameStore

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.store.watchers.close()
        super().handle_exit(sig, frame)


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server((settings.host, settings.port), family=family)
    except (OSError, TypeError, ValueError) as error:
        why = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        advice = "Try another --port or --host"
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            why, advice = "another program is using that port", "Stop it, or try another --port"
        fail(f"Cannot listen on {settings.host}, port {settings.port}: {why}. {advice}.")
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _serve(settings: Settings) -> None:
    connections.allow_many()
    database = open_database(settings, serving=True)
    with contextlib.closing(database), _listen(settings) as listener:
        store = GameStore(database)
        # A link's token would be written to an access log, so there is none.
        config = uvicorn.Config(
            create_app(store, settings),
            http=connections.Connection,
            ws="none",
            log_config=LOGGING,
            access_log=False,
            server_header=False,
            log_level="warning",
            timeout_graceful_shutdown=1,
        )
        server = _Server(config)
        server.store = store
        here = _announce(settings, listener.getsockname()[1], database.path)
        if not settings.no_browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
        gc.freeze()  # Or a full collection walks every imported module in the middle of a tap.
        with contextlib.suppress(KeyboardInterrupt):
            server.run(sockets=[listener])


def _has_screen() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


def _announce(settings: Settings, port: int, database: Path) -> str:
    here = network.url("localhost" if settings.everywhere else settings.host, port)
    hosts = network.local_addresses() if settings.everywhere else [settings.host]
    urls = [network.url(host, port) for host in hosts if not network.is_this_machine(host)]
    urls = [settings.public_url] if settings.public_url else urls
    typer.echo(f"Starboard is at {here}")
    if urls:
        typer.echo(f"On a tablet on the same network, open {' or '.join(urls)}, or scan this:")
        try:
            segno.make_qr(urls[0]).terminal(compact=True, border=2)
        except UnicodeEncodeError:
            segno.make_qr(urls[0]).terminal(border=2)
    else:
        typer.echo("No other device can reach it: it is not listening on a network.")
    typer.echo(f"Games are kept in {database}. Press Ctrl-C to stop.")
    return here
