"""`starboard serve`, and `starboard recover`."""

import asyncio
import contextlib
import errno
import os
import socket
import sys
import threading
import time
import webbrowser
from pathlib import Path

import segno
import typer
import uvicorn

from app import network
from app.cli.console import LOGGING, can_print
from app.cli.flags import (
    Data,
    Host,
    NoBrowser,
    Passcode,
    Port,
    PublicUrl,
    existing_database,
    fail,
    open_database,
    open_store,
    settings_from,
)
from app.games.belongings import every_browser
from app.games.store import GameStore
from app.settings import Settings
from app.storage.upkeep import keeping_up
from app.web.application import create_app
from app.web.http.guard import MOST_UNFINISHED_HEAD_BYTES
from app.web.routes.lab.asking import WORKER

OPEN_FILES_WANTED = 10_240
"""A screen takes two connections. This is the most that macOS gives."""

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
    """Print each game's referee link, and each browser's own, for when a cookie is lost."""
    settings = settings_from(context)
    existing_database(settings)
    base = network.link_base(settings)
    with open_store(settings) as store:
        found = store.access.every_game()
        for game, link in found:
            typer.echo(f"{game.name}, round {game.round}, last played {_when(game.played_at)}")
            typer.echo(f"  {base}/join/{link.token}")
        if not found:
            typer.echo("There are no games yet.")
        for belongings, token in every_browser(store):
            typer.echo(f"\nA browser, last used {_when(belongings.last_used)}")
            for line in (*belongings.lines(), f"{base}/browser/{token}"):
                typer.echo(f"  {line}")


def _when(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def raise_open_file_limit() -> None:
    """A shell allows 256 or 1,024 open files, and with none left the database could not open."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = OPEN_FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES_WANTED)
        if 0 <= soft < most:
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        listener = socket.create_server(
            (settings.host, settings.port), family=family, dualstack_ipv6=settings.host == "::"
        )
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
    raise_open_file_limit()
    database = open_database(settings, serving=True)
    with contextlib.closing(database), _listen(settings) as listener, keeping_up(database):
        store = GameStore(database)
        # A link's token would be written to an access log, so there is none.
        config = uvicorn.Config(
            create_app(store, settings),
            http="h11",  # Its other parser, if installed, would gather headers without end.
            h11_max_incomplete_event_size=MOST_UNFINISHED_HEAD_BYTES,
            ws="none",
            log_config=LOGGING,
            access_log=False,
            server_header=False,
            log_level="warning",
            timeout_graceful_shutdown=1,
        )
        here = _announce(settings, listener.getsockname()[1], database.path)
        if not settings.no_browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            asyncio.run(_run(uvicorn.Server(config), listener, store))


async def _run(server: uvicorn.Server, listener: socket.socket, store: GameStore) -> None:
    """Ends streams, sums and imports on Ctrl-C, or uvicorn would wait and then cut them off."""
    serving = asyncio.create_task(server.serve(sockets=[listener]))
    while not (server.should_exit or serving.done()):
        await asyncio.sleep(0.1)
    store.watchers.close()
    store.database.stopping = True
    WORKER.stop()
    await serving


def _has_screen() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


def _announce(settings: Settings, port: int, database: Path) -> str:
    here = network.own_url(settings, port)
    hosts = [address.host for address in network.link_addresses(settings)] or [settings.host]
    urls = [network.url(host, port) for host in hosts if not network.is_this_machine(host)]
    urls = [settings.public_url] if settings.public_url else urls
    typer.echo(f"Starboard is at {here}")
    if urls:
        typer.echo(f"On a tablet on the same network, open {' or '.join(urls)}, or scan this:")
        segno.make_qr(urls[0]).terminal(compact=can_print("▀▄█"), border=2)
    else:
        typer.echo("No other device can reach it: it is not listening on a network.")
    typer.echo(f"Games are kept in {database}. Press Ctrl-C to stop.")
    return here
