"""The command `serve`, and the flags of upkeep that it shares with `run`."""

import json
import logging
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import say

commands = typer.Typer()

_PANEL = "Upkeep"
Predictor = Annotated[
    str | None,
    Option(
        help="lstm, or a forecaster such as linear or auto. By default lstm, given PyTorch.",
        rich_help_panel=_PANEL,
    ),
]
Detector = Annotated[
    str | None,
    Option(help="default, vae, gan, lof, threshold or periodic.", rich_help_panel=_PANEL),
]
Reference = Annotated[
    int | None,
    Option(help="The samples that show what is normal; by default 200.", rich_help_panel=_PANEL),
]
FalseAlarms = Annotated[
    float | None,
    Option(help="False alarms per 10,000 samples; by default 1.", rich_help_panel=_PANEL),
]


def plan_of(**fields: Any) -> Any:
    """Return the plan that some flags ask for, or None if none was given."""
    given = {key: value for key, value in fields.items() if value is not None}
    return ranloom.Plan(**given) if given else None


class _Saying(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(self.format(record), stderr=True)


@commands.command()
def serve(
    scenario: Annotated[
        str | None,
        Argument(metavar="[SCENARIO]", help="Also run apps on this twin, in real time."),
    ] = None,
    apps: o.Apps = None,
    port: Annotated[int, Option(help="A port on 127.0.0.1; 0 for any that is free.")] = 8750,
    predictor: Predictor = None,
    detector: Detector = None,
    reference: Reference = None,
    false_alarms: FalseAlarms = None,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """Keep models fresh without end, and offer their upkeep over REST, on loopback."""

    def ready(served: Any) -> None:
        for note in served.notes:
            say(note, stderr=True)
        line = f"Serving on {served.url}. Its routes are in /openapi.json. Ctrl-C stops it."
        print(json.dumps({"url": served.url}) if as_json else line, flush=True)

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X", handlers=[_Saying()])
    logging.getLogger("ranloom").setLevel(logging.INFO)
    plan = plan_of(
        predictor=predictor,
        detector=detector,
        reference=reference,
        false_alarms_per_10k=false_alarms,
    )
    options = {"seed": seed, "changes": changes or (), "profile": profile}
    ranloom.serve(scenario, apps, port=port, plan=plan, ready=ready, **options)
