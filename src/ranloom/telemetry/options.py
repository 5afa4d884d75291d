"""What a user can say about a file that the file does not say itself."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from zoneinfo import available_timezones

from ranloom.network.errors import InputError, unknown
from ranloom.telemetry.known import ID_KEYS, TIME_KEYS, TIME_NAMES
from ranloom.telemetry.mapping import Mapped, entries_for, read_mapping
from ranloom.telemetry.units import RATE_UNITS, SECONDS, key_of, split_unit, unit_named

DATE_ORDERS = ("dmy", "mdy", "ymd")
DECIMAL_MARKS = (".", ",")


@dataclass(frozen=True)
class ReadOptions:
    """Each field settles one ambiguity. Messages call it by its flag, as in `--time-column`."""

    # the column that holds the time
    time_column: str | None = None
    # what a numeric time counts: s, ms, us, ns, min, h, or days (a spreadsheet's serial dates)
    time_unit: str | None = None
    # how to read 01/02/24: dmy, mdy or ymd
    date_order: str | None = None
    # the zone of times that state none, such as Europe/Madrid; without it they count as UTC
    time_zone: str | None = None
    # the decimal mark: "." or ","
    decimal: str | None = None
    # the sheet of a workbook; without it, the first that holds a table
    sheet: str | None = None
    # the column that tells interleaved series apart, or several with commas between them
    id_column: str | None = None
    # the column that holds the traffic
    rate_column: str | None = None
    # its unit: a rate such as kbit/s, or a volume per row such as bytes
    rate_unit: str | None = None
    # the phone's address in a packet list
    phone: str | None = None
    # the PRBs of a cell, where a log does not state them
    cell_prbs: float | None = None
    # a YAML file that says what a vendor's headings mean
    mapping: str | Path | None = None

    @cached_property
    def mapped(self) -> dict[str, Mapped]:
        """The entries of `mapping`, by their headings."""
        return read_mapping(Path(self.mapping)) if self.mapping else {}

    def __post_init__(self) -> None:
        if self.time_unit is not None and unit_named(self.time_unit) not in SECONDS:
            raise unknown("--time-unit", self.time_unit, SECONDS)
        if self.rate_unit is not None and unit_named(self.rate_unit) not in RATE_UNITS:
            raise unknown("--rate-unit", self.rate_unit, RATE_UNITS)
        if self.date_order not in (None, *DATE_ORDERS):
            raise unknown("--date-order", self.date_order, DATE_ORDERS)
        if self.decimal not in (None, *DECIMAL_MARKS):
            raise InputError(f"--decimal must be '.' or ',', not '{self.decimal}'")
        if self.time_zone is not None and self.time_zone not in available_timezones():
            raise unknown("--time-zone", self.time_zone, sorted(available_timezones()))
        if self.cell_prbs is not None and not 1 <= self.cell_prbs <= 10_000:
            raise InputError(f"--cell-prbs must lie between 1 and 10000, not {self.cell_prbs}")


def id_headings(headings: Collection[str], options: ReadOptions) -> set[str]:
    """Return those of a table's columns that may hold ids."""
    named = set(map(key_of, options.id_column.split(","))) if options.id_column else ()
    called = _called(headings, options)
    return {h for h in headings if key_of(called[h]) in ID_KEYS or key_of(h) in named}


def time_headings(headings: Collection[str], options: ReadOptions) -> set[str]:
    """Return those of a table's columns that tell the time, as far as their names show."""
    keys = {h: split_unit(name)[0] for h, name in _called(headings, options).items()}
    likeliest = next((key for key in TIME_NAMES if key in keys.values()), None)
    named = split_unit(options.time_column)[0] if options.time_column else likeliest
    return {h for h, key in keys.items() if key in TIME_KEYS or key == named}


def _called(headings: Collection[str], options: ReadOptions) -> dict[str, str]:
    mapped = entries_for(options.mapped, headings)
    return {heading: mapped.get(heading, Mapped()).name or heading for heading in headings}
