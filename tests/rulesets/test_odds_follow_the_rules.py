"""The rules themselves, played many times with seeded dice, must agree with their odds."""

from math import sqrt
from random import Random
from statistics import fmean, pstdev

import pytest

from app.engine.actions.questions import Reply
from app.engine.actions.table import Table, Waiting
from app.engine.core.position import REFEREE
from app.lab import answers
from app.lab.questions import Assault
from app.lab.quick_fight import QuickFight, scenario
from app.rulesets.full_thrust.boarding import fight, teleporters
from app.rulesets.full_thrust.combat import fire as ft_fire
from app.rulesets.full_thrust.combat import point_defence, strikes
from app.rulesets.full_thrust.craft import fighters
from app.rulesets.full_thrust.odds import boarding_prospects
from app.rulesets.full_thrust.odds import live as ft_odds
from app.rulesets.full_thrust.state.armour import Harm
from app.rulesets.full_thrust.turn.steps import ROUND
from app.rulesets.sword_of_terra.boarding import assault, parties
from app.rulesets.sword_of_terra.combat import fire
from app.rulesets.sword_of_terra.odds import live as terra_odds
from app.rulesets.sword_of_terra.ordnance import salvos
from tests.rulesets.full_thrust.story import PDS, SCREEN, TELEPORTER, beam, duel, hangar, part, ship
from tests.rulesets.sword_of_terra import story as terra

RUNS = 500


def play(rule, command, state, random):
    """A choice takes its first option or, with a budget, as many ordinary ones as it can."""
    replies = {}
    while True:
        table = Table(
            state.but(dice="app"), lambda n: random.randint(1, n), replies=replies, version=9
        )
        try:
            rule(table, command)
        except Waiting as waiting:
            (question,) = waiting.questions
            ids = tuple(each.id for each in question.choice.options if each.weight == 1)
            reply = Reply(option=(*ids, None)[0], picked=ids[: question.choice.budget])
            replies = table.replies | {question.key: reply}
        else:
            return table


def agree(once, **expected):
    """Each mean must be within four standard errors."""
    random = Random(1)
    columns = zip(*(once(random) for _ in range(RUNS)), strict=True)
    for (name, figure), seen in zip(expected.items(), columns, strict=True):
        assert abs(fmean(seen) - figure) <= 4 * pstdev(seen) / sqrt(RUNS) + 1 / RUNS, name


def amounts(table, kind, name):
    return [fact.amounts[name] for fact in table.facts if fact.kind == kind]


def quick_fight(**numbers):
    return scenario(QuickFight(**numbers))[1].position


@pytest.mark.parametrize("repairs", [0, 2])
def test_ohlsons_fight(repairs):
    start = quick_fight(rules="ohlson", attackers=4, defenders=3, systems=3)

    def once(random):
        state, rounds = start, 0
        while state.fighting_aboard(state.units["u1"]):
            command = fight.Fight(unit="u1", repairs=0 if rounds else repairs)
            state, rounds = (
                play(fight.fight, command, ROUND.steps["fights"].begun_in(state), random).state,
                rounds + 1,
            )
        left = [len(state.units["u1"].people(side)) for side in ("boarders", "defenders")]
        given_up = sum(each.hits for each in state.units["u1"].systems.values())
        endings = (left[0] > 0, left[1] > 0, not any(left))
        return endings if repairs else (*endings, rounds, 4 - left[0], 3 - left[1], given_up)

    expected = boarding_prospects.fight(start, REFEREE, "u1", repairs).verdict._asdict()
    if not repairs:
        lab = answers.ohlson(Assault(attackers=4, defenders=3, systems=3))
        expected |= {"rounds": lab.mean_rounds, **dict(lab.losses), "systems": lab.systems_given_up}
    agree(once, **expected)


@pytest.mark.parametrize("mission", [None, "raid", "sabotage", "capture"])
def test_boarding_in_sword_of_terra(mission):
    numbers = {"attackers": 7, "defenders": 5 if mission else 2}
    start = quick_fight(rules="missions" if mission else "ratio", **numbers)
    command = parties.Board(unit="u1", target="u2", marines=7, range=1, mission=mission)

    def once(random):
        table = play(assault.board, command, start, random)
        told = table.facts[0]
        won = "succeeds" in told.text if mission else bool(table.state.units["u2"].captor)
        return won, told.amounts["attackers_lost"], told.amounts["defenders_lost"]

    lab = (answers.missions if mission else answers.ratio)(Assault(**numbers))
    losses = lab.losses[mission] if mission else lab.losses
    agree(once, won=getattr(lab, mission or "capture"), **dict(losses))


@pytest.mark.parametrize(
    "target",
    [terra.ship(hull_points=7, threshold=0, armor_side=7), terra.wing(4)],
    ids=["ship", "wing"],
)
def test_a_volley_in_sword_of_terra(target):
    guns = terra.gun(count=4, accuracy=3), terra.gun(count=3, damage=2), terra.gun(count=2)
    start = terra.duel(terra.ship(*guns), target).state
    shots = fire.Shot(weapon="w1"), fire.Shot(weapon="w2", mode="focused"), fire.Shot(weapon="w3")
    command = fire.Fire(unit="Heron", target="Kite", range=1, facing="side", shots=shots)

    def once(random):
        table = play(fire.fire, command, start, random)
        kite, effects = table.state.units["Kite"], amounts(table, "effect", "effect")
        return kite.hull_lost, kite.hull_lost > 0, bool(effects), kite.destroyed

    (toll,) = terra_odds.volley(start, REFEREE, command).by_facing.values()
    agree(once, **toll._asdict())


