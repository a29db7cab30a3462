"""A scenario's terrain as its form has it."""

from typing import ClassVar, Self

from app.engine.battle.terrain_commands import USUAL_RADIUS
from app.engine.shipyard.documents import ScenarioTerrain, Written
from app.engine.space.terrain import KINDS, Kind
from app.fleets.drafts.base import Referable, Typed, as_typed


class TerrainRow(Referable):
    kinds: ClassVar = KINDS

    kind: Kind
    name: str = ""
    x: Typed = ""
    y: Typed = ""
    radius: Typed = ""
    drift_x: Typed = ""
    drift_y: Typed = ""

    @classmethod
    def usual(cls, kind: str, x: float, y: float) -> Self:
        row = cls.read({"kind": kind, "x": x, "y": y})
        row.radius = str(as_typed(USUAL_RADIUS[row.kind]))
        return row

    @classmethod
    def of(cls, piece: ScenarioTerrain) -> Self:
        drift = {f"drift_{axis}": step or "" for axis, step in piece.drift}
        return cls.model_validate(dict(piece) | drift | {"own_id": bool(piece.id)})

    def written(self) -> Written:
        piece = self.filled("id", "own_id")
        drift = {axis: piece.pop(f"drift_{axis}", 0) for axis in ("x", "y")}
        return piece | {"drift": drift}
