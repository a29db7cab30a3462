"""Whole games, and twins that differ only in a secret."""

import pytest

from app.engine.autoplay.playing import Match
from app.games.scenarios import deployed
from app.rulesets.full_thrust import FULL_THRUST
from tests.rulesets.full_thrust.captain.positions import EAST, WEST, decision, facing
from tests.rulesets.full_thrust.story import Story, beam, hangar, part, ship
from tests.support.thorough import further

SMALL = [key for key, each in FULL_THRUST.scenarios.items() if len(each.position.units) < 20]
OTHERWISE = {"edition": "continuum", "movement": "mixed", "sheets": "closed"}


def played(scenario, seed=1, **options):
    start = deployed(FULL_THRUST, FULL_THRUST.scenarios[scenario], {"table": "plotted", **options})
    decisions, facts = [], []

    def watch(seat, decision, told):
        decisions.append(decision)
        facts.extend(told)

    tempers = dict(zip(start.sides, ("steady", "bold" if options else "steady"), strict=True))
    match = Match(FULL_THRUST, start, {}, seed, tempers, watch).play()
    assert match.state.result
    assert match.faults == []
    assert all(d.reason for d in decisions if not vars(d.command).get("roll"))
    return match.state, {fact.kind for fact in facts}


@pytest.mark.parametrize("scenario", [*SMALL, further("ft-fleet-action")])
def test_it_finishes_in_continuum_with_vectors_and_closed_sheets(scenario):
    assert "damage" in played(scenario, **OTHERWISE)[1]


def test_corsairs_board_and_take_a_ship():
    """The dice deny them in some games, such as that of the first seed."""
    assert {"board", "fight", "capture"} <= played("ft-boarding", seed=2)[1]


@pytest.mark.thorough
@pytest.mark.parametrize("scenario", FULL_THRUST.scenarios)
def test_it_finishes_as_the_scenario_is_written(scenario):
    assert "damage" in played(scenario)[1]


@pytest.mark.parametrize(
    ("ours", "step", "kind"),
    [({"rack": part("rack")}, "salvos", "launch"), ({"bay": hangar()}, "fighters", "fly")],
)
def test_salvos_and_fighters_are_sent_without_knowing_the_enemys_order(ours, step, kind):
    def twin(order):
        game = facing(ship(**ours), (10, 24, EAST), Kite=(None, (30, 24, WEST)))
        game.do("order", unit="Kite", order=order)
        return decision((game.launch("Heron") if "bay" in ours else game).to(step))

    assert twin("P2+2") == twin("S2-2")
    assert twin("").command.type == kind


def test_a_closed_sheet_does_not_draw_its_fire():
    def target(sheets, hurt):
        game = Story(
            {}, (), blue={"Heron": ship(gun=beam(3))}, red={"Kite": ship(), "Hawk": ship()}
        )
        game.plot(Heron=(10, 24, EAST), Kite=(18, 24, EAST), Hawk=(19, 24, EAST))
        game.state = game.state.with_unit(game[hurt].but(hull_lost=39)).but(sheets=sheets)
        return decision(game.to("fire")).command.target

    assert [target("open", hurt) for hurt in ("Kite", "Hawk")] == ["Kite", "Hawk"]
    assert target("closed", "Kite") == target("closed", "Hawk")
