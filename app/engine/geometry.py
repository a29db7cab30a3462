"""Where things are on the table.

The origin is the near left corner, with x to the right and y away. Headings are degrees clockwise
from straight away, like a compass.
"""

from app.engine.model import Frozen


class Place(Frozen):
    x: float
    y: float
    heading: float = 0


class Field(Frozen):
    """The playing surface."""

    width: float = 72
    depth: float = 48
