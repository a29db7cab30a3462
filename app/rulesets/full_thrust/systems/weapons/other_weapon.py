from app.rulesets.full_thrust.systems.records import Stock, SystemKind

RECORD = SystemKind(
    id="manual_weapon",
    name="Other weapon",
    rule="ft.manual",
    symbol="M-4-4H4V4H-4z",
    most_arcs=6,
    manual="weapon",
    stock=(Stock("Weapons", "Other weapon", place=1),),
)
