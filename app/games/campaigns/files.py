"""A campaign as one file: a zip of `campaign.json` and the archive of each game that is left."""

import hashlib
import json
import secrets
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import PurePosixPath
from typing import IO

from app.engine.core.input_types import quoted
from app.engine.core.position import REFEREE
from app.engine.core.refusals import Malformed
from app.games.archives import worker
from app.games.archives.importing import checked_parts, list_game, store_history
from app.games.archives.schema import MOST_BYTES
from app.games.archives.writing import archive_in_parts
from app.games.campaigns import keeping, roles
from app.games.campaigns.file_index import INDEX, KIND, VERSION, parts_of
from app.games.campaigns.records import Battle, Campaign
from app.games.review.viewing import Review
from app.games.store import GameStore
from app.storage import campaigns, unlisted

MOST_INDEX_BYTES = 32_000_000
MOST_BYTES_UNPACKED = 500_000_000
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, UnicodeDecodeError, ValueError, OverflowError)


def write_file(store: GameStore, campaign: Campaign, file: IO[bytes]) -> None:
    """It holds every secret, and no link."""
    battles = []
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for number, battle in enumerate(campaign.battles, 1):
            name = battle.playable and f"battle-{number}.starboard.json"
            battles.append(battle.but(game=name, binned=False))
            if name and battle.game:
                game = store.open(battle.game)
                deed = "downloads the campaign, which holds every secret"
                Review(store, game, REFEREE).tell_of_copy(deed)
                with packed.open(name, "w") as member:
                    member.writelines(archive_in_parts(store.database, game))
        body = campaign.but(battles=tuple(battles)).model_dump(exclude={"id", "keys", "revision"})
        written = {"kind": KIND, "version": VERSION} | body
        packed.writestr(INDEX, json.dumps(written, ensure_ascii=False, separators=(",", ":")))


class _Packed:
    """Members are found by their last names, since a folder that is zipped again adds its own."""

    def __init__(self, file: IO[bytes]) -> None:
        if not file.seek(0, 2):
            raise Malformed("The file is empty.")
        file.seek(0)
        if file.read(2) != b"PK":
            raise Malformed(
                "It is not a campaign’s file, which ends in .starboard-campaign. "
                "One game’s archive is imported under Past games."
            )
        with self._reading():
            self._zip = zipfile.ZipFile(file)
        self._members = {PurePosixPath(m.filename).name: m for m in self._zip.infolist()}
        if sum(member.file_size for member in self._members.values()) > MOST_BYTES_UNPACKED:
            raise Malformed(f"Unpacked, it can be {MOST_BYTES_UNPACKED // 10**6} MB at most.")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (*_DAMAGED, NotImplementedError, OSError):
            raise Malformed("It is damaged or cut short. Export or copy it again.") from None

    @contextmanager
    def member(self, name: str, most: int) -> Iterator[IO[bytes]]:
        if not (found := self._members.get(name)):
            raise Malformed(f"It has no {quoted(name)} in it.")
        if found.file_size > most:
            raise Malformed(f"{quoted(name)} is too large. It can be {most // 10**6} MB at most.")
        if found.flag_bits & 1 or found.compress_type not in (0, zipfile.ZIP_DEFLATED):
            raise Malformed("It has a password, or is packed in an unusual way. Use a plain zip.")
        with tempfile.TemporaryFile() as unpacked:
            with self._reading(), self._zip.open(found) as source:
                shutil.copyfileobj(source, unpacked)
            unpacked.seek(0)
            yield unpacked


def _campaign(index: IO[bytes]) -> Campaign:
    parts = list(worker.checked(parts_of, index, secrets.token_hex(8), Malformed(worker.STOPPED)))
    assert isinstance(parts[0], Campaign)
    return parts[0].but(battles=tuple(part for part in parts if isinstance(part, Battle)))


def _take_in(store: GameStore, file: IO[bytes], browser: str | None, tap: str) -> str:
    packed, database = _Packed(file), store.database
    with packed.member(INDEX, MOST_INDEX_BYTES) as index:
        digest = hashlib.sha256(index.read()).hexdigest()
        campaign = _campaign(index)
    receipt = f"{browser}/{digest}/{tap}" if tap else None
    with database.reading() as db:
        if made := receipt and campaigns.with_receipt(db, receipt):
            return made
    battles, endings = [], {}
    with ExitStack() as adding:
        for number, battle in enumerate(campaign.battles, 1):
            game_id = battle.game and adding.enter_context(unlisted.adding(database))
            battles.append(battle.but(game=game_id or None, binned=False))
            if not (battle.game and game_id):
                continue
            with packed.member(battle.game, MOST_BYTES) as archive:
                try:
                    ending = store_history(database, game_id, checked_parts(archive, game_id))
                except Malformed as fault:
                    raise Malformed(f"Battle {number}: {fault}") from None
            if ending.row.ruleset != campaign.ruleset:
                raise Malformed(f"Battle {number} is of another game than the campaign.")
            endings[game_id] = ending
        with database.writing() as db:
            for game_id, ending in endings.items():
                list_game(db, game_id, ending, browser)
            keeping.write(db, campaign.but(battles=tuple(battles)), None, receipt)
            if browser:
                roles.give(db, browser, campaign.id, roles.AS_REFEREE)
    return campaign.id


def import_file(
    store: GameStore, file: IO[bytes], browser: str | None = None, tap: str = ""
) -> str:
    """All or nothing, with new games and links. Gives its id. The same tap twice makes one."""
    try:
        return _take_in(store, file, browser, tap)
    except Malformed as fault:
        raise Malformed(f"That campaign was not imported. {fault}") from None
