"""Every weapon of Full Thrust, rolled many times with seeded dice, must agree with its odds."""

import pytest

from app.engine.actions.table import Table
from app.engine.core.position import REFEREE
from app.engine.odds import exact
from app.rulesets.full_thrust.combat import volleys
from app.rulesets.full_thrust.combat.attacks import roll_attack
from app.rulesets.full_thrust.combat.fire import Fire, Shot
from app.rulesets.full_thrust.odds import damage_odds, live
from app.rulesets.full_thrust.odds.landings import Effort
from app.rulesets.full_thrust.systems.beam_dice import d6
from app.rulesets.full_thrust.systems.registry import ORDNANCE, SYSTEMS
from tests.rulesets.full_thrust.combat.test_own_weapons import own
from tests.rulesets.full_thrust.story import SCREEN, beam, duel, part, shelled, ship
from tests.rulesets.test_odds_follow_the_rules import agree

ADVANCED = part("screen", advanced=True)
SHELLED = shelled(2, 1, 2, hull=6, rows=3, s=SCREEN)
PLAIN = ship(hull=6, rows=3, armour=2, s=ADVANCED).but(stealth=1)


def volley_agrees(guns, target, farthest=False, **settings):
    game = duel(ship(**guns), target, **settings).fix("Kite", speed=12).to("fire")
    state, heron, kite = game.state.but(dice="app"), game["Heron"], game["Kite"]
    fitted = [heron.systems[key] for key in guns]
    distance = min(g.attack.farthest(g.rating, kite.stealth) for g in fitted) if farthest else 1
    shots = [Shot(weapon=key) for key in guns]
    handfuls = damage_odds.handfuls_of(heron, shots, kite, distance, state.settings.rerolls)
    losses = damage_odds.losses(handfuls, damage_odds.boxes_left(kite), Effort(1e-12, 10**7))

    def once(random):
        table = Table(state, lambda n: random.randint(1, n), version=9)
        harm, _ = volleys.shoot(table, heron, kite, shots, distance)
        armour, hull = kite.boxes_for(harm)
        checks = kite.hull_rows[0] <= hull < kite.hull
        return hull, armour, harm.total, harm.total > 0, checks, hull == kite.hull

    agree(once, hull=losses.hull, armour=losses.armour, **losses.odds._asdict())
    if handfuls:
        command = Fire(unit="Heron", target="Kite", range=distance, shots=shots)
        assert live.volley(state, REFEREE, command) == pytest.approx(losses.odds, abs=1e-4)


def two_of(kind, variant=None):
    record = SYSTEMS[kind]
    variant = [*record.variants, ""][bool(record.settable)] if variant is None else variant
    return dict.fromkeys("ab", part(kind, rating=2, variant=variant))


WARHEADS = {
    f"{each.id} {name}".strip(): attack
    for each in ORDNANCE.values()
    for name, attack in (("", each.attack), ("in Continuum", each.continuum))
    if attack
}
RULED = [kind for kind, record in SYSTEMS.items() if record.attack or record.versions]
BARE = ship(hull=3, rows=3)
FOR_BARE_SHIPS = ("pds", "ads")


@pytest.mark.parametrize("kind", RULED)
def test_every_registered_weapon(kind):
    if kind in FOR_BARE_SHIPS:
        volley_agrees(two_of(kind), BARE, edition="continuum")
    else:
        volley_agrees(two_of(kind), SHELLED)


@pytest.mark.parametrize(
    "attack",
    WARHEADS.values(),
    ids=WARHEADS,
)
def test_every_warhead(attack):
    state = duel(theirs=SHELLED).state.but(dice="app")
    kite, dice = state.unit("Kite"), d6("ft.salvo", "Heron", "blue", "damage", "", 2)

    def once(random):
        table = Table(state, lambda n: random.randint(1, n), version=9)
        harm, _ = roll_attack(table, attack, dice, kite)
        _, hull = kite.boxes_for(harm)
        return harm.total, harm.total > 0, kite.hull_rows[0] <= hull < kite.hull, hull == kite.hull

    agree(once, **damage_odds.of_arrivals(attack, exact.certainly(2), kite)._asdict())


@pytest.mark.thorough
@pytest.mark.parametrize("edition", ["fleet-book", "continuum"])
@pytest.mark.parametrize(
    ("kind", "variant"),
    [
        (kind, variant)
        for kind in RULED
        for variant in SYSTEMS[kind].variants or [""]
        if (variant or not SYSTEMS[kind].settable) and kind not in FOR_BARE_SHIPS
    ],
)
def test_every_version_at_its_farthest(kind, variant, edition):
    volley_agrees(two_of(kind, variant), PLAIN, farthest=True, edition=edition)


@pytest.mark.parametrize(
    "gun",
    [
        own(rerolls=True, damage="d3", armour="piercing"),
        own(rerolls=True, faces=[0, 0, 1, 2, 3, 4], armour="half", screens="off_the_die"),
        own(damage="2d3", screens="off_the_damage", armour="half"),
        own(rerolls=True, damage=2, armour="ignored"),
    ],
    ids=["piercing", "half", "two dice a hit", "past armour"],
)
def test_weapons_of_ones_own(gun):
    volley_agrees({"gun": gun}, SHELLED)


@pytest.mark.parametrize("rerolls", [True, False])
def test_several_kinds_land_in_the_order_rolled(rerolls):
    fusion = part("fusion_array", variant="torpedo")
    guns = {"a": beam(2), "b": part("kgun", rating=2), "c": part("torpedo"), "d": fusion}
    volley_agrees(guns, shelled(4, 3, 3, hull=9, rows=3), rerolls=rerolls)
