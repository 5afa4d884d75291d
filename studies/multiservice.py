"""Judge paper 000's framework in closed loop: 20 paired seeds, at three loads.

    python studies/multiservice.py [gains] [parts] [others] [learner] [frontier] [--out FOLDER]

The apps were tuned on seeds under 100. Fixed splits are searched on the judged seeds themselves,
which favours them. Two more planners, and the frontier's page, are kept in FOLDER.
"""

import argparse
from functools import cache
from pathlib import Path

import numpy as np
from running import run

import ranloom
from ranloom.apps.loading import load_apps
from ranloom.apps.multiservice.forecast import DemandForecast, Persistence
from ranloom.apps.multiservice.network import URLLC, Network
from ranloom.apps.multiservice.planner import FramePlanner, WholeFramePlanner
from ranloom.apps.multiservice.problem import project
from ranloom.apps.multiservice.split import QueueSplit
from ranloom.charts import figures, page
from ranloom.experiments.batches import Round, copies_of, play_all
from ranloom.experiments.comparing import paired
from ranloom.models.card import open_model
from ranloom.network.files import workspace
from ranloom.network.scenario import load_scenario
from ranloom.training.job import Job
from ranloom.training.multiservice.planner import gap_percent, tutor
from ranloom.training.recipes import run_recipe
from ranloom.training.request import Request

WIDE, SEEDS, LOADS, SECONDS = "colosseum-20mhz", range(100, 120), (0.5, 1.0, 1.5), 2.0
MOVING = ("ues.ue.speed_kmh=10.8",)
NETWORK = Network(ranloom.make_twin(WIDE).layout)
FIXED_PRBS = (5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20)
SCHEDULERS = ("proportional_fair", "delay_aware")
# How much less eMBB a fixed split may carry and still count as the same.
TOLERANCES_PERCENT = (0.1, 1.0)
WEIGHTS = tuple(4.0**n for n in range(-2, 4))
TITLES = "eMBB (Mbit/s)|eMBB SLA met (%)|URLLC p99 (ms)|URLLC loss (%)|URLLC missed (%)|Power (W)"


class RoutesOnly(QueueSplit):
    def __init__(self, prbs):
        self.row = NETWORK.prbs[:, URLLC].tolist().index(prbs)

    def choose(self, frame):
        return np.full(len(self.layout.cells), self.row)


class NoRouting(DemandForecast):
    """Forecasts demand, and leaves each UE on its serving cell."""

    def step(self, report):
        policy = super().step(report)
        return ranloom.Policy(
            policy.kind, {**policy.statement, "route": report.ue["cell_index"].tolist()}
        )


def scores(apps, load, changes=(), scenario=WIDE, seconds=SECONDS):
    world = load_scenario(scenario, [f"traffic.load={load}", *changes], duration_s=seconds)
    fresh = copies_of(load_apps(apps))
    found, set_aside = play_all([Round(world, seed, fresh) for seed in SEEDS], workers=1)
    assert not set_aside, set_aside
    return found


named = cache(scores)


def fixed(load, prbs, scheduler):
    share = NETWORK.shares[NETWORK.prbs[:, URLLC] == prbs].item()
    return named("none", load, (f"carriers.band.split={share}", f"radio.scheduler={scheduler}"))


def column(found, name, key):
    return [score.slices[name][key] for score in found]


def mean(found, name, key):
    return float(np.mean([value for value in column(found, name, key) if value is not None]))


def best_fixed(load, tolerance_percent):
    """Return the fixed split with the lowest p99, of those that carry the framework's eMBB."""
    least = mean(named("multiservice", load), "embb", "throughput_mbps")
    options = [(load, prbs, scheduler) for prbs in FIXED_PRBS for scheduler in SCHEDULERS]
    carried = {option: mean(fixed(*option), "embb", "throughput_mbps") for option in options}
    least = min(least * (1 - tolerance_percent / 100), max(carried.values()))
    enough = [option for option in options if carried[option] >= least]
    return min(enough, key=lambda option: mean(fixed(*option), "urllc", "delay_p99_ms"))


def change(found, against, name, key):
    entry = paired(column(found, name, key), column(against, name, key))
    return f"{entry['change_percent']:+.1f} ± {(entry['ci95'][1] - entry['ci95'][0]) / 2:.1f}%"


