"""Between the battles of a campaign: what a unit has lost, and mending it (terra.refit)."""

from collections.abc import Iterator

from app.engine.shipyard.refit import Counts, Loss, refitting
from app.rulesets.sword_of_terra.shipyard.documents import Damage, Wear
from app.rulesets.sword_of_terra.state.units import Design

WORN = {
    "thrust": ("Thrust", 1),
    "turning_cost": ("Turning Cost", -1),
    "armor_fore": ("Fore Armor", 1),
    "armor_side": ("Side Armor", 1),
    "armor_aft": ("Aft Armor", 1),
    "marines": ("Marines", 1),
}
"""Each statistic that play wears down, and which way mending moves it."""


def losses(design: Design, damage: Damage) -> Iterator[Loss]:
    for key, gun in design.weapons.items():
        yield Loss(f"weapon-{key}", gun.name, "system", damage.weapons.get(key, Wear()).lost)
    yield Loss("accuracy", "Accuracy", "system", -damage.accuracy)
    for key, system in design.systems.items():
        yield Loss(f"system-{key}", system.name, "system", int(key in damage.systems))
    for stat, (label, step) in WORN.items():
        if (now := getattr(damage, stat)) is not None:
            lost = (getattr(design, stat) - now) * step
            yield Loss(stat, label, "marines" if stat == "marines" else "system", lost)
    for number, reminder in enumerate(damage.reminders):
        yield Loss(f"effect-{number}", reminder, "system", 1)
    if design.kind == "wing":
        yield Loss("hull", "Craft", "craft", damage.hull_lost)
    else:
        yield Loss("hull", "Hull Points", "hull", damage.hull_lost)


def mended(design: Design, damage: Damage, counts: Counts) -> Damage:
    """Salvos that were fired are back, for nothing."""
    out = {key: wear.lost - counts.get(f"weapon-{key}", 0) for key, wear in damage.weapons.items()}
    stats = {
        stat: now + step * counts.get(stat, 0)
        for stat, (_, step) in WORN.items()
        if (now := getattr(damage, stat)) is not None
    }
    effects = enumerate(damage.reminders)
    return Damage(
        **{stat: now for stat, now in stats.items() if now != getattr(design, stat)},
        hull_lost=damage.hull_lost - counts.get("hull", 0),
        accuracy=damage.accuracy + counts.get("accuracy", 0),
        weapons={key: Wear(lost=lost) for key, lost in out.items() if lost},
        systems=tuple(key for key in damage.systems if not counts.get(f"system-{key}")),
        reminders=tuple(text for number, text in effects if not counts.get(f"effect-{number}")),
    )


REFIT = refitting(
    "terra.refit",
    Design,
    Damage,
    losses,
    mended,
    boxes=lambda design: design.hull_points,
)
