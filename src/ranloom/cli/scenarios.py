"""The commands `scenario` and `coverage`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import answer, print_json, say, show_table

commands = typer.Typer()


@commands.command("scenario")
def print_scenario(
    scenario: Annotated[
        str | None, Argument(metavar="[SCENARIO]", help="A name or a file.")
    ] = None,
    resolved: Annotated[
        bool, Option("--resolved", help="Print every key, defaults included.")
    ] = False,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """List the built-in scenarios, or check one and print it, to copy and edit."""
    from ranloom.network.scenario import built_in_names, load_scenario, scenario_text

    if scenario is None:
        listed = {name: load_scenario(name).description for name in built_in_names()}
        if as_json:
            print_json({"scenarios": listed})
        else:
            show_table("", ["scenario", "network"], listed.items(), left=2)
        return
    loaded = load_scenario(scenario, changes or (), seed=seed, profile=profile)
    as_written = not (
        resolved or changes or profile or seed is not None or Path(scenario).is_file()
    )
    if as_json:
        print_json(loaded.model_dump(mode="json"))
    else:
        print(scenario_text(scenario) if as_written else loaded.to_yaml(defaults=resolved), end="")


@commands.command()
def coverage(
    scenario: o.ScenarioArgument = "hetnet",
    ues: Annotated[int, Option(help="How many UEs to drop.")] = 10_000,
    out: Annotated[
        Path | None, Option(help="A CSV file for the UEs; the map goes beside it.")
    ] = None,
    overwrite: o.Overwrite = False,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """Drop UEs, and draw a coverage map."""
    answer(
        lambda: ranloom.coverage(
            scenario,
            ues,
            out,
            seed=seed,
            profile=profile,
            changes=changes or (),
            overwrite=overwrite,
        ),
        _show_coverage,
        as_json,
    )


def _show_coverage(result: Any) -> None:
    summary = result.as_dict()
    levels = {"coupling_gain_db": "coupling gain (dB)", "sinr_db": "geometry SINR (dB)"}
    rows = [[label, *(f"{v:.1f}" for v in summary[key].values())] for key, label in levels.items()]
    show_table(f"{summary['ues']} UEs", ["percentile", *(p[1:] for p in summary["sinr_db"])], rows)
    if result.out:
        say(f"UEs: {result.out}\nMap: {result.map}")