def head(*titles):
    titles = "|".join(titles).split("|")
    print("\n| " + " | ".join(titles) + " |\n" + "|---" * len(titles) + "|")


def row(labels, found, against=None):
    embb = f"{mean(found, 'embb', 'throughput_mbps'):.2f}"
    tail = f"{mean(found, 'urllc', 'delay_p99_ms'):.2f}"
    cells = [
        embb + (f" ({change(found, against, 'embb', 'throughput_mbps')})" if against else ""),
        f"{mean(found, 'embb', 'sla_met_percent'):.2f}",
        tail + (f" ({change(found, against, 'urllc', 'delay_p99_ms')})" if against else ""),
        f"{mean(found, 'urllc', 'packet_loss_percent'):.2f}",
        f"{100 - mean(found, 'urllc', 'sla_met_percent'):.2f}",
        f"{np.mean([score.kpi['power_w'] for score in found]):.1f}",
    ]
    print("| " + " | ".join([*map(str, labels), *cells]) + " |", flush=True)


def fixed_label(option):
    return f"{option[1]} PRBs, {option[2].replace('_', ' ')}"


def gains(_):
    """The framework against fixed splits. Changes are those of the framework against each row."""
    head("Load|Against", TITLES)
    for load in LOADS:
        ours = named("multiservice", load)
        row([load, "`multiservice` itself"], ours)
        rivals = {"no apps": named("none", load)}
        for tolerance in TOLERANCES_PERCENT:
            option = best_fixed(load, tolerance)
            rivals[f"best fixed within {tolerance:g}%: {fixed_label(option)}"] = fixed(*option)
        for label, theirs in rivals.items():
            embb = change(ours, theirs, "embb", "throughput_mbps")
            tail = change(ours, theirs, "urllc", "delay_p99_ms")
            row([load, f"{label}; eMBB {embb}, p99 {tail}"], theirs)


def parts(_):
    """Which part gives the gain, at heavy load. Changes are against the best fixed split."""
    option = best_fixed(LOADS[-1], TOLERANCES_PERCENT[0])
    load, prbs, _ = option
    variants = {
        "split alone": [NoRouting(), QueueSplit()],
        "routes alone": [DemandForecast(), RoutesOnly(prbs)],
        "split and routes, by persistence": [Persistence(), QueueSplit()],
        "split and routes, by the Transformer": [DemandForecast(), QueueSplit()],
        "equation 31 and routes": "multiservice.forecast,multiservice.equation31",
    }
    head("Variant", TITLES)
    row([f"fixed: {fixed_label(option)}"], fixed(*option))
    for scheduler in set(SCHEDULERS) - {option[2]}:
        row([f"the same, {scheduler}"], fixed(load, prbs, scheduler), fixed(*option))
    for label, apps in variants.items():
        row([label], scores(apps, load), fixed(*option))
    for name in ("multiservice", "multiservice.frame", "multiservice.teacher"):
        row([f"`{name}`"], named(name, load), fixed(*option))


def others(_):
    """Other networks, and the paper's own variant. Changes are against no apps."""
    head("Case|Apps", TITLES)
    cases = [("colosseum", load, (), "multiservice", SECONDS) for load in LOADS]
    cases += [(scenario, 1.0, MOVING, "multiservice", SECONDS) for scenario in ("colosseum", WIDE)]
    # A call every 0.25 ms is slow to simulate.
    cases.append((WIDE, 1.0, (), "multiservice.paper", 0.4))
    for scenario, load, changes, apps, seconds in cases:
        label = f"`{scenario}`, {load:g}" + ", moving" * bool(changes) + f", {seconds:g} s"
        against = named("none", load, changes, scenario, seconds)
        row([label, "none"], against)
        row(["", f"`{apps}`"], named(apps, load, changes, scenario, seconds), against)


def trained(kind, seed, folder):
    """Return an app with the shipped model, or one from the same command with another seed."""
    app = kind()
    if seed:
        path = folder / f"{app.model_name}-{seed}"
        if not path.exists():
            request = Request(kind(), load_scenario(WIDE), seed, options={"also": "colosseum"})
            run_recipe(request, Job()).save(path)
        app.model = open_model(path)
    return app


