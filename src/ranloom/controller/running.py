"""The closed loop on a twin, with its folder and its report."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ranloom.apps.loading import AppList, app_specs
from ranloom.charts.report import write_report
from ranloom.controller.interrupts import interruptible
from ranloom.controller.recording import Recorder, recording_period_s
from ranloom.experiments.kpis import Kpis
from ranloom.experiments.playing import Play
from ranloom.experiments.resolving import choose_apps, resolve
from ranloom.experiments.twins import make_twin
from ranloom.network.errors import InputError
from ranloom.network.scenario import Scenario
from ranloom.store.runs import RunWriter, claimed_folder, open_run

if TYPE_CHECKING:
    from ranloom.upkeep.plan import Plan


@dataclass(frozen=True)
class RunResult:
    """What a run gave. `no_apps` holds `kpi` and `slices` of the same seed with no apps."""

    scenario: str
    description: str
    seed: int
    profile: str
    apps: list[str]
    complete: bool
    seconds: float
    slots: int
    cells: int
    ues: int
    kpi: Kpis
    slices: dict[str, Kpis]
    bytes: dict[str, int]
    no_apps: dict[str, Any] | None
    actions: dict[str, dict[str, int]]
    set_aside: dict[str, str]
    left_out: list[str]
    out: str
    report: str
    upkeep: dict[str, Any] | None = None

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain values."""
        return asdict(self)


def run(
    scenario: str | Path | Scenario = "hetnet",
    apps: AppList | None = None,
    *,
    out: str | Path | None = None,
    overwrite: bool = False,
    record_s: float | None = None,
    baseline: bool = True,
    upkeep: "Plan | bool" = False,
    progress: Callable[[float, float], None] | None = None,
    **options: Any,
) -> RunResult:
    """Run apps on a scenario's twin, and write the run's folder with its report.

    `options` are those of `resolve`. With `baseline`, the same seed also runs with no
    apps, on a second thread. `progress` is told the seconds done and those in all. Ctrl-C ends the
    run after the current step, writes what there is, and then raises KeyboardInterrupt.
    With `upkeep`, copies of the models are kept fresh in the run's folder.
    """
    resolved = resolve(scenario, **options)
    loaded, left_out = choose_apps(resolved, apps, options.get("profile"))
    if record_s is not None and not 0 < record_s < float("inf"):
        raise InputError(f"--record-s must be a positive number, not {record_s}")
    keeping = None
    if upkeep:
        from ranloom.controller.keeping import Keeping  # other runs are spared its imports

        keeping = Keeping(upkeep, resolved, loaded, options.get("seconds") is not None)
        resolved = keeping.scenario
    twin = make_twin(resolved, {"apps": app_specs(loaded)})
    idle = Play(twin.copy(), []) if baseline and loaded else None
    play, duration_s = Play(twin, loaded), resolved.duration_s
    step_s = period_s = record_s or recording_period_s(duration_s)

    with ExitStack() as stack:
        folder = stack.enter_context(
            claimed_folder(Path(out) if out else None, resolved.name, overwrite)
        )
        writer = RunWriter(folder, twin.scenario.to_yaml())
        recorder = Recorder(play, writer, period_s)
        stop = stack.enter_context(interruptible())
        pool = stack.enter_context(ThreadPoolExecutor(1))
        if keeping:
            stack.enter_context(keeping.beside(play, recorder, writer, stop))
            step_s = min(period_s, keeping.period_s)
        without = pool.submit(lambda: idle.finish(duration_s, stop) if idle else None)
        try:
            for report in play.steps(duration_s, step_s):
                if keeping:
                    keeping.add(report)
                recorder.add(report)
                if progress:
                    progress(report.time_s, duration_s)
                if stop.is_set():
                    break
        except BaseException:
            stop.set()
            raise
        no_apps, complete = without.result(), not stop.is_set()
        summary = recorder.flush(complete, no_apps if complete else None)
        writer.join()
        report_path = write_report(open_run(folder))
    if not complete:
        raise KeyboardInterrupt(f"The first {summary['seconds']:g} s are in {folder}.")
    return RunResult(**summary, left_out=left_out, out=str(folder), report=str(report_path))
