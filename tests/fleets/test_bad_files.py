"""Whatever is given, a reader either understands it or says what is wrong."""

import io
import json
import zipfile
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.core.refusals import Malformed
from app.fleets.exports import as_json
from app.fleets.library import built_in
from app.fleets.sheets import sheets_of
from app.rulesets.full_thrust.movement.notation import read_order
from tests.fleets.ship_files import SQUADRON, built, read, refusal
from tests.fleets.spreadsheets.test_spreadsheets import rows_of, saved, workbook

ODD = [None, True, -1, 0, 7, 10**9, 10**30, 0.5, 1e300, "", " ", "x", "=1", "\x02", "é" * 300, "F"]
ODD += ["1e999", "nan", "٣", "²", '"', "bridge", [], [[]], [None], ["x"], {}, {"name": {}}, [{}]]


def zipped(**members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name.replace("_", "/"), text)
    return data.getvalue()


BAD = {
    "That file is empty": lambda: b" \r\n",
    "That file is a PDF": lambda: b"%PDF-1.7\n",
    "That file is a picture": lambda: b"\x89PNG\r\n\x1a\n",
    "That file is not text": lambda: Random(1).randbytes(2000),
    "That file is a web page": lambda: "<!doctype html><title>Ships</title>",
    "That is not a list of ships": lambda: "date,amount\n2026-01-01,4\n",
    "That JSON holds no ships": lambda: {"name": "left-pad", "version": "1.0.0"},
    "That fleet has no ships": lambda: {"name": "None yet", "ships": []},
    "it stops short at line 1 column 9": lambda: '{"hull": ',
    "nested too deep at line 1": lambda: "[" * 1000 + "]" * 1000,
    "A file can be 5 MB at most": lambda: b"," * 5_000_001,
    "no XLSX workbook": lambda: zipped(word_document="Dear all"),
    "That workbook is damaged": lambda: zipped(xl_workbook="<"),
    "unpacks to over 4 MB": lambda: zipped(xl_sheet=" " * 4_000_001),
    "no ships below the header in row 1": lambda: SQUADRON.splitlines()[0],
    "more than 20,000 rows": lambda: SQUADRON + "\n" * 20_000,
    "has 501 ships": lambda: [built()] * 501,
    "has 21,000 parts": lambda: [built(*[{}] * 298)] * 70,
    "from a newer Starboard": lambda: ours("ft-skirmish") | {"version": 3},
    "The ruleset must be": lambda: ours("ft-skirmish") | {"ruleset": "chess"},
    "no design called “cruiser-x”": lambda: json.dumps(ours("ft-skirmish")).replace(
        '"design": "meridian-class-cruiser"', '"design": "cruiser-x"'
    ),
    "no setting “gravity”": lambda: ours("ft-skirmish") | {"settings": {"gravity": 1}},
    "Side 1 (Patrol), seat 1 (Patrol), ship 1 (Argent): Speed must be": lambda: json.dumps(
        ours("ft-boarding")
    ).replace('"speed": 4', '"speed": "fast"'),
    "for Patrol to win that names no ship": lambda: json.dumps(ours("terra-boarding")).replace(
        '"id": "red-tithe"', '"id": "x"'
    ),
}


def ours(document_id):
    kept = built_in()[document_id]
    return json.loads(as_json(kept.shipyard, [kept.document]))


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_is_told_its_cause(message):
    assert message in refusal(BAD[message]())


def understood_or_refused(written):
    """What is understood can also be drawn, and exported and read back."""
    try:
        parsed = read(written)
    except Malformed as fault:
        assert str(fault).endswith(".")  # noqa: PT017
        return False
    assert read(as_json(parsed.shipyard, parsed.documents)).documents == parsed.documents
    sheets_of(parsed.shipyard, [ship for ship, _ in parsed.ships])
    return True


def holders(value):
    if isinstance(value, dict | list) and value:
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from holders(item)


def spoiled(written, random):
    copy = json.loads(json.dumps(written))
    holder = random.choice(list(holders(copy)))
    key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if random.random() < 0.2:
        del holder[key]
    else:
        holder[key] = random.choice(ODD)
    return copy


FULL = built(
    {"name": "beam", "class": 3, "leftArc": "FP", "numArcs": 3},
    {"name": "mkp", "arc": "F"},
    systems=[
        {"name": "magazine", "id": "m", "capacity": 2, "modifier": "er"},
        {"name": "hangar", "id": "h"},
        {"name": "screen", "level": 2},
        {"name": "bay", "type": "boat", "capacity": 3, "ratio": 2},
    ],
    ordnance=[{"name": "salvoLauncher", "magazine": "m"}],
    fighters=[{"type": "attack", "mods": ["fast"], "hangar": "h", "number": 6}],
    armour=[[2, 1]],
    points=200,
    notes="Old",
)


@pytest.mark.parametrize("source", ["ftShipBuilder", "ft-boarding", "terra-boarding"])
def test_json_with_any_one_value_spoiled(source):
    random = Random(source)
    written = {"name": "Flock", "ships": [FULL]} if source == "ftShipBuilder" else ours(source)
    assert {understood_or_refused(spoiled(written, random)) for _ in range(250)} == {True, False}


@pytest.mark.parametrize(("save", "times"), [(saved, 300), (workbook, 12)])
def test_a_spreadsheet_with_any_cells_spoiled(save, times):
    random, outcomes = Random(7), set()
    for _ in range(times):
        rows = rows_of(SQUADRON)
        random.choice(rows)[random.randrange(24)] = str(random.choice(ODD)).strip("\x02")
        outcomes.add(understood_or_refused(save(rows)))
    assert outcomes == {True, False}


@pytest.mark.parametrize("kind", ["csv", "json", "xlsx"])
def test_a_file_with_any_bytes_spoiled(kind):
    random = Random(kind)
    whole = {"csv": SQUADRON, "json": json.dumps(FULL)}.get(kind, "").encode()
    whole, outcomes = whole or workbook(rows_of(SQUADRON)), []
    for _ in range(40 if kind == "xlsx" else 200):
        at = random.randrange(len(whole))
        rest = whole[at + random.choice([0, 1, 9, 9999]) :]
        outcomes.append(understood_or_refused(whole[:at] + random.randbytes(1) + rest))
    assert False in outcomes


@given(st.binary(max_size=200) | st.text(max_size=200).map(str.encode))
def test_anything_at_all_is_refused(data):
    assert not understood_or_refused(data)


@given(
    st.lists(
        st.text("PSMDTRps+-−:, 0123456789²٣", max_size=12) | st.text(max_size=30), max_size=30
    ),
    st.integers(0, 99),
    st.booleans(),
)
def test_the_order_parser_raises_nothing_but_its_message(orders, speed, vector):
    for written in orders:
        with suppress(Malformed):
            order = read_order(written, speed, vector).order
            assert not (order.turn or order.change) if vector else not order.burns
