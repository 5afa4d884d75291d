"""What each app did, why, and what became of it."""

import math
from collections.abc import Sequence

import polars as pl

from ranloom.charts.figures import BAD, INK, MUTED, PALETTE, label, lanes, numbers
from ranloom.charts.markup import MISSING, Html, shorten, state_badge, table, tag, words
from ranloom.charts.overview import error_text
from ranloom.charts.page import card, plot, remark
from ranloom.charts.timeline import Timeline
from ranloom.store.runs import StoredRun
from ranloom.telemetry.findings import counted

TIME_BINS = 100
MOST_LANES = 24
MOST_COUNT_ROWS = 100
MOST_ROWS_AN_APP = 8
MOST_ROWS = 80
MOST_LOGGED = 200
MOST_READ_AS_TEXT = 200_000  # beyond this, reasons are counted in a sample

STATUS_COLOURS = {
    "applied": PALETTE[0],
    "policy": PALETTE[2],
    "shadow": PALETTE[-1],
    "clamped": PALETTE[1],
    "overruled": PALETTE[3],
    "refused": BAD,
    "restored": MUTED,
    "set_aside": INK,
}
HINDERED = ("clamped", "overruled", "refused")


def app_actions(run: StoredRun, timeline: Timeline) -> list[Html]:
    """Return the counts, timeline and reasons of the apps' actions."""
    apps = run.summary["apps"]
    if not apps:
        return [remark("No app ran. The network kept the settings of its scenario throughout.")]
    actions = run.scan("actions")
    time_bin = (pl.col("time_s") * (TIME_BINS / timeline.seconds)).floor().clip(0, TIME_BINS - 1)
    binned = (
        actions.group_by("app", "knob", "status", bin=time_bin)
        .agg(count=pl.len().cast(pl.Int64), at_s=pl.mean("time_s"))
        .collect(engine="streaming")
    )
    if binned.is_empty():
        return [remark(f"{', '.join(apps)} ran, and changed nothing.")]
    place = pl.col("app").replace_strict(apps, range(len(apps)), default=len(apps))
    knobs = (
        binned.group_by("app", "knob")
        .agg(
            total=pl.sum("count"),
            **{s: pl.col("count").filter(pl.col("status") == s).sum() for s in STATUS_COLOURS},
        )
        .sort(place, -pl.col("total"), "knob")
    )
    return [
        _counts(apps, knobs),
        _when(timeline, knobs, binned),
        *_reasons(actions, int(knobs["total"].sum())),
        *_hindrances(actions, sum(int(knobs[status].sum()) for status in HINDERED)),
        _log(actions, timeline, int(knobs["total"].sum())),
    ]


def _busiest(knobs: pl.DataFrame, most: int) -> pl.DataFrame:
    return knobs.filter(pl.col("total").rank("ordinal", descending=True) <= most)


def _counts(apps: Sequence[str], knobs: pl.DataFrame) -> Html:
    statuses = [status for status in STATUS_COLOURS if knobs[status].sum()]
    rows = [
        [row["app"], row["knob"] or MISSING, *(f"{row[s]:,}" if row[s] else "" for s in statuses)]
        for row in _busiest(knobs, MOST_COUNT_ROWS).iter_rows(named=True)
    ]
    note = "An action is one setting of one target, or one policy for other apps."
    if len(rows) < len(knobs):
        note += f" Shows the busiest {len(rows)} of {len(knobs):,} rows."
    if idle := [app for app in apps if app not in knobs["app"]]:
        note += f" Changed nothing: {', '.join(idle)}."
    titles = ["App", "Knob or policy", *(words(status).capitalize() for status in statuses)]
    return card("Actions", note, table(titles, rows, "ww" + "n" * len(statuses)), wide=True)


