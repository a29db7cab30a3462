"""Our own designs, and making a unit from one."""

import tomllib
from importlib.resources import files
from typing import Any

from app.engine.position import Seat
from app.rulesets.sword_of_terra.battle import Battle
from app.rulesets.sword_of_terra.units import WEARING, Design, Unit


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / name).read_text(encoding="utf-8"))


def _design(written: dict[str, Any]) -> Design:
    weapons = {f"w{n}": weapon for n, weapon in enumerate(written.get("weapons", []), 1)}
    systems = {f"s{n}": {"name": name} for n, name in enumerate(written.get("systems", []), 1)}
    return Design.model_validate(written | {"weapons": weapons, "systems": systems})


DESIGNS = {key: _design(written) for key, written in read_data("designs.toml").items()}


def free_tag(battle: Battle, side_id: str) -> str:
    """The side's initial and the next number, to match a mark on the model's base."""
    words = battle.sides[side_id].name.removeprefix("The ")
    initial = next((letter for letter in words if letter.isalpha()), "U").upper()[:1]
    initial = "N" if initial == "M" else initial  # M is for salvos.
    taken = {unit.tag for unit in battle.units.values()}
    return next(tag for n in range(1, len(taken) + 2) if (tag := f"{initial}{n}") not in taken)


def commission(
    battle: Battle, design: Design, seat: Seat, name: str = "", tag: str = "", squadron: str = ""
) -> tuple[Battle, Unit]:
    number = battle.units_made + 1
    unit = Unit(
        **dict(design),
        id=f"u{number}",
        name=name or design.design,
        tag=tag or free_tag(battle, seat.side),
        squadron=squadron,
        side=seat.side,
        seat=seat.id,
        first_side=seat.side,
        built={stat: getattr(design, stat) for stat in WEARING},
    )
    return battle.with_unit(unit).but(units_made=number), unit
