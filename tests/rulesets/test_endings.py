"""The result follows from the position, in both games (terra.victory, ft.victory)."""

from collections import Counter
from copy import copy
from random import Random

import pytest

from app.engine.core.position import REFEREE, Result
from app.engine.history.command_run import CommandRun, owners
from app.engine.shipyard.staging import ship_of
from app.games.review.fleets import fleets_of
from app.games.scenarios import SCENARIOS
from tests.rulesets.full_thrust import story as ft
from tests.rulesets.sword_of_terra import story as terra
from tests.support.stories import Telling

ON_POINTS = {"goal": "points", "round": 1}


def terra_on_points(**fleets):
    ships = {side: {n: terra.ship(points=p) for n, p in f.items()} for side, f in fleets.items()}
    return terra.Story(wins={side: [ON_POINTS] for side in fleets}, **ships).to_attack()


def sink(story, *names):
    for name in names:
        story.do("correct_unit", unit=name, hull_left=0)
    return story


def scores(story):
    return {side.id: side.score for side in story.state.sides.values()}


def kept(story, name):
    return ship_of(story.ruleset.shipyard, story.state, story[name])["damage"] or {}


@pytest.mark.parametrize("third", [{}, {"Gull": 10}], ids=["no ships", "wiped out"])
def test_a_side_with_nothing_left_cannot_win_on_points(third):
    story = terra_on_points(blue={"Heron": 1, "Tern": 60}, red={"Kite": 1, "Owl": 90}, green=third)
    sink(story, "Tern", "Owl", *third).end_round()
    assert scores(story)["green"] == 150
    assert story.state.result.winners == ("blue",)
    assert story.state.result.reason.endswith("green has 150, but is out of the game.")


def test_nor_can_it_in_full_thrust():
    pair = [ft.ship(), ft.ship()]
    blue, red = (dict(zip(names, pair, strict=True)) for names in ("AB", "CD"))
    story = ft.Story(blue=blue, red=red, green={}).do("add_condition", side="red", goal="points")
    sink(story.fix("B", points=60).fix("D", points=90), "B", "D").next_turn()
    assert story.state.result.winners == ("blue",)


def test_a_side_whose_ships_are_safely_away_can_win_on_points():
    story = terra_on_points(blue={"Heron": 1}, red={"Kite": 1, "Owl": 90})
    sink(story.do("correct_unit", unit="Heron", fate="left"), "Owl").end_round()
    assert story.state.result.winners == ("blue",)


def test_the_last_ship_on_the_table_wins_by_escaping():
    wins = {"blue": [{"goal": "escape", "unit": "Heron"}]}
    story = terra.Story(wins=wins, blue={"Heron": terra.ship()}, red={"Kite": terra.ship()})
    sink(story.to_attack(), "Kite").do("correct_unit", unit="Heron", fate="left").end_round()
    assert story.state.result.winners == ("blue",)


def sixty_to_nothing():
    story = terra_on_points(blue={"Heron": 1, "Tern": 140}, red={"Kite": 1, "Owl": 60})
    return sink(story, "Owl").end_round()


def test_a_forgotten_loss_changes_the_rules_result():
    story = sixty_to_nothing()
    assert story.state.result == Result(
        winners=("blue",), reason="On points after round 1, 60 to 0."
    )
    sink(story, "Tern")
    assert story.state.result.winners == ("red",)
    assert "Victory to red. On points after round 1, 140 to 60. The result is worked" in story.log


def test_a_declared_result_stands():
    story = sink(sixty_to_nothing().do("end_game", winners=["blue"]), "Tern")
    assert story.state.result == Result(winners=("blue",), reason="Declared by the referee.")
    assert scores(story) == {"blue": 60, "red": 140}


def test_play_goes_on_when_the_last_loss_was_a_slip():
    story = sink(ft.duel(), "Kite").next_turn()
    assert story.state.result.winners == ("blue",)
    story.fix("Kite", hull_left=1).do("play_on")
    assert (story.state.result, story.state.round) == (None, 2)


def test_a_concession_outlasts_corrections_but_its_own():
    story = terra_on_points(blue={"Heron": 1, "Tern": 60}, red={"Kite": 1})
    sink(story.do("concede", side="red"), "Tern")
    assert story.state.result == Result(winners=("blue",), reason="red conceded.")
    assert story.do("correct_side", side="red", conceded=False).state.result is None


