"""The table of speed and size, against their targets: python -m benchmarks [PART...] [COLUMN...]

The parts are screens, age, size, crowd and arrival, and the columns are numbered from 1.
"""

import sys

from benchmarks import age, arrival, crowd, screens, size
from benchmarks.hall import SETTINGS

PARTS = {"screens": screens, "age": age, "size": size, "crowd": crowd, "arrival": arrival}


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(*asked):
    columns = {str(number): name for number, name in enumerate(SETTINGS, 1)}
    if set(asked) - {*PARTS, *columns}:
        sys.exit(__doc__)
    names = [columns[each] for each in asked if each in columns] or list(SETTINGS)
    row("Measure", "At most", *names)
    row(*["---"] * (2 + len(names)))
    missed = False
    for part in [PARTS[each] for each in asked if each in PARTS] or PARTS.values():
        for figures in zip(*[list(part.measure(SETTINGS[name])) for name in names], strict=True):
            row(figures[0].measure, figures[0].target, *figures)
            missed |= any(figure.missed for figure in figures)
    sys.exit(missed)


if __name__ == "__main__":
    main(*sys.argv[1:])
