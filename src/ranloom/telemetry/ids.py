"""Whose each row of a table is. Ids are held as an Enum in natural order, so rows carry numbers."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.telemetry.files import natural_order, plain_name
from ranloom.telemetry.findings import quoted
from ranloom.telemetry.known import ID_NAMES, Source, source_of
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.units import key_of

TIME, ENTITY = "time_s", "entity"
MEMBERSHIPS = ("cell", "slice")
MOST_LOOKED_UP = 2**16  # the span of whole numbers for which a table is faster than hashing


def id_candidates(sheet: Sheet, options: ReadOptions) -> dict[str, list[str]]:
    """Return the columns that may hold each kind of id, the most telling first."""
    names = sorted((c.name for c in sheet.frame if c.count()), key=lambda n: n in sheet.mapped)
    by_key = {key_of(sheet.called(name)): name for name in names}
    return {role: [by_key[k] for k in keys if k in by_key] for role, keys in ID_NAMES.items()}


def id_columns(sheet: Sheet, options: ReadOptions) -> dict[str, list[str]]:
    """Return the columns that name each row's flow, UE, cell and slice, where there are any."""
    ids = {role: names[:1] for role, names in id_candidates(sheet, options).items()}
    # Cells are often numbered within their site.
    ids["cell"] = ids.pop("site") + ids["cell"]
    if options.id_column:
        names = [sheet.column(name, "--id-column") for name in options.id_column.split(",")]
        per_ue = set(names) & set(ids["ue"]) or source_of(sheet.frame.columns).per_ue
        ids = {**ids, "flow": [], "ue": names} if per_ue else {"cell": names}
    return {role: names for role, names in ids.items() if names}


def guessed_ids(sheet: Sheet, source: Source, time_columns: list[str]) -> dict[str, list[str]]:
    """Return the one column of text that tells apart rows of the same time, if they are many."""
    frame = sheet.frame
    others = frame.drop(*time_columns, *sheet.mixed.keys() - set(time_columns))
    texts = [column.name for column in others if column.dtype == pl.String]
    if not texts or 3 * frame.select(time_columns).n_unique() > 2 * frame.height:
        return {}
    rows = frame.n_unique()
    telling = [name for name in texts if frame.select(*time_columns, name).n_unique() == rows]
    if len(telling) != 1 or 2 * frame[telling[0]].n_unique() > rows:
        return {}
    sheet.findings.note(sheet.path, f"column {quoted(telling[0])} tells the series apart")
    return {"ue" if source.per_ue else "cell": telling}


def row_keys(
    sheet: Sheet, root: Path, source: Source, ids: Mapping[str, list[str]]
) -> tuple[str, dict[str, pl.Series]]:
    """Return the level of a file's rows, and for each row its entity and what that belongs to."""

    def constant(text: str) -> pl.Series:
        return pl.Series([text], dtype=pl.Enum([text])).new_from_index(0, sheet.frame.height)

    keys = {role: _joined([_ids(sheet.frame[n]) for n in names]) for role, names in ids.items()}
    stem = plain_name(sheet.path).stem
    if source.per_ue and "ue" not in keys:
        keys["ue"] = constant(re.sub(r"(?i)_metrics$", "", stem))
    folder = sheet.path.parent.relative_to(root).parts if root != sheet.path else ()
    if source.per_ue and "cell" not in keys and folder:
        keys["cell"] = constant("/".join(folder))  # each base station writes its own folder
    members = {role: keys[role] for role in MEMBERSHIPS if role in keys}
    for level in ("flow", "ue"):
        if level in keys:
            return level, {ENTITY: keys[level], **members}
    if len(members) == 2:
        return "cell_slice", {ENTITY: _joined(list(members.values())), **members}
    if members:
        level, entity = members.popitem()
        return level, {ENTITY: entity}
    return "cell", {ENTITY: constant("/".join((*folder, stem)))}


