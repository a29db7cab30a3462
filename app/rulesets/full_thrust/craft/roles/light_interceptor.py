from dataclasses import replace

from app.rulesets.full_thrust.craft.roles import interceptor

RECORD = replace(
    interceptor.RECORD,
    id="light_interceptor",
    name="light interceptors",
    rule="ft.fighter-types",
    light=True,
    barred=("heavy", "long_range"),
    shipbuilder=("lightInterceptor",),
)
