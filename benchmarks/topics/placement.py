"""Comparing the places where learning may run, with the shipped models."""

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import SEED
from benchmarks.inputs.logs import cell_log
from benchmarks.tables import head, row

topic = Topic()

COSTS = ("inference_ms", "training_cpu_s", "convergence_cpu_s", "training_kb", "cost_per_month")


@topic.command("`placement relay`: 0.5 s a run", 2, "seeds")
def _(count):
    return ["placement", "relay", "--seeds", f"{SEED}-{SEED + count - 1}", "--seconds", 0.5]


@topic.command("`placement relay`, as it comes", slow=True)
def _(_):
    return ["placement", "relay"]


@topic.call("`compare_forecast_placements`: two sites", 500, "rows", slow=True)
def _(rows):
    logs = dict(zip("ab", cell_log(rows, 2).partition_by("cell"), strict=True))
    return lambda: ranloom.compare_forecast_placements(logs, "throughput_mbps")


@topic.detail
def costs():
    """What `ranloom placement relay` says that each architecture costs."""
    head("Architecture", *COSTS)
    for name, figures in ranloom.compare_placements("relay").as_dict()["architectures"].items():
        row(name, *(f"{figures[key]:.3g}" for key in COSTS))
