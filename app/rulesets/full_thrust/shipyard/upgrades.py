"""What turns each version of a Full Thrust ship file into the next. See docs/formats.md.

An upgrade reads what an old Starboard wrote, so it uses none of today's models or rules.
"""

from collections.abc import Iterator

from app.engine.core.field_edits import Add, Derive, Edit, Upgrades
from app.rulesets.full_thrust.shipyard import labels_in_1


def to_version_2() -> Iterator[Edit]:
    yield Add("full-thrust/scenario/settings", {})
    yield Add("full-thrust/scenario/settings/aft_fire", "allowed")
    yield Derive("full-thrust/design/edition", labels_in_1.edition)
    yield Derive("full-thrust/design/stealth", labels_in_1.stealth)
    yield Derive("full-thrust/design/parts", labels_in_1.parts)


UPGRADES: Upgrades = {2: to_version_2}
