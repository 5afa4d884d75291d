"""Text and Parquet files as cells under a header, before any tidying."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from mmap import ACCESS_READ, mmap
from pathlib import Path

import numpy as np
import polars as pl

from ranloom.network.errors import InputError
from ranloom.network.text import as_utf8
from ranloom.telemetry import files, spaced
from ranloom.telemetry.findings import Findings
from ranloom.telemetry.headers import SAMPLE_ROWS, UNNAMED, Header, Row, find_header, is_value
from ranloom.telemetry.numbers import LABEL, PLAIN, shows_a_point
from ranloom.telemetry.options import ReadOptions, id_headings

SAMPLE_BYTES = 2**20
PARQUET_CELLS_A_BYTE = 100
WIDE_COLUMNS = 64
SEPARATORS = "\t;|,"

_SAMPLE = re.compile(rb"(?:[^\r\n]*(?:\r\n?|\n|\Z)){,%d}" % SAMPLE_ROWS)
_THOUSANDS_POINT = re.compile(rb"\.\d{3}(?!\d)")


@dataclass(frozen=True)
class Cells:
    """Named columns, the units stated below their names, and the decimal mark seen so far."""

    frame: pl.DataFrame
    units: dict[str, str] = field(default_factory=dict)
    decimal: str | None = "."
    formats_percent: bool = False  # some cells of a workbook show 0.45 as 45%


def read_parquet(path: Path, options: ReadOptions, findings: Findings) -> Cells:
    """Return a Parquet file's columns."""
    scan = pl.scan_parquet(files.read_bytes(path) if files.is_gzip(path) else path, glob=False)
    rows, room = scan.select(pl.len()).collect().item(), PARQUET_CELLS_A_BYTE * path.stat().st_size
    files.check_shape(path, rows, len(scan.collect_schema()), room)
    return Cells(scan.collect())


def read_delimited(
    path: Path, options: ReadOptions, findings: Findings, text: bytes | None = None
) -> Cells:
    """Return the columns of a CSV, TSV or text file. Those that are plainly numbers are typed."""
    content = text or _content(path)
    sample = _sample(content)
    if re.search("\r(?!\n)", sample):
        content = re.sub(b"\r\n?", b"\n", content)
        sample = _sample(content)
    separator, rows, line_ends = _split(sample)
    gap = spaced.gap_of(sample) if 2 * sum(len(row) > 1 for row in rows) < len(rows) else None
    if gap:
        content = spaced.tabbed(bytes(content), gap)
        sample = _sample(content)
        separator, rows, line_ends = _split(sample)
    # Polars types a number in padded quotes as text, and keeps the quotes.
    if f'{separator} "' in sample:
        content = bytes(content).replace(f'{separator} "'.encode(), f'{separator}"'.encode())
    if content[-8:].rstrip().endswith(b'"') and bytes(content).count(b'"') % 2:
        raise InputError(f"{path}: a quote is never closed; the file may be cut short")
    header = find_header(path, rows, findings)
    body = rows[header.first_data_row :]
    if _has_row_numbers(sample, separator, header, body):
        header = replace(header, names=[f"{UNNAMED}0", *header.names])
    names = [*header.names, f"{UNNAMED}past_the_header"]
    room = 2 * len(content)  # in cells, each of which takes a separator at least
    most_rows = files.most_rows(path, len(header.names), room)
    if len(header.names) > WIDE_COLUMNS:  # Polars fills out short rows before it counts them
        files.check_shape(path, bytes(content).count(b"\n") - 1, len(header.names), room)
    shown = _decimal_mark(separator, body)
    mark = options.decimal or shown
    # Told of decimal commas, Polars still takes the point in 1.234 for a decimal mark.
    typed = mark == "." or (mark == "," != separator and not _has_thousands_point(content))
    ids = id_headings(header.names, options)
    types = [
        _plain_type(body, index, mark, name in ids) if typed else pl.String
        for index, name in enumerate(header.names)
    ]

    def read(types: Sequence[type[pl.DataType]]) -> pl.DataFrame:
        schema = {f"column_{index}": dtype for index, dtype in enumerate(types)}
        schema[f"column_{len(types)}"] = pl.String
        return pl.read_csv(
            content if isinstance(content, bytes) else path,
            glob=False,
            has_header=False,
            separator=separator,
            decimal_comma=typed and mark == ",",
            skip_lines=line_ends[header.first_data_row - 1],
            schema=schema,
            missing_columns="insert",
            extra_columns="ignore",
            truncate_ragged_lines=True,
            raise_if_empty=False,
            n_rows=most_rows + 1,
        )

    try:
        frame = read(types)
    except pl.exceptions.ComputeError:  # a cell further down is not a plain number
        frame = read([pl.String] * len(header.names))
    files.check_shape(path, frame.height, len(header.names), room)
    _check_overflow(path, frame.to_series(-1), findings)
    frame.columns = names
    frame = frame.drop(names[-1])
    if gap:
        spaced.check_full(path, frame)
    return Cells(frame, header.units, shown)


