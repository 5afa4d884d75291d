"""The command `serve`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import log_to_stderr, print_json, say

commands = typer.Typer()

_NETWORK, _SERVER = "A log or real nodes", "Server"


@commands.command()
@o.reads_files
def serve(
    scenario: Annotated[
        str | None,
        Argument(metavar="[SCENARIO]", help="The twin to run: by default hetnet, or `none`."),
    ] = None,
    apps: o.Apps = None,
    speed: Annotated[float | None, Option(help="For a twin or a log, over real time.")] = None,
    log: Annotated[
        Path | None, Option(help="Replay this log, over and over.", rich_help_panel=_NETWORK)
    ] = None,
    run: o.RunIndex = None,
    e2: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Wait here for E2 nodes.", rich_help_panel=_NETWORK),
    ] = None,
    e2_config: Annotated[
        Path | None,
        Option(help="Their slices, and what apps may change.", rich_help_panel=_NETWORK),
    ] = None,
    host: Annotated[
        str, Option(help="Any but loopback needs RANLOOM_TOKEN.", rich_help_panel=_SERVER)
    ] = "127.0.0.1",
    port: Annotated[int, Option(help="0 for any that is free.", rich_help_panel=_SERVER)] = 8750,
    name: Annotated[
        list[str] | None, Option(help="Another host name of this server.", rich_help_panel=_SERVER)
    ] = None,
    keep_days: Annotated[
        float, Option(help="How long the history is kept.", rich_help_panel=_SERVER)
    ] = 30,
    influx_read: Annotated[
        list[str] | None,
        Option(metavar="URL", help="Keep this measurement's streams.", rich_help_panel=o.UPKEEP),
    ] = None,
    influx_write: Annotated[
        str | None,
        Option(metavar="URL", help="Write to this InfluxDB database.", rich_help_panel=o.UPKEEP),
    ] = None,
    predictor: o.Predictor = None,
    detector: o.Detector = None,
    reference: o.Reference = None,
    false_alarms: o.FalseAlarms = None,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
    read_options: Any = None,
) -> None:
    """Run the controller without end, with its web console and REST."""

    def ready(served: Any) -> None:
        for note in served.notes:
            say(note, stderr=True)
        line = f"Open the console at {served.url}. REST is in /openapi.json. Ctrl-C stops it."
        if as_json:
            print_json({"url": served.url})
        else:
            print(line, flush=True)

    log_to_stderr()
    plan = o.plan_of(
        predictor=predictor,
        detector=detector,
        reference=reference,
        false_alarms_per_10k=false_alarms,
    )
    scenario = scenario or (None if log or e2 else "hetnet")
    ranloom.serve(
        None if scenario == "none" else scenario,
        apps,
        ready=ready,
        plan=plan,
        speed=speed,
        keep_days=keep_days,
        host=host,
        port=port,
        names=name or (),
        influx_read=influx_read or (),
        influx_write=influx_write,
        log=log,
        run=run,
        read_options=read_options,
        e2=e2,
        e2_config=e2_config,
        seed=seed,
        changes=changes or (),
        profile=profile,
    )
