"""A workbook's sheets as cells under a header."""

import io
import logging
import re
import zipfile
from functools import lru_cache
from pathlib import Path

import fastexcel
import polars as pl

from ranloom.network.errors import InputError, unknown
from ranloom.telemetry import files
from ranloom.telemetry.findings import Findings, listed, quoted
from ranloom.telemetry.formats import Cells
from ranloom.telemetry.headers import SAMPLE_ROWS, find_header, is_value
from ranloom.telemetry.options import ReadOptions

NEAR_ROWS = 1000
_FAR_ROW = re.compile(rb" r=[\"'][A-Z]*(\d{4,10})")
_FAR_COLUMN = re.compile(rb" r=[\"']([A-Z]{1,7})\d")
_STYLES = "xl/styles.xml"
_OWN_PERCENT = re.compile(rb'formatCode="[^"]*0%')
_BUILT_IN_PERCENT = re.compile(rb'numFmtId="(?:9|10)"')

# It warns of every empty column.
logging.getLogger("fastexcel.types.dtype").setLevel(logging.ERROR)


def _content(path: Path) -> bytes:
    content = files.read_bytes(path)
    _check(path, content)
    return content


def _formats_percent(content: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        styles = archive.read(_STYLES) if _STYLES in archive.namelist() else b""
    # Above the formats of cells stand those of named styles, among them an unused "Percent".
    named, _, of_cells = styles.partition(b"<cellXfs")
    return bool(_OWN_PERCENT.search(named) or _BUILT_IN_PERCENT.search(of_cells))


@lru_cache(maxsize=1)
def _check(path: Path, content: bytes) -> None:
    """A sheet takes memory for every place up to its farthest cell, however few are filled."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        entries = archive.infolist()
        files.check_expansion(path, len(content), sum(entry.file_size for entry in entries))
        for text in map(archive.read, entries):
            rows = max(map(int, set(_FAR_ROW.findall(text))), default=NEAR_ROWS)
            last = max(set(_FAR_COLUMN.findall(text)), key=lambda c: (len(c), c), default=b"A")
            columns = sum((letter - 64) * 26**place for place, letter in enumerate(last[::-1]))
            if rows * columns > max(files.FREE_CELLS, len(text)):
                raise InputError(
                    f"{path}: a sheet is mostly empty, yet reaches column {last.decode()} and row "
                    f"{rows:,}; delete the stray cells"
                )


def sheet_names(path: Path) -> list[str]:
    """Return the names of a workbook's sheets."""
    return fastexcel.read_excel(_content(path)).sheet_names


def first_sheet_rows(path: Path) -> list[list[str]]:
    """Return the cells of a workbook's first sheet, as text."""
    return _as_text(_text_sheet(path, fastexcel.read_excel(_content(path)), 0))


def _text_sheet(path: Path, book: fastexcel.ExcelReader, name: str | int) -> pl.DataFrame:
    sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
    files.check_shape(path, sheet.height, sheet.width)
    return sheet.to_polars()


def _as_text(cells: pl.DataFrame) -> list[list[str]]:
    return [[(cell or "").strip() for cell in row] for row in cells.rows()]


def read_workbook(path: Path, options: ReadOptions, findings: Findings) -> Cells:
    """Return one sheet of a workbook: the one asked for, or the first that holds a table."""
    content = _content(path)
    book = fastexcel.read_excel(content)
    names = book.sheet_names
    asked = [name for name in names if name.casefold() == (options.sheet or name).casefold()]
    if not asked:
        raise InputError(f"{path}: {unknown('--sheet', options.sheet, names)}")
    for name in asked:
        top = _text_sheet(path, book, name)
        rows = _as_text(top.head(SAMPLE_ROWS))
        # A cover sheet has words and no numbers.
        if name == asked[-1] or sum(any(map(is_value, row)) for row in rows) > 1:
            break
    if len(names) > 1 and options.sheet is None:
        others = listed(quoted(other) for other in names if other != name)
        findings.note(path, f"read the sheet {quoted(name)}; --sheet picks another: {others}")
    header = find_header(path, rows, findings)
    if header.first_data_row >= top.height:
        return Cells(pl.DataFrame())
    # Read again, typed, because numbers lose digits on their way to text.
    frame = book.load_sheet(
        name, header_row=None, skip_rows=header.first_data_row, schema_sample_rows=None
    ).to_polars()
    frame.columns = header.names
    return Cells(frame, header.units, formats_percent=_formats_percent(content))
