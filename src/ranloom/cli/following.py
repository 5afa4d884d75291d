"""Prints what `--follow` finds, as it comes."""

import sys
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from ranloom.cli.output import print_json, say
from ranloom.controller.interrupts import interruptible
from ranloom.network.errors import InputError

Follow = Annotated[
    bool,
    Option("--follow", help="With an influx:// address: go on as new rows come, until Ctrl-C."),
]


def show_drift(
    address: object, *arguments: Any, out: object, as_json: bool, **options: Any
) -> None:
    """Print each alarm. The arguments are those of `follow_drift`."""
    from ranloom.controller.following import follow_drift

    if out:
        raise InputError("--follow prints alarms as they come, so --out does not go with it")
    with interruptible() as stop:
        for change in follow_drift(address, *arguments, stop=stop, told=_tell, **options):
            where = " ".join(filter(None, (change.time, change.series, change.column)))
            if as_json:
                print_json(vars(change))
            else:
                say(f"{where}: {change.words}")
            sys.stdout.flush()


def show_forecasts(
    address: object, *arguments: Any, show: Callable[[Any], None], as_json: bool, **options: Any
) -> None:
    """Print each new forecast. The arguments are those of `follow_forecasts`."""
    from ranloom.controller.following import follow_forecasts

    with interruptible() as stop:
        for result in follow_forecasts(address, *arguments, stop=stop, told=_tell, **options):
            if as_json:
                print_json(result.as_dict())
            else:
                show(result)
            sys.stdout.flush()


def _tell(words: str) -> None:
    say(words, stderr=True)
