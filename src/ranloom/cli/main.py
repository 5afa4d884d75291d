"""Gathers the commands. Each is one call of a public function, which loads only when used."""

import gc
import io
import sys
from typing import Annotated

import typer
from typer import Option

from ranloom.cli import (
    asking,
    benchmarking,
    conflicts,
    doctor,
    drift,
    e2,
    fitting,
    forecasting,
    intents,
    logs,
    models,
    placement,
    running,
    scenarios,
    services,
    serving,
    sweeping,
    training,
)
from ranloom.cli.endings import Commands, interrupt_on_sigterm
from ranloom.cli.output import say

app = typer.Typer(
    help="An AI controller for radio access networks, with a very fast digital twin built in.",
    cls=Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
PANELS = {
    "The twin": (running, scenarios, sweeping, conflicts),
    "The controller": (serving, intents, asking, e2, doctor),
    "Your data": (logs, forecasting, drift, fitting, services),
    "Learning": (training, models, benchmarking, placement),
}
for panel, topics in PANELS.items():
    for topic in topics:
        for entry in (*topic.commands.registered_commands, *topic.commands.registered_groups):
            entry.rich_help_panel = panel
        app.add_typer(topic.commands)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"ranloom {version('ranloom')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    interrupt_on_sigterm()
    try:
        app(prog_name="ranloom")
    finally:
        # Python would walk every object several times on its way out, for up to half a second.
        gc.collect()
        gc.freeze()
