"""The command `fit`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import answer, number, say, show_table

commands = typer.Typer()


@commands.command()
@o.reads_files
def fit(
    path: Annotated[
        Path, Argument(metavar="PATH", help="A log, a folder of exports, or an srsRAN gnb.yaml.")
    ],
    out: Annotated[Path | None, Option(help="A YAML file for the scenario.")] = None,
    overwrite: o.Overwrite = False,
    run: o.RunIndex = None,
    seed: o.Seed = None,
    as_json: o.Json = False,
    read_options: Any = None,
) -> None:
    """Make a scenario of a real network, from its log, its exports or its configuration."""
    answer(
        lambda: ranloom.fit(
            path, out, read_options=read_options, run=run, seed=seed or 0, overwrite=overwrite
        ),
        _show,
        as_json,
    )
    if out:
        say(f"Scenario: {out}", stderr=as_json)


def _show(result: Any) -> None:
    found = result.as_dict()
    if errors := found["error_percent"]:
        columns = {
            "logged": found.get("logged"),
            "error (%)": errors,
            "given the traffic (%)": found.get("error_given_traffic_percent"),
            "of the earlier mean (%)": found["baseline_error_percent"],
        }
        filled = {title: figures for title, figures in columns.items() if figures}
        rows = [[kpi, *(number(figures.get(kpi)) for figures in filled.values())] for kpi in errors]
        show_table("On a later stretch that was not fitted", ["KPI", *filled], rows)
    say("\n".join(["Assumed:", *(f"- {note}" for note in found["assumed"])]))
    if "covers" in found:
        say(f"{len(found['covers'])} of {found['cells']} cells have cover and may sleep.")
