"""Weapons that are set before the battle (ft.pulser, ft.fusion). Play asks for any that are not."""

from collections.abc import Iterable, Iterator
from typing import Literal

from app.engine.actions.questions import Choice, Option
from app.engine.battle.setup import Correction
from app.engine.core.commands import GAME, Command
from app.engine.core.input_types import Id, quoted
from app.engine.core.position import SETUP
from app.engine.core.refusals import Gone, Malformed
from app.engine.core.words import listed
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, put
from app.rulesets.full_thrust.state.ships import Ship
from app.rulesets.full_thrust.systems.records import SystemKind
from app.rulesets.full_thrust.systems.registry import SYSTEMS, Kind

ONE_BY_ONE = "each"

Mount = tuple[Ship, str]


class SetWeapons(Correction):
    """Gives one setting to every weapon of a kind that a side has."""

    type: Literal["set_weapons"] = "set_weapons"
    side: Id
    kind: Kind
    variant: Id


class AskSettings(Command):
    type: Literal["ask_settings"] = "ask_settings"
    seat: str
    holds_play = True

    @property
    def owner(self) -> str:
        """Each seat has its own, so that none can tell from a delay that another is asked."""
        return f"{GAME}/settings/{self.seat}"


def check_variant(record: SystemKind, variant: str) -> None:
    if variant not in record.variants:
        known = listed(filter(None, record.variants), "or")
        choice = f"It can be {known}." if known else "It has none."
        raise Malformed(f"{record.name} has no version or setting {quoted(variant)}. {choice}")


def set_weapons(table: BattleTable, command: SetWeapons) -> None:
    side, record = table.state.side(command.side), SYSTEMS[command.kind]
    if not record.settable:
        raise Malformed(f"{record.name} has no settings.")
    check_variant(record, command.variant)
    if table.state.step != SETUP:
        raise Gone("The game has begun. Change a weapon’s setting on its ship’s sheet.")
    ships = (ship for ship in table.state.units.values() if ship.side == side.id)
    mounts = [(s, key) for s in ships for key, gun in s.systems.items() if gun.record is record]
    if not mounts:
        raise Gone(f"{side} has no {record.name.lower()}s.")
    _set(table, {(ship.id, key): command.variant for ship, key in mounts})


def _unset(ships: Iterable[Ship]) -> Iterator[Mount]:
    return ((ship, key) for ship in ships for key, gun in ship.systems.items() if gun.unset)


def owed_settings(battle: Battle) -> Iterator[AskSettings]:
    """A hidden ship's wait until it is seen, since asking would give it away."""
    if battle.step != SETUP:
        yield from (AskSettings(seat=ship.seat) for ship, _ in _unset(battle.in_sight()))


def ask_settings(table: BattleTable, command: AskSettings) -> None:
    if ships := [ship for ship in table.state.in_sight() if ship.seat == command.seat]:
        table.title = f"{table.state.sides[ships[0].side]} gets ready"
        ask(table, ships)


def ask(table: BattleTable, ships: list[Ship]) -> None:
    """For all that these ships, which are one seat's, have left unset."""
    by_kind: dict[SystemKind, list[Mount]] = {}
    for ship, key in _unset(ships):
        by_kind.setdefault(ship.systems[key].record, []).append((ship, key))
    for record, mounts in by_kind.items():
        said = table.choose(_for_all(table.state, record, mounts)) if mounts[1:] else ONE_BY_ONE
        chosen = {
            (ship.id, key): table.choose(_for_one(ship, key)) if said == ONE_BY_ONE else said
            for ship, key in mounts
        }
        _set(table, chosen)


def _options(ship: Ship, key: str, what: str) -> Iterator[Option]:
    gun = ship.systems[key]
    for variant, word in gun.record.settings.items():
        note = gun.but(variant=variant).what_it_does
        yield Option(id=variant, label=f"{what}: {word}", note=note)


def _asking(ship: Ship, key: str, purpose: str, text: str, options: Iterable[Option]) -> Choice:
    return Choice(
        rule=ship.systems[key].record.rule,
        unit=ship.id,
        purpose=purpose,
        seat=ship.seat,
        text=text,
        options=tuple(options),
        private=True,
    )


def _for_all(battle: Battle, record: SystemKind, mounts: list[Mount]) -> Choice:
    ship, key = mounts[0]
    options = _options(ship, key, f"All {len(mounts)} {record.name.lower()}s")
    text = f"How are the weapons of {battle.seats[ship.seat].name} set for the battle?"
    return _asking(ship, key, "all", text, [*options, Option(id=ONE_BY_ONE, label="One by one")])


def _for_one(ship: Ship, key: str) -> Choice:
    options = _options(ship, key, ship.systems[key].name_at_risk)
    return _asking(ship, key, f"set-{key}", f"How is this weapon of {ship} set?", options)


def _set(table: BattleTable, variants: dict[tuple[str, str], str]) -> None:
    """A line for each ship, since a line that names a hidden one is kept secret."""
    names: dict[str, list[str]] = {}
    for (ship_id, key), variant in variants.items():
        put(table, ship := table.state.unit(ship_id).with_system(key, variant=variant))
        record = ship.systems[key].record
        names.setdefault(ship_id, []).append(record.variants[variant])
    for ship_id, words in names.items():
        ship = table.state.unit(ship_id)
        weapons = record.name.lower() + ("s" if len(words) > 1 else "")
        how = listed(words) if len(set(words)) > 1 else words[0]
        table.say("setting", f"{ship} sets its {weapons}: {how}.", record.rule, actor=ship)
