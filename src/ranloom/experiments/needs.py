"""Measures what an app asks of the host that runs it."""

import time
import tracemalloc

import numpy as np

from ranloom.experiments.twins import make_twin
from ranloom.network.control import Control
from ranloom.network.scenario import Scenario
from ranloom.ric.app import App, attach, copy_of
from ranloom.ric.hosting import Needs
from ranloom.ric.trained import TrainedApp

TIMED_STEPS = 20
BYTES_A_VALUE = 4


def measure_needs(scenario: Scenario, app: App, gain: float, violations: float) -> Needs:
    """Step an app on a twin: its median CPU time, its input, and its model plus its peak heap."""
    twin, app = make_twin(scenario), copy_of(app)
    attach(app, twin.layout, twin.profile)
    app.start()
    model_bytes = 0
    if isinstance(app, TrainedApp):
        app.take_found_model()
        model_bytes = sum(map(len, app.model.draft().files.values())) if app.model else 0
    seconds = []
    for step in range(TIMED_STEPS + 1):
        report = twin.advance(app.period_s)
        # Reading the columns first keeps the twin's own work out of the app's time.
        values = sum(report.table(m.split(".")[0])[m.split(".")[1]].size for m in app.reads)
        if step == TIMED_STEPS:
            tracemalloc.start()  # slow, so only on a last step that is not timed
        began = time.thread_time()
        decision = app.step(report)
        seconds.append(time.thread_time() - began)
        if isinstance(decision, Control):
            twin.apply(decision)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    step_ms, memory_mb = 1000 * float(np.median(seconds[:-1])), (model_bytes + peak_bytes) / 1e6
    return Needs(1000 * app.period_s, step_ms, BYTES_A_VALUE * values, memory_mb, gain, violations)
