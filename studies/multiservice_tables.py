"""Redo paper 000's Tables IV to VI, with persistence and the majority class beside the networks.

    python studies/multiservice_tables.py [forecast] [allocation] [tractor] [--logs FOLDER]

Each network has two layers of width 32, and is trained three times for 400 batches of 256: far
less than the paper's. An entry is the three's mean ± half their range. For a number, "majority" is
the mean of the training examples. Demands are in units of their root mean square.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view

import ranloom
from ranloom.apps.multiservice.forecast import WINDOW
from ranloom.apps.multiservice.planner import CUTS, LOGIT, OUTPUTS, SHARES, SlotPlanner, encode
from ranloom.network.scenario import load_scenario
from ranloom.telemetry.logs import read_log
from ranloom.training.job import Job
from ranloom.training.multiservice import forecast, lessons, planner

USUAL_LOGS = Path(__file__).parents[2] / "shared/data/tractor/kpm"
WIDE, TRAININGS, STEPS, EXAMPLES = "colosseum-20mhz", range(3), 400, 30_000
UES, SEEDS = (6, 12, 24, 48), range(100, 104)
MOTIONS = {"static": 0.0, "moving": lessons.WALKING_KMH}
# Equation 2 calls a service eMBB by its rate. The logs' own slice never changes.
EMBB_MBPS = 0.1
COLUMNS = ("throughput_mbps", "prb_used", "ul_throughput_mbps", "queued_bytes")
TAUGHT, HELD = 0.7, 0.8  # the ends of those parts of each run; the rest is the test


def twins(ues, motion):
    """Yield twins with the usual traffic in all, whatever their number of UEs."""
    changes = {"ues.ue.count": ues, "ues.ue.speed_kmh": MOTIONS[motion], "traffic.load": 24 / ues}
    for seed in SEEDS:
        twin = ranloom.make_twin(WIDE, changes, seed=seed)
        twin.advance(lessons.WARM_UP_S)
        yield twin


def joined(steps):
    return [np.concatenate(arrays) for arrays in zip(*steps, strict=True)]


def fitted(make, loss, examples, settings):
    networks = []
    for seed in TRAININGS:
        torch.manual_seed(seed)
        networks.append(make(settings))
        lessons.teach(networks[-1], partial(loss, networks[-1]), examples, settings, seed)
    return networks


def show(title, results, columns):
    """Print {method: {case: [a dict for each training]}}. `columns` holds (case, key) pairs."""
    names = [f"{key}, {case}" for case, key in columns]
    print(f"\n| {title} | " + " | ".join(names) + " |\n" + "|---" * (len(names) + 1) + "|")
    for method, cases in results.items():
        cells = []
        for case, key in columns:
            values = [each[key] for each in cases[case]]
            digits = 2 if key.endswith("percent") else 4
            spread = f" ± {np.ptp(values) / 2:.{digits}f}" * (len(values) > 1)
            cells.append(f"{np.mean(values):.{digits}f}{spread}")
        print(f"| {method} | " + " | ".join(cells) + " |", flush=True)


def show_twin(title, results, keys):
    show(title, results, [(f"24 {motion}", key) for motion in MOTIONS for key in keys])
    by_ues = [(f"{ues} moving", key) for key in keys for ues in UES]
    show("By number of UEs", results, by_ues)


def cases(examples_of):
    wanted = [(24, "static"), *((ues, "moving") for ues in UES)]
    return {f"{ues} {motion}": examples_of(ues, motion) for ues, motion in wanted}


def forecasters(examples, tests, errors, features=6, classes=4):
    results = {}
    for kind in ("transformer", "lstm", "gru"):
        make = partial(forecast.Forecaster, features=features, classes=classes)
        networks = fitted(
            make, forecast.loss, examples, forecast.Settings(network=kind, steps=STEPS)
        )
        results[kind] = {
            case: [errors(*forecast.predict(network, test[0]), test) for network in networks]
            for case, test in tests.items()
        }
    return results


def twin_forecast(_):
    """Table IV and the routes of Table V. The majority route is the most used radio unit."""
    taught = lessons.gather(
        lessons.episodes(load_scenario(WIDE), 0), forecast.watch, EXAMPLES, Job()
    )
    tests = cases(lambda *case: joined(s for t in twins(*case) for s in forecast.watch(t)))
    results = forecasters(lessons.hold_out(taught[:3]), tests, forecast.errors)
    results["persistence"] = {
        case: [forecast.errors(test[0][:, -1, :2], 0, test)] for case, test in tests.items()
    }
    most_used = np.bincount(taught[3][taught[3] >= 0]).argmax()
    results["majority"] = {
        case: [forecast.errors(taught[1].mean(axis=0), most_used, [*test[:2], test[3]])]
        for case, test in tests.items()
    }
    show_twin("Forecast", results, ("embb_mse", "urllc_mse", "route_percent"))


def allocation_errors(outputs, test):
    _, targets, both = test
    right = (outputs[..., LOGIT] > 0.5) == targets[..., LOGIT]
    served, squares = ~np.isnan(targets[..., LOGIT]), (outputs - targets) ** 2
    return {
        "service_percent": 100 * right[served].mean(),
        "both_percent": 100 * right[served & both[:, None]].mean(),
        "prbs_mse": np.nanmean(squares[..., SHARES]),
        "power_mse": np.nanmean(squares[..., CUTS]),
    }


def twin_allocation(_):
    """The services of Table V, and Table VI. `both` counts UEs with traffic for both services."""

    def examples_of(ues, motion):
        return joined(
            (inputs, encode(problem, plan, 1), problem.wants.all(axis=1))
            for twin in twins(ues, motion)
            for problem, inputs, plan in planner.tutor(twin, SlotPlanner(), 1.0, 10)
        )

    settings = planner.Settings(width=32, layers=2, steps=STEPS, examples=EXAMPLES)
    taught = planner.collect(SlotPlanner(), load_scenario(WIDE), settings, 0, Job())
    tests, results = cases(examples_of), {}

    def predict(network, test):
        with torch.no_grad():
            outputs = network(torch.as_tensor(test[0]))
        outputs[..., LOGIT].sigmoid_()
        return allocation_errors(outputs.numpy(), test)

    for kind in ("lstm", "gru"):
        make = partial(planner.Pupil, inputs=taught[0], steps=1)
        chosen = settings.model_copy(update={"network": kind})
        networks = fitted(make, planner.loss, lessons.hold_out(taught), chosen)
        results[kind] = {case: [predict(n, test) for n in networks] for case, test in tests.items()}
    usual = np.nanmean(taught[1], axis=0, dtype=np.float64)
    results["persistence"] = {
        case: [allocation_errors(test[0][:, -1:, -OUTPUTS:], test)] for case, test in tests.items()
    }
    results["majority"] = {case: [allocation_errors(usual, test)] for case, test in tests.items()}
    show_twin("Allocation", results, ("service_percent", "both_percent", "prbs_mse", "power_mse"))


def log_windows(folder):
    """Return each UE's unbroken windows with the sample after them, and how far into the run."""
    log = read_log(folder)
    rows = log.rows_of("ue", log.main_run)
    for ue in rows.partition_by("entity"):
        if len(ue) > WINDOW:
            time_s, values = ue["time_s"].to_numpy(), np.nan_to_num(ue.select(COLUMNS).to_numpy())
            unbroken = time_s[WINDOW:] - time_s[:-WINDOW] < (WINDOW + 1) * log.period_s
            windows = sliding_window_view(values, WINDOW + 1, axis=0).transpose(0, 2, 1)
            place = np.searchsorted(rows["time_s"].to_numpy(), time_s[WINDOW:]) / len(rows)
            yield windows[unbroken], place[unbroken]


