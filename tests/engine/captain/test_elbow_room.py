"""Models cannot stand on one another, even to board."""

from app.engine.autoplay.playing import Match
from app.engine.space.geometry import distance
from app.games.captains.simulating import on_the_map
from app.games.scenarios import SCENARIOS


def test_a_corsair_comes_alongside_its_prey_and_not_on_top_of_it():
    ruleset, scenario = SCENARIOS["terra-boarding"]
    match, gaps = Match(ruleset, on_the_map(ruleset, scenario), {}, seed=1), []

    def watch(seat, decision, facts):
        if decision.command.type == "move" and decision.command.legs:
            units = dict(match.state.units)
            at = units.pop(decision.command.unit).place
            gaps.extend(distance(at, u.place) for u in units.values() if u.place and not u.lost)

    match.watch = watch
    match.play()
    assert 0.5 < min(gaps) < 3
