"""The table of speed and size, against their targets: python -m benchmarks [PART...] [COLUMN...]

The parts are phones, crowd, size, age and arrival. The columns are terra and ft, on the map, and
terra-tape and ft-tape, which are run only when they are named.
"""

import sys

from benchmarks import age, arrival, crowd, phones, size
from benchmarks.hall import SETTINGS

PARTS = {"phones": phones, "crowd": crowd, "size": size, "age": age, "arrival": arrival}


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(*asked):
    if set(asked) - {*PARTS, *SETTINGS}:
        sys.exit(__doc__)
    settings = [SETTINGS[name] for name in [n for n in asked if n in SETTINGS] or ("terra", "ft")]
    row("Measure", "At most", *(setting.heading for setting in settings))
    row(*["---"] * (2 + len(settings)))
    missed = False
    for part in [PARTS[each] for each in asked if each in PARTS] or PARTS.values():
        for figures in zip(*[list(part.measure(setting)) for setting in settings], strict=True):
            row(figures[0].measure, figures[0].target, *figures)
            missed |= any(figure.missed for figure in figures)
    sys.exit(missed)


if __name__ == "__main__":
    main(*sys.argv[1:])
