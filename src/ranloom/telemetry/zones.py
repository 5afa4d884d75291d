"""Local times in their zone, and the zone that explains some offsets from UTC."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

import polars as pl

from ranloom.telemetry.findings import Findings


def in_zone(
    path: Path, local: pl.Series, zone: str, series: pl.Series | None, findings: Findings
) -> pl.Series:
    """Return local times as moments, with null for those that a clock change skips.

    When clocks go back, an hour comes twice. Only the order of a series' rows tells which is which.
    """
    moments = local.dt.replace_time_zone(zone, ambiguous="null", non_existent="null")
    unsure = moments.is_null() & local.is_not_null()
    if not unsure.any():
        return moments
    rows = pl.DataFrame({"time": local, "series": 0 if series is None else series})
    time = pl.col("time")
    back, ahead = time < time.shift(), time > time.shift()
    newest_first = rows.select(back.over("series").sum() > ahead.over("series").sum()).item()
    rows = rows.with_row_index().filter(unsure).sort("index", descending=newest_first)
    night = ("series", time.dt.date())
    if rows.select((back.sum().over(night) > 1).any()).item():
        findings.note(
            path, "where clocks go back the rows are not in order, so the two hours may be mixed up"
        )
    # The second hour starts where the clock steps back. Sorted rows have each time twice instead.
    stepped = pl.when(back.sum() == 1).then(back.fill_null(False).cum_max())
    second = stepped.otherwise(~time.is_first_distinct()).over(night)
    which = pl.when(second).then(pl.lit("latest")).otherwise(pl.lit("earliest"))
    found = rows.select(
        "index", time.dt.replace_time_zone(zone, ambiguous=which, non_existent="null")
    )
    return moments.scatter(*found.sort("index"))


def zone_of(moments: pl.DataFrame) -> str | None:
    """Return a zone with each `offset_s` at its `time_s`: a fixed one if that will do."""
    # Among local times, those in UTC tell nothing of the place, unless it is London or Lisbon.
    for rows in (moments, moments.filter(pl.col("offset_s") != 0)):
        offset = pl.col("offset_s")
        edge = offset.ne_missing(offset.shift(1)) | offset.ne_missing(offset.shift(-1))
        samples = rows.unique().sort("time_s", "offset_s").filter(edge).select("time_s", offset)
        names = _candidates(set(rows["offset_s"]))
        if found := next((name for name in names if _fits(name, samples.iter_rows())), None):
            return found
    return None


def _candidates(offsets_s: set[float]) -> list[str]:
    if (
        len(offsets_s) == 1
        and (hours := offsets_s.pop() / 3600).is_integer()
        and -12 <= hours <= 14
    ):
        return [f"Etc/GMT{-hours:+.0f}" if hours else "UTC"]
    return sorted(name for name in available_timezones() if "/" in name)


def _fits(zone: str, samples: Iterable[tuple[float, float]]) -> bool:
    info, epoch = ZoneInfo(zone), datetime.fromtimestamp(0, UTC)

    def offset_at(time_s: float) -> timedelta | None:
        return (epoch + timedelta(seconds=time_s)).astimezone(info).utcoffset()

    # The moment of a clock change may be written with either offset.
    return all(timedelta(seconds=s) in (offset_at(t), offset_at(t - 1)) for t, s in samples)
