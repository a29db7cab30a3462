"""A rule set lists all that a unit may do, and its offers are a sample of that list."""

from random import Random

import pytest

from app.engine.actions.answers import ready_answers
from app.engine.history.advancing import cup_for
from app.engine.history.command_run import CommandRun, owners
from app.games.scenarios import SCENARIOS, deployed
from app.rulesets.full_thrust.movement.notation import read_order
from tests.rulesets.full_thrust import story as ft
from tests.rulesets.sword_of_terra import story as terra


def listed(story, kind):
    actions = story.ruleset.actions(story.state, frozenset(), "Heron")
    return [offer.command for offer in actions if offer.command.type == kind]


@pytest.mark.parametrize("table", ["tape", "plotted"])
@pytest.mark.parametrize("scenario", ["ft-skirmish", "ft-boarding", "terra-boarding"])
def test_what_is_listed_is_accepted_and_includes_the_offers(scenario, table):
    ruleset, random, tried = SCENARIOS[scenario][0], Random(1), set()
    state, actions = deployed(*SCENARIOS[scenario], {"table": table, "seed": 1}), ()

    def play(command, version):
        run = CommandRun(ruleset, state, actions, version, cup_for("seed", version))
        run.command(command, "referee")
        return run.state, tuple(run.actions.values())

    for version in range(1, 120):
        if state.result:
            break
        offers = list(ruleset.offers(state, owners(actions)))
        unit = random.choice([each.unit for each in offers if each.unit] or [*state.units])
        commands = [each.command for each in ruleset.actions(state, owners(actions), unit)]
        assert all(each.command in commands for each in offers if each.unit == unit)
        for command in random.sample(commands, min(4, len(commands))):
            play(command, version)
            tried.add(command.type)
        answers = [a for open in actions for q in open.questions for _, a in ready_answers(open, q)]
        state, actions = play(random.choice(answers or [o.command for o in offers]), version)
    assert {"fire", "done", "surrender"} <= tried


def test_a_ship_with_thrust_4_has_every_order_listed():
    # At most 2 points of turn, and 4 thrust in all.
    orders = (read_order(command.order, 4, False).order for command in listed(ft.duel(), "order"))
    every = {(turn, change) for turn in range(-2, 3) for change in range(-4, 5)}
    assert {(order.turn, order.change) for order in orders} == {
        (turn, change) for turn, change in every if abs(turn) + abs(change) <= 4
    }


def test_each_beam_is_listed_against_each_enemy_though_three_are_offered():
    enemies = {f"Kite{n}": ft.ship() for n in range(5)}
    story = ft.Story(blue={"Heron": ft.ship(a=ft.beam(1), b=ft.beam(2))}, red=enemies).to("fire")
    shots = {(c.target, *(shot.weapon for shot in c.shots)) for c in listed(story, "fire")}
    assert shots == {(kite, *guns) for kite in enemies for guns in ("", "a", "b")}
    assert sum(each.kind == "fire" for each in story.ruleset.offers(story.state, frozenset())) == 3


def test_each_way_of_firing_and_each_size_of_party_is_listed_against_each_enemy():
    enemies = {f"Kite{n}": terra.ship() for n in range(5)}
    heron = terra.ship(terra.gun(count=2), marines=3)
    story = terra.Story({"batteries": True}, blue={"Heron": heron}, red=enemies).to_attack()
    modes = {(c.target, shot.mode) for c in listed(story, "fire") for shot in c.shots}
    assert modes == {(kite, mode) for kite in enemies for mode in ("each", "spread", "focused")}
    parties = {(command.target, command.marines) for command in listed(story, "board")}
    assert parties == {(kite, marines) for kite in enemies for marines in (1, 2, 3)}
