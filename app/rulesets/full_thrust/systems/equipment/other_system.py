from app.rulesets.full_thrust.systems.records import Stock, SystemKind

RECORD = SystemKind(
    id="manual",
    name="Other system",
    rule="ft.manual",
    symbol="M-11-11H11V11H-11zM-4 0H4",
    manual="system",
    sacrifice_order=60,
    stock=(Stock("Systems", "Other system", place=1),),
)
