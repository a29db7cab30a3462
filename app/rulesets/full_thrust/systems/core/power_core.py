from app.rulesets.full_thrust.systems.records import SystemKind

RECORD = SystemKind(
    id="power_core",
    name="Power core",
    rule="ft.core",
    symbol="M3-13-8 2H0L-3 13 8-2H0z",
    core=True,
    repair_order=10,
)
