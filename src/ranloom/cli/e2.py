"""The commands under `e2`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import answer, log_to_stderr, number, print_json, say, show_table
from ranloom.network.extras import require_extra
from ranloom.telemetry.findings import counted

commands = typer.Typer()
group = typer.Typer(help="Read E2 messages, and offer the twin to a RIC.", no_args_is_help=True)
commands.add_typer(group, name="e2")

GnbId = Annotated[int, Option(min=0, max=2**22 - 1, help="The gNB that the nodes belong to.")]


@group.command()
def decode(
    file: Annotated[Path, Argument(metavar="FILE", help="One E2AP PDU, in hex or binary.")],
    full: Annotated[bool, Option("--full", help="Also print every field.")] = False,
    as_json: o.Json = False,
) -> None:
    """Explain an E2AP PDU, and the KPM or RC payloads in it."""
    require_extra("oran", "E2")

    def show(result: Any) -> None:
        function = result.ran_function_id
        of_function = "" if function is None else f", RAN function {function}"
        say(f"{result.message} ({result.pdu}, {result.length} bytes{of_function})")
        for line in result.summary:
            say(f"  {line}")
        if full or not result.summary:
            say(_yaml({"e2ap": result.e2ap, "e2sm": result.e2sm}))

    answer(lambda: ranloom.decode_e2(file), show, as_json)


@group.command()
def node(
    scenario: o.ScenarioArgument,
    ric: Annotated[str, Option(metavar="ADDRESS", help="HOST:PORT for SCTP, or tcp://HOST:PORT.")],
    seconds: Annotated[float | None, Option(help="By default, until Ctrl-C.")] = None,
    gnb_id: GnbId = 411,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """Offer a twin to a RIC in real time, as one E2 node for each cell."""
    log_to_stderr()
    options: dict[str, Any] = {"seed": seed, "changes": changes or (), "profile": profile}
    answer(
        lambda: ranloom.offer_twin(scenario, ric, seconds=seconds, gnb_id=gnb_id, **options),
        _show_offering,
        as_json,
    )


def _show_offering(result: Any) -> None:
    counts = ", ".join(f"{n} {name.replace('_', ' ')}" for name, n in result.messages.items())
    say(f"{result.seconds:g} s of {counted(result.nodes, 'node')}: {counts}.")
    if delays := result.control_delay_ms:
        say("From indication to control: {median:.1f} ms, {p99:.1f} at p99.".format_map(delays))
    columns = {"network": result.kpi, **result.slices}
    rows = ([key, *(number(kpis[key]) for kpis in columns.values())] for key in result.kpi)
    show_table("", ["", *columns], rows)


@group.command()
def config(
    scenario: o.ScenarioArgument,
    grant: Annotated[
        str, Option(metavar="quota,handover", help="Knobs that apps may turn, in every cell.")
    ] = "",
    gnb_id: GnbId = 411,
    as_json: o.Json = False,
) -> None:
    """Print a file for `serve --e2-config` that fits the nodes of a scenario, to use or to edit."""
    knobs = [knob.strip().lower() for knob in grant.split(",") if knob.strip()]
    values = ranloom.twin_config(scenario, knobs, gnb_id)
    if as_json:
        print_json(values)
    else:
        say(_yaml(values))


def _yaml(values: dict[str, Any]) -> str:
    import yaml

    return yaml.safe_dump(values, sort_keys=False, default_flow_style=None, width=120).rstrip()
