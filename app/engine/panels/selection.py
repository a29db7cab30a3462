"""The unit that a viewer has turned to, with its panel and its marks on the map."""

from dataclasses import dataclass

from app.engine.panels.base import Panel
from app.engine.panels.fields import PointField
from app.engine.space.geometry import Place


@dataclass(frozen=True)
class Preview:
    """What the map shows of the action in hand, to its viewer alone."""

    point: PointField | None = None
    """With one, a tap on the map or a drag of the acting unit fills it in."""
    paths: tuple[tuple[Place, ...], ...] = ()
    rings: tuple[tuple[Place, float], ...] = ()
    arcs: bool = True
    """Whether the acting unit's arcs are drawn."""


@dataclass(frozen=True)
class Selection:
    """What one viewer can do in the present step."""

    panel: Panel | None = None
    """With none, the viewer is shown whom the game is waiting for."""
    unit: str | None = None
    target: str | None = None
    targets: tuple[str, ...] = ()
    free: tuple[str, ...] = ()
    """The viewer's units that can be turned to: those yet to act, then any that may again."""
    preview: Preview = Preview()
    orders: tuple[tuple[Place, ...], ...] = ()
    """The paths that this seat's side has already ordered."""
