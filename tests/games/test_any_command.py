"""Any command with any fields at any moment: accepted or refused, and the game always plays on."""

from random import Random
from typing import Literal, get_args, get_origin

import pytest

from app.engine.core.refusals import Refusal
from app.games.store import GameStore
from tests.support.random_play import Sitting, newly_negative, pick
from tests.support.thorough import seeds

ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    7,
    99,
    10**30,
    0.5,
    "",
    "x",
    [],
    [""],
    {},
    "fore",
    ["aft"],
    ["adrift"],
]


def literals(annotation):
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [value for part in get_args(annotation) for value in literals(part)]


def any_command(game, random):
    state = game.state
    units = [*state.units, *state.salvos, *getattr(state, "groups", ())] or ["u1"]
    likely = {
        **dict.fromkeys(("unit", "target", "source", "salvo"), units),
        **{name: list(state.seats) for name in ("seat", "side", "captor")},
        **{name: [random.sample(list(state.sides), 1)] for name in ("order", "winners")},
        "weapon": ["w1", "w2", "w3"],
        "shots": [
            [{"weapon": random.choice(["w1", "w2"]), "mode": random.choice(["each", "spread"])}]
        ],
        "design": ["fort", "fighters", "cutter"],
        "action": [action.id for action in game.actions] or ["a"],
        "settings": [
            {"turns": "unit"},
            {"turns": "fleet"},
            {"boarding": "missions"},
            {"batteries": False},
        ],
        "legs": ["P90 2 S90"],
        "name": ["Name"],
        "objective": ["the Envoy"],
    }
    if game.ruleset.id == "full-thrust":
        systems = [f"s{n}" for n in range(1, 12)] + ["bridge", "life_support", "power_core"]
        likely |= {
            **dict.fromkeys(("weapon", "system"), systems),
            "order": [*likely["order"], "P1+1", "P9", "MD2", "-1"],
            "design": ["carrier", "raider", "missile-cruiser"],
            "shots": [[{"weapon": random.choice(systems), "system": random.choice(systems)}]],
            "launch": [[{"group": random.choice(units), "marines": random.randrange(4)}]],
            "guard": [{random.choice(units): {"pds": 1, "beams": random.randrange(2)}}],
            "parties": [{random.choice(systems): 2}],
            "settings": [
                {name: random.choice(each.values)} for name, each in game.ruleset.settings.items()
            ],
        }
    kind, model = random.choice(list(game.ruleset.commands.items()))
    command = {"type": kind, "overrule": random.random() < 0.6}
    for name, field in model.model_fields.items():
        wanted = field.is_required() or random.random() < 2 / len(model.model_fields)
        if wanted and name not in (*command, "round", "step"):
            sensible = likely.get(name) or literals(field.annotation) or [0, 1, 2, 5]
            command[name] = random.choice(sensible if random.random() < 0.9 else ODD)
    return command


@pytest.mark.parametrize("seed", seeds(2, 12))
def test_no_mix_of_corrections_and_overrulings_breaks_or_sticks_a_game(store, database, seed):
    random = Random(seed)
    scenario = ["terra-skirmish", "terra-boarding", "ft-boarding"][seed % 3]
    sitting = Sitting(store, scenario, seed=seed, dice=["app", "real"][seed // 3 % 2])
    view = sitting.view
    for _ in range(600):
        before, view = view, sitting.view
        assert view.finished or view.offers
        assert not newly_negative(before.state, view.state)
        if view.finished and random.random() < 0.7:
            sitting.do(random.choice(["undo", "undo", "reopen"]))
        elif view.offers and random.random() < 0.4:
            sitting.send(pick(view, random)[1])
        else:
            recent = sitting.game.current.row.head - random.randrange(6)
            void = {"type": "void", "entry": recent} if random.random() < 0.2 else None
            try:
                sitting.send(void or any_command(sitting.game, random))
            except Refusal:
                assert sitting.view == view
    assert GameStore(database).open(sitting.id) == sitting.game
