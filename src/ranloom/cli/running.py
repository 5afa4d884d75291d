"""The commands `run` and `compare`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import answer, app_names, number, progress_bar, say, show_table
from ranloom.telemetry.findings import counted

SHOWN_STEPS = 20

_KPIS = {
    "throughput_mbps": "throughput (Mbit/s)",
    "edge_throughput_mbps": "edge throughput (Mbit/s)",
    "delay_ms": "mean delay (ms)",
    "delay_p99_ms": "p99 delay (ms)",
    "packet_loss_percent": "packet loss (%)",
    "sla_met_percent": "SLA met (%)",
    "power_w": "power (W)",
    "energy_efficiency_mbit_per_j": "energy efficiency (Mbit/J)",
}
_SLICE_KPIS = ("throughput_mbps", "delay_p99_ms", "packet_loss_percent", "sla_met_percent")

commands = typer.Typer()


@commands.command()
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
            rich_help_panel=o.UPKEEP,
        ),
    ] = False,
    predictor: o.Predictor = None,
    detector: o.Detector = None,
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
                upkeep=o.plan_of(predictor=predictor, detector=detector) or upkeep,
                progress=progress,
                seconds=seconds,
                seed=seed,
                profile=profile,
                changes=changes or (),
                traffic=traffic,
                read_options=read_options,
            )

    answer(compute, _show_run, as_json)


@commands.command()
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

    answer(compute, _show_comparison, as_json)


def _change(key: str, value: float | None, base: float | None) -> str:
    if value is None or base is None:
        return "-"
    if key.endswith("_percent"):
        return f"{value - base:+z.2f} pt"
    return f"{100 * (value / base - 1):+z.1f}%" if base else "-"


def _show_run(run: Any) -> None:
    size = f"{counted(run.cells, 'cell')}, {counted(run.ues, 'UE')}"
    say(f"{run.scenario}: {size}, {run.seconds:g} s, seed {run.seed}")
    base = run.no_apps
    rows = [
        [label, number(run.kpi[key])]
        + ([number(base["kpi"][key]), _change(key, run.kpi[key], base["kpi"][key])] if base else [])
        for key, label in _KPIS.items()
    ]
    show_table("", ["", app_names(run.apps), *(["no apps", "change"] if base else [])], rows)
    rows = [
        [name]
        + [
            number(kpis[key]) + (f" ({number(base['slices'][name][key])})" if base else "")
            for key in _SLICE_KPIS
        ]
        for name, kpis in run.slices.items()
    ]
    title = "By slice" + (" (with no apps in brackets)" if base else "")
    show_table(title, ["slice", *(_KPIS[key] for key in _SLICE_KPIS)], rows)
    if run.upkeep:
        _show_upkeep(run.upkeep)
    say(f"Report: {run.report}")


def _show_upkeep(upkeep: dict[str, Any]) -> None:
    steps = [
        [f"{event['time_s']:g}", event["model"], event["step"].replace("_", " "), event["reason"]]
        for event in upkeep["events"]
    ]
    title = f"Upkeep, with the predictor {upkeep['predictor']}"
    if steps:
        if len(steps) > SHOWN_STEPS:
            title += f": the last {SHOWN_STEPS} of {len(steps)} steps"
        show_table(title, ["time (s)", "model", "step", "reason"], steps[-SHOWN_STEPS:], left=4)
    counts = ("alarms", "retrainings", "promotions", "rollbacks")
    figures = {"mrtt_s": "MRTT (s)", "mrpt_s": "MRPT (s)", "rmse_mbps": "RMSE (Mbit/s)"}
    rows = [
        [name, *(str(model[key]) for key in counts), *(number(model[key]) for key in figures)]
        for name, model in upkeep["models"].items()
    ]
    show_table("", ["model", *counts, *figures.values()], rows)
    for note in upkeep["notes"]:
        say(note)


def _paired_row(key: str, entry: dict[str, Any]) -> list[str]:
    # A share is compared in points, as a change of a loss near zero means little in percent.
    points = key.endswith("_percent")
    change, ends = (
        (entry["difference"], entry["difference_ci95"])
        if points
        else (entry["change_percent"], entry["ci95"])
    )
    return [
        _KPIS[key],
        number(entry["mean"]),
        number(entry["against"]),
        "-" if change is None else f"{change:+z.2f}" + (" pt" if points else "%"),
        f"{ends[0]:+z.2f} to {ends[1]:+z.2f}" if ends else "-",
    ]


def _show_comparison(result: Any) -> None:
    say(f"{result.scenario}: {len(result.seeds)} paired seeds of {result.seconds:g} s")
    header = ["", app_names(result.apps), app_names(result.against), "change", "95% interval"]
    show_table("", header, [_paired_row(key, result.kpi[key]) for key in _KPIS])
    rows = [
        [name, *_paired_row(key, kpis[key])]
        for name, kpis in result.slices.items()
        for key in _SLICE_KPIS
    ]
    show_table("By slice", ["slice", *header], rows, left=2)
