"""The rest of Continuum's catalogue: what has a mass and a price here, but no rule (ft.manual).

Where the book gives two figures, these are the ones that ftShipBuilder uses.
"""

from collections.abc import Callable
from math import ceil, floor
from typing import NamedTuple

from app.rulesets.full_thrust.systems.records import AHEAD, ARCS, Arc, Size

Points = Callable[[Size, float], float]


class Entry(NamedTuple):
    name: str
    """With `{}` for its number."""
    foreign: str
    """ftShipBuilder's name for it, and then the words that set it apart there."""
    mass: int | Callable[[Size], float]
    points: float | Points = 3
    """For each mass, or else from its size and mass."""
    kind: str = "manual"
    """What it is played as."""
    arcs: tuple[Arc, ...] = ARCS
    number: str = ""
    """What its `rating` counts."""
    usual: int = 0
    plain_name: str = ""
    """If `name` has a number in it, one that has none."""

    @property
    def title(self) -> str:
        return self.plain_name or self.name

    def weigh(self, size: Size) -> float:
        return self.mass if isinstance(self.mass, int) else self.mass(size)

    def price(self, size: Size) -> int:
        mass = self.weigh(size)
        return floor(
            0.5 + (self.points(size, mass) if callable(self.points) else self.points * mass)
        )


def _share(percent: int) -> Callable[[Size], float]:
    return lambda size: size.share(percent)


def _flat(points: int) -> Points:
    return lambda size, mass: points


def _each(points: int) -> Points:
    return lambda size, mass: points * size.rating


GUNBOATS = {
    **dict.fromkeys(("beam", "plasma", "graser", "needle", "pointDefense"), 9),
    **dict.fromkeys(("pulseTorpedo", "kGun", "submunition", "missile", "rocket", "ads"), 12),
    **dict.fromkeys(("gatling", "mkp", "scatterpack", "plasmaBomber"), 15),
}
"""The points for one boat, by ftShipBuilder's name."""
SPINAL_MOUNTS = {
    f"spinal-{sort}-{reach}": Entry(
        f"Spinal {sort}, {size}",
        f"spinal{sort.title()} {reach}",
        mass,
        points,
        "manual_weapon",
        ("F",),
    )
    for sort, points in (("beam", 4), ("plasma", 4), ("singularity", 5))
    for reach, size, mass in (
        ("short", "small", 8),
        ("medium", "medium", 16),
        ("long", "large", 32),
    )
}
FLAWED = "flawed"

BY_HAND = SPINAL_MOUNTS | {
    "nova-cannon": Entry("Nova cannon", "spinalNova", 20, 3, "manual_weapon", ("F",)),
    "wave-gun": Entry("Wave gun", "spinalWave", 12, 3, "manual_weapon", ("F",)),
    "two-stage-missile": Entry(
        "Two-stage missile", "missile two-stage", 4, 3, "heavy_missile", AHEAD
    ),
    "two-stage-rack": Entry("Two-stage salvo rack", "salvo two-stage", 6, 3, "rack", AHEAD),
    "two-stage-magazine": Entry(
        "Two-stage magazine", "magazine two-stage", lambda s: 4 * s.loads, 3, "magazine"
    ),
    "minelayer": Entry(
        "Minelayer with {} mines",
        "mineLayer",
        lambda s: 2 + s.rating,
        lambda s, _: 6 + 2 * s.rating,
        number="Mines",
        usual=2,
        plain_name="Minelayer",
    ),
    "minesweeper": Entry("Minesweeper", "mineSweeper", 5),
    "fighter-rack": Entry("Fighter rack", "hangar rack", 6, 3, "hangar"),
    "launch-tube": Entry("Launch tube", "launchTube", 3),
    "catapult": Entry("Launch tube with catapult", "launchTube catapult", 3, _flat(10)),
    "gunboat-rack": Entry("Gunboat rack", "gunboatRack", 18, 0),
    **{
        f"gunboats-{points}": Entry(
            f"{{}} gunboats at {points} points",
            "",
            0,
            _each(points),
            "manual_weapon",
            number="Boats",
            usual=6,
            plain_name=f"Gunboats at {points} points",
        )
        for points in sorted(set(GUNBOATS.values()))
    },
    "area-screen": Entry(
        "Area screen",
        "screen area",
        lambda s: max(3, s.share(30 if s.advanced else 20)),
        3.5,
        "screen",
    ),
    "holofield": Entry("Holofield", "holofield", _share(10), 5),
    "reflex-field": Entry("Reflex field", "reflex", _share(10), 6),
    "cloaking-device": Entry("Cloaking device", "cloakDevice", 1, lambda s, _: s.ship_mass / 2),
    "cloaking-field": Entry("Cloaking field", "cloakField", 1, lambda s, _: s.ship_mass),
    "ecm": Entry("ECM", "ecm", 1),
    "area-ecm": Entry("Area ECM", "ecm area", 2),
    "enhanced-sensors": Entry("Enhanced sensors", "sensors", 2, 4),
    "superior-sensors": Entry("Superior sensors", "sensors advanced", 4, 4),
    "cruiser-decoy": Entry("Cruiser decoy", "decoy cruiser", 2, 4),
    "capital-decoy": Entry("Capital decoy", "decoy capital", 4, 4),
    "suicide-charge": Entry("Suicide charge", "suicide", 1, 5),
    "ortillery": Entry("Ortillery", "ortillery", 3),
    "repair-party": Entry("Extra repair party", "damageControl", 0, _flat(5)),
    "tug": Entry(
        "Tug FTL",
        "ftl tug",
        lambda s: s.share(10) + ceil(s.rating / 5),
        lambda s, mass: (3 if s.advanced else 2) * mass,
        "ftl",
        number="Mass towed",
        usual=50,
    ),
    "tender-bay": Entry(
        "Tender bay of {}",
        "bay tender",
        lambda s: ceil(1.5 * s.rating),
        number="Mass carried",
        usual=10,
        plain_name="Tender bay",
    ),
    "partial-streamlining": Entry("Partial streamlining", "streamlining partial", _share(5), 0),
    "full-streamlining": Entry("Full streamlining", "streamlining full", _share(10), 0),
    FLAWED: Entry("Flawed design", "flawed", 0),
}
