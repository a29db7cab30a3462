from app.rulesets.full_thrust.systems.records import SystemKind

RECORD = SystemKind(
    id="life_support",
    name="Life support",
    rule="ft.core",
    symbol="M-13 1H-6L-2-9 3 10 6 1H13",
    core=True,
    counts_down=True,
    repair_order=20,
)
