"""How long a ship file takes to read or refuse: `python -m benchmarks.ship_files`."""

import json
import statistics
import time

from app.engine.core.refusals import Malformed
from app.engine.core.words import counted
from app.fleets.files import read_file
from tests.fleets.ship_files import SQUADRON, built
from tests.fleets.spreadsheets.test_spreadsheets import rows_of, saved, workbook
from tests.fleets.test_bad_files import FULL, zipped

RUNS = 5


def squadrons(units):
    header, first, second, *_ = rows_of(SQUADRON)
    return [header, *(row for n in range(units) for row in ([f"Ship {n}", *first[1:]], second))]


def files():
    crowded = built(*[{"name": "pds"}] * 31)
    yield "ftShipBuilder, 40 ships", json.dumps([FULL] * 40)
    yield "CSV, 40 ships", saved(squadrons(40))
    yield "XLSX, 40 ships", workbook(squadrons(40))
    yield "ftShipBuilder, 600 ships of 33 parts", json.dumps([{"ships": [crowded] * 300}] * 2)
    yield "A hull of a billion boxes", json.dumps(built(hull={"points": 10**9}))
    yield "Nested 1,000 deep", "[" * 1000 + "]" * 1000
    yield "100 MB", b"," * 100_000_000
    yield "5 MB of commas", SQUADRON + "," * 4_990_000
    yield (
        "5 MB of repeated rows",
        SQUADRON + (SQUADRON.splitlines()[3] + ", " * 120 + "\n") * 17_000,
    )
    yield "5 MB of parts", json.dumps([built(*[{}] * 298)] * 300)
    yield "A workbook that unpacks to 100 MB", zipped(xl_sheet=" " * 100_000_000)
    yield "A workbook of 80,000 cells", workbook([*squadrons(1), *[[""] * 24 + ["1"] * 40] * 2000])


def timed(data):
    start = time.process_time()
    try:
        outcome = counted(len(read_file(data).ships), "ship")
    except Malformed:
        outcome = "refused"
    return 1000 * (time.process_time() - start), outcome


def main():
    for name, written in files():
        data = written if isinstance(written, bytes) else written.encode()
        runs = [timed(data) for _ in range(RUNS)]
        print(
            f"| {name} | {runs[0][1]} | {statistics.median(ms for ms, _ in runs):.0f} |", flush=True
        )


if __name__ == "__main__":
    main()