def test_a_result_from_older_rules_stands_until_the_position_says_otherwise():
    story = sixty_to_nothing()
    story.state = story.state.but(result=Result(winners=("red",), reason="On points."))
    story.do("note", text="Good game").do("correct_unit", unit="Heron", name="Egret")
    assert story.state.result.winners == ("red",)


ENDINGS = [("concede", {"side": "red"}), ("end_game", {"winners": ["blue"]})]


@pytest.mark.parametrize(("ending", "fields"), ENDINGS)
def test_a_capture_takes_effect_however_the_game_ends(ending, fields):
    story = terra.duel(terra.ship(marines=14), terra.ship(marines=2))
    story.board("Heron", "Kite", 13, 6).do(ending, **fields)  # Major Victory: a tenth are lost.
    assert (story["Kite"].side, story["Kite"].marines, story["Heron"].marines) == ("blue", 12, 1)
    assert scores(story) == {"blue": 200, "red": 0}
    assert story.facts[-1].kind == "result"


@pytest.mark.parametrize(("ending", "fields"), ENDINGS)
def test_a_ship_with_only_boarders_aboard_is_taken_however_the_game_ends(ending, fields):
    story = ft.duel().put("Kite", "blue", marines=2).put("Kite", "red").do(ending, **fields)
    assert story["Kite"].side == "blue"
    assert scores(story) == {"blue": 2 * story["Kite"].points, "red": 0}


def test_pending_damage_is_marked_and_the_app_rolls_its_checks():
    story = ft.duel(ft.ship(gun=ft.beam(1)), ft.ship(hull=4), free_fire=True, core_systems=False)
    story.fix("Heron", speed=0).do("correct_system", unit="Kite", kind="beam", rating=1)
    story.to("fire").fire("Heron", "Kite", 4)
    assert story["Kite"].hull_left == 4
    story.app_dice = [6, 1, 1]
    story.do("concede", side="red")
    assert (story["Kite"].hull_left, story["Kite"].pending.total) == (3, 0)
    assert (story.out("Kite"), story.actions) == ({"drive"}, ())


@pytest.mark.parametrize(("loser", "lost"), [("red", 0), ("blue", 3)])
def test_boarders_still_fighting_go_home_only_if_their_side_won(loser, lost):
    story = ft.duel(ft.ship(marines=4)).to("allocate")
    story.do("cross", unit="Heron", target="Kite", marines=3, range=1).to("fights")
    assert kept(story.do("concede", side=loser), "Heron").get("marines_lost", 0) == lost


def test_boarders_still_in_space_turn_back():
    story = ft.duel(ft.ship(marines=4), ft.ship(marines=1)).to("allocate")
    story.do("cross", unit="Heron", target="Kite", marines=3, range=1)
    assert story.people("Heron") == (1, 1)
    assert kept(story.do("concede", side="blue"), "Heron") == {}


@pytest.mark.parametrize("loss", [{"hulk": True}, {"hull_left": 0}, {"fate": "surrendered"}])
def test_a_prize_that_is_then_lost_scores_once(loss):
    story = ft.Story(blue={"Heron": ft.ship()}, red={"Kite": ft.ship(), "Owl": ft.ship()})
    story.fix("Kite", points=70).put("Kite", "blue", marines=2).put("Kite", "red").next_turn()
    assert scores(story) == {"blue": 140, "red": 0}
    assert scores(story.fix("Kite", **loss)) == {"blue": 70, "red": 0}


def test_most_points_is_removed_for_everybody_as_it_is_added():
    story = terra_on_points(blue={"Heron": 1}, red={"Kite": 1})
    story.do("remove_condition", side="red", condition=ON_POINTS)
    assert [side.conditions for side in story.state.sides.values()] == [(), ()]
    assert "No longer a way to win for every side" in story.log


def test_the_last_round_ends_the_game_though_the_leader_cannot_win_on_points():
    ships = {"blue": {"Heron": terra.ship()}, "red": {"Kite": terra.ship(), "Owl": terra.ship()}}
    story = terra.Story(wins={"blue": [], "red": [ON_POINTS]}, **ships).to_attack()
    assert sink(story, "Owl").end_round().state.result.winners == ()
    assert story.do("reopen").to_attack().end_round().state.round == 3


def test_an_objective_is_held_whatever_its_capitals():
    story = terra.duel(terra.ship(objectives=("The Envoy",)))
    story.do("add_condition", side="blue", goal="hold", objective="the envoy").end_round()
    assert story.state.result.winners == ("blue",)


