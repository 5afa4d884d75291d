"""The commands of drift."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.following import Follow, show_drift
from ranloom.cli.output import answer, progress_bar, say, show_table
from ranloom.network.errors import InputError

MOST_SHOWN = 60

commands = typer.Typer()


@commands.command()
@o.reads_files
def drift(
    path: o.LogArgument,
    reference: Annotated[int, Option(help="How many first rows of each series to learn from.")],
    detector: Annotated[
        str, Option(help="default, vae, gan, lof, threshold or periodic.")
    ] = "default",
    column: Annotated[
        list[str] | None, Option(help="A column to watch; repeat it. By default all numbers.")
    ] = None,
    holidays: o.Holidays = None,
    false_alarms: Annotated[
        float, Option(help="The most false alarms to accept, per 10,000 rows of a column.")
    ] = 1.0,
    window: Annotated[
        int | None, Option(help="Rows in a window of vae, gan, lof or threshold; by default 10.")
    ] = None,
    out: Annotated[Path | None, Option(help="An HTML page that plots the alarms.")] = None,
    overwrite: o.Overwrite = False,
    follow: Follow = False,
    seed: o.Seed = None,
    as_json: o.Json = False,
    read_options: Any = None,
) -> None:
    """Learn from a log's first rows, and say where the rest changes."""
    options: dict[str, Any] = {"columns": column or (), "seed": seed or 0}
    options |= {"false_alarms_per_10k": false_alarms}
    options |= {} if window is None else {"window": window}
    if follow and holidays:
        raise InputError("--holidays does not go with --follow")
    if follow:
        show_drift(path, reference, detector, out=out, as_json=as_json, **options)
        return

    def compute() -> Any:
        with progress_bar("Watching") as progress:
            return ranloom.drift(
                path,
                reference,
                detector,
                out=out,
                holidays=holidays,
                overwrite=overwrite,
                read_options=read_options,
                progress=progress,
                **options,
            )

    answer(compute, _show, as_json)


def _show(result: Any) -> None:
    shown = result.changes[:MOST_SHOWN]
    if shown:
        cells = {
            "Series": [change.series for change in shown] if result.series > 1 else [],
            "Column": [change.column for change in shown],
            "What changed": [change.words for change in shown],
            "Time": [change.time for change in shown if change.time],
            "Row": [str(change.row) for change in shown],
            "Began near": [str(change.since) for change in shown],
        }
        filled = {title: texts for title, texts in cells.items() if texts}
        show_table("Alarms", list(filled), zip(*filled.values(), strict=True), len(filled) - 2)
    if len(result.changes) > len(shown):
        say(f"Only the first {len(shown)} are shown; --json has them all.")
    changed = sum(map(bool, result.alarms.values()))
    say(
        f"Alarms: {len(result.changes):,}, in {changed} of {len(result.columns)} columns. "
        f"Rows watched: {result.watched:,}, in {result.series:,} series."
    )
    say(f"Plots: {result.chart}" if result.chart else "To plot them, add --out drift.html.")