def tractor(logs):
    """TRACTOR, split by time. Services are model-labelled by rate: idle, light or eMBB."""
    runs = {folder: list(log_windows(folder)) for folder in sorted(logs.glob("*/"))}
    runs = {f"{len(ues)} UEs in {folder.name}": joined(ues) for folder, ues in runs.items()}
    every = joined(runs.values())
    level = np.sqrt((every[0][every[1] < TAUGHT] ** 2).mean(axis=(0, 1)))

    def service(mbps):
        return (mbps > 0).astype(int) + (mbps >= EMBB_MBPS)

    def part(run, first, end):
        windows = run[0][(run[1] >= first) & (run[1] < end)]
        scaled, labels = (windows / level).astype(np.float32), service(windows[..., 0])
        # RevIN hides the rate's level from the Transformer, so all get the past labels too.
        inputs = np.concatenate([scaled, labels[..., None]], axis=2, dtype=np.float32)[:, :-1]
        return [inputs, scaled[:, -1, :2], labels[:, -1]]

    def errors(demand, labels, test):
        names = "demand_mse", "prbs_mse", "service_percent"
        return dict(zip(names, forecast.errors(demand, labels, test).values(), strict=True))

    taught = part(every, 0, TAUGHT)
    tests = {name: part(run, HELD, 1) for name, run in ({"all": every} | runs).items()}
    results = forecasters((taught, part(every, TAUGHT, HELD)), tests, errors, len(COLUMNS) + 1, 3)
    results["persistence"] = {
        name: [errors(test[0][:, -1, :2], test[0][:, -1, -1], test)] for name, test in tests.items()
    }
    usual = taught[1].mean(axis=0), np.bincount(taught[2]).argmax()
    results["majority"] = {name: [errors(*usual, test)] for name, test in tests.items()}
    show(
        "TRACTOR", results, [("all", key) for key in ("demand_mse", "prbs_mse", "service_percent")]
    )
    show(
        "By run", results, [(run, key) for key in ("demand_mse", "service_percent") for run in runs]
    )


def main():
    studies = {"forecast": twin_forecast, "allocation": twin_allocation, "tractor": tractor}
    parser = argparse.ArgumentParser(description=__doc__)
    # Before Python 3.12, naming none is refused unless the empty list is a choice too.
    parser.add_argument("studies", nargs="*", choices=[*studies, []], metavar="STUDY")
    parser.add_argument("--logs", type=Path, default=USUAL_LOGS)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    for name in arguments.studies or studies:
        print(f"\n{studies[name].__doc__}")
        studies[name](arguments.logs)


if __name__ == "__main__":
    main()