def id_text(column: pl.Series) -> pl.Series:
    """Return ids as text, with 7.0 as 7, and one form for names that look the same."""
    distinct = column.drop_nulls().unique()
    if column.dtype == pl.String:
        text = [
            " ".join(unicodedata.normalize("NFKC", name.strip("\0")).split()) for name in distinct
        ]
        if text == distinct.to_list():
            return column
    else:
        text = [str(value).removesuffix(".0") for value in distinct]
    return column.replace_strict(distinct, text, default=None, return_dtype=pl.String)


def with_common_ids(frames: Sequence[pl.DataFrame]) -> list[pl.DataFrame]:
    """Return frames that number their entities, cells and slices alike."""
    columns = {
        name: _common([frame for frame in frames if name in frame], name)
        for name in (ENTITY, *MEMBERSHIPS)
    }
    return [frame.with_columns(columns[n] for n in columns if n in frame) for frame in frames]


def _common(frames: Sequence[pl.DataFrame], name: str) -> pl.Expr:
    ids = _enum_of(frame[name] for frame in frames)
    if not (renamed := _in_first_case(frames, name, ids)):
        return pl.col(name).cast(ids)
    kept = pl.Enum(own for own in ids.categories if own not in renamed)
    return pl.col(name).cast(pl.String).replace(renamed).cast(kept)


def _in_first_case(frames: Sequence[pl.DataFrame], name: str, ids: pl.Enum) -> dict[str, str]:
    """Return the first spelling of ids that come in several letter cases.

    Two that have rows at one time are two entities.
    """
    if not ids.categories.str.to_lowercase().is_duplicated().any():
        return {}
    rows = pl.concat(frame.select(TIME, spelling=pl.col(name).cast(pl.String)) for frame in frames)
    rows = rows.drop_nulls().unique(maintain_order=True)
    groups = rows.group_by(pl.col("spelling").str.to_lowercase().alias("key")).agg(
        pl.col("spelling").unique(maintain_order=True), pl.col(TIME).is_duplicated().any()
    )
    return {
        other: first
        for _, (first, *others), at_once in groups.rows()
        if not (at_once and name == ENTITY)
        for other in others
    }


def codes(frame: pl.DataFrame) -> NDArray[np.integer]:
    """Return the number of each row's entity."""
    return frame[ENTITY].to_physical().to_numpy()


def occurring(numbers: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Return whether each number from 0 to the largest is among these."""
    seen = np.zeros(int(numbers.max(initial=0)) + 1, dtype=bool)
    for first in range(0, len(numbers), MOST_LOOKED_UP):
        seen[numbers[first : first + MOST_LOOKED_UP]] = True
        if seen.all():  # as nearly always within the first rows
            break
    return seen


def _enum_of(columns: Iterable[pl.Series]) -> pl.Enum:
    names: set[str] = set()
    for column in columns:
        own = column.dtype
        names.update(own.categories if isinstance(own, pl.Enum) else column.drop_nulls().unique())
    return pl.Enum(sorted(names, key=natural_order))


def _ids(column: pl.Series) -> pl.Series:
    if column.dtype.is_numeric() and not column.has_nulls():
        values = column.to_numpy()
        first, last = float(values.min()), float(values.max())
        if 0 <= first <= last < min(first + MOST_LOOKED_UP, 2**32):
            whole = values.astype(np.uint32)
            if column.dtype.is_integer() or (whole == values).all():
                whole -= int(first)
                return _looked_up(whole, int(first))
    text = id_text(column)
    return text.cast(_enum_of([text]))


def _looked_up(places: NDArray[np.uint32], first: int) -> pl.Series:
    """Return the ids `first + places`."""
    seen = occurring(places)
    names = [str(first + place) for place in np.flatnonzero(seen).tolist()]
    by_place = pl.Series(names, dtype=pl.Enum(names)).gather(np.cumsum(seen) - 1)
    return by_place.gather(pl.Series(places))


def _joined(columns: Sequence[pl.Series]) -> pl.Series:
    if len(columns) == 1:
        return columns[0]
    text = pl.select(pl.concat_str([c.cast(pl.String) for c in columns], separator="/")).to_series()
    return text.cast(_enum_of([text]))
