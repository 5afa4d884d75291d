"""The load that one twin plays for some windows, and when each of them is measured."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ranloom.intents.windows import Window
from ranloom.network.scenario import Scenario

# A twin steps down through its windows, busiest first, so only the first needs a long warm-up.
WARM_UP_S, SETTLE_S = 2.0, 1.0
LEAST_MEASURE_S, LEAST_MEASURED_S = 2.0, 4.0  # in each window, and in all of them
# A rise does its harm once it has used up the room that the apps left when they settled.
RISE_SETTLE_S, RISE_MEASURE_S = 4.0, 5.0
CURVE_STEP_S = 0.1


class Course(NamedTuple):
    """The load at each `CURVE_STEP_S`, and the times between which each window is measured."""

    curve: list[float]
    spans_s: list[tuple[float, float]]

    def imposed_on(self, scenario: Scenario) -> Scenario:
        """Return the scenario with this course for its daily curve."""
        # The curve wraps round, so it lasts a step longer than the run.
        curve = [*self.curve, self.curve[-1]]
        day = {"curve": curve, "start_hour": 0.0, "day_s": len(curve) * CURVE_STEP_S}
        return scenario.model_copy(update={"traffic": scenario.traffic.model_copy(update=day)})


def course_of(windows: Sequence[Window], of_all: int) -> Course:
    """Return the course through some of a rehearsal's windows. Each load moves at its true pace."""
    course = Course([], [])
    for window in windows:
        settle_s = SETTLE_S if course.curve else WARM_UP_S
        measure_s = max(LEAST_MEASURE_S, round(LEAST_MEASURED_S / of_all))
        if window.rises_fast:
            settle_s, measure_s = RISE_SETTLE_S, RISE_MEASURE_S
        steps = np.arange(round((settle_s + measure_s) / CURVE_STEP_S))
        from_middle_s = steps * CURVE_STEP_S - settle_s - measure_s / 2
        loads = window.load + window.rise_per_s * from_middle_s
        course.curve.extend(loads.clip(window.load / 2, window.load * 1.5).tolist())
        end_s = round(len(course.curve) * CURVE_STEP_S, 6)
        course.spans_s.append((end_s - measure_s, end_s))
    return course
