from app.rulesets.full_thrust.systems.records import Stock, SystemKind

RECORD = SystemKind(
    id="own_weapon",
    name="Your own weapon",
    rule="ft.own-weapon",
    symbol="M0-7 2-2 7 0 2 2 0 7-2 2-7 0-2-2z",
    most_arcs=6,
    options=("weapon",),
    stock=(Stock("Weapons", "Your own weapon", place=1),),
)