def _has_row_numbers(sample: str, separator: str, header: Header, body: Sequence[Row]) -> bool:
    """R's `write.table` puts each row's number first, in quotes and under no heading."""
    rows = [row for row in body if any(row)]
    longer = all(len(row) == len(header.names) + 1 and row[0].isdigit() for row in rows)
    return longer and any(row[-1] for row in rows) and f'\n"{rows[0][0]}"{separator}' in sample


def _decimal_mark(separator: str, body: Sequence[Row]) -> str | None:
    """Return the mark that the first rows leave no doubt of."""
    cells = {cell for row in body for cell in row}
    commas = [cell for cell in cells if "," in cell and is_value(cell)]
    point, comma = shows_a_point(cells), shows_a_point(c.replace(",", ".") for c in commas)
    if point or comma:
        return None if point and comma else "." if point else ","
    # Between commas, 1.234 is a decimal. A quoted "1,234" may be either.
    return "." if separator == "," and not commas else None


def read_text(path: Path) -> str:
    """Return a text file's content."""
    return read_utf8(path).decode("utf-8-sig")


def read_utf8(path: Path) -> bytes:
    """Return a text file's content as bytes, in UTF-8."""
    return as_utf8(files.read_bytes(path), path)


def _content(path: Path) -> bytes | mmap:
    """Return a file as UTF-8. One in plain ASCII is not copied, which halves the memory."""
    if files.is_gzip(path):
        return read_utf8(path)
    with path.open("rb") as file:
        content = mmap(file.fileno(), 0, access=ACCESS_READ)
    if len(content) > SAMPLE_BYTES and not re.search(b"[\r\n]", content[:SAMPLE_BYTES]):
        raise InputError(f"{path}: its first line is over {SAMPLE_BYTES >> 20} MiB")
    # As signed bytes, ASCII text has only positive ones.
    return content if np.frombuffer(content, np.int8).min() > 0 else read_utf8(path)


def _has_thousands_point(content: bytes | mmap) -> bool:
    first = content.find(b".")  # many times faster than the pattern
    return first >= 0 and _THOUSANDS_POINT.search(content, first) is not None


def _sample(content: bytes | mmap) -> str:
    found = _SAMPLE.match(content, endpos=SAMPLE_BYTES)
    return found[0].decode("utf-8-sig", errors="ignore") if found else ""


def _split(sample: str) -> tuple[str, list[Row], list[int]]:
    """Return the separator, the sample's rows, and how many lines end with each row."""

    def split(separator: str) -> tuple[str, list[Row], list[int]]:
        reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        rows = [([cell.strip() for cell in row], reader.line_num) for row in reader]
        return separator, [row for row, _ in rows], [end for _, end in rows]

    def score(rows: list[Row]) -> tuple[bool, float]:
        """The right separator splits most rows, and leaves whole values in their cells."""
        filled = [row for row in rows if any(row)]
        cells = [cell for row in filled for cell in row if cell]
        splits = 2 * sum(len(row) > 1 for row in filled) > len(filled)
        return splits, sum(map(is_value, cells)) / max(len(cells), 1)

    found = [split(separator) for separator in SEPARATORS if separator in sample] or [split(",")]
    best = found[0] if len(found) == 1 else max(found, key=lambda entry: score(entry[1]))
    # One heading over values that split is a single column with decimal commas.
    if best[0] == "," and not any(len(r) > 1 and not all(map(is_value, r)) for r in best[1]):
        return split("\t")
    return best


def _plain_type(
    body: Sequence[Row], index: int, mark: str | None, is_id: bool
) -> type[pl.DataType]:
    """Return what a column can be read as at once. As a float, the id 7.10 would be 7.1."""
    cells = {row[index] for row in body if index < len(row)} - {""}
    if mark == ",":
        cells = {cell.replace(",", ".") for cell in cells}
    if not (cells and all(PLAIN.fullmatch(c) and not LABEL.fullmatch(c) for c in cells)):
        return pl.String
    if is_id:
        return pl.Int64 if all(map(str.isdigit, cells)) else pl.String
    return pl.Float64


def _check_overflow(path: Path, extra: pl.Series, findings: Findings) -> None:
    """Look at the field after the last heading: a number there may have shifted the others."""
    if extra.null_count() == len(extra):
        return
    extra = extra.str.strip_chars()
    if len(rows := extra.str.contains(r"^[-+.\d]*\d$").arg_true()):
        findings.doubt(
            path,
            f"row {rows[0]} has more numbers than there are headings; name every column, and put "
            "quotes around values that contain the separator",
        )
    elif len(rows := (extra != "").arg_true()):
        findings.note(path, f"left out text after the last column, first in row {rows[0]}")
