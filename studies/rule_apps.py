"""Judge the rule-based apps against no apps: 20 paired seeds, at three loads.

    python studies/rule_apps.py

The apps were tuned on seeds under 300.
"""

from concurrent.futures import ProcessPoolExecutor
from itertools import product

import ranloom

SEEDS = "300-319"
LOADS = (0.5, 1.0, 1.5)
# scenario, profile, apps, and the slice that they are meant to help or might hurt
CASES = (
    ("hetnet", "full", "slicing,steering,sleep", "video"),
    ("hetnet", "full", "steering", "video"),
    ("hetnet", "full", "sleep", "video"),
    ("testbed", "e2", "slicing", "urllc"),
    ("colosseum", "full", "slicing", "urllc"),
)


def change(entry):
    low, high = entry["ci95"] or (float("nan"),) * 2
    return f"{entry['change_percent']:+.1f} ± {(high - low) / 2:.1f}%"


def points(entry):
    low, high = entry["difference_ci95"]
    return f"{entry['against']:.2f} → {entry['mean']:.2f} (± {(high - low) / 2:.2f})"


def row(case, load):
    scenario, profile, apps, name = case
    result = ranloom.compare(
        scenario, apps, "none", SEEDS, workers=1, profile=profile, changes={"traffic.load": load}
    )
    assert not result.set_aside
    cells = [f"`{scenario}`, {apps.replace(',', ' + ')}", f"{load:g}"]
    cells += [change(result.kpi[key]) for key in ("throughput_mbps", "power_w", "delay_p99_ms")]
    cells += [points(result.kpi[key]) for key in ("packet_loss_percent", "sla_met_percent")]
    cells.append(f"{name} {points(result.slices[name]['sla_met_percent'])}")
    return "| " + " | ".join(cells) + " |"


def main():
    titles = "Scenario, apps|Load|Throughput|Power|p99 delay|Loss (%)|SLA met (%)|Slice SLA met (%)"
    print("| " + titles.replace("|", " | ") + " |")
    print("|---" * 8 + "|")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(row, *zip(*product(CASES, LOADS), strict=True)):
            print(line, flush=True)


if __name__ == "__main__":
    main()
