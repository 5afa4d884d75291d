"""Runs a learned app under each architecture, and puts its gain beside its bill."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ranloom.apps.distributed.architectures import ARCHITECTURES, Architecture, Centralised
from ranloom.apps.distributed.ledger import Ledger
from ranloom.apps.distributed.storing import open_architecture
from ranloom.apps.loading import AppList
from ranloom.experiments.comparing import seeds_of
from ranloom.experiments.conflicts import AIMS
from ranloom.experiments.kpis import SIGNS, Kpis
from ranloom.experiments.resolving import resolve
from ranloom.models.card import Model
from ranloom.network.errors import InputError, unknown
from ranloom.network.files import check_free
from ranloom.network.scenario import Scenario
from ranloom.placement.costs import costs_of
from ranloom.placement.models import stored_model, trained_models
from ranloom.placement.result import Figures, Placements, gain_of, priced, ratios_of, recommend
from ranloom.placement.routes import Routes
from ranloom.placement.running import chooser_of, connect, play
from ranloom.placement.subjects import Subject, UplinkSubject, subject_of
from ranloom.placement.topology import Topology, default_topology, load_topology
from ranloom.training.request import Listener, command_words

INSTANCES = 10
USUAL_S, FEWEST_USUAL_PERIODS = 5.0, 25
# Under this ceiling, most of an age is the wait for the next update, and not for a queue.
CONGESTED_CEILING_PERCENT = 50

Runs = Mapping[str, list[Kpis]]


def compare_placements(
    scenario: str | Path | Scenario = "relay",
    app: AppList = "uplink",
    *,
    topology: str | Path | Topology | None = None,
    architectures: str | Sequence[str] | None = None,
    seeds: str | Sequence[int] | None = None,
    kpi: str | None = None,
    values: Sequence[float] | None = None,
    latent: int | None = None,
    train: bool = False,
    training: Mapping[str, Any] | None = None,
    out: str | Path | None = None,
    overwrite: bool = False,
    progress: Listener | None = None,
    **options: Any,
) -> Placements:
    """Run each architecture and each baseline on the same twins. `out` gets the page.

    Without `seeds` there are ten, from `seed` or from 100. `train` first makes new models, with the
    options `training`. `options` are those of `resolve`.
    """
    world = resolve(scenario, **options)
    chosen = seeds_of(seeds, options.get("seed"), INSTANCES)
    subject, notes = subject_of(app, world, values), list[str]()
    names = _names(architectures, subject, notes)
    _check_kpi(kpi, subject)
    routes = Routes(load_topology(topology, default_topology(subject.nodes, world)), subject.nodes)
    if out:
        check_free(Path(out), overwrite)
    if train:
        given = {**(training or {}), **({} if latent is None else {"latent": latent})}
        seed, command = options.get("seed") or 0, _command(scenario, topology, options)
        models = trained_models(subject, names, routes, given, seed, command, progress)
    elif training:
        raise InputError("--option changes a training, so it needs --train")
    else:
        models = {name: stored_model(subject, name, latent) for name in names}
    period_s = subject.app.period_s
    seconds = options.get("seconds") or max(USUAL_S, FEWEST_USUAL_PERIODS * period_s)
    periods = math.ceil(round(seconds / period_s, 6))
    placed = {name: open_architecture(model) for name, model in models.items()}
    runs, delays_s = _play_all(subject, placed, routes, chosen, periods, progress)
    aim = kpi or subject.kpi or _aim(runs, subject)
    baselines = {name: _gain(runs, name, subject, aim) for name in runs if name not in placed}
    figures = {}
    for name, architecture in placed.items():
        bill = Ledger.from_plain(models[name].card.settings["bill"])
        costs = costs_of(routes, bill, _with_models(architecture), periods * len(chosen), period_s)
        figures[name] = priced(_gain(runs, name, subject, aim), costs, routes.topology)
        figures[name] |= _learning(models[name]) | {"delay_ms": 1000 * max(delays_s[name])}
    ceiling_percent = _ceiling(runs[subject.reference]) if aim == UplinkSubject.kpi else None
    if ceiling_percent is not None and ceiling_percent < CONGESTED_CEILING_PERCENT:
        notes.append(_little_to_gain(runs[subject.reference], world))
    return Placements(
        scenario=world.name,
        app=subject.name,
        kpi=aim,
        reference=subject.reference,
        runs=f"{len(chosen)} twins from seed {chosen[0]}, {periods * period_s:g} s each, "
        f"at load {world.traffic.load:g}",
        baselines=baselines,
        architectures=figures,
        ratios=ratios_of(figures),
        recommendation=recommend(figures, baselines, routes.topology),
        ceiling_percent=ceiling_percent,
        notes=notes,
    ).written(out)


def _command(scenario: object, topology: object, options: Mapping[str, Any]) -> list[str]:
    """Return the start of the command that would train on this network again."""
    name = scenario.name if isinstance(scenario, Scenario) else str(scenario)
    file = None if isinstance(topology, Topology) else topology
    flags = {"topology": file, "profile": options.get("profile")}
    return ["ranloom", "placement", name, *command_words(flags, {}, options.get("changes") or ())]


def _names(asked: str | Sequence[str] | None, subject: Subject, notes: list[str]) -> list[str]:
    listed = asked.split(",") if isinstance(asked, str) else asked or ARCHITECTURES
    names = [name.strip().lower().replace("lized", "lised") for name in listed]
    for name in names:
        if name not in ARCHITECTURES:
            raise unknown("architecture", name, ARCHITECTURES)
    if subject.spans_nodes:
        why = f"An agent of '{subject.name}' spans several cells, so it can only be centralised."
        if Centralised.name not in names:
            raise InputError(why)
        notes.append(why)
        return [Centralised.name]
    return [name for name in ARCHITECTURES if name in names]


def _check_kpi(kpi: str | None, subject: Subject) -> None:
    if isinstance(subject, UplinkSubject):
        known = ["max_age_ms", "mean_age_ms"]
    else:
        slices = subject.app.layout.slice_index
        known = [*SIGNS, *(f"{name}.{key}" for name in slices for key in SIGNS)]
    if kpi is not None and kpi not in known:
        raise unknown("KPI", kpi, known)


def _play_all(
    subject: Subject,
    placed: Mapping[str, Architecture],
    routes: Routes,
    seeds: Sequence[int],
    periods: int,
    progress: Listener | None,
) -> tuple[Runs, Mapping[str, list[float]]]:
    """Return the figures of every run, and how late each architecture's decisions were."""
    runs, delays_s = defaultdict(list), defaultdict(list)
    random = np.random.default_rng()  # unused, as every episode has its seed
    for done, seed in enumerate(seeds, 1):
        episodes = {name: subject.task.begin(seed, random) for name in placed}
        for name, architecture in placed.items():
            delays_s[name].append(connect(architecture, episodes[name], routes))
        choosers = {
            name: chooser_of(architecture, subject) for name, architecture in placed.items()
        }
        for name, choose in {subject.reference: None, **subject.rivals(), **choosers}.items():
            episode = episodes.get(name) or subject.task.begin(seed, random)
            runs[name].append(play(subject, episode, choose, periods))
        if progress:
            progress("Running", done, len(seeds), {})
    return runs, delays_s


