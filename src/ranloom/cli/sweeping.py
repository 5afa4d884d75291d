"""The command `sweep`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.endings import resumable
from ranloom.cli.output import answer, number, progress_bar, say, show_table

SHOWN = ("throughput_mbps", "delay_p99_ms", "sla_met_percent", "power_w")

commands = typer.Typer()


@commands.command()
def sweep(
    scenario: o.ScenarioArgument = "hetnet",
    vary: Annotated[
        list[str] | None, Option(metavar="KEY=A,B", help="A key's values; give it for each key.")
    ] = None,
    apps: Annotated[
        list[str] | None, Option(metavar="A,B|none", help="A set of apps; give it for each set.")
    ] = None,
    seeds: o.Seeds = None,
    seconds: o.Seconds = None,
    out: Annotated[Path | None, Option(help="A folder; by default one in the workspace.")] = None,
    overwrite: o.Overwrite = False,
    workers: o.Workers = None,
    ray: o.Ray = None,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """Run a grid of settings and apps on the same seeds. Run it again to resume."""

    def compute() -> Any:
        with resumable("sweep"), ranloom.cluster(ray), progress_bar("Sweeping") as progress:
            return ranloom.sweep(
                scenario,
                vary or (),
                apps or (),
                seeds,
                out=out,
                overwrite=overwrite,
                workers=workers,
                progress=progress,
                seconds=seconds,
                seed=seed,
                changes=changes or (),
                profile=profile,
            )

    answer(compute, _show, as_json)


def _show(result: Any) -> None:
    def cell(found: dict[str, Any]) -> str:
        low, high = found["ci95"] or (None, None)
        return number(found["mean"]) + ("" if low is None else f" ± {number((high - low) / 2)}")

    keys = list(result.points[0]["values"])
    rows = [
        [
            *map(str, point["values"].values()),
            point["apps"],
            *(cell(point["kpi"][k]) for k in SHOWN),
        ]
        for point in result.points
    ]
    title = f"{result.scenario}: means of {len(result.seeds)} seeds, with 95% intervals"
    show_table(title, [*keys, "apps", *SHOWN], rows, left=len(keys) + 1)
    resumed = f" {result.resumed:,} runs were done before." * bool(result.resumed)
    say(f"Every run and figure: {result.out}.{resumed}")
