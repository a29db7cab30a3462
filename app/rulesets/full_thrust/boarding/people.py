"""Who is where: choosing BFs to send, and their leaving, landing and dying."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from app.engine.core.refusals import Gone
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.boarding.arithmetic import crew_to_spare
from app.rulesets.full_thrust.state.battle import Battle, BattleTable, change, put
from app.rulesets.full_thrust.state.craft import Attacker
from app.rulesets.full_thrust.state.factors import Factor
from app.rulesets.full_thrust.state.ships import Ship

NO_BOARDING = "Boarding is off in this game, so nobody leaves a ship."


class Volunteers(NamedTuple):
    marines: list[Factor]
    crew: list[Factor]

    @property
    def everyone(self) -> list[Factor]:
        return self.marines + self.crew


def described(bfs: Iterable[Factor]) -> str:
    trades = Counter[str](bf.trade for bf in bfs)
    words = {"marine": counted(trades["marine"], "marine"), "crew": f"{trades['crew']} crew"}
    return listed(text for trade, text in words.items() if trades[trade]) or "nobody"


def named(battle: Battle, ship: Ship, bf: Factor) -> str:
    """What to call one BF aboard a ship."""
    home = battle.units.get(bf.home)
    if bf.side == ship.side and bf.home == ship.id:
        return bf.trade.capitalize()
    origin = home.name if home and not home.hidden else battle.sides[bf.side].name
    return f"{bf.trade.capitalize()} of {origin}"


def behind_markers(ship: Ship, bf: Factor) -> bool:
    """A ship's own crew die with its markers. Everyone else aboard takes threshold checks."""
    return bf.trade == "crew" and bf.home == ship.id and not ship.taken


def in_order_of_loss(bfs: Iterable[Factor], host: str = "") -> list[Factor]:
    """Marines first, then crew. Of each, visitors fall before the host's own."""
    return sorted(bfs, key=lambda bf: (bf.trade == "crew", bf.home == host))


def may_send(ship: Ship) -> int:
    return crew_to_spare(ship.crew, ship.crew_lost, ship.crew_sent)


def within_limit(battle: Battle, crew: Iterable[Factor]) -> list[Factor]:
    """Those of these crew who may go against an enemy. Each counts against their own home."""
    allowed, sent = [], Counter[str]()
    for bf in sorted(crew, key=lambda bf: not bf.raiding):
        home = battle.units.get(bf.home)
        sent[bf.home] += not bf.raiding
        if bf.raiding or home is None or sent[bf.home] <= may_send(home):
            allowed.append(bf)
    return allowed


def volunteers(
    battle: Battle, ship: Ship, side: str, hostile: bool, bound_for: str = ""
) -> Volunteers:
    """Those who may leave the ship now. Any who would be going home come first."""
    there = ship.people(side) if battle.settings.boarding else []
    free = [bf for bf in there if bf.moved_in != battle.round]
    free.sort(key=lambda bf: (bf.home != bound_for, bf.home == ship.id))
    crew = [bf for bf in free if bf.trade == "crew"]
    marines = [bf for bf in free if bf.trade == "marine"]
    return Volunteers(marines, within_limit(battle, crew) if hostile else crew)


def party_objections(
    battle: Battle, ship: Ship, side: str, marines: int, crew: int, hostile: bool
) -> Iterator[str]:
    if not battle.settings.boarding:
        yield from [NO_BOARDING] if marines or crew else []
        return
    free = volunteers(battle, ship, side, hostile=False)
    for trade, wanted, able in (("marine", marines, free.marines), ("crew", crew, free.crew)):
        there = [bf for bf in ship.people(side) if bf.trade == trade]
        if wanted > len(there):
            have = described(there) if there else f"no {'marines' if trade == 'marine' else trade}"
            yield f"{ship} has {have} to send, not {wanted}."
        elif wanted > len(able):
            yield f"Some of those aboard {ship} have already changed ships this turn."
    allowed = len(within_limit(battle, free.crew))
    if hostile and allowed < crew <= len(free.crew):
        if side == ship.side and 2 * ship.crew_lost >= ship.crew:
            yield f"{ship} has lost half its crew, so it must use marines to board."
        else:
            yield f"{ship} may send {allowed} more crew against enemies, not {crew}."