def equal_shares(problem):
    ones = np.ones((problem.steps, len(problem.ue), 2))
    return project(problem, ones[..., 0] / 2, ones * problem.prbs, ones * 0)


def learner(folder):
    """The xApp's shortfall from its teacher's objective, and the other trainings in closed loop."""
    pupils = [trained(WholeFramePlanner, seed, folder) for seed in range(3)]
    for pupil in pupils:
        pupil.use(pupil.find_model())
    head("Load|Training 0 (%)|Training 1 (%)|Training 2 (%)|Equal shares (%)")
    for load in LOADS:
        gaps = []
        for seed in SEEDS:
            twin = ranloom.make_twin(WIDE, {"traffic.load": load}, seed=seed)
            given = tutor(twin, FramePlanner(), 1.0, 30)[4::4]
            ways = [*(pupil.plan for pupil in pupils), equal_shares]
            gaps.append([gap_percent(given, [way(one[0]) for one in given]) for way in ways])
        entries = [paired(each.tolist(), [0.0] * len(SEEDS)) for each in np.transpose(gaps)]
        cells = [f"{e['mean']:.2f} ± {e['difference_ci95'][1] - e['mean']:.2f}" for e in entries]
        print(f"| {load} | " + " | ".join(cells) + " |", flush=True)
    head("Training, at heavy load, against no apps", TITLES)
    for seed in (1, 2):
        apps = [DemandForecast(), QueueSplit(), trained(FramePlanner, seed, folder)]
        row([seed], scores(apps, LOADS[-1]), named("none", LOADS[-1]))


def frontier(folder):
    """Sweep λ at heavy load, and draw it beside the fixed splits."""
    load, swept = LOADS[-1], {}
    head("λ", TITLES)
    for weight in WEIGHTS:
        apps = [DemandForecast(), QueueSplit(weight), FramePlanner()]
        found = named("multiservice", load) if weight == 1 else scores(apps, load)
        swept[f"λ = {weight:g}"] = found
        row([f"{weight:g}"], found)
    curves = {"multiservice": swept}
    for scheduler in SCHEDULERS:
        name = f"fixed, {scheduler.replace('_', ' ')}"
        curves[name] = {f"{prbs} PRBs": fixed(load, prbs, scheduler) for prbs in FIXED_PRBS[:-2]}
    heights = {
        "URLLC delay, 99th percentile (ms)": lambda found: mean(found, "urllc", "delay_p99_ms"),
        "URLLC deadlines missed (%)": lambda found: 100 - mean(found, "urllc", "sla_met_percent"),
    }
    cards = []
    for title, height in heights.items():
        traces = []
        for (name, points), colour in zip(curves.items(), figures.PALETTE, strict=False):
            x = [mean(found, "embb", "throughput_mbps") for found in points.values()]
            trace = figures.line(name, x, list(map(height, points.values())), colour)
            trace |= {"text": list(points), "textposition": "bottom right", "cliponaxis": False}
            traces.append(trace | ({"mode": "lines+markers+text"} if points is swept else {}))
        axes = {
            "xaxis": figures.axis("eMBB throughput (Mbit/s)"),
            "yaxis": figures.axis(title, type="log", tickformat="~g"),
        }
        cards.append(
            page.plot(title, "Lower right is better.", figures.figure(traces, 420, **axes))
        )
    facts = {"Scenario": WIDE, "Load": f"{load:g}", "Seeds": f"{len(SEEDS)} of {SECONDS:g} s"}
    path = folder / "frontier.html"
    page.write_page(path, "Study", "eMBB against URLLC", facts=facts, sections={"Frontier": cards})
    print(f"\nWrote {path}")


def main():
    studies = {study.__name__: study for study in (gains, parts, others, learner, frontier)}
    parser = argparse.ArgumentParser(description=__doc__)
    # Before Python 3.12, naming none is refused unless the empty list is a choice too.
    parser.add_argument("studies", nargs="*", choices=[*studies, []], metavar="STUDY")
    parser.add_argument("--out", type=Path, default=workspace() / "studies" / "multiservice")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name in arguments.studies or studies:
        print(f"\n{studies[name].__doc__}")
        studies[name](arguments.out)


if __name__ == "__main__":
    run(main)
