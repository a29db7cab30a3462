"""The defender's choice: systems in place of people (board.casualties)."""

from collections.abc import Iterator

from app.engine.actions.questions import Choice, Option
from app.engine.core.words import counted, listed
from app.rulesets.full_thrust.boarding import people
from app.rulesets.full_thrust.boarding.arithmetic import CORE_SYSTEM_COVERS, replaceable
from app.rulesets.full_thrust.combat import system_losses
from app.rulesets.full_thrust.state.battle import Battle, BattleTable
from app.rulesets.full_thrust.state.ships import Ship


def expendable(battle: Battle, ship: Ship) -> Iterator[Option]:
    """Each of a drive's failures is an option of its own."""
    for key, system in battle.systems_of(ship).items():
        empty = system.record.salvos == "holds" and not system.loads
        if not system.working or empty or system.record.sacrifice_order is None:
            continue
        core = system.record.core
        for hits in range(system.hits, system.most_hits):
            yield Option(
                id=f"{key}/again" if hits > system.hits else key,
                label=system.but(hits=hits).name_at_risk,
                group="Core: each saves two" if core else "Each saves one",
                weight=CORE_SYSTEM_COVERS if core else 1,
            )


def _key(option_id: str) -> str:
    return option_id.removesuffix("/again")


def _samples(ship: Ship, choice: Choice, casualties: int) -> tuple[tuple[str, ...], ...]:
    """Where the defenders all die anyway, nothing is put forward but keeping the ship whole."""
    defenders = len(ship.people(ship.side))
    plain = [option.id for option in choice.options if option.weight == 1]
    plain.sort(key=lambda each: ship.systems[_key(each)].record.sacrifice_order or 0)
    core = [option.id for option in choice.options if option.weight > 1]
    picks = [tuple(plain[: choice.budget]), tuple(plain[:1]), *((each,) for each in core)]
    saving = (each for each in picks if casualties - choice.used_by(each) < defenders)
    return tuple(dict.fromkeys([(), *saving]))


def give_up_systems(table: BattleTable, ship: Ship, casualties: int) -> int:
    """How many of the casualties the systems stand for."""
    defenders, budget = people.in_order_of_loss(ship.people(ship.side)), replaceable(casualties)

    def outcome(covered: int) -> str:
        dead = defenders[: casualties - covered]
        if not covered:
            return f"Lose {people.described(dead)}, and no system"
        return f"Lose {people.described(dead)}, and these" if dead else "Lose only these"

    taken = counted(casualties, "casualty", "casualties")
    choice = Choice(
        rule="board.casualties",
        unit=ship.id,
        purpose="systems",
        seat=ship.seat,
        text=f"{ship} may give up systems for {budget} of its {taken}",
        options=tuple(expendable(table.state, ship)),
        budget=budget,
        outcomes=tuple(outcome(covered) for covered in range(budget + 1)),
    )
    doomed = casualties - choice.used_by([each.id for each in choice.options]) >= len(defenders)
    hint = "The defenders all fall whatever is given up." if doomed else ""
    picked = table.choose_several(choice.but(samples=_samples(ship, choice, casualties), hint=hint))
    picked = tuple(each if _key(each) in picked else _key(each) for each in picked)
    if picked:
        names = listed(option.label for option in choice.options if option.id in picked)
        text = f"{ship} gives up {names}, in place of {choice.used_by(picked)} of its casualties."
        table.say("system", text, "board.casualties", target=ship, systems=len(picked))
        system_losses.knock_out(table, ship.id, map(_key, picked), fresh=True)
    return choice.used_by(picked)