def pick(
    battle: Battle, ship: Ship, side: str, marines: int, crew: int, hostile: bool, to: str = ""
) -> list[Factor]:
    """As many as are asked for and there: first those whom the rules let go."""
    allowed = volunteers(battle, ship, side, hostile, to).everyone
    there = allowed + [bf for bf in ship.people(side) if bf not in allowed]
    picked = [bf for bf in there if bf.trade == "marine"][:marines]
    return picked + [bf for bf in there if bf.trade == "crew"][:crew]


def send(
    table: BattleTable, ship: Ship, side: str, marines: int, crew: int, hostile: bool, to: str = ""
) -> tuple[Factor, ...]:
    table.heed(party_objections(table.state, ship, side, marines, crew, hostile))
    if not (party := pick(table.state, ship, side, marines, crew, hostile, to)):
        raise Gone("Nobody is going. Send at least one marine or crew factor.")
    return embark(table, ship.id, party, hostile)


def commit(table: BattleTable, bfs: Iterable[Factor]) -> tuple[Factor, ...]:
    """Counts crew against their home's limit, as they go against an enemy."""
    going = []
    for bf in bfs:
        newly = bf.trade == "crew" and not bf.raiding
        if newly and (home := table.state.units.get(bf.home)):
            change(table, home.id, crew_sent=home.crew_sent + 1)
        going.append(bf.but(raiding=True) if newly else bf)
    return tuple(going)


def _remove(table: BattleTable, ship_id: str, bfs: Sequence[Factor]) -> None:
    if ids := {bf.id for bf in bfs}:
        staying = tuple(bf for bf in table.state.unit(ship_id).aboard if bf.id not in ids)
        change(table, ship_id, aboard=staying)


def embark(
    table: BattleTable, ship_id: str, bfs: Sequence[Factor], hostile: bool
) -> tuple[Factor, ...]:
    _remove(table, ship_id, bfs)
    return commit(table, bfs) if hostile else tuple(bfs)


def land(table: BattleTable, ship_id: str, bfs: Iterable[Factor], source: str) -> None:
    for bf in bfs:
        ship = table.state.unit(ship_id)
        home = bf.raiding and (bf.home, bf.side) == (ship.id, ship.side)
        moved_in = bf.moved_in if source == ship_id else table.state.round
        arrived = bf.but(moved_in=moved_in, raiding=bf.raiding and not home)
        sent = max(0, ship.crew_sent - home)
        change(table, ship_id, aboard=(*ship.aboard, arrived), crew_sent=sent)


def record_deaths(table: BattleTable, bfs: Iterable[Factor]) -> None:
    """Every death is noted on its home's sheet, wherever it happened."""
    for bf in bfs:
        if bf.trade == "crew" and (home := table.state.units.get(bf.home)):
            change(table, home.id, crew_lost=home.crew_lost + 1)


def kill(table: BattleTable, ship_id: str, bfs: Sequence[Factor]) -> None:
    _remove(table, ship_id, bfs)
    record_deaths(table, bfs)


def thin_out(table: BattleTable, carrier: Attacker, survivors: int, why: str, rule: str) -> None:
    """Stores the salvo, group or party, less those aboard who are over that number."""
    aboard = in_order_of_loss(carrier.aboard)
    dead = aboard[: max(0, len(aboard) - survivors)]
    put(table, carrier.but(aboard=tuple(aboard[len(dead) :])))
    if dead:
        record_deaths(table, dead)
        text = f"Lost{why}: {described(dead)}, of {carrier}."
        table.say("casualties", text, rule, "board.limits", target=carrier, bfs_lost=len(dead))
