"""The cells of a spreadsheet as text, from CSV or XLSX."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from app.engine.core.refusals import Malformed
from app.fleets.spreadsheets.columns import find_header

if TYPE_CHECKING:
    from openpyxl.cell import Cell, MergedCell

MOST_ROWS = 20_000
MOST_COLUMNS = 200
MOST_SHEETS = 200
MOST_UNPACKED_BYTES = 4_000_000
TOO_MANY_ROWS = f"That has more than {MOST_ROWS:,} rows, which is the most that can be read."
NOT_WORKED_OUT = "\x00"
"""In place of a formula whose result the file does not hold."""


class Grid(NamedTuple):
    rows: list[list[str]]
    sheet: str = ""
    """Its name, in a workbook."""
    hidden: bool = False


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


def _text(value: object) -> str:
    return "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)


def _cells(
    data: bytes, results: bool
) -> Iterator[tuple[str, Iterable[Sequence["Cell | MergedCell"]] | None]]:
    """Each sheet's name and, unless it is hidden, its rows of formulas or of their results."""
    import openpyxl  # It takes a fifth of a second to load, and most runs never need it.

    file = io.BytesIO(data)
    book = openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)
    if (sheets := len(book.worksheets)) > MOST_SHEETS:
        raise Malformed(f"That workbook has {sheets} sheets, and the most is {MOST_SHEETS}.")
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs write these wrongly.
        rows = sheet.iter_rows(max_row=MOST_ROWS + 1, max_col=MOST_COLUMNS)
        yield sheet.title, rows if sheet.sheet_state == "visible" else None


def _sheets(data: bytes, has_formulas: bool) -> Iterator[Grid]:
    formulas = {
        (name, cell.row, cell.column)
        for name, rows in (_cells(data, results=False) if has_formulas else ())
        for row in rows or ()
        for cell in row
        if cell.data_type == "f"
    }
    for name, cells in _cells(data, results=True):
        rows: list[list[str]] = []
        for number, row in enumerate(cells or (), 1):
            # The cells that have no column are padding.
            written = {at: cell for cell in row if (at := getattr(cell, "column", 0))}
            rows.append([""] * max(written, default=0))
            for column, cell in written.items():
                unknown = cell.value is None and cell.data_type == "n"
                lacking = unknown and (name, number, column) in formulas
                rows[-1][column - 1] = NOT_WORKED_OUT if lacking else _text(cell.value)
        if any(map(any, rows[MOST_ROWS:])):
            raise Malformed(TOO_MANY_ROWS)
        yield Grid(rows, name, hidden=cells is None)


def _unpacked(data: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if not any(each.filename.startswith("xl/") for each in members):
            raise Malformed("That file is a zip, but no XLSX workbook. Save it as XLSX or CSV.")
        if sum(each.file_size for each in members) > MOST_UNPACKED_BYTES:
            most = f"{MOST_UNPACKED_BYTES // 1_000_000} MB"
            raise Malformed(f"That workbook unpacks to over {most}. Save the ships’ sheet alone.")
        return b"".join(map(archive.read, members))


def from_workbook(data: bytes) -> list[Grid]:
    try:
        has_formulas = bool(re.search(rb"<(\w+:)?f[ >]", _unpacked(data)))
        with warnings.catch_warnings(action="ignore"):  # They are about styles and charts.
            return list(_sheets(data, has_formulas))
    except Malformed:
        raise
    except Exception:  # A damaged workbook raises whatever zipfile, zlib or the XML parser does.
        raise Malformed("That workbook is damaged. Save it again, as XLSX or CSV.") from None
