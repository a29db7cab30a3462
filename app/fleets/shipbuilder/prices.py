"""A ship's points by its file, and why our own sum may differ."""

from collections.abc import Iterator

from app.engine.core.input_types import MOST_POINTS
from app.rulesets.full_thrust.shipyard import costs
from app.rulesets.full_thrust.state.designs import Design


def _reasons(design: Design, has_ohlsons_gear: bool) -> Iterator[str]:
    parts = design.parts.values()
    if has_ohlsons_gear:
        yield "Its boarding gear has Ohlson’s prices here."
    if any(not (p.record.priced or p.entry or p.points) for p in parts):
        yield "It has parts with no price here."
    if sum(p.kind == "screen" and not p.entry for p in parts) > 1:
        yield "Its screens’ mass is rounded once here, and not for each generator."


def with_file_points(design: Design, said: int, has_ohlsons_gear: bool) -> tuple[Design, list[str]]:
    """With what the preview says of it. A file that says 0 has not been added up."""
    ours = costs.own_points(design)
    if said in (0, ours):
        return design, []
    both = f"It comes to {ours} points here, and the file says {said}."
    without_groups = {key: part.but(craft=None) for key, part in design.parts.items()}
    if said == costs.own_points(design.but(parts=without_groups)):
        return design, [f"{both} The file leaves out its fighters."]
    if said > MOST_POINTS:
        return design, [f"{both} The most that it can keep is {MOST_POINTS:,}."]
    why = " ".join(_reasons(design, has_ohlsons_gear))
    why = why or "It may have been changed by hand, or priced by other tables."
    kept = "It keeps the file’s figure until it is edited."
    return design.but(file_points=said), [f"{both} {why} {kept}"]