class SetUp(Telling):
    def __init__(self, scenario):
        self.ruleset, self.state = SCENARIOS[scenario][0], SCENARIOS[scenario][1].position
        self.actions, self.facts, self.version = (), [], 0

    def named(self, name):
        return next(unit for unit in self.state.units.values() if unit.name == name)


@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-boarding"])
@pytest.mark.parametrize(("names", "heir"), [(["Wren", "ark", "Lark"], "ark"), (["Wren"], "Wren")])
def test_ways_to_win_outlast_a_replaced_fleet(scenario, names, heir):
    game = SetUp(scenario)
    old = next(iter(game.state.units.values()))
    enemy = next(side for side in game.state.sides if side != old.side)
    game.do("correct_unit", unit=old.id, name="Ark", objectives=["Gold"])
    game.do("add_condition", side=enemy, goal="defeat", unit=old.id)
    game.do("add_condition", side=enemy, goal="hold", objective="Gold")
    design = next(iter(game.ruleset.shipyard.catalogue.values()))
    ships = [{"name": name, "design": design} for name in names]
    game.do("bring_fleet", seat=old.seat, ships=ships, replace=True)
    ways = game.state.sides[enemy].conditions
    assert [(way.goal, way.unit) for way in ways[-2:]] == [
        ("defeat", game.named(heir).id),
        ("hold", ""),
    ]
    assert "Gold" in game.named(heir).objectives
    assert "now carries Gold." in game.log


def test_removing_a_ship_says_which_ways_to_win_go_with_it():
    game = SetUp("terra-boarding")
    halcyon = game.named("Halcyon")
    game.do("add_condition", side=halcyon.side, goal="escape", unit=halcyon.id)
    game.do("remove_unit", unit=halcyon.id)
    assert "No longer a way to win for" in game.log
    assert f"cannot hold {halcyon.objectives[0]} until it is put on another ship." in game.log


class RandomGame:
    def __init__(self, scenario, seed, **settings):
        self.ruleset, self.random = SCENARIOS[scenario][0], Random(seed)
        self.state, self.actions, self.facts = SCENARIOS[scenario][1].position, (), []
        self.do(type="settings", settings=settings)
        self.do(
            type="add_condition", side=next(iter(self.state.sides)), goal="points", from_round=2
        )
        self.do(type="start")

    def do(self, **command):
        def cup(sides):
            return self.random.randint(1, sides)

        run = CommandRun(self.ruleset, self.state, self.actions, len(self.facts), cup)
        run.command(self.ruleset.read(command), "referee")
        self.state, self.actions = run.state, tuple(run.actions.values())
        self.facts += [fact for finished in run.finished for fact in finished.facts]

    def play_one(self):
        if self.actions:
            action, question = self.actions[0], self.actions[0].questions[0]
            option = self.random.choice(question.choice.options).id
            answer = {"picked": []} if question.choice.budget else {"option": option}
            return self.do(type="answer", question=action.question_id(question), **answer)
        offers = list(self.ruleset.offers(self.state, owners(self.actions)))
        weights = [{"done": 0.2, "board": 9}.get(offer.kind, 1) for offer in offers]
        return self.do(**self.random.choices(offers, weights)[0].command.as_json())


def check_result(game):
    state, units = game.state, game.state.units.values()
    due = Counter()
    for unit in units:
        for side in state.sides.keys() - {unit.first_side}:
            due[side] += unit.points * (1 if unit.lost else 2 if unit.side == side else 0)
    assert scores(game) == dict.fromkeys(state.sides, 0) | due
    if state.result.reason.startswith("On points"):
        assert {due[side] for side in state.result.winners} == {max(due.values())}
        assert " to ".join(map(str, sorted(due.values(), reverse=True))) in state.result.reason
    if conceded := {side.id for side in state.sides.values() if side.conceded}:
        assert set(state.result.winners) == state.sides.keys() - conceded


def survivors(game, side):
    """The ships that "Keep the survivors" keeps, as it writes them."""
    view = game.ruleset.view(game.state, frozenset(), REFEREE)
    ships = (u for u in view.units if u.side == side and game.ruleset.panels.survives(u))
    return {u.id: ship_of(game.ruleset.shipyard, game.state, game.state.units[u.id]) for u in ships}


def check_ships(game, start):
    views = [game.ruleset.view(each, frozenset(), REFEREE) for each in (start, game.state)]
    fleets = fleets_of(game.ruleset.report_stats, views, [])
    lost = [r.unit.unit for fleet in fleets for r in fleet.lost if r.status.lost]
    assert sorted(
        [*lost, *(key for side in start.sides for key in survivors(game, side))]
    ) == sorted(start.units)


