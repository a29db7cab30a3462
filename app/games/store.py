"""All the games of one server: making them, opening them, and giving them commands."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping
from dataclasses import replace

from sqlalchemy import Connection

from app.engine.battle.base import BaseBattle
from app.engine.captain.decisions import Decision
from app.engine.core.commands import Command, Redo, Undo
from app.engine.core.position import Play, Viewer
from app.engine.core.refusals import Forbidden
from app.engine.history import replies, requests
from app.engine.history.advancing import advance
from app.engine.history.records import Advance, GameVersion, JournalRow
from app.engine.report_stats import HINDSIGHT
from app.engine.ruleset import RuleSet
from app.engine.shipyard.arrivals import BringFleet
from app.engine.shipyard.staging import Scenario
from app.fleets.library import Library
from app.games import scenarios, summary
from app.games.access import Access, give_links
from app.games.authority import check_authority, needs_the_referee
from app.games.game import Game
from app.games.logs import Logs, carry_tails
from app.games.secrecy import covered_moment
from app.games.views import View, see
from app.games.watchers import Watchers
from app.rulesets import RULESETS
from app.storage import games, history
from app.storage.database import Database, StorageError
from app.storage.formats import FORMAT
from app.storage.games import GameRow
from app.storage.history import Sender, StoredPast
from app.storage.links import Link
from app.storage.senders import COMPUTER

GAMES_KEPT_OPEN = 100


class GameStore:
    def __init__(self, database: Database) -> None:
        self.watchers = Watchers()
        self.access = Access(database, self.watchers)
        self.logs = Logs(database)
        self.library = Library(database)
        self.database = database
        self.on_change: Callable[[Game], None] = lambda game: None
        """Is told of each game that is opened or changed. It must not take long."""
        self._open: OrderedDict[str, Game] = OrderedDict()
        self._open_lock = threading.Lock()
        self._game_locks: dict[str, threading.RLock] = {}

    def create(self, scenario_id: str, name: str, options: Mapping[str, object]) -> str:
        """A game that has left set-up, and cannot be undone back into it. Gives its id."""
        ruleset, scenario = scenarios.find_scenario(scenario_id)
        state = scenarios.deployed(ruleset, scenario, options)
        return self._add(
            ruleset, scenario.id, name or scenario.name, scenarios.seed_from(options), state
        )

    def set_up(self, scenario_id: str, browser: str, tap: str, play: Play = "guided") -> str:
        return self.begin(*scenarios.find_scenario(scenario_id), browser, tap, play)

    def begin(
        self,
        ruleset: RuleSet[BaseBattle],
        scenario: Scenario[BaseBattle],
        browser: str,
        tap: str,
        play: Play = "guided",
    ) -> str:
        """A game from that position, with this browser as referee. The same tap twice makes one."""
        receipt, seed = f"{browser}/{scenario.id}/{play}/{tap}", scenarios.seed_from({})
        position = scenario.position.but(play=play)
        return self._add(ruleset, scenario.id, scenario.name, seed, position, browser, receipt)

    def _add(
        self,
        ruleset: RuleSet[BaseBattle],
        scenario_id: str,
        name: str,
        seed: str,
        state: BaseBattle,
        browser: str | None = None,
        receipt: str | None = None,
    ) -> str:
        game_id = secrets.token_hex(8)
        with self.database.writing() as db:
            if receipt and (made := games.untouched_game(db, receipt)):
                return made
            add_game(db, game_id, ruleset, scenario_id, name, seed, state, browser, receipt)
        return game_id

    def at_hand(self, game_id: str) -> Game | None:
        """Without touching the disk."""
        return self._open.get(game_id)

    def open(self, game_id: str) -> Game:
        if game := self._open.get(game_id):
            return game
        with self.lock(game_id):
            return self._open.get(game_id) or self._keep(self._load(game_id))

    def at(self, game: Game, version: int) -> Game:
        with self.database.reading() as db:
            then = StoredPast(db, game.id).moment(game.ruleset.state, version)
        return replace(game, current=then)

    def view_at(self, game: Game, viewer: Viewer, version: int) -> View:
        viewer = self.looking_back(game, viewer)
        return see(covered_moment(game, viewer, self.at(game, version)), viewer)

    def looking_back(self, game: Game, viewer: Viewer) -> Viewer:
        """Whose eyes a viewer has for the past: their own, until the game is opened to all."""
        return (
            HINDSIGHT if game.state.result and self.access.room(game.id).settings.opened else viewer
        )

    def check_authority(self, game: Game, viewer: Viewer, command: Command) -> None:
        check_authority(game, viewer, command)
        if isinstance(command, BringFleet) and viewer.seat and self.access.room(game.id).campaign:
            raise Forbidden("In a campaign, buy ships in the refit, or ask the referee.")

    def command(self, link: Link, key: str, written: object) -> Game:
        """Carry out a command, unless its key has been seen. It is on disk when this returns."""
        with self.lock(link.game):
            game = self.open(link.game)
            with self.database.reading() as db:
                if history.key_is_used(db, game.id, link.id, key):
                    return game
                command = game.ruleset.read(written)
                self.check_authority(game, link.viewer, command)
                sender = Sender(link.id, key, _actor(link.viewer))
                ruleset, now, past = game.ruleset, game.current, StoredPast(db, game.id)
                if link.viewer.seat and needs_the_referee(game, command):
                    step = requests.make(ruleset, now, past, command, link.viewer.seat)
                else:
                    step = advance(ruleset, now, past, game.seed, command, sender.actor)
                steps = list(replies.with_replies(ruleset, now, past, step))
            return self._save(game, steps, sender, command)

    def captain_command(self, game: Game, seat: str, decision: Decision) -> bool:
        """As that seat, but with no need of leave. False if the game has moved on, or is binned."""
        with self.lock(game.id):
            if self.open(game.id).version != game.version:
                return False
            game, command = self.open(game.id), game.ruleset.read(decision.command.as_json())
            ruleset, now, actor = game.ruleset, game.current, requests.actor_of(seat)
            free_to_act = GameVersion(now.row, now.state.but(players="act"))
            viewer = Viewer(role="seat", seat=seat)
            check_authority(replace(game, current=free_to_act), viewer, command)
            with self.database.reading() as db:
                if games.find_game(db, game.id).place == "bin":
                    return False
                step = advance(ruleset, now, StoredPast(db, game.id), game.seed, command, actor)
            step = replies.as_reply(now, step, seat, decision.reason, vars(command).get("unit"))
            self._save(game, [step], Sender(None, None, COMPUTER), command)
            return True

    def _save(
        self, game: Game, steps: list[Advance[BaseBattle]], sender: Sender, command: Command
    ) -> Game:
        """Further steps are the undos or redos that go with the first. All are saved, or none."""
        self._make_room_for(game, steps[-1])
        try:
            with self.database.writing() as db:
                history.append(db, game.id, steps[0], sender, command.as_json())
                for step in steps[1:]:
                    more = Redo() if step.in_force and step.in_force[1] else Undo()
                    history.append(db, game.id, step, Sender(None, None, COMPUTER), more.as_json())
                summary.update(db, game.id, game.state, steps[-1])
        except StorageError:
            with self._open_lock:  # Only the disk knows how the game stands now.
                self._open.pop(game.id, None)
            raise
        before, game = game, replace(game, current=steps[-1].moment)
        carry_tails(before, steps[-1], game)
        self._keep(game)
        self.watchers.wake(game.id)
        return game

    def _make_room_for(self, game: Game, step: Advance[BaseBattle]) -> None:
        """Before the command is saved, so that a failure here is truly "not saved"."""
        coming = step.moment.state
        if game.state.result and not coming.result:
            self.access.change_settings(game.id, opened=False)
        if added := [seat for seat in coming.seats if seat not in game.state.seats]:
            self.access.link_seats(game.id, added, afresh=step.in_force is None)

    def notice(self, game_id: str, kind: str, text: str) -> None:
        with self.lock(game_id):
            with self.database.writing() as db:
                history.add_notice(db, game_id, kind, text)
            self.reread_log(game_id)

    def reread_log(self, game_id: str) -> None:
        """A notice takes no version, so what was worked out for this one has to be dropped."""
        with self.lock(game_id):
            self._keep(replace(self.open(game_id)))
            self.watchers.wake(game_id)

    def take_up(self, game_id: str) -> None:
        """Out of the bin, the computer plays on. A game that is not open is noticed on opening."""
        if game := self.at_hand(game_id):
            self.on_change(game)

    def rename(self, game_id: str, name: str) -> Game:
        with self.lock(game_id):
            with self.database.writing() as db:
                games.change_game(db, game_id, name=name)
            game = self._keep(replace(self.open(game_id), name=name))
            self.watchers.wake(game_id)
            return game

    def lock(self, game_id: str) -> threading.RLock:
        """Writes to one game go one at a time."""
        return self._game_locks.setdefault(game_id, threading.RLock())

    def _load(self, game_id: str) -> Game:
        with self.database.reading() as db:
            row = games.find_game(db, game_id)
            if row.format > FORMAT or row.ruleset not in RULESETS:
                raise StorageError("This game is from a newer Starboard. Update this one.")
            ruleset = RULESETS[row.ruleset]
            read = StoredPast(db, game_id).moment(ruleset.state, row.version)
        moment = GameVersion(read.row, read.state.compacted())
        return Game(game_id, row.name, row.seed, ruleset, moment)

    def _keep(self, game: Game) -> Game:
        with self._open_lock:
            self._open[game.id] = game
            self._open.move_to_end(game.id)
            while len(self._open) > GAMES_KEPT_OPEN:
                self._open.popitem(last=False)
        self.on_change(game)
        return game


def add_game(
    db: Connection,
    game_id: str,
    ruleset: RuleSet[BaseBattle],
    scenario_id: str,
    name: str,
    seed: str,
    state: BaseBattle,
    browser: str | None,
    receipt: str | None = None,
) -> None:
    about = summary.as_json(state)
    row = GameRow(game_id, name, ruleset.id, scenario_id, FORMAT, seed, receipt, synopsis=about)
    games.add_game(db, row)
    first = Advance(GameVersion(JournalRow(), state), (), snapshot=True)
    history.append(db, game_id, first, Sender(None, None, "referee"), {"type": "create"})
    give_links(db, game_id, state.seats, browser)


def _actor(viewer: Viewer) -> str:
    return requests.actor_of(viewer.seat) if viewer.seat else viewer.role
