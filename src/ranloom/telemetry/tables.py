"""The one reader of tables. A file as people save it gives the same table as a clean one."""

import csv
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import fastexcel
import polars as pl

from ranloom.network.errors import InputError, unknown
from ranloom.network.files import ARCHIVE_DAMAGE
from ranloom.telemetry import files, formats
from ranloom.telemetry.appended import as_one_table
from ranloom.telemetry.captures import read_capture
from ranloom.telemetry.cell_units import with_unit
from ranloom.telemetry.findings import Findings, counted, quoted
from ranloom.telemetry.long_tables import widened
from ranloom.telemetry.mapping import IGNORED, Mapped, entries_for
from ranloom.telemetry.numbers import finite, parse_columns, stripped
from ranloom.telemetry.options import ReadOptions, id_headings
from ranloom.telemetry.spellings import heading_among
from ranloom.telemetry.tidying import only_data, without_empty
from ranloom.telemetry.units import split_unit
from ranloom.telemetry.unsplit import unsplit_lines
from ranloom.telemetry.workbooks import read_workbook

_READERS: dict[str, Callable[[Path, ReadOptions, Findings], formats.Cells]] = {
    "csv": formats.read_delimited,
    "parquet": formats.read_parquet,
    "xlsx": read_workbook,
    "pcap": read_capture,
}
_DAMAGE = (
    pl.exceptions.PolarsError,
    pl.exceptions.PanicException,
    fastexcel.FastExcelError,
    *ARCHIVE_DAMAGE,
    csv.Error,
)


@dataclass(frozen=True, eq=False)
class Sheet:
    """One file's table, in the file's order and under the file's names, with null for missing.

    A column of numbers with some other text in it stays text in `frame`, as do ids such as 7.10.
    `mixed` has its numbers. `spelled` has each column that was read as text, as it was.
    `mapped` has the user's entry for some columns. `date_orders` is how the dates in the folder's
    columns of each key read, where they show it.
    """

    path: Path
    file_type: str
    frame: pl.DataFrame
    units: Mapping[str, str]
    mixed: Mapping[str, pl.Series]
    findings: Findings
    spelled: Mapping[str, pl.Series]
    mapped: Mapping[str, Mapped] = field(default_factory=dict)
    formats_percent: bool = False
    date_orders: Mapping[str, str | None] = field(default_factory=dict)
    is_batch: bool = False  # the rows of several files, in the order of their names

    def called(self, name: str) -> str:
        """Return what a column stands for: its name in the mapping, or else its heading."""
        return self.mapped.get(name, Mapped()).name or name

    def by_key(self) -> dict[str, str]:
        """Return the headings by the keys of what they stand for. The mapped, then the first."""
        names = sorted(self.frame.columns, key=lambda name: name not in self.mapped)
        return {split_unit(self.called(name))[0]: name for name in reversed(names)}

    def find(self, name: str) -> str | None:
        """Return the file's spelling of a column's name, if it has the column."""
        return heading_among(self.frame.columns, name)

    def column(self, name: str, option: str = "column") -> str:
        """Return the file's spelling of a column that it must have."""
        if found := self.find(name):
            return found
        raise InputError(f"{self.path}: {unknown(option, name, self.frame.columns)}")

    def head(self, rows: int) -> "Sheet":
        """Return the table's first rows."""
        mixed = {name: column.head(rows) for name, column in self.mixed.items()}
        return replace(self, frame=self.frame.head(rows), mixed=mixed)

    def unit(self, name: str) -> str | None:
        """Return the unit that the file states for a column, unless the mapping has one."""
        stated = self.mapped.get(name, Mapped()).unit or split_unit(name)[1]
        return stated or self.units.get(name) or split_unit(self.called(name))[1]

    def is_numeric(self, name: str) -> bool:
        """Say whether a column holds numbers, or mostly so."""
        dtype = self.frame[name].dtype
        return dtype.is_numeric() or dtype == pl.Boolean or name in self.mixed

    def numbers(self, name: str, needed: bool = True) -> pl.Series:
        """Return a column as floats. Other text in it is a doubt if the column is `needed`."""
        column = self.frame[name]
        if self.is_numeric(name) and name not in self.mixed:
            return column.cast(pl.Float64)
        numbers = self.mixed.get(name, pl.Series(name, dtype=pl.Float64).clear(len(column)))
        if len(rows := (numbers.is_null() & column.is_not_null()).arg_true()):
            (self.findings.doubt if needed else self.findings.note)(
                self.path,
                f"column {quoted(name)} has {counted(len(rows), 'cell')} with no number in it, "
                f"the first {quoted(column[rows[0]])} in row {rows[0]}",
            )
        return finite(numbers)