def _when(timeline: Timeline, knobs: pl.DataFrame, binned: pl.DataFrame) -> Html:
    shown = _busiest(knobs, MOST_LANES).select("app", "knob").with_row_index("lane")
    marks = binned.join(shown, ["app", "knob"]).sort("lane", "bin")
    statuses = [status for status in STATUS_COLOURS if status in marks["status"]]
    # Where a lane holds several statuses, each has a line of its own within it.
    order = pl.col("status").replace_strict(statuses, range(len(statuses)))
    line = order.rank("dense").over("lane") - 0.5
    marks = marks.with_columns(
        y=pl.col("lane") + 0.8 * (line / pl.col("status").n_unique().over("lane") - 0.5),
        size=4 + 6 * (pl.col("count") / pl.max("count")).sqrt(),
    )
    traces = []
    for status in statuses:
        own = marks.filter(pl.col("status") == status)
        traces.append(
            {
                "mode": "markers",
                "name": words(status),
                "x": numbers(own["at_s"]),
                "y": numbers(own["y"], 4),
                "customdata": own["count"].to_list(),
                "hovertemplate": "%{customdata:,} at about %{x:.4~r} s",
                "cliponaxis": False,
                "marker": {
                    "color": STATUS_COLOURS[status],
                    "size": numbers(own["size"], 2),
                    "line": {"width": 0},
                },
            }
        )
    labels = [
        f"<b>{label(shorten(app, 20))}</b><br>{label(shorten(knob, 20))}"
        for _, app, knob in shown.iter_rows()
    ]
    note = "A larger dot stands for more actions."
    if len(shown) < len(knobs):
        note += f" Shows the busiest {len(shown)} of {len(knobs):,} knobs and policies."
    drawing = timeline.figure(
        traces,
        130 + 42 * len(shown),
        yaxis=lanes(labels),
        hovermode="closest",
        legend={"itemsizing": "constant"},
    )
    return plot("When they acted", note, drawing, wide=True)


def _commonest(
    actions: pl.LazyFrame, count: int, keys: Sequence[str], text: str
) -> tuple[pl.DataFrame, str]:
    """Return the largest groups of actions whose text differs only in numbers, and a note."""
    one_in = math.ceil(count / MOST_READ_AS_TEXT)
    if one_in > 1:
        # Every nth row would fall in step with an app that acts in a cycle.
        actions = actions.with_row_index().filter(pl.col("index").hash() % one_in == 0)
    groups = (
        actions.filter(pl.col(text) != "")
        .group_by(*keys, form=pl.col(text).str.replace_all(r"-?[0-9][0-9.,]*", "#"))
        .agg(pl.first(text, "target", "time_s"), count=pl.len().cast(pl.Int64) * one_in)
        .collect(engine="streaming")
        .sort("count", *keys, "form", descending=[True, *[False] * (len(keys) + 1)])
    )
    common = groups.filter(pl.int_range(pl.len()).over("app") < MOST_ROWS_AN_APP).head(MOST_ROWS)
    note = "Texts that differ only in their numbers count as one, and the first is shown."
    if len(common) < len(groups):
        note += f" Shows the commonest {len(common)} of {len(groups):,}."
    if one_in > 1:
        note += f" Counts are estimated from one action in {one_in:,}."
    return common.sort("app", maintain_order=True), note


def _reasons(actions: pl.LazyFrame, count: int) -> list[Html]:
    groups, note = _commonest(actions, count, ["app"], "reason")
    rows = [[r["app"], f"{r['count']:,}", r["reason"]] for r in groups.iter_rows(named=True)]
    if not rows:
        return []
    listing = table(["App", "Actions", "Reason"], rows, "wnp")
    return [card("Why, in the apps' own words", note, listing, wide=True)]


def _hindrances(actions: pl.LazyFrame, count: int) -> list[Html]:
    if not count:
        return [remark("No action was clamped, overruled or refused.")]
    hindered = actions.filter(pl.col("status").is_in(HINDERED))
    groups, note = _commonest(hindered, count, ["app", "status", "knob"], "why")
    rows = [
        [r["app"], state_badge(r["status"]), f"{r['count']:,}", r["why"], r["knob"], r["target"]]
        for r in groups.iter_rows(named=True)
    ]
    listing = table(["App", "Outcome", "Actions", "Why", "Knob", "First target"], rows, "wwnpww")
    lead = (
        "Clamped: cut to what is feasible. Overruled: an app of higher rank held the setting. "
        "Refused: not carried out. "
    )
    return [card("What did not go through as asked", lead + note, listing, wide=True)]


def _log(actions: pl.LazyFrame, timeline: Timeline, count: int) -> Html:
    rows = [
        [
            timeline.moment(row["time_s"]),
            row["app"],
            state_badge(row["status"]),
            row["knob"],
            row["target"],
            row["value"],
            "; ".join(filter(None, (row["reason"], error_text(row["why"])))),
        ]
        for row in actions.head(MOST_LOGGED).collect().iter_rows(named=True)
    ]
    extent = f"the first {len(rows)} of " if len(rows) < count else ""
    listing = table(["Time", "App", "Outcome", "Knob", "Target", "Value", "Why"], rows, "wwwwwpp")
    opener = tag("summary", f"Show {extent}{counted(count, 'action')}")
    return card("Log", "", tag("details", opener, listing), wide=True)
