from dataclasses import replace

from app.rulesets.full_thrust.craft.roles import attack

RECORD = replace(
    attack.RECORD,
    id="light_attack",
    name="light attack fighters",
    rule="ft.fighter-types",
    light=True,
    barred=("heavy", "long_range"),
    shipbuilder=("lightAttack",),
)
