"""A request to save energy, answered with a weekly plan in a folder. It changes no network."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ranloom.charts.energy_plan import write_energy_plan
from ranloom.controller.intending import understood
from ranloom.experiments.batches import Progress
from ranloom.experiments.resolving import resolve
from ranloom.intents.energy import asking, summary
from ranloom.intents.energy.network import Network
from ranloom.intents.energy.planner import plan_week
from ranloom.intents.energy.schedule import Schedule
from ranloom.network.errors import InputError
from ranloom.network.files import check_free, check_writable, naming, replacing_all
from ranloom.network.goal import Intent
from ranloom.network.layout import Layout, SliceInfo
from ranloom.network.scenario import Scenario
from ranloom.telemetry.writing import write_csv
from ranloom.twin.surveying import cell_infos

VERSION = 1
FILES = ("schedule.csv", "steps.csv", "undo.csv", "plan.json", "report.html")


@dataclass(frozen=True)
class EnergyPlan:
    """`values` is what `plan.json` holds. A request that is no intent has no verdict or files."""

    values: dict[str, Any]
    files: list[Path] = field(default_factory=list)

    def as_dict(self) -> dict[str, Any]:
        """Return the plan without its long lists, and the paths of the files that have them."""
        short = {k: v for k, v in self.values.items() if k not in ("schedule", "undo", "by_hour")}
        return short | {"files": [str(path) for path in self.files]}


def plan_energy(
    request: str | Intent,
    scenario: str | Path | Scenario | None,
    out: str | Path,
    *,
    overwrite: bool = False,
    model: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> EnergyPlan:
    """Plan a week of sleep and power for a scenario, by default hetnet, and write it to `out`.

    `model` reads the sentence, as in `intent`. Other `options` are those of `resolve`.
    """
    folder = Path(out)
    if folder.is_file():
        raise InputError(f"{folder}: is a file; --plan names a folder")
    paths = [folder / name for name in FILES]
    for path in filter(Path.exists, paths):
        check_free(path, overwrite, "--plan")
    world = resolve(scenario or "hetnet", **options)
    layout = Layout(cell_infos(world), tuple(SliceInfo(name) for name in world.slices))
    result = understood(request, layout, model)
    if (intent := result.intent) is None:
        return EnergyPlan(result.as_dict())

    check_writable(folder)
    network = Network(world)
    free, most_load = asking.free_cells(intent, network), asking.most_load(intent, network)
    plan = plan_week(network, free, most_load, progress)
    schedule = Schedule(network, plan.schedule)
    goals = asking.saving_goals(intent, network)
    daily = np.any([asking.scope(goal, network) for goal in goals], axis=(0, 2))
    verdict, reason = asking.conclude(intent, network, plan)
    values = {
        "version": VERSION,
        **result.as_dict(),
        "verdict": verdict,
        "reason": reason,
        "apps": [],
        "scenario": world.name,
        "period": {"hours_of_day": np.flatnonzero(daily).tolist(), "repeats": "weekly"},
        "predicted": summary.predicted(plan, summary.weekly(daily)),
        "margin": summary.margin(plan, most_load),
        "risks": summary.risks(network, plan),
        "backtest": summary.backtest(network, plan),
        "cells": summary.cells(network, plan, schedule),
        "ranges": world.planning.model_dump(mode="json", exclude={"history"}),
        "assumed": network.basis.facts.assumed,
        "schedule": schedule.spans(),
        "undo": schedule.undo().to_dicts(),
        "by_hour": summary.by_hour(plan),
    }
    # A schedule must never lie beside another plan's undo.
    with replacing_all(paths) as drafts, naming(folder):
        _write(drafts, values, schedule, str(intent))
    return EnergyPlan(values, paths)


def _write(paths: list[Path], values: dict[str, Any], schedule: Schedule, asked: str) -> None:
    *tables, document, report = paths
    frames = schedule.table(), schedule.steps(), schedule.undo()
    for path, frame in zip(tables, frames, strict=True):
        write_csv(frame, path, 1)
    document.write_text(json.dumps(values, indent=1, allow_nan=False) + "\n", encoding="utf-8")
    write_energy_plan(report, values, asked, schedule.asleep, schedule.change_db)
