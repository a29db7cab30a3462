"""The formats of a stored game, and what turns each into the next. See docs/formats.md.

An upgrade reads what an old Starboard wrote, so it uses none of today's models or rules.
"""

from collections.abc import Iterator

from app.engine.core.field_edits import Edit, Upgrades


def to_format_2() -> Iterator[Edit]:
    yield from ()


UPGRADES: Upgrades = {2: to_format_2}
FORMAT = max(UPGRADES)
