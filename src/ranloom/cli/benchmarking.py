"""The command `benchmark`."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import answer, change_text, number, print_json, progress_bar, show_table
from ranloom.network.errors import InputError

commands = typer.Typer()


@commands.command()
def benchmark(
    task: Annotated[str | None, Argument(metavar="[TASK]", help="Such as sleep-v1.")] = None,
    apps: o.Apps = None,
    seeds: Annotated[str | None, Option(help="Seeds to tune on, in place of the test's.")] = None,
    workers: o.Workers = None,
    ray: o.Ray = None,
    as_json: o.Json = False,
) -> None:
    """List the benchmark tasks, show one's reference scores, or score your app beside them."""
    if task is None and (apps or seeds):
        raise InputError("--apps and --seeds need a TASK. `ranloom benchmark` lists them.")
    if task is None:
        _list_tasks(as_json)
        return

    def compute() -> Any:
        with ranloom.cluster(ray), progress_bar("Scoring") as progress:
            return ranloom.benchmark(task, apps, seeds, workers=workers, progress=progress)

    answer(compute, show_benchmark, as_json)


def _list_tasks(as_json: bool) -> None:
    tasks = ranloom.benchmark_tasks()
    if as_json:
        print_json({"tasks": {name: task.model_dump() for name, task in tasks.items()}})
    else:
        rows = [
            (name, f"{t.scenario}, {t.seconds:g} s", f"{t.best} {t.measures[0]}")
            for name, t in tasks.items()
        ]
        show_table("", ["task", "scenario", "score"], rows, left=3)


def show_benchmark(result: Any) -> None:
    """Print a task's table."""
    score, *others = result.measures
    rows = [
        (
            f"{row.load:g}",
            row.method,
            number(row.measures[score]["mean"]),
            change_text(row.measures[score]),
            change_text(row.against_rule),
            *(number(row.measures[key]["mean"]) for key in others),
        )
        for row in result.standings
    ]
    names = [key.replace("_", " ").replace(".", " ") for key in result.measures]
    title = f"{result.task}: {result.best} {score} wins. {len(result.seeds)} seeds, 95% intervals."
    show_table(title, ["load", "method", names[0], "to none", "to rule", *names[1:]], rows, left=2)
