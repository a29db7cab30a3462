"""The rules reference. Its words are in `data/`, and its tables come from the rules' own data."""

from app.engine.core.reference import articles
from app.engine.core.words import signed
from app.rulesets.sword_of_terra.boarding.ratio_table import RATIO_MODIFIERS, RESULTS, Row
from app.rulesets.sword_of_terra.shipyard.catalogue import DATA

_LAST = len(RESULTS) - 1


def _result(total: int, row: Row) -> tuple[str, ...]:
    share = f"{row.defender_percent}% of that" if row.defender_percent else "all, and the ship"
    return (
        {0: "0 or less", _LAST: f"{_LAST} or more"}.get(total, str(total)),
        row.result,
        f"{row.attacker_percent}% of the party",
        f"{share}, and 1 Hull Point" if row.hull_damage else share,
    )


_RATIO_TABLES = (
    (
        ("Odds", *(f"{attackers}:{defenders}" for attackers, defenders in RATIO_MODIFIERS)),
        ("Modifier", *(signed(modifier) for modifier in RATIO_MODIFIERS.values())),
    ),
    (
        ("Total", "Result", "Boarders lose", "Defenders lose"),
        *(_result(total, row) for total, row in enumerate(RESULTS)),
    ),
)

REFERENCE = articles(DATA.toml("reference"))
REFERENCE["terra.ratio"] = REFERENCE["terra.ratio"].but(tables=_RATIO_TABLES)
