"""A referee's slips, each with the command that puts it right, drawn from any position."""

from app.engine.core.refusals import Refusal
from app.rulesets.full_thrust import FULL_THRUST

TERRA_FIGURES = (
    *("hull_left", "hull_points", "marines", "thrust", "accuracy", "threshold", "points"),
    *("target_number", "armor_fore", "armor_side", "armor_aft", "turning_cost", "run_owed"),
)
FULL_THRUST_FIGURES = (
    *("hull_left", "hull", "armour", "armour_left", "speed", "course"),
    *("crew_lost", "crew_sent", "points"),
)


def _setting(command, field, was, wrong):
    return command | {field: wrong}, command | {field: was}


def _figures(command, subject, fields, random):
    for field in fields:
        was = getattr(subject, field)
        yield _setting(command, field, was, random.choice([0, 1, was // 2, was - 1, was + 1]))


def _of_any_unit(state, unit, random):
    fix, seat = {"type": "correct_unit", "unit": unit.id}, random.choice(list(state.seats))
    yield _setting(fix, "hull_left", unit.hull_left, 0 if unit.hull_left else 1)
    yield _setting(fix, "seat", unit.seat, seat)
    yield _setting(fix, "fate", unit.fate, random.choice(["in_play", "left", "surrendered"]))
    yield _setting(fix, "objectives", list(unit.objectives), ["A slip"])
    yield _setting({"type": "hide", "unit": unit.id}, "hidden", unit.hidden, not unit.hidden)
    if not (unit.prize or getattr(unit, "captor", None) or getattr(unit, "capture", None)):
        yield _setting(fix, "captor", "", seat)
    side = {"type": "correct_side", "side": unit.side}
    yield _setting(side, "conceded", state.sides[unit.side].conceded, True)
    if state.plotted and unit.place and unit.id in state.markers() and not state.to_place:
        yield _setting({"type": "place", "unit": unit.id}, "x", unit.place.x, 500)


def _of_terra(state, unit, random):
    fix = {"type": "correct_unit", "unit": unit.id}
    yield from _figures(fix, unit, random.sample(TERRA_FIGURES, 4), random)
    yield _setting(fix, "this_round", list(unit.this_round), ["adrift"])
    for key, weapon in list(unit.weapons.items())[:2]:
        fix = {"type": "correct_weapon", "unit": unit.id, "weapon": key}
        yield _setting(fix, "lost", weapon.lost, 0 if weapon.lost else weapon.count)
        yield from _figures(fix, weapon, ["range"], random)
    for salvo in list(state.salvos.values())[:2]:
        fix = {"type": "correct_salvo", "salvo": salvo.id}
        yield _setting(fix, "arrived", salvo.arrived or "", "" if salvo.arrived else "aft")
        yield _setting(fix, "target", salvo.target, unit.id)
        yield _setting(fix, "missiles", salvo.missiles, 0)


def _of_full_thrust(state, ship, random):
    fix = {"type": "correct_unit", "unit": ship.id}
    yield from _figures(fix, ship, random.sample(FULL_THRUST_FIGURES, 3), random)
    yield _setting(fix, "hulk", ship.hulk, not ship.hulk)
    for key in (random.choice(list(ship.systems)), random.choice(["bridge", "life_support"])):
        fix, hits = (
            {"type": "correct_system", "unit": ship.id, "system": key},
            ship.systems[key].hits,
        )
        yield _setting(fix, "hits", hits, 0 if hits else 1)
    side, trade = random.choice(list(state.sides)), random.choice(["marine", "crew"])
    fix = {"type": "correct_people", "unit": ship.id, "side": side, "trade": trade}
    there = len(ship.people(side, trade))
    yield _setting(fix, "count", there, 0 if there else 2)
    for group in random.sample(list(state.groups.values()), min(1, len(state.groups))):
        fix = {"type": "correct_group", "unit": group.id}
        yield _setting(fix, "flying", group.flying, not group.flying)
        yield from _figures(fix, group, ["craft", "endurance"], random)


def other_table(state):
    return {"type": "settings", "settings": {"table": "tape" if state.plotted else "plotted"}}


def slip(game, random):
    """A correction, which may be refused, and its opposite."""
    state = game.state
    unit = random.choice(list(state.units.values()))
    own = _of_full_thrust if game.ruleset is FULL_THRUST else _of_terra
    back = {"type": "settings", "settings": {"table": state.settings.table}}
    renumber = _setting({"type": "set_round"}, "round_number", state.round, 1)
    every = [*_of_any_unit(state, unit, random), *own(state, unit, random)]
    return random.choice([*every, (other_table(state), back), renumber])


def tried(sitting, command):
    try:
        sitting.send(command)
    except Refusal:
        return False
    return True


def meddle(sitting, random):
    """Does one thing that a referee might, and leaves it so. Gives its kind, if it was accepted."""
    state = sitting.game.state
    unit = random.choice(list(state.units.values()))
    kind = random.choice([*("correction", "void") * 2, "hide", "table", "again", "cancel"])
    actions = sitting.game.actions
    command = {
        "correction": slip(sitting.game, random)[0],
        "void": {"type": "void", "entry": sitting.game.current.row.head - random.randrange(3)},
        "hide": {"type": "hide", "unit": unit.id, "hidden": not unit.hidden},
        "table": other_table(state),
        "again": {"type": "act_again", "unit": unit.id},
        "cancel": {"type": "cancel", "action": actions[0].id if actions else "none"},
    }[kind]
    return kind if command["type"] != "set_round" and tried(sitting, command) else None
