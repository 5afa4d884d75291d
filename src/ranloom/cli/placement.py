"""The commands `placement` and `placement-forecast`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import answer, number, print_json, say, show_table, staged_bar

commands = typer.Typer()

Topology = Annotated[
    Path | None,
    Option(help="A YAML file of hosts, links, prices and limits; any key may be left out."),
]
PrintTopology = Annotated[
    bool, Option("--print-topology", help="Print the default topology to edit, and stop.")
]
Out = Annotated[Path | None, Option(help="An HTML file for the plot and the tables.")]

_SHOWN_KPIS = ("mean_age_ms", "packet_loss_percent", "sla_met_percent")
_COSTS = {
    "signalling, kB/s": "signalling_kb_per_s",
    "gain for 1 kB/s, %": "gain_per_kb_per_s",
    "kB/s for a point": "kb_per_s_per_gain",
    "cost a month": "cost_per_month",
    "cost of a point": "cost_per_gain",
    "training, kB": "training_kb",
    "training, CPU s": "training_cpu_s",
    "convergence, CPU s": "convergence_cpu_s",
    "convergence, network s": "convergence_network_s",
    "inference, ms": "inference_ms",
    "delay of decisions, ms": "delay_ms",
}


@commands.command()
def placement(
    scenario: o.ScenarioArgument = "relay",
    app: Annotated[str, Option(help="A learned app: a name, or file.py:Class.")] = "uplink",
    topology: Topology = None,
    print_topology: PrintTopology = False,
    architectures: Annotated[
        str | None, Option(metavar="A,B", help="Of centralised, decentralised, hybrid, federated.")
    ] = None,
    train: Annotated[bool, Option("--train", help="Train new models first.")] = False,
    latent: Annotated[int | None, Option(help="How many numbers a hybrid node sends.")] = None,
    option: o.TrainingOptions = None,
    kpi: Annotated[str | None, Option(help="What to gain in, such as urllc.delay_ms.")] = None,
    values: Annotated[
        str | None, Option(metavar="1,2,3", help="The uplink flows' information values, in turn.")
    ] = None,
    seeds: Annotated[str | None, Option(help="A range or a list; by default ten.")] = None,
    seconds: Annotated[float | None, Option(help="Simulated time on each seed.")] = None,
    out: Out = None,
    overwrite: o.Overwrite = False,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """Compare the gains and costs of centralised, decentralised, hybrid and federated learning."""
    from ranloom.placement.topology import default_topology

    if print_topology:
        world = ranloom.load_scenario(scenario, changes or ())
        _show_topology(default_topology(world.cell_ids, world), as_json)
        return

    def compute() -> Any:
        with staged_bar() as progress:
            return ranloom.compare_placements(
                scenario,
                app,
                topology=topology,
                architectures=architectures,
                seeds=seeds,
                kpi=kpi,
                values=None if values is None else _numbers(values),
                latent=latent,
                train=train,
                training=o.pairs_of(option),
                out=out,
                overwrite=overwrite,
                progress=progress,
                seconds=seconds,
                seed=seed,
                profile=profile,
                changes=changes or (),
            )

    answer(compute, _show, as_json)


@commands.command("placement-forecast")
@o.reads_files
def placement_forecast(
    logs: Annotated[list[Path], Argument(metavar="PATH...", help="A log for each site.")],
    column: Annotated[str, Option(help="The column to forecast.")],
    horizon: Annotated[int, Option(help="How many rows ahead.")] = 1,
    topology: Topology = None,
    print_topology: PrintTopology = False,
    out: Out = None,
    overwrite: o.Overwrite = False,
    seed: o.Seed = None,
    as_json: o.Json = False,
    read_options: Any = None,
) -> None:
    """Compare the gain and the cost of local, pooled and federated forecasts over several sites."""
    from ranloom.placement.sites import read_sites
    from ranloom.placement.topology import default_topology

    if print_topology:
        sites, _ = read_sites(logs, column, horizon, read_options)
        _show_topology(default_topology(list(sites)), as_json)
        return

    def compute() -> Any:
        return ranloom.compare_forecast_placements(
            logs,
            column,
            horizon,
            topology=topology,
            seed=seed or 0,
            out=out,
            overwrite=overwrite,
            read_options=read_options,
        )

    answer(compute, _show, as_json)


def _show_topology(topology: Any, as_json: bool) -> None:
    if as_json:
        print_json(topology.model_dump(mode="json"))
    else:
        print(topology.to_yaml(), end="")


def _numbers(text: str) -> list[float]:
    try:
        return [float(word) for word in text.split(",")]
    except ValueError:
        raise ranloom.InputError(f"--values '{text}': write numbers, as in 1,2,3") from None


def _gain(figures: dict[str, Any]) -> str:
    half = f" ± {figures['ci95'][1] - figures['gain_percent']:.1f}" if figures["ci95"] else ""
    return f"{figures['gain_percent']:.1f}{half}"


def _show(result: Any) -> None:
    placed, every = result.architectures, result.baselines | result.architectures
    known = every[result.reference]["kpi"]
    kpis = [key for key in dict.fromkeys((result.kpi, *_SHOWN_KPIS)) if key in known]
    rows = [[name, _gain(f), *(number(f["kpi"][k]) for k in kpis)] for name, f in every.items()]
    say(f"{result.app} on {result.scenario}: {result.runs}")
    show_table(f"Gain in {result.kpi}, over {result.reference}", ["", "gain, %", *kpis], rows)
    if result.ceiling_percent is not None:
        say(f"No scheduler can gain over {result.ceiling_percent:.1f}%: updates come no faster.\n")
    first = next(iter(placed.values()))
    rows = [
        [title, *(number(f[key]) for f in placed.values())]
        for title, key in _COSTS.items()
        if key in first
    ]
    rows += [
        [f"{stage} {part}, a month", *(number(f["cost"][stage][part]) for f in placed.values())]
        for stage, parts in first["cost"].items()
        for part in parts
    ]
    show_table("Costs", ["", *placed], rows)
    rows = [[name, *map(number, row.values())] for name, row in result.ratios.items()]
    show_table("The row's gain for its cost, over the column's", ["", *placed], rows)
    for note in result.notes:
        say(note)
    advice = result.recommendation
    say(f"Recommended: {advice.architecture or 'none'}. {advice.reason}")
    if "model" in first:
        say(f"Models: {', '.join(f['model'] for f in placed.values())}")
    if result.page:
        say(f"Page: {result.page}")
