"""Changing the names of ships where a briefing has them."""

import re
from collections.abc import Container, Mapping

from app.engine.battle.base import BaseBattle
from app.engine.core.position import SETUP

NOT_YET_SHOWN = "[a ship]"


def briefing_with(battle: BaseBattle, names: Mapping[str, str]) -> str:
    """With these names, by ship id.

    A name stays if it could mean something else: a side, terrain, another ship or a number.
    """
    meanings = {side.name: {side.name} for side in battle.sides.values()}
    meanings |= {piece.name: {piece.name} for piece in battle.terrain.values()}
    for unit in battle.units.values():
        meanings.setdefault(unit.name, set()).add(names.get(unit.id, unit.name))
    used = [name for name in meanings if name in battle.briefing and re.search(r"[^\W\d]{2}", name)]
    if not used:
        return battle.briefing

    def renamed(found: re.Match[str]) -> str:
        first, *others = meanings[found[0]]
        return found[0] if others else first

    any_name = "|".join(map(re.escape, sorted(used, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", renamed, battle.briefing)


def briefing_for(battle: BaseBattle, visible: Container[str]) -> str:
    """In set-up nobody sees another side's ships, since any of them may yet be hidden."""
    if battle.step != SETUP:
        return battle.briefing
    return briefing_with(battle, {key: NOT_YET_SHOWN for key in battle.units if key not in visible})
