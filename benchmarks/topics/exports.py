"""An operator's exports: reading them, forecasts and drift over all cells, the fit and the plan."""

from functools import partial

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import fresh, place
from benchmarks.inputs.exports import DAY_ROWS, exports

topic = Topic()

CELLS, DAYS = 54, 90
COUNTER = "RRU.PrbTotDl"


def fitted(cells):
    return place(f"fitted-{cells}.yaml")


@topic.call(f"`read_exports`: CSV files of {CELLS} cells", 4, "days")
def _(days):
    return partial(ranloom.read_exports, exports(CELLS, days))


@topic.call(f"`read_exports`: XML files of {CELLS} cells", 1, "day")
def _(days):
    return partial(ranloom.read_exports, exports(CELLS, days, "xml"))


@topic.command(f"`fit`: {DAYS} days (target 120 s and 4 GB for 500 cells)", CELLS, "cells")
def _(cells):
    return ["fit", exports(cells, DAYS), "--out", fitted(cells), "--overwrite"]


@topic.command("`intent --plan` on that fit", CELLS, "cells")
def _(cells):
    if not fitted(cells).exists():
        ranloom.fit(exports(cells, DAYS), fitted(cells))
    request = "save as much energy as is safe at night"
    return ["intent", request, "--scenario", fitted(cells), "--plan", fresh("plan")]


@topic.command(f"`inspect`: {DAYS} days as CSV", CELLS, "cells", slow=True)
def _(cells):
    return ["inspect", exports(cells, DAYS)]


@topic.command(f"`inspect`: {DAYS} days as 8,640 XML files", CELLS, "cells", slow=True)
def _(cells):
    return ["inspect", exports(cells, DAYS, "xml")]


@topic.command(f"`forecast`: every cell, a day after {DAYS}", CELLS, "cells", slow=True)
def _(cells):
    flags = ["--column", COUNTER, "--horizon", DAY_ROWS, "--out", fresh("forecast.csv")]
    return ["forecast", exports(cells, DAYS), *flags]


@topic.command(f"`drift`: every cell and counter of {DAYS} days", CELLS, "cells", slow=True)
def _(cells):
    return ["drift", exports(cells, DAYS), "--reference", 21 * DAY_ROWS]
