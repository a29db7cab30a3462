"""The formats of a stored game, and what turns each into the next. See docs/formats.md.

An upgrade reads what an old Starboard wrote, so it uses none of today's models or rules.
"""

import re
from collections.abc import Iterator, Mapping
from functools import partial

from pydantic import JsonValue

from app.engine.core.field_edits import Add, Derive, Edit, JsonObject, Upgrades

_MENTION_IN_1 = re.compile("\x02" + "\x1f".join(["([^\x03\x1f]*)"] * 4) + "\x03")
_ROLES_IN_1 = {
    "full-thrust": {
        ("actor", "target"): "fire strike defence dogfight launch land salvo cross teleport",
        ("target", "actor"): "board capture",
        ("actor",): "course leave engage repair",
        ("target",): "damage pending threshold system core crew hulk destroyed fight casualties",
    },
    "sword-of-terra": {
        ("actor", "target"): "fire strike board launch",
        ("actor",): "leave objective",
        ("target",): "damage effect destroyed capture",
    },
}
"""The order in which format 1's sentences name who did what, and the kinds of fact that keep it."""


def _who(role: str, orders: Mapping[tuple[str, ...], str], fact: JsonObject) -> JsonValue:
    roles = next(
        (roles for roles, kinds in orders.items() if fact.get("kind") in kinds.split()), ()
    )
    named = map(list, _MENTION_IN_1.findall(str(fact.get("text"))))
    return dict(zip(roles, named, strict=False)).get(role)


def to_format_2() -> Iterator[Edit]:
    for ruleset, orders in _ROLES_IN_1.items():
        for role in ("actor", "target"):
            yield Derive(f"{ruleset}/fact/{role}", partial(_who, role, orders))
    yield Add("*/position/to_place", [])
    yield Add("*/position/units/*/wreckage", None)
    yield Add("*/reply/terms", "")
    yield Add("sword-of-terra/position/removed_salvos", {})
    yield Add("sword-of-terra/position/units/*/capture", None)
    yield Add("sword-of-terra/position/units/*/owed_before_move", None)
    yield Add("full-thrust/position/settings", {})
    yield Add("full-thrust/position/settings/aft_fire", "allowed")
    yield Add("full-thrust/position/units/*/order/as_written", False)


UPGRADES: Upgrades = {2: to_format_2}
FORMAT = max(UPGRADES)