def test_a_salvo_in_sword_of_terra():
    story = terra.duel(terra.ship(terra.rack(missiles=4)), terra.ship(hull_points=5, threshold=1))
    launch = salvos.Launch(unit="Heron", weapon="w1", target="Kite")
    toll = terra_odds.salvo(story.state, REFEREE, launch)["aft"]
    (salvo,) = story.launch("Heron", "Kite").state.salvos.values()
    start = story.state.with_salvo(salvo.but(arrived="aft"))

    def once(random):
        table = play(salvos.strike, salvos.Strike(salvo=salvo.id), start, random)
        kite, effects = table.state.units["Kite"], amounts(table, "effect", "effect")
        return kite.hull_lost, kite.hull_lost > 0, bool(effects), kite.destroyed

    agree(once, **toll._asdict())


def toll_seen(table, kind):
    damage, kite = sum(amounts(table, kind, "damage")), table.state.units["Kite"]
    return damage, damage > 0, bool(amounts(table, "threshold", "systems")), kite.destroyed


@pytest.mark.parametrize(
    ("guns", "target"),
    [
        ({"a": beam(3), "b": beam(3), "c": beam(2)}, ship(hull=3, rows=3, armour=12, s=SCREEN)),
        (
            {"a": part("torpedo"), "b": part("submunition"), "c": part("needle"), "d": beam(1)},
            ship(hull=6, rows=3, armour=3, s=SCREEN, t=SCREEN),
        ),
    ],
    ids=["beams", "everything else"],
)
def test_a_volley_in_full_thrust(guns, target):
    start = duel(ship(second=part("firecon"), **guns), target).to("fire").state
    shots = tuple(ft_fire.Shot(weapon=key, system="drive") for key in guns)
    command = ft_fire.Fire(unit="Heron", target="Kite", range=7, arc="F", shots=shots)
    toll = ft_odds.volley(start, REFEREE, command)
    agree(
        lambda dice: toll_seen(play(ft_fire.fire, command, start, dice), "fire"), **toll._asdict()
    )


def test_pending_damage_counts_toward_a_kill():
    story = duel(ship(a=beam(1)), ship(hull=4, armour=1), free_fire=True).to("fire")
    state = story.state.with_piece(story["Kite"].but(pending=Harm(on_armour=2, on_hull=2)))
    command = ft_fire.Fire(unit="Heron", target="Kite", range=1, shots=(ft_fire.Shot(weapon="a"),))
    assert ft_odds.volley(state, REFEREE, command) == pytest.approx((0.8, 0.5, 0.5, 0.5))


def bound_for_kite(way):
    """Heron's salvo, group or party, as it meets two point-defence systems."""
    gear = part("rack", boarding=way == "torpedo") if way in ("salvo", "torpedo") else None
    role = {"shuttle": "shuttle", "torpedo fighters": "torpedo", "attack fighters": "attack"}.get(
        way
    )
    target = ship(hull=8, rows=3, armour=2, p=PDS, q=PDS, s=SCREEN)
    story = duel(ship(marines=4, gear=hangar(role) if role else gear), target)
    if role:
        story.launch("Heron", **{"marines": 4} if way == "shuttle" else {})
        story.to("allocate").do("engage", unit="Herona", target="Kite")
    elif gear:
        story.to("salvos").do("launch", unit="Heron", weapon="gear", marines=4 * gear.boarding)
        story.to("defence", "Kite")
    else:
        story.to("allocate").do("cross", unit="Heron", target="Kite", marines=4)
    return story.to("defence").state


def arriving(start, random):
    defended = play(point_defence.defend, point_defence.Defend(unit="Kite"), start, random)
    return play(strikes.arrive, strikes.Arrive(unit="Kite"), defended.state, random)


@pytest.mark.parametrize("way", ["salvo", "torpedo fighters", "attack fighters"])
def test_what_point_defence_leaves_of_an_attack(way):
    start = bound_for_kite(way)
    toll = ft_odds.after_point_defence(start, REFEREE, *start.attackers("Kite")).damage
    agree(lambda random: toll_seen(arriving(start, random), "strike"), **toll._asdict())


@pytest.mark.parametrize("way", ["own", "torpedo", "shuttle"])
def test_what_point_defence_leaves_of_boarders(way):
    start = bound_for_kite(way)
    aboard = ft_odds.after_point_defence(start, REFEREE, *start.attackers("Kite")).aboard
    lab = answers.ohlson(Assault(attackers=4, defenders=1, way=way, pds=2))

    def once(random):
        landed = len(arriving(start, random).state.units["Kite"].people("blue"))
        return landed, landed > 0, landed

    agree(once, **aboard._asdict(), in_the_lab=lab.delivered)


def test_teleporters():
    start = duel(ship(marines=3, a=TELEPORTER, b=TELEPORTER)).to("fire").state
    command = teleporters.Teleport(unit="Heron", target="Kite")

    def once(random):
        return [
            len(
                play(teleporters.teleport, command, start, random)
                .state.units["Kite"]
                .people("blue")
            )
        ]

    lab = answers.ohlson(Assault(attackers=3, defenders=1, way="teleporter", teleporters=2))
    agree(once, delivered=lab.delivered)


def test_a_dogfight():
    story = duel(ship(h=hangar("interceptor")), ship(h=hangar(heavy=True)))
    story.launch("Heron").launch("Kite").to("allocate")
    expected = ft_odds.engagement(story.state, REFEREE, "Herona", "Kitea")
    start = story.do("engage", unit="Herona", target="Kitea").state

    def fought(table, command):
        fighters.begin_dogfights(table)
        fighters.dogfight(table, command)

    def once(random):
        groups = play(fought, fighters.Dogfight(unit="Herona"), start, random).state.groups
        return 6 - groups["Kitea"].craft, 6 - groups["Herona"].craft

    agree(once, **expected._asdict())
