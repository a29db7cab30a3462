"""Chances and averages as people read them."""

from app.engine.odds.exact import ERROR_BOUND


def percent(chance: float, places: int = 0) -> str:
    """Only what is certain, or impossible, to within the error bound is shown as 100% or 0%."""
    step = 10**-places
    if ERROR_BOUND < chance < step / 200:
        return f"<{step:g}%"
    if ERROR_BOUND < 1 - chance <= step / 200:
        return f">{100 - step:g}%"
    # The bound also settles an exact half, such as 1 in 8, which sums can leave either side of it.
    return f"{100 * (chance + ERROR_BOUND / 2):.{places}f}%"


def tenths(mean: float) -> str:
    return f"{mean + ERROR_BOUND:.1f}"
