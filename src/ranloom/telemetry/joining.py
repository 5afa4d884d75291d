"""Joins the files of one level into one table: in order of time, one row an entity and time."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.network.errors import InputError
from ranloom.telemetry.findings import Findings, counted
from ranloom.telemetry.ids import ENTITY, MEMBERSHIPS, TIME, codes, with_common_ids
from ranloom.telemetry.parts import FILE
from ranloom.telemetry.spellings import first_spellings

# Past this share of clashing rows, the ids do not tell the series apart.
MOST_CLASHING = 0.4


def join(root: Path, frames: Sequence[pl.DataFrame], findings: Findings) -> pl.DataFrame:
    """Return the frames as one, with repeats merged."""
    frame = pl.concat(with_common_ids(_same_spelling(frames)), how="diagonal_relaxed")
    if frame.is_empty():
        raise InputError(f"{root}: no row is active")
    time_s, entity = frame[TIME].to_numpy(), codes(frame)
    if (
        (time_s[1:] > time_s[:-1]) | (time_s[1:] == time_s[:-1]) & (entity[1:] > entity[:-1])
    ).all():
        return frame
    order = np.lexsort((entity, time_s))
    again = repeats(time_s[order], entity[order])
    if not again.any():
        return frame.rechunk()[order]
    shared = again | np.roll(again, -1)
    merged = _merged(root, frame[order[shared]], frame.height, findings).select(frame.columns)
    # Each merged row takes the place of the first of its group.
    order[shared & ~again] = frame.height + np.arange(merged.height)
    return pl.concat([frame, merged], rechunk=True)[order[~again]]


def repeats(time_s: NDArray[np.float64], entity: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Return whether each row has the time and the entity of the row before it."""
    return np.append(False, (time_s[1:] == time_s[:-1]) & (entity[1:] == entity[:-1]))


def report_clashes(path: Path, clashes: int, rows: int, done: str, findings: Findings) -> None:
    """Tell of rows that differ from another of their time and id, and what was `done` with them."""
    if clashes > MOST_CLASHING * rows:
        findings.doubt(
            path,
            f"{counted(clashes, 'row')} share their time and id with a different row; name the "
            "columns that tell the series apart with --id-column, check --time-column, or read "
            "separate runs apart",
        )
    elif clashes:
        findings.note(
            path,
            f"{done} {counted(clashes, 'row')} with a different one of the same time and id; if "
            "clocks went back, give --time-zone",
        )


def with_named_indices(
    frame: pl.DataFrame, levels: Mapping[str, list[pl.DataFrame]]
) -> pl.DataFrame:
    """Return UEs' rows with `cell_index` as `cell`, and likewise for slices.

    An index counts the ids of that level as its file first lists them. With no such file it is
    itself the id.
    """
    for role in MEMBERSHIPS:
        if role not in frame and f"{role}_index" in frame:
            index = frame[f"{role}_index"].cast(pl.Int64, strict=False)
            if role in levels:
                ids = dict(enumerate(levels[role][0][ENTITY].unique(maintain_order=True)))
            else:
                ids = {row: str(row) for row in index.filter(index >= 0).unique()}
            named = index.replace_strict(ids, default=None, return_dtype=pl.String)
            frame = frame.with_columns(named.cast(pl.String).alias(role))
    return frame


def steps_s(frame: pl.DataFrame) -> NDArray[np.float64]:
    """Return the time since each row's entity last had one, and NaN for its first."""
    entity, time_s = codes(frame), frame[TIME].to_numpy()
    steps, count = np.full(len(time_s), np.nan), int(entity.max(initial=0)) + 1
    if (entity[count:] == entity[:-count]).all() and len(set(entity[:count])) == count:
        np.subtract(time_s[count:], time_s[:-count], out=steps[count:])  # all take turns
    else:
        order = np.argsort(entity, kind="stable")
        steps[order[1:]] = np.where(np.diff(entity[order]), np.nan, np.diff(time_s[order]))
    return steps.round(6, out=steps)


def _same_spelling(frames: Sequence[pl.DataFrame]) -> list[pl.DataFrame]:
    """Give a column the name that it has in the first file, whatever its letter case later."""
    first = first_spellings(frame.columns for frame in frames)
    changed = {name: spelling for name, spelling in first.items() if name != spelling}
    return [frame.rename(changed, strict=False) if changed else frame for frame in frames]


def _merged(root: Path, shared: pl.DataFrame, all_rows: int, findings: Findings) -> pl.DataFrame:
    """Return one row for each entity and time, in a way that does not depend on their order."""
    # The same rows in another folder are copies, though the folder names their cell.
    compared = [name for name in shared.columns if name not in (FILE, "cell")]
    distinct = shared.unique(compared, keep="first", maintain_order=True)
    if copies := shared.height - distinct.height:
        findings.note(root, f"left out {counted(copies, 'row')} that repeat others exactly")
    values = [name for name in shared.columns if name not in (TIME, ENTITY)]
    numeric = [name for name in values if shared[name].dtype.is_float()]
    differ = pl.any_horizontal(False, *(pl.col(n).min() < pl.col(n).max() for n in numeric))
    groups = distinct.group_by(TIME, ENTITY, maintain_order=True)
    sizes = groups.agg(differ=differ, size=pl.len()).filter("differ")["size"]
    report_clashes(root, int(sizes.sum()) - len(sizes), all_rows - copies, "averaged", findings)
    return groups.agg(pl.col(n).mean() if n in numeric else pl.col(n).min() for n in values)
