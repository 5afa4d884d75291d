"""The commands `inspect` and `replay`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import answer, app_names, number, say, show_table
from ranloom.telemetry.findings import counted

SHOWN_ROWS = 12

commands = typer.Typer()


@commands.command()
@o.reads_files
def inspect(path: o.LogArgument, as_json: o.Json = False, read_options: Any = None) -> None:
    """Say what a log holds, and what is wrong with it."""
    answer(lambda: ranloom.inspect(path, read_options), _show_inspection, as_json)


@commands.command()
@o.reads_files
def replay(
    path: o.LogArgument,
    apps: o.Apps = None,
    run: o.RunIndex = None,
    out: Annotated[Path | None, Option(help="A Parquet file for every action.")] = None,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
    read_options: Any = None,
) -> None:
    """Run apps over a log, in shadow, and say what they would have done."""
    answer(
        lambda: ranloom.replay(
            path, apps, run=run, read_options=read_options, out=out, overwrite=overwrite
        ),
        _show_replay,
        as_json,
    )


def _show_notes(title: str, notes: list[str]) -> None:
    if notes:
        say("\n".join([f"{title}:", *(f"- {note}" for note in notes)]))


def _show_inspection(result: Any) -> None:
    found = result.as_dict()
    facts = [counted(found["rows"], "row"), counted(len(found["files"]), "file")]
    facts += [f"a sample every {found['period_s']:g} s"] if found["period_s"] else []
    facts += [counted(len(ids), f"{level} id") for level, ids in found["entities"].items()]
    say(f"{found['format']}: " + ", ".join(facts))
    rows = [
        [name, c["metric"] or "", c["unit"] or "", number(c["mean"]), f"{c['missing']:,}"]
        for name, c in found["columns"].items()
    ]
    show_table("", ["column", "metric", "unit", "mean", "missing"], rows, left=3)
    runs = [
        [str(r["index"]), r["start"] or "-", number(r["duration_s"]), f"{r['rows']:,}"]
        for r in found["runs"]
    ]
    if runs:
        show_table(
            counted(len(result.runs), "run")
            + f", the first {SHOWN_ROWS}" * (len(runs) > SHOWN_ROWS),
            ["run", "start", "seconds", "rows"],
            runs[:SHOWN_ROWS],
            left=2,
        )
    _show_notes("Findings", found["findings"])


def _show_replay(result: Any) -> None:
    say(
        f"{result.path}: {app_names(result.apps)} in shadow over {counted(len(result.runs), 'run')}"
    )
    longest = sorted(result.runs, key=lambda run: -run["seconds"])[:SHOWN_ROWS]
    rows = [
        [str(r["run"]), r["start"] or "-", number(r["seconds"]), str(r["ues"]), str(r["actions"])]
        for r in result.runs
        if r in longest
    ]
    show_table("", ["run", "start", "seconds", "UEs", "actions"], rows, left=2)
    if len(result.actions):
        header = ["run", "time_s", "app", "status", "knob", "target", "value"]
        last = result.actions.tail(SHOWN_ROWS).select(header).iter_rows()
        title = f"The last of {len(result.actions):,} actions (--out writes them all)"
        show_table(title, header, ([str(value) for value in row] for row in last), left=len(header))
    _show_notes("Findings", result.findings)
