"""In set-up, the keys that set a side's pulsers and fusion arrays: all at once, or one by one."""

from collections.abc import Iterator, Sequence

from app.engine.panels.base import Drawing
from app.engine.panels.fields import Buttons, Folded
from app.rulesets.full_thrust.state.systems import System
from app.rulesets.full_thrust.systems.records import SystemKind
from app.rulesets.full_thrust.view import SheetView


def setting_keys(label: str, command: dict[str, object], guns: Sequence[System]) -> Buttons:
    now = {gun.variant for gun in guns}
    options = (
        (word.capitalize(), command | {"variant": variant}, now == {variant})
        for variant, word in guns[0].record.settings.items()
    )
    return Buttons(label, tuple(options))


def weapon_settings(side_name: str, ships: Sequence[SheetView]) -> Iterator[Drawing]:
    by_kind: dict[SystemKind, list[tuple[SheetView, str, System]]] = {}
    for ship in ships:
        for key, gun in ship.systems.items():
            if gun.record.settable:
                by_kind.setdefault(gun.record, []).append((ship, key, gun))
    for record, mounts in by_kind.items():
        side, name, guns = ships[0].side, f"{record.name.lower()}s", [gun for *_, gun in mounts]
        for_all = setting_keys("", {"type": "set_weapons", "side": side, "kind": record.id}, guns)
        does = (
            f"{word.capitalize()}: {guns[0].but(variant=variant).what_it_does}."
            for variant, word in record.settings.items()
        )
        unset = sum(gun.unset for gun in guns)
        asked = f" {unset} not yet set: the game will ask when it starts." if unset else ""
        yield Buttons(
            f"All {name}", for_all.options, f"All {name} of {side_name}", " ".join(does) + asked
        )
        each = (
            setting_keys(
                f"{ship.name}: {gun.but(variant='').name_at_risk}",
                {"type": "correct_system", "unit": ship.id, "system": key},
                [gun],
            )
            for ship, key, gun in mounts
        )
        yield Folded(f"set-{side}-{record.id}", f"{name.capitalize()}, one by one", tuple(each))
