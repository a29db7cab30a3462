from dataclasses import replace

from app.rulesets.full_thrust.craft.roles import standard

RECORD = replace(
    standard.RECORD,
    id="light",
    name="light fighters",
    rule="ft.fighter-types",
    light=True,
    barred=("heavy", "long_range"),
    shipbuilder=("light",),
)
