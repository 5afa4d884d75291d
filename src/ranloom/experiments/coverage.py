"""A drop of UEs with their large-scale signal levels, and a map of the same."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from ranloom.charts.coverage import write_coverage_map
from ranloom.network.errors import InputError
from ranloom.network.files import check_free, replacing_all
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.network.scenario.loading import Changes
from ranloom.network.scenario.traffic import UeGroup
from ranloom.telemetry.writing import write_csv
from ranloom.twin.surveying import cell_infos, survey

DEFAULT_UES = 10_000
MOST_DROPPED = 1_000_000
BATCH_PATHS = 250_000
MAP_POINTS = 120  # along its longer side
PERCENTILES = (5, 50, 95)


@dataclass(frozen=True)
class Coverage:
    """The UEs of a drop, and the files that were written."""

    ues: pl.DataFrame
    out: Path | None
    map: Path | None

    def as_dict(self) -> dict[str, Any]:
        """Return the drop's size, its percentiles and its files, as plain values."""
        levels = {
            name: {f"p{p}": float(np.percentile(self.ues[name], p)) for p in PERCENTILES}
            for name in ("coupling_gain_db", "sinr_db")
        }
        files = {"out": self.out and str(self.out), "map": self.map and str(self.map)}
        return {"ues": len(self.ues), **levels, **files}


def coverage(
    scenario: str | Path | Scenario,
    ues: int = DEFAULT_UES,
    out: str | Path | None = None,
    *,
    seed: int | None = None,
    profile: str | None = None,
    changes: Changes = (),
    overwrite: bool = False,
) -> Coverage:
    """Drop UEs in the proportions of the scenario's groups. A map goes beside the CSV `out`."""
    if not 1 <= ues <= MOST_DROPPED:
        raise InputError(f"--ues must lie between 1 and {MOST_DROPPED}, not {ues}")
    resolved = load_scenario(scenario, changes, seed=seed, profile=profile)
    table = Path(out) if out else None
    page = table.with_name(table.stem + ".map.html") if table else None
    for path in filter(None, (table, page)):
        check_free(path, overwrite)
    frame = _drop(resolved, ues)
    if table and page:
        with replacing_all([table, page]) as (table_draft, page_draft):
            write_csv(frame, table_draft, 3)
            _write_map(page_draft, resolved, frame)
    return Coverage(frame, table, page)


def _batch_size(scenario: Scenario) -> int:
    return min(BATCH_PATHS // len(scenario.cell_ids), 5000)


def _drop(scenario: Scenario, count: int) -> pl.DataFrame:
    ends = np.cumsum([group.count for group in scenario.ues.values()])
    batches = []
    for drop, start in enumerate(range(0, count, _batch_size(scenario))):
        size = min(_batch_size(scenario), count - start)
        counts = np.diff(np.rint(ends * size / ends[-1]), prepend=0).astype(int).tolist()
        groups = zip(scenario.ues.items(), counts, strict=True)
        scaled = {name: group.model_copy(update={"count": n}) for (name, group), n in groups}
        batches.append(pl.DataFrame(survey(scenario, scaled, drop)))
    frame = pl.concat(batches)
    return frame.with_columns(
        cell=pl.Series(scenario.cell_ids).gather(frame["cell"])
    ).with_row_index("ue")


def _write_map(path: Path, scenario: Scenario, ues: pl.DataFrame) -> None:
    """Map the area of the drop and the cells, for a UE outdoors."""
    cells = cell_infos(scenario)
    places = np.vstack(
        [ues.select("x_m", "y_m").to_numpy(), np.array([(c.x_m, c.y_m) for c in cells])]
    )
    low, high = places.min(axis=0) - 1, places.max(axis=0) + 1
    step_m = (high - low).max() / MAP_POINTS
    x_m, y_m = (np.arange(a, b + step_m, step_m) for a, b in zip(low, high, strict=True))
    points = [(x, y) for y in y_m.tolist() for x in x_m.tolist()]
    # UEs with maps of their own share none that could be drawn.
    if scenario.radio.shadowing == "independent":
        scenario = load_scenario(scenario, {"radio.shadowing": "correlated"})
    height_m, size = next(iter(scenario.ues.values())).height_m, _batch_size(scenario)
    batches = (points[start : start + size] for start in range(0, len(points), size))
    found = [
        survey(scenario, {"map": UeGroup(count=len(b), positions=b, height_m=height_m)}, 0)
        for b in batches
    ]
    sinr_db, gain_db = (
        np.concatenate([batch[name] for batch in found]).reshape(len(y_m), len(x_m))
        for name in ("sinr_db", "coupling_gain_db")
    )
    write_coverage_map(path, scenario.name, cells, x_m, y_m, sinr_db, gain_db, ues)
