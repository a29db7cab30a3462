from app.rulesets.full_thrust.systems.records import SystemKind

RECORD = SystemKind(
    id="bridge",
    name="Bridge",
    rule="ft.core",
    symbol="M-13 9H13L8-1H-8zM0-1V-11M-5-7H5",
    core=True,
    counts_down=True,
    repair_order=30,
)
