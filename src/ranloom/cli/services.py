"""The commands of the service classifier."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import answer, say, show_table

FlowsArgument = Annotated[
    Path, Argument(metavar="PATH", help="A table with a row for each flow, or a folder of them.")
]

group = typer.Typer(help="Tell services apart by their flows, task by task.", no_args_is_help=True)
commands = typer.Typer()
commands.add_typer(group, name="services")


@group.command()
@o.reads_files
def learn(
    path: FlowsArgument,
    label: Annotated[str, Option(metavar="COLUMN", help="The column that holds the class.")],
    ignore: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="A column not to use from now on.")
    ] = None,
    model: Annotated[str, Option(help="The classifier's name in the registry.")] = "services",
    seed: o.Seed = None,
    as_json: o.Json = False,
    read_options: Any = None,
) -> None:
    """Learn one more task from labelled flows, and keep the earlier ones."""
    answer(
        lambda: ranloom.learn_services(
            path, label, model=model, ignore=ignore or (), seed=seed or 0, read_options=read_options
        ),
        _show_learned,
        as_json,
    )


@group.command()
@o.reads_files
def predict(
    path: FlowsArgument,
    out: Annotated[Path | None, Option(help="A CSV file for the labels, one a row.")] = None,
    overwrite: o.Overwrite = False,
    model: Annotated[str, Option(help="The classifier, or a version as in services@3.")] = (
        "services"
    ),
    as_json: o.Json = False,
    read_options: Any = None,
) -> None:
    """Label each flow."""
    answer(
        lambda: ranloom.predict_services(
            path, out, model=model, overwrite=overwrite, read_options=read_options
        ),
        _show_predicted,
        as_json,
    )


def _show_learned(result: Any) -> None:
    say(f"Learned task {result.tasks}. Rows: {result.rows:,}. Features: {len(result.features)}.")
    if result.accuracy_before_percent is not None:
        say(f"Before, {result.accuracy_before_percent:.1f}% of its rows were labelled right.")
    classes = (name + " (new)" * (name in result.new_classes) for name in result.classes)
    say(f"Classes: {', '.join(classes)}")
    say(f"Active: {result.model}@{result.version}. Rows in its memory: {result.memory_rows:,}.")


def _show_predicted(result: Any) -> None:
    rows = [(name, f"{count:,}") for name, count in result.counts.items()]
    show_table(f"{result.model}@{result.version}", ["label", "flows"], rows)
    if result.accuracy_percent is not None:
        say(f"{result.accuracy_percent:.1f}% agree with the file's own labels.")
    if result.out:
        say(f"Labels: {result.out}")