def _change(runs: Runs, name: str, subject: Subject, key: str) -> Figures:
    ours, theirs = ([run[key] for run in runs[side]] for side in (name, subject.reference))
    return gain_of(ours, theirs, SIGNS.get(key.rpartition(".")[2], -1))


def _aim(runs: Runs, subject: Subject) -> str:
    """Return the network's KPI that the app, as it is, surely improves most."""
    (itself,) = subject.rivals()
    gains = {key: _change(runs, itself, subject, key) for key in AIMS}
    return max(gains, key=lambda key: min(gains[key]["ci95"] or [gains[key]["gain_percent"]]))


def _gain(runs: Runs, name: str, subject: Subject, aim: str) -> Figures:
    """Return a gain with its interval, each twin's value, and the mean of every other figure."""
    figures = _change(runs, name, subject, aim)
    if isinstance(subject, UplinkSubject):
        for key in ("max_age", "mean_age"):
            change = _change(runs, name, subject, f"{key}_ms")
            figures[f"{key}_reduction_percent"] = change["gain_percent"]
    known = {key: [r[key] for r in runs[name] if r[key] is not None] for key in runs[name][0]}
    means = {key: float(np.mean(np.array(own))) if own else None for key, own in known.items()}
    return figures | {"kpi": means, "instances": [run[aim] for run in runs[name]]}


def _ceiling(runs: Sequence[Kpis]) -> float:
    least, reached = ([run[key] for run in runs] for key in ("least_max_age_ms", "max_age_ms"))
    return float(gain_of(least, reached, -1)["gain_percent"])


def _little_to_gain(runs: Sequence[Kpis], world: Scenario) -> str:
    in_time = np.mean([run["sla_met_percent"] or 0.0 for run in runs])
    return (
        f"At load {world.traffic.load:g} most of an age is the wait for a sensor's next update, "
        f"and {in_time:.0f}% of updates are in time already. Schedulers differ where queues build "
        f"up, as in the paper: add --set traffic.load={1.5 * world.traffic.load:g}."
    )


def _with_models(architecture: Architecture) -> Ledger:
    """Return the ledger of the runs, with the networks that each party keeps."""
    for nets in (architecture.brains.scorers, architecture.brains.encoders):
        architecture.ledger.kept_bytes.update({p: net.whole.nbytes for p, net in nets.items()})
    return architecture.ledger


def _learning(model: Model) -> Figures:
    converged = model.card.settings["converged"]
    return {
        "model": model.label,
        "convergence_cpu_s": converged["cpu_s"],
        "convergence_network_s": converged["network_s"],
        "curve": model.card.settings["curve"],
    }
