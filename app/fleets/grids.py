"""The cells of a spreadsheet as text, from CSV or XLSX."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from app.engine.refusals import Malformed
from app.fleets.columns import find_header

MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_SHEETS = 20
MOST_UNPACKED_BYTES = 4_000_000
TOO_MANY_ROWS = f"That has more than {MOST_ROWS:,} rows, which is the most that can be read."
NOT_WORKED_OUT = "\x00"
"""In place of a formula whose result the file does not hold."""


class Grid(NamedTuple):
    rows: list[list[str]]
    sheet: str = ""
    """Its name, in a workbook."""


def _rows(text: str, delimiter: str, most: int) -> list[list[str]]:
    source = io.StringIO(text + "\n\x01", newline="")  # An open quotation mark swallows this line.
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    rows: list[list[str]] = []
    try:
        for row in islice(reader, most):
            if row and row[-1].endswith("\x01"):
                if row != ["\x01"]:
                    raise Malformed(f"Row {len(rows) + 1}: a quotation mark is never closed.")
                break
            rows.append(row)
    except csv.Error:
        too_long = "a cell is too long, or a quotation mark is never closed"
        raise Malformed(f"Row {len(rows) + 1}: {too_long}.") from None
    return rows


def from_text(text: str) -> list[Grid]:
    """The delimiter is whichever shows the most headers that we know."""

    def known_headers(delimiter: str) -> int:
        lines = (line[:5000].split(delimiter) for line in re.split("[\r\n]+", text[:100_000]))
        header = find_header(list(islice(lines, 200)))
        return len(header.columns) if header else 0

    rows = _rows(text, max(",;\t|", key=known_headers), MOST_ROWS + 1)
    if len(rows) > MOST_ROWS:
        raise Malformed(TOO_MANY_ROWS)
    return [Grid(rows)]


def _cell(worked_out: Any, written: Any) -> str:
    if worked_out.value is None:
        return NOT_WORKED_OUT if written.data_type == "f" and worked_out.data_type == "n" else ""
    value = worked_out.value
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _sheets(data: bytes) -> Iterator[Grid]:
    import openpyxl  # It takes a fifth of a second to load, and most runs never need it.

    books = [
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
        for values in (True, False)
    ]
    for sheets in islice(zip(*(book.worksheets for book in books), strict=True), MOST_SHEETS):
        if sheets[0].sheet_state != "visible":
            continue
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs write these wrongly.
        both = zip(*(sheet.iter_rows(max_row=MOST_ROWS + 1) for sheet in sheets), strict=True)
        rows = [list(map(_cell, *(row[:MOST_COLUMNS] for row in pair))) for pair in both]
        if any(map(any, rows[MOST_ROWS:])):
            raise Malformed(TOO_MANY_ROWS)
        yield Grid(rows, sheets[0].title)


def from_workbook(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {each.filename: each.file_size for each in archive.infolist()}
        if not any(name.startswith("xl/") for name in members):
            raise Malformed("That file is a zip, but no XLSX workbook. Save it as XLSX or CSV.")
        if (
            sum(size for name, size in members.items() if "/media/" not in name)
            > MOST_UNPACKED_BYTES
        ):
            most = f"{MOST_UNPACKED_BYTES // 1_000_000} MB"
            raise Malformed(f"That workbook unpacks to over {most}. Save the ships’ sheet alone.")
        with warnings.catch_warnings(action="ignore"):  # They are about styles and charts.
            return list(_sheets(data))
    except Malformed:
        raise
    except Exception:  # A damaged workbook raises whatever zipfile, zlib or the XML parser does.
        raise Malformed("That workbook is damaged. Save it again, as XLSX or CSV.") from None
