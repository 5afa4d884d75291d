"""What questions are asked about: a stored run, a live network's reports, or a short run."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl
from pydantic import TypeAdapter

from ranloom.intents.questions.answer import NoAnswer, listed
from ranloom.network.errors import InputError
from ranloom.network.layout import Layout
from ranloom.network.merging import Window
from ranloom.network.report import Report
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.store import frames
from ranloom.store.runs import SCENARIO, SUMMARY, StoredRun

# A short run has this many periods. One with a daily curve covers the whole day.
PERIODS, STEADY_S, SHORT_DAY_S = 48, 4.8, 24.0


@dataclass
class Record:
    """A network's figures. `summary` has the keys of `run.json` that are known of it."""

    title: str
    summary: dict[str, Any]
    place: str
    layout: Layout = field(default_factory=lambda: Layout(()))

    def scan(self, table: str) -> pl.LazyFrame | None:
        """Return one of a run's tables, if there is any."""
        return None

    def totals(self) -> dict[str, Any]:
        """Return `kpi`, `slices` and `seconds` over the whole record, if they are known."""
        return self.summary

    def scenario(self) -> Scenario:
        """Return the network's scenario."""
        raise NoAnswer(f"No scenario is stored for {self.title}.")

    def cite(self, part: str, scope: str) -> str:
        """Return a source: a table, `summary`, `layout` or `scenario`, and what was read of it."""
        return f"{self.place}, {part}: {scope}"

    def without_apps(self) -> "Record":
        """Return the same seed's run with no apps, of which only the totals are kept."""
        if self.summary.get("apps") == []:
            return self
        if not (totals := self.summary.get("no_apps")):
            raise NoAnswer(f"No run without apps is stored beside {self.title}.")
        place = str(Path(self.place) / SUMMARY)
        totals = totals | {key: self.summary[key] for key in ("scenario", "description", "seconds")}
        return Record("the same run with no apps", totals, f"{place} (no_apps)", self.layout)


class Stored(Record):
    """A run's folder."""

    def __init__(self, run: StoredRun) -> None:
        self._run, summary = run, run.summary
        try:
            title = (
                f"the run of {summary['scenario']} with {', '.join(summary['apps']) or 'no apps'}"
            )
            title += "" if summary["complete"] else " (unfinished)"
            flows = self._flows()
            known = summary["layout"] | {"flows": flows.to_dicts(), "ues": self._ues()}
            layout = TypeAdapter(Layout).validate_python(known)
        except (KeyError, TypeError, ValueError, pl.exceptions.PolarsError) as error:
            raise InputError(f"the run in {run.folder} is damaged: {error}") from None
        super().__init__(title, summary, str(run.folder), layout)

    def _flows(self) -> pl.DataFrame:
        flows = self._run.scan("flow").select("ue", "slice", "uplink", id="flow")
        return flows.unique(maintain_order=True).collect()

    def _ues(self) -> list[str]:
        ues = self._run.scan("ue").select("ue").unique(maintain_order=True)
        return ues.collect().to_series().to_list()

    def scan(self, table: str) -> pl.LazyFrame | None:
        try:
            return self._run.scan(table)
        except InputError:
            return None

    def scenario(self) -> Scenario:
        return load_scenario(self._run.folder / SCENARIO)

    def cite(self, part: str, scope: str) -> str:
        names = {"summary": SUMMARY, "layout": SUMMARY, "scenario": SCENARIO}
        return f"{self._run.folder / names.get(part, f'{part}.parquet')}: {scope}"


class Reported(Record):
    """Consecutive reports, which are read only if a question needs them."""

    def __init__(
        self, title: str, scenario: Scenario, layout: Layout, reports: Iterable[Report]
    ) -> None:
        day = scenario.traffic.model_dump(include={"start_hour", "day_s"})
        summary = {"scenario": scenario.name, "description": scenario.description}
        summary_day: dict[str, Any] = {"day": day if scenario.traffic.curve else None}
        super().__init__(title, summary | summary_day, title, layout)
        self._scenario, self._reports = scenario, reports

    @cached_property
    def _read(self) -> tuple[dict[str, pl.DataFrame], dict[str, Any]]:
        from ranloom.experiments.kpis import SCORED, kpi_rows, score

        rows, kpis, whole = defaultdict(list), [], Window()
        for report in self._reports:
            for level in frames.KEPT.keys() & set(report.levels):
                rows[level].append(frames.level_rows(report, level))
            # A real gNB's reports are too thin to score. Its cells' rows then answer.
            if all(m in report.table(level) for level in SCORED for m in SCORED[level]):
                whole.add(report.only(SCORED))
                kpis += kpi_rows(report, self.layout)
        tables = {level: frames.level_frame(rows[level], self.layout) for level in rows}
        if not kpis:
            return tables, {}
        found = score(whole.peek(), self.layout)
        totals = {"kpi": found.kpi, "slices": found.slices, "seconds": whole.peek().period_s}
        return tables | {"kpi": frames.kpi_frame(kpis)}, totals

    def scan(self, table: str) -> pl.LazyFrame | None:
        found = self._read[0].get(table) if table in ("kpi", *frames.KEPT) else None
        return None if found is None else found.lazy()

    def totals(self) -> dict[str, Any]:
        return self._read[1]

    def scenario(self) -> Scenario:
        return self._scenario

    def cite(self, part: str, scope: str) -> str:
        if part in ("layout", "scenario"):
            return f"the scenario {self._scenario.name}: {scope}"
        return super().cite(part, scope)


def short_run(scenario: Scenario) -> Record:
    """Return a scenario's twin with no apps, which runs only if a question needs its figures."""
    from ranloom.experiments.playing import Play
    from ranloom.experiments.twins import make_twin

    seconds, squeezed = min(STEADY_S, scenario.duration_s), ""
    if scenario.traffic.curve:
        seconds, squeezed = SHORT_DAY_S, f", its day compressed to {SHORT_DAY_S:g} s"
        scenario = load_scenario(scenario, {"traffic.day_s": SHORT_DAY_S})
    twin = make_twin(scenario)
    title = f"a short run of the twin of {scenario.name} with no apps{squeezed}"
    reports = Play(twin, []).steps(seconds, seconds / PERIODS)
    record = Reported(title, scenario, twin.layout, reports)
    record.summary["apps"] = []
    return record


def other_run(which: str, record: Record, runs: list[StoredRun]) -> Record:
    """Return the `first` or the `latest` of the runs, or the one `previous` to a record."""
    folders = [run.folder.resolve() for run in runs]
    if not isinstance(record, Stored):
        before = runs
    elif (own := Path(record.place).resolve()) in folders:
        before = runs[: folders.index(own)]
    else:
        before = []
    if chosen := {"first": runs[:1], "latest": runs[-1:], "previous": before[-1:]}[which]:
        return Stored(chosen[0])
    names = listed(run.folder.name for run in runs)
    raise NoAnswer(f"The workspace has no {which} run. Its runs: {names}.")
