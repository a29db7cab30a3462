"""What a game's panels say of terrain, and the keys by which a move on the table meets it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.base import BaseBattle
from app.engine.battle.terrain import drift_in_words
from app.engine.panels.base import Choices, Drawing, items
from app.engine.space.terrain import Kind, Terrain


class KindRule(NamedTuple):
    rule: str
    summary: str
    """What it does, in a sentence or two."""
    met_by_units: bool = False
    """By tape, somebody may say that a unit's move has met it."""
    met_by_salvos: bool = False


TerrainRules = Mapping[Kind, KindRule]


@dataclass(frozen=True)
class TerrainKeys(Drawing):
    """By tape, beside a move: the pieces with their rules. None of it needs a tap."""

    template = "game/terrain_keys.html"

    unit: str | None
    """Whose move it is, if it is one unit's."""
    pieces: tuple[tuple[Terrain, KindRule, str], ...]
    """Each with its drift, if it has any."""


def terrain_keys(battle: BaseBattle, rules: TerrainRules, unit: str | None) -> TerrainKeys | None:
    pieces = (each for each in battle.terrain.values() if each.kind != "marker" or each.drifts)
    listed = tuple((each, rules[each.kind], drift_in_words(battle, each)) for each in pieces)
    return TerrainKeys(unit, listed) if listed else None


@dataclass(frozen=True)
class CloudKey(Drawing):
    """Whether a cloud hinders an attack, and the switch by which to say so."""

    template = "game/cloud_key.html"

    label: str
    effect: str
    on: bool
    said: bool | None
    """What the command says of it: only what the map cannot, or what the referee overrules."""
    switch: bool


def cloud_key(
    battle: BaseBattle, choices: Choices, mapped: bool | None, referee: bool, words: tuple[str, str]
) -> CloudKey | None:
    """On the map there is one only where the map has found a cloud."""
    if mapped is False or all(piece.kind != "cloud" for piece in battle.terrain.values()):
        return None
    switch = referee or mapped is None
    flipped = switch and bool(items(choices, "cloud"))
    on = bool(mapped) != flipped
    return CloudKey(*words, on=on, said=on if flipped else None, switch=switch)
