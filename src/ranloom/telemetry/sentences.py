"""The sentences of a text file, or of one column of a table."""

import csv
import io
from pathlib import Path

from ranloom.network.errors import InputError
from ranloom.telemetry import files
from ranloom.telemetry.formats import SEPARATORS, read_text
from ranloom.telemetry.tables import reading
from ranloom.telemetry.units import key_of
from ranloom.telemetry.workbooks import first_sheet_rows

HEADINGS = ("intent", "sentence", "request", "goal", "text")
TITLE_ROWS = 10

Rows = list[list[str]]


def read_sentences(path: Path) -> list[tuple[int, str]]:
    """Return each sentence with the number of its line or row."""
    suffix = files.plain_name(path).suffix.lower()
    if suffix in (".csv", ".tsv") or files.file_type(path) == "xlsx":
        with reading(path):
            rows = _split(read_text(path)) if suffix in (".csv", ".tsv") else first_sheet_rows(path)
        texts = _column(path, rows)
    else:
        texts = read_text(path).splitlines()
    return [(number, text.strip()) for number, text in enumerate(texts, 1) if text.strip()]


def _split(text: str) -> Rows:
    """Only a header shows that there are several columns, as sentences hold commas too."""
    lines = io.StringIO(text, newline="").readlines()
    tables = {mark: [*csv.reader(lines, delimiter=mark)] for mark in SEPARATORS}
    for rows in tables.values():
        if (found := _heading(rows)) and len(rows[found[0]]) > 1:
            return rows
    return [[",".join(row)] for row in tables[","]]


def _heading(rows: Rows) -> tuple[int, int] | None:
    places = (
        (row, column)
        for row, cells in enumerate(rows[:TITLE_ROWS])
        for column, cell in enumerate(cells)
        if key_of(cell).removesuffix("s") in HEADINGS
    )
    # A title such as "Goals" may stand above the header.
    return max(places, key=lambda place: (place[0], -place[1]), default=None)


def _column(path: Path, rows: Rows) -> list[str]:
    """Return a text for each row, which is empty down to the heading."""
    filled = {at for cells in rows for at, cell in enumerate(cells) if cell.strip()}
    if not (found := _heading(rows)) and len(filled) > 1:
        raise InputError(f"{path}: has several columns; head that of the sentences 'intent'")
    row, column = found or (-1, min(filled, default=0))
    return ["".join(cells[column : column + 1]) * (n > row) for n, cells in enumerate(rows)]
