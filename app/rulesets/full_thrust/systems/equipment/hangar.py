from app.rulesets.full_thrust.systems.records import Foreign, Stock, SystemKind

RECORD = SystemKind(
    id="hangar",
    name="Hangar",
    rule="ft.fighter",
    symbol="M-13 11V-3L0-12 13-3V11M-6 7 0-3 6 7 0 4z",
    mass=lambda size: 6 if size.aboard & {"launch-tube", "catapult"} else 9,
    options=("craft",),
    repair_order=90,
    stock=(
        Stock("Weapons", "Fighters", role="standard"),
        Stock("Boarding", "Shuttles", role="shuttle", place=-1),
    ),
    shipbuilder=Foreign("hangar"),
)
