"""Our own designs, and making a unit from one."""

from typing import Any

from app.engine.battle.base import NO_TAG
from app.engine.core.data_folder import DataFolder
from app.engine.core.position import Seat
from app.rulesets.sword_of_terra.state.battle import Battle
from app.rulesets.sword_of_terra.state.units import WEARING, Design, Unit

DATA = DataFolder("app.rulesets.sword_of_terra")


def _design(written: dict[str, Any]) -> Design:
    weapons = {f"w{n}": weapon for n, weapon in enumerate(written.get("weapons", []), 1)}
    systems = {f"s{n}": {"name": name} for n, name in enumerate(written.get("systems", []), 1)}
    return Design.model_validate(written | {"weapons": weapons, "systems": systems})


DESIGNS = {key: _design(written) for key, written in DATA.toml("designs").items()}


def commission(
    battle: Battle, design: Design, seat: Seat, unit_id: str, name: str = "", **fields: object
) -> Unit:
    """A new unit. A hidden one takes no tag until it is revealed, so that it leaves no gap."""
    tag = fields.get("tag") or (NO_TAG if fields.get("hidden") else battle.free_tag(seat.side))
    salvos = {f"{key} salvos": gun.salvos for key, gun in design.weapons.items() if gun.salvos}
    own = {
        "id": unit_id,
        "name": name or design.design,
        "tag": tag,
        "side": seat.side,
        "seat": seat.id,
        "first_side": seat.side,
        "built": {stat: getattr(design, stat) for stat in WEARING} | salvos,
    }
    return Unit.model_validate({**dict(design), **fields, **own})
