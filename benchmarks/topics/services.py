"""The service classifier, on generated flows of 23 features."""

from functools import partial
from itertools import count

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import fresh, saved
from benchmarks.inputs.logs import flows
from benchmarks.tables import duration, head, row
from benchmarks.timing import once

topic = Topic()

LABEL = "service"
MODELS = (f"services{number}" for number in count())
# the rows of a task, its classes, and the rows to label
TASKS = ((2000, 2, 1000), (2000, 8, 100_000), (300_000, 2, 300_000))


def learned(rows, classes):
    """Return the name of a new model, which knows one task."""
    model = next(MODELS)
    ranloom.learn_services(saved(flows, rows, classes), LABEL, model=model)
    return model


@topic.command("`services learn`: two classes", 10_000, "flows")
def _(rows):
    return ["services", "learn", saved(flows, rows, 2), "--label", LABEL, "--model", next(MODELS)]


@topic.command("`services predict`", 10_000, "flows")
def _(rows):
    flags = ["--model", learned(2000, 2), "--out", fresh("labels.csv")]
    return ["services", "predict", saved(flows, rows, 2), *flags]


@topic.call("`learn_services`: 2,000 flows", 2, "classes", slow=True)
def _(classes):
    return partial(learned, 2000, classes)


@topic.detail
def tasks():
    head("Task", "Learning", "Stored", "Labelling")
    for rows, classes, labelled in TASKS:
        model, out = next(MODELS), fresh("labels.csv")
        learning = once(ranloom.learn_services, saved(flows, rows, classes), LABEL, model=model)
        labelling = once(
            ranloom.predict_services, saved(flows, labelled, classes), out, model=model
        )
        size_mb = sum(map(len, ranloom.Registry().get(model).draft().files.values())) / 1e6
        row(
            f"{rows:,} rows, {classes} classes",
            duration(learning.wall_s),
            f"{size_mb:.1f} MB",
            f"{labelled:,} rows in {duration(labelling.wall_s)}",
        )
