"""Each command's result, for people."""

from typing import Any

from ranloom.cli.output import number, say, show_table

SHOWN_ROWS = 12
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


def _names(apps: list[str]) -> str:
    return ", ".join(apps) or "no apps"


def _change(key: str, value: float | None, base: float | None) -> str:
    if value is None or base is None:
        return "-"
    if key.endswith("_percent"):
        return f"{value - base:+.2f} pt"
    return f"{100 * (value / base - 1):+.1f}%" if base else "-"


def show_run(run: Any) -> None:
    """Print a run's KPIs, beside those with no apps."""
    from ranloom.telemetry.findings import counted

    size = f"{counted(run.cells, 'cell')}, {counted(run.ues, 'UE')}"
    say(f"{run.scenario}: {size}, {run.seconds:g} s, seed {run.seed}")
    base = run.no_apps
    rows = [
        [label, number(run.kpi[key])]
        + ([number(base["kpi"][key]), _change(key, run.kpi[key], base["kpi"][key])] if base else [])
        for key, label in _KPIS.items()
    ]
    show_table("", ["", _names(run.apps), *(["no apps", "change"] if base else [])], rows)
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
        "-" if change is None else f"{change:+.2f}" + (" pt" if points else "%"),
        f"{ends[0]:+.2f} to {ends[1]:+.2f}" if ends else "-",
    ]


def show_comparison(result: Any) -> None:
    """Print paired means, with the interval of each change."""
    say(f"{result.scenario}: {len(result.seeds)} paired seeds of {result.seconds:g} s")
    header = ["", _names(result.apps), _names(result.against), "change", "95% interval"]
    show_table("", header, [_paired_row(key, result.kpi[key]) for key in _KPIS])
    rows = [
        [name, *_paired_row(key, kpis[key])]
        for name, kpis in result.slices.items()
        for key in _SLICE_KPIS
    ]
    show_table("By slice", ["slice", *header], rows, left=2)


def show_coverage(result: Any) -> None:
    """Print a drop's percentiles."""
    summary = result.as_dict()
    levels = {"coupling_gain_db": "coupling gain (dB)", "sinr_db": "geometry SINR (dB)"}
    rows = [[label, *(f"{v:.1f}" for v in summary[key].values())] for key, label in levels.items()]
    show_table(f"{summary['ues']} UEs", ["percentile", *(p[1:] for p in summary["sinr_db"])], rows)
    if result.out:
        say(f"UEs: {result.out}\nMap: {result.map}")


def _show_notes(title: str, notes: list[str]) -> None:
    if notes:
        say("\n".join([f"{title}:", *(f"- {note}" for note in notes)]))


def show_inspection(result: Any) -> None:
    """Print what a log holds."""
    found = result.as_dict()
    facts = [f"{found['rows']:,} rows", f"{len(found['files'])} file(s)"]
    facts += [f"a sample every {found['period_s']:g} s"] if found["period_s"] else []
    facts += [f"{len(ids)} {level} id(s)" for level, ids in found["entities"].items()]
    say(f"{found['format']}: " + ", ".join(facts))
    rows = [
        [name, c["metric"] or "", c["unit"] or "", number(c["mean"]), f"{c['missing']:,}"]
        for name, c in found["columns"].items()
    ]
    show_table("", ["column", "metric", "unit", "mean", "missing"], rows, left=3)
    runs = [
        [str(r["index"]), r["start"] or "-", number(r["duration_s"]), f"{r['rows']:,}"]
        for r in found["runs"]
    ]
    if runs:
        show_table(
            f"{len(result.runs)} run(s)",
            ["run", "start", "seconds", "rows"],
            runs[:SHOWN_ROWS],
            left=2,
        )
    _show_notes("Findings", found["findings"])


def show_replay(result: Any) -> None:
    """Print what apps would have done."""
    say(f"{result.path}: {_names(result.apps)} in shadow over {len(result.runs)} run(s)")
    longest = sorted(result.runs, key=lambda run: -run["seconds"])[:SHOWN_ROWS]
    rows = [
        [str(r["run"]), r["start"] or "-", number(r["seconds"]), str(r["ues"]), str(r["actions"])]
        for r in result.runs
        if r in longest
    ]
    show_table("", ["run", "start", "seconds", "UEs", "actions"], rows, left=2)
    if len(result.actions):
        header = ["run", "time_s", "app", "status", "knob", "target", "value"]
        last = result.actions.tail(SHOWN_ROWS).select(header).iter_rows()
        title = f"The last of {len(result.actions):,} actions (--out writes them all)"
        show_table(title, header, ([str(value) for value in row] for row in last), left=len(header))
    _show_notes("Findings", result.findings)
