"""Changing the names of ships where a briefing has them."""

import re
from collections.abc import Container, Mapping

from app.engine.battle.base import BaseBattle
from app.engine.core.position import SETUP


def is_distinctive(name: str) -> bool:
    """A lone letter, a number or an article is in most texts, and not as the name of a ship."""
    return not re.fullmatch(r"[a-z]|[\d\W]*|an|the", name, re.IGNORECASE)


def with_names(battle: BaseBattle, text: str, names: Mapping[str, str]) -> str:
    """With these names, by ship id.

    A name stays if it could mean something else: a side, terrain, another ship or a number.
    """
    meanings = {side.name: {side.name} for side in battle.sides.values()}
    meanings |= {piece.name: {piece.name} for piece in battle.terrain.values()}
    for unit in battle.units.values():
        meanings.setdefault(unit.name, set()).add(names.get(unit.id, unit.name))
    used = [name for name in meanings if name in text and is_distinctive(name)]
    if not used:
        return text

    def renamed(found: re.Match[str]) -> str:
        first, *others = meanings[found[0]]
        return found[0] if others else first

    any_name = "|".join(map(re.escape, sorted(used, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_name})(?!\w)", renamed, text)


def without_stand_ins(battle: BaseBattle, briefing: str, visible: Container[str]) -> str:
    """In set-up any ship may yet be hidden, so other sides read the scenario's own names."""
    units = battle.units.values() if battle.step == SETUP else ()
    names = {u.id: u.stands_for for u in units if u.stands_for and u.id not in visible}
    return with_names(battle, briefing, names) if names else briefing
