"""Short runs of a sketch: fed with logged traffic, or on its own sources."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ranloom.experiments.fitting.demand import curve_at, offered_mbps
from ranloom.experiments.fitting.history import DIRECTIONS, History
from ranloom.experiments.fitting.sketch import Sketch, Values
from ranloom.network.metrics import Column, ratio
from ranloom.network.scenario import Scenario
from ranloom.network.trace import Trace
from ranloom.twin import Twin

KEYS = dict(zip(DIRECTIONS, ("downlink", "uplink"), strict=True))
MEASURED = ("throughput_mbps", "ul_throughput_mbps", "prb_used", "cqi", "sinr_db", "mcs")
OFFERED = ("offered_mbps", "ul_offered_mbps")
# A run simulates about this many slots of one UE, within the bounds on its length.
UE_SLOTS = 1_000_000
RUN_S = (2.0, 100.0)
STEP_S = (0.05, 0.5)
# Cells do not interfere, so a few at a time keep the cost linear.
UES_IN_A_TWIN = 50
BATCHES = 20


def _steps(sketch: Sketch) -> tuple[int, float]:
    """Return how many reports a run has, a multiple of `BATCHES`, and their period."""
    run_s = float(np.clip(UE_SLOTS * sketch.slot_s.min() / len(sketch.ues), *RUN_S))
    period_s = round(float(np.clip(run_s / 200, *STEP_S)), 3)
    return BATCHES * round(run_s / period_s / BATCHES), period_s


def _batches(sketch: Sketch, ues: Sequence[int]) -> Iterator[list[int]]:
    """Yield the UEs of a few whole cells at a time."""
    batch: list[int] = []
    for u in sorted(ues, key=lambda u: int(sketch.cell[u])):
        if len(batch) >= UES_IN_A_TWIN and sketch.cell[u] != sketch.cell[batch[-1]]:
            yield batch
            batch = []
        batch.append(u)
    if batch:
        yield batch


def _run(
    sketch: Sketch, traffic: Mapping[int, Values], keys: Values, traces: Mapping[int, list[Trace]]
) -> History:
    """Return the reports of the UEs in `traffic`. All other rows are inactive."""
    steps, period_s = _steps(sketch)
    active = np.zeros((steps, len(sketch.ues)), dtype=bool)
    columns = {name: np.full(active.shape, np.nan) for name in (*MEASURED, *OFFERED)}
    for batch in _batches(sketch, list(traffic)):
        scenario = Scenario.model_validate(sketch.values({u: traffic[u] for u in batch}) | keys)
        twin = Twin(scenario, [trace for u in batch for trace in traces.get(u, ())])
        seen = History.of((twin.advance(period_s) for _ in range(steps)), "ue", list(columns))
        active[:, batch] = True
        for name, column in columns.items():
            column[:, batch] = seen[name]
    periods_s = np.full(steps, period_s)
    return History(sketch.ues, periods_s.cumsum(), periods_s, active, columns)


def fed(sketch: Sketch, logged: History, seed: int) -> History:
    """Play a stretch's traffic at its logged rates, with its time scaled to the run's length."""
    steps, period_s = _steps(sketch)
    run_s, ues = steps * period_s, np.flatnonzero(logged.active.any(axis=0)).tolist()
    ends_s = np.append(0, logged.period_s.cumsum()) * run_s / logged.duration_s
    traffic: dict[int, Values] = {u: {} for u in ues}
    traces: dict[int, list[Trace]] = {u: [] for u in ues}
    for way, (prefix, key) in enumerate(KEYS.items()):
        rates = offered_mbps(logged, prefix)
        if prefix and np.isnan(rates).all():
            continue
        # A lost sample is not a pause.
        rates = np.nan_to_num(np.where(np.isnan(rates), logged.mean(rates), rates)) * logged.present
        for u in ues:
            sent_bytes = np.append(0, np.cumsum(rates[:, u] * np.diff(ends_s))) * 1e6 / 8
            traffic[u][key] = {"model": "trace"}
            traces[u].append(_trace(sent_bytes, ends_s, sketch.packet_bytes[way, u], bool(way)))
    return _run(sketch, traffic, {"seed": seed}, traces)


def _trace(sent_bytes: Column, ends_s: Column, size_bytes: float, uplink: bool) -> Trace:
    """Return equal packets that follow a running total of bytes."""
    count = max(round(sent_bytes[-1] / size_bytes), 1)
    sizes = np.full(count, sent_bytes[-1] / count)
    time_s = np.interp(sizes.cumsum() - sizes / 2, sent_bytes, ends_s) * (1 - 1e-9)
    return Trace("log", time_s, sizes, float(ends_s[-1]), uplink=uplink)


def unaided(
    sketch: Sketch, traffic: Mapping[int, Values], curve: list[float], days: Column, seed: int
) -> dict[str, Column]:
    """Return each UE's expected means on its own sources, between two times of the day's curve."""
    steps, period_s = _steps(sketch)
    run_s = steps * period_s
    keys: Values = {"seed": seed}
    if curve:
        day_s = run_s / float(days[1] - days[0])
        keys["traffic"] = {"curve": curve, "start_hour": float(days[0] % 1 * 24), "day_s": day_s}
    hurried = {
        u: {key: _hurried(own[key], run_s / BATCHES) for key in KEYS.values() if key in own}
        for u, own in traffic.items()
    }
    run = _run(sketch, hurried, keys, {})
    means = {name: run.mean(run[name]) for name in MEASURED}
    load = curve_at(curve, np.linspace(days[0], days[1], 1000)).mean()
    for name in ("throughput_mbps", "ul_throughput_mbps", "prb_used"):
        prefix = "ul_" * name.startswith("ul_")
        rates = [traffic.get(u, {}).get(KEYS[prefix], {}) for u in range(len(sketch.ues))]
        expected_mbps = load * np.array([source.get("rate_mbps", 0) for source in rates])
        means[name] = _without_luck(run[name], run[prefix + "offered_mbps"], expected_mbps)
    return means


def _hurried(source: Values, cycle_s: float) -> Values:
    """Shorten long bursts and pauses alike, so that a short run sees many."""
    if "on_s" not in source:
        return source
    scale = min(max(cycle_s / (source["on_s"] + source["off_s"]), 1e-3 / source["on_s"]), 1)
    return source | {key: max(source[key] * scale, 1e-3) for key in ("on_s", "off_s")}


def _without_luck(values: Column, offered: Column, expected_mbps: Column) -> Column:
    """Return each UE's mean had its source offered just its mean rate (a control variate)."""
    y, x = (
        column.reshape(BATCHES, -1, column.shape[1]).mean(axis=1) for column in (values, offered)
    )
    spread = x - x.mean(axis=0)
    slope = np.nan_to_num(ratio((spread * y).sum(axis=0), (spread**2).sum(axis=0) - 1e-18))
    return np.asarray(np.maximum(y.mean(axis=0) + slope * (expected_mbps - x.mean(axis=0)), 0))
