"""The commands. Each is one call of a public function, which loads only when it is used."""

import gc
import io
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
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
    placement,
    services,
    serving,
    sweeping,
    training,
    views,
)
from ranloom.cli import options as o
from ranloom.cli.endings import Commands, interrupt_on_sigterm
from ranloom.cli.output import answer, print_json, progress_bar, say, show_table

app = typer.Typer(
    help="An AI controller for radio access networks, with a very fast digital twin built in.",
    cls=Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
TOPICS = (
    *(intents, asking, forecasting, drift, fitting, services, training),
    *(sweeping, benchmarking, conflicts, placement, serving, e2, doctor),
)
for topic in TOPICS:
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


@app.command()
@o.reads_files
def run(
    scenario: o.ScenarioArgument = "hetnet",
    apps: o.Apps = None,
    seconds: o.Seconds = None,
    traffic: o.Traffic = None,
    out: Annotated[
        Path | None, Option(help="The run's folder; by default one in the workspace.")
    ] = None,
    overwrite: o.Overwrite = False,
    record_s: Annotated[float | None, Option(help="The period of the Parquet tables.")] = None,
    baseline: Annotated[bool, Option(help="Also run the same seed with no apps.")] = True,
    upkeep: Annotated[
        bool,
        Option(
            "--upkeep",
            help="Watch for drift, and retrain copies of the models. On colosseum, the traffic "
            "changes from eMBB to mMTC to URLLC.",
            rich_help_panel="Upkeep",
        ),
    ] = False,
    predictor: serving.Predictor = None,
    detector: serving.Detector = None,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
    read_options: Any = None,
) -> None:
    """Run apps on the twin, and write a report."""

    def compute() -> Any:
        with progress_bar("Running") as progress:
            return ranloom.run(
                scenario,
                apps,
                out=out,
                overwrite=overwrite,
                record_s=record_s,
                baseline=baseline,
                upkeep=serving.plan_of(predictor=predictor, detector=detector) or upkeep,
                progress=progress,
                seconds=seconds,
                seed=seed,
                profile=profile,
                changes=changes or (),
                traffic=traffic,
                read_options=read_options,
            )

    answer(compute, views.show_run, as_json)


@app.command()
@o.reads_files
def compare(
    scenario: o.ScenarioArgument = "hetnet",
    apps: o.Apps = None,
    against: o.Apps = "none",
    seeds: o.Seeds = None,
    seconds: o.Seconds = None,
    traffic: o.Traffic = None,
    workers: o.Workers = None,
    ray: o.Ray = None,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
    read_options: Any = None,
) -> None:
    """Run two sets of apps on the same seeds, and give each change with its 95% interval."""

    def compute() -> Any:
        with ranloom.cluster(ray), progress_bar("Comparing") as progress:
            return ranloom.compare(
                scenario,
                apps,
                against,
                seeds,
                workers=workers,
                progress=progress,
                seconds=seconds,
                seed=seed,
                profile=profile,
                changes=changes or (),
                traffic=traffic,
                read_options=read_options,
            )

    answer(compute, views.show_comparison, as_json)


@app.command()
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
        views.show_coverage,
        as_json,
    )


@app.command()
@o.reads_files
def inspect(path: o.LogArgument, as_json: o.Json = False, read_options: Any = None) -> None:
    """Say what a log holds, and what is wrong with it."""
    answer(lambda: ranloom.inspect(path, read_options), views.show_inspection, as_json)


@app.command()
@o.reads_files
def replay(
    path: o.LogArgument,
    apps: o.Apps = None,
    run: o.RunIndex = None,
    out: Annotated[Path | None, Option(help="A Parquet file for every action.")] = None,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
    read_options: Any = None,
) -> None:
    """Run apps over a log, in shadow, and say what they would have done."""
    answer(
        lambda: ranloom.replay(
            path, apps, run=run, read_options=read_options, out=out, overwrite=overwrite
        ),
        views.show_replay,
        as_json,
    )


@app.command("scenario")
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
