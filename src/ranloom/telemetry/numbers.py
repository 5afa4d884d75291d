"""Turns columns of text into numbers, however the numbers were spelled."""

import math
import re
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from ranloom.telemetry.findings import Findings, quoted

MISSING = frozenset(
    ("", "-", "--", "\u2013", "\u2014", "?", "na", "n/a", "n.a.", "nan", "-nan", "null", "nil")
) | {"none", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "\\n"}

# Zero-padded and very long whole numbers are ids, and so are addresses.
LABEL = re.compile(r"0\d{2,}|\d{17,}|(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}\d{1,3}")
PLAIN = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_EITHER = r"^[-+]?[1-9]\d{0,2}[.,]\d{3}$"
_SAMPLE_CELLS = 200


def _spelled(mark: str) -> str:
    """Return the pattern of a number with this decimal mark, and any grouping of thousands."""
    group = r"[,' ]" if mark == "." else r"[.' ]"
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+)"
    return rf"^[-+]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?$"


_POINT, _COMMA = _spelled("."), _spelled(",")
_NUMBER = f"{_POINT}|{_COMMA}|^(?i:true|false|-?inf|-?infinity)$"
_ONLY_LABEL = f"^(?:{LABEL.pattern})$"


def shows_a_point(cells: Iterable[str]) -> bool:
    """Say whether a cell is a plain number whose point cannot be one between thousands."""
    return any("." in c and PLAIN.fullmatch(c) and not re.match(_EITHER, c) for c in cells)


def stripped(column: pl.Series) -> pl.Series:
    """Return text without padding, and null where it marks a missing value."""
    text = column.str.strip_chars()
    if text.head(1).str.starts_with('="').any():  # which keeps a spreadsheet from converting it
        text = text.str.replace(r'^="(.*)"$', "$1")
    return text.set(text.str.to_lowercase().is_in(list(MISSING)).fill_null(False), None)


def finite(column: pl.Series) -> pl.Series:
    """Return floats with null in place of NaN and infinity."""
    if math.isfinite(column.sum()):  # faster than a look at each
        return column
    return column.set((~column.is_finite()).fill_null(False), None)


def parse_columns(
    path: Path, texts: list[pl.Series], mark: str | None, usual: str | None, findings: Findings
) -> list[pl.Series]:
    """Return those of the stripped columns that hold mostly numbers, with null for other cells.

    `mark` is the decimal mark if the user stated it, and `usual` the one that the rest of the file
    shows. A column's own cells come before the latter.
    """
    columns = [_ascii(text) for text in texts if _mostly_numbers(text)]
    shown = [None if mark else _mark_shown(column) for column in columns]
    in_file = set(shown) - {None} or {usual}
    agreed = in_file.pop() if len(in_file) == 1 else None
    return [
        _numbers(column, mark or own or agreed or _unsettled(path, column, findings))
        for column, own in zip(columns, shown, strict=True)
    ]


def _ascii(text: pl.Series) -> pl.Series:
    """Return text with full-width digits, no-break spaces and all kinds of minus made plain."""
    if (text.str.len_bytes() != text.str.len_chars()).any():
        text = text.str.normalize("NFKC").str.replace_many(["\u2212", "\u2019"], ["-", "'"])
    if text.str.contains(r"\d[-)]$").any():  # as accountants write a negative number
        text = text.str.replace(r"^(?:\(([\d.,' ]+)\)|([\d.,' ]+)-)$", "-$1$2")
    return text.str.strip_chars_end(" %").str.strip_prefix("'")


def _mostly_numbers(text: pl.Series) -> bool:
    present = text.drop_nulls()
    sample = _ascii(present.gather_every(max(len(present) // _SAMPLE_CELLS, 1)))
    if sample.is_empty():
        return True
    half = len(sample) / 2
    return sample.str.contains(_NUMBER).sum() > half >= sample.str.contains(_ONLY_LABEL).sum()


def _mark_shown(text: pl.Series) -> str | None:
    point, comma = text.str.contains(_POINT), text.str.contains(_COMMA)
    points, commas = (point & ~comma).sum(), (comma & ~point).sum()
    return None if points == commas else "." if points > commas else ","


def _unsettled(path: Path, text: pl.Series, findings: Findings) -> str:
    """Return a mark for a column that shows none, which is harmless unless it has a 1.234."""
    rows = text.str.contains(_EITHER).arg_true()
    if rows.is_empty():
        return "."
    value = text[rows[0]]
    findings.doubt(
        path,
        f"{quoted(value)} in row {rows[0]} of column {quoted(text.name)} has either a decimal mark "
        "or a mark between thousands; give the decimal mark with --decimal . or --decimal ,",
    )
    return "," if "," in value else "."


def _numbers(text: pl.Series, mark: str) -> pl.Series:
    fits = text.str.contains(_POINT if mark == "." else _COMMA).fill_null(False)
    other = "," if mark == "." else "."
    plain = text.str.replace_many([other, " ", "'", mark], ["", "", "", "."])
    numbers = plain.cast(pl.Float64, strict=False).set(~fits, None)
    if numbers.null_count() == text.null_count():
        return numbers
    words = {"true": 1.0, "false": 0.0}
    words |= dict.fromkeys(("inf", "-inf", "+inf", "infinity", "-infinity"), float("inf"))
    lower = text.str.to_lowercase()
    return numbers.fill_null(lower.replace_strict(words, default=None, return_dtype=pl.Float64))