@contextmanager
def reading(path: Path, *, is_file: bool = True) -> Iterator[None]:
    """Check a file, and turn what its reader raises into a message."""
    try:
        if is_file:
            files.check_file(path)
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror or error})") from error
    except _DAMAGE as error:
        kind, cause = files.file_type(path) or "csv", quoted(str(error).partition("\n")[0])
        raise InputError(f"{path}: is not a readable {kind} file: {cause}") from error


def read_table(
    path: str | Path,
    options: ReadOptions | None = None,
    findings: Findings | None = None,
    text: bytes | None = None,
) -> Sheet:
    """Read a CSV, TSV, text or Parquet file, a workbook or a capture, gzipped or not.

    `text` is delimited text in UTF-8, to read in place of a file.
    """
    path, options, findings = Path(path), options or ReadOptions(), findings or Findings()
    file_type = files.file_type(path) or "csv"
    if file_type == "xml":
        raise InputError(f"{path}: measurement XML holds counters, not one table")
    try:
        with reading(path, is_file=not text):
            reader = partial(formats.read_delimited, text=text) if text else _READERS[file_type]
            cells = reader(path, options, findings)
            if lines := unsplit_lines(cells.frame):
                cells = formats.read_delimited(path, options, findings, lines)
    except InputError as error:  # only now, as many an .xls is text under another name
        if (remedy := files.remedy(path)) and path.is_file():
            raise InputError(f"{path}: this type of file is not read; {remedy}") from error
        raise
    frame = without_empty(pl.DataFrame([_plain(column) for column in cells.frame]))
    if file_type in ("csv", "xlsx"):
        frame = only_data(path, as_one_table(path, frame, cells.units, findings), options, findings)
    cells = widened(path, replace(cells, frame=frame), options, findings)
    return typed(path, file_type, cells, options, findings)


def table_of(frame: pl.DataFrame, options: ReadOptions, findings: Findings) -> Sheet:
    """Return a frame from Python as a table, with every one of its rows."""
    cells = formats.Cells(pl.DataFrame([_plain(column) for column in frame]))
    return typed(Path("data"), "frame", cells, options, findings)


def typed(
    path: Path, file_type: str, cells: formats.Cells, options: ReadOptions, findings: Findings
) -> Sheet:
    """Return cells as a table, with numbers in place of the text that spells them."""
    mapped = entries_for(options.mapped, cells.frame.columns)
    frame = cells.frame.drop([name for name in mapped if mapped[name].name == IGNORED])
    if frame.is_empty():
        raise files.NoTable(f"{path}: has no data rows")
    texts = [column for column in frame if column.dtype == pl.String]
    units = {text.name: found for text in texts if (found := with_unit(text))}
    bare = [units[text.name].bare if text.name in units else text for text in texts]
    mixed, clean, ids = {}, [], id_headings(cells.frame.columns, options)
    for parsed in parse_columns(path, bare, options.decimal, cells.decimal, findings):
        text = frame[parsed.name]
        numbers = parsed * units[text.name].factors if text.name in units else parsed
        if numbers.null_count() > text.null_count() or (text.name in ids and _names(text, numbers)):
            mixed[numbers.name] = numbers
        else:
            clean.append(finite(numbers))
    frame = frame.with_columns(clean) if clean else frame
    stated = cells.units | {name: own.unit for name, own in units.items()}
    spelled = {text.name: text for text in texts}
    return Sheet(
        path, file_type, frame, stated, mixed, findings, spelled, mapped, cells.formats_percent
    )


def _names(text: pl.Series, numbers: pl.Series) -> bool:
    """Say whether ids only look like numbers, as the sector 7.10 and the RNTI 46e1 do."""
    return bool((numbers % 1 != 0).any() or text.str.contains(r"\d[eE]\d").any())


def _plain(column: pl.Series) -> pl.Series:
    """Return a column with null for everything that means missing."""
    if column.dtype.is_float() or column.dtype.is_decimal():
        return finite(column.cast(pl.Float64))
    if column.dtype in (pl.String, pl.Categorical, pl.Enum, pl.Null):
        text = column.cast(pl.String)
        return text if text.null_count() == len(text) else stripped(text)
    return column
