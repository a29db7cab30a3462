"""A scenario's terrain as its form has it."""

from typing import ClassVar, Self

from app.engine.battle.terrain_commands import USUAL_RADIUS
from app.engine.shipyard.documents import ScenarioTerrain, Written
from app.engine.space.terrain import KINDS, Kind
from app.fleets.drafts.base import Row, Typed, as_typed


class TerrainRow(Row):
    kinds: ClassVar = KINDS

    id: str = ""
    kind: Kind
    name: str = ""
    x: Typed = "36"
    y: Typed = "24"
    radius: Typed = ""
    drift_x: Typed = ""
    drift_y: Typed = ""

    @classmethod
    def usual(cls, kind: str) -> Self:
        row = cls.read({"kind": kind})
        row.radius = str(as_typed(USUAL_RADIUS[row.kind]))
        return row

    @classmethod
    def of(cls, piece: ScenarioTerrain) -> Self:
        drift = {f"drift_{axis}": step or "" for axis, step in piece.drift}
        return cls.model_validate(dict(piece) | drift)

    def written(self) -> Written:
        piece = self.filled()
        drift = {axis: piece.pop(f"drift_{axis}", 0) for axis in ("x", "y")}
        return piece | {"drift": drift}