def check_terra_marines(game, before):
    """`before` is the position before a concession or a declaration, in which nobody dies."""
    alive = Counter()
    for unit in (each for each in before.units.values() if not each.lost):
        alive[before.captor_side(unit) or unit.side] += unit.marines
    for side in before.sides:
        ships = survivors(game, side).values()
        assert sum((s["design"] | (s["damage"] or {}))["marines"] for s in ships) == alive[side]


def check_full_thrust_people(game, start):
    state = game.state
    holders = [*state.units.values(), *state.groups.values()]
    holders += [*state.salvos.values(), *state.parties.values()]
    people = [(bf, holder) for holder in holders for bf in holder.aboard]
    dead = sum(fact.amounts.get("bfs_lost", 0) for fact in game.facts)
    assert len({bf.id for bf, _ in people}) == len(people)
    assert len(people) + dead == sum(len(ship.aboard) for ship in start.units.values())
    for side in state.sides:
        ships, won = survivors(game, side), state.result.winners == (side,)
        saved = [
            bf
            for bf, holder in people
            if (bf.side, bf.trade) == (side, "marine") and ships
            if holder.id in ships or holder.id not in state.units or (won and holder.side != side)
        ]
        lost = sum((ship["damage"] or {}).get("marines_lost", 0) for ship in ships.values())
        assert sum(ship["design"]["marines"] for ship in ships.values()) - lost == len(saved)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scenario", ["terra-boarding", "ft-boarding"])
def test_however_a_game_ends_the_result_and_the_survivors_follow(scenario, seed):
    in_full_thrust = scenario.startswith("ft")
    settings = {"free_fire": seed == 1} if in_full_thrust else {}
    game = RandomGame(scenario, seed, **settings)
    start, sides = game.state, list(game.state.sides)

    def check(ended, before):
        check_result(ended)
        check_ships(ended, start)
        if in_full_thrust:
            check_full_thrust_people(ended, start)
        else:
            check_terra_marines(ended, before)

    while not game.state.result:
        ended, side = copy(game), game.random.choice(sides)
        ended.facts = list(game.facts)
        concede, declare = (
            {"type": "concede", "side": side},
            {"type": "end_game", "winners": [side]},
        )
        ended.do(**game.random.choice([concede, declare]))
        check(ended, game.state)
        game.play_one()
    check(game, game.state)
    forgotten = game.random.choice([u.id for u in game.state.units.values() if not u.lost])
    game.do(type="correct_unit", unit=forgotten, hull_left=0)
    check(game, game.state)


@pytest.mark.parametrize(
    ("reason", "winner"), [("Declared by the referee.", "blue"), ("On points.", "red")]
)
def test_a_result_as_format_1_stored_it_is_told_apart(reason, winner):
    story = sixty_to_nothing()
    stored = story.state.model_dump() | {"result": {"winners": ["blue"], "reason": reason}}
    story.state = story.ruleset.state.model_validate(stored)
    assert sink(story, "Tern").state.result.winners == (winner,)


@pytest.mark.parametrize("game", ["terra", "ft"])
def test_the_loss_that_ended_a_game_is_moved_to_the_right_ship(game):
    if game == "ft":
        story = sink(ft.duel(), "Kite").next_turn()
    else:
        story = sink(terra.duel(), "Kite").end_round()
    assert story.do("correct_unit", unit="Kite", hull_left=1).state.result is None
    assert (sink(story, "Heron").state.result.winners, story.state.round) == (("red",), 1)


@pytest.mark.parametrize(("ending", "fields"), ENDINGS)
def test_an_ending_leaves_the_finished_weapons_of_an_open_attack(ending, fields):
    story = terra.duel(terra.ship(terra.gun(), terra.gun(name="Lance")))
    story.fire("Heron", "Kite", 5, 5).do(ending, **fields)
    assert (story["Kite"].hull_left, story.actions, story.facts[-1].kind) == (5, (), "result")


@pytest.mark.parametrize(("ending", "fields"), ENDINGS)
def test_an_ending_during_a_threshold_check_leaves_the_damage(ending, fields):
    story = ft.duel(ft.ship(gun=ft.beam(1)), ft.ship(hull=4), core_systems=False)
    story.to("fire").fire("Heron", "Kite", 4).app_dice = [6, 1]
    story.do(ending, **fields)
    assert (story["Kite"].hull_left, story.out("Kite"), story.actions) == (3, {"drive"}, ())
