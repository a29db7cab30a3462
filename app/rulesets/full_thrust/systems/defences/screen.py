from app.rulesets.full_thrust.systems.records import Foreign, Size, Stock, SystemKind


def _mass(size: Size) -> int:
    if size.advanced:
        return size.share(7.5 * size.rating)
    return max(3 * size.rating, size.share(5 * size.rating))


RECORD = SystemKind(
    id="screen",
    name="Screen",
    rule="ft.beam",
    symbol="M0-12 11-8V1Q11 9 0 13-11 9-11 1V-8z",
    mass=_mass,
    points=lambda size, mass: (4 if size.advanced else 3) * mass,
    options=("advanced",),
    by_level="Screens",
    repair_order=60,
    stock=(Stock("Systems", "Screen"),),
    shipbuilder=Foreign("screen"),
)
