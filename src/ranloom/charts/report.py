"""A run as one offline HTML file."""

from pathlib import Path

from ranloom.charts import overview, service
from ranloom.charts.actions import app_actions
from ranloom.charts.energy import energy
from ranloom.charts.network_map import network_map
from ranloom.charts.page import write_page
from ranloom.charts.timeline import Timeline
from ranloom.charts.upkeep import upkeep
from ranloom.store.runs import REPORT, StoredRun


def write_report(run: StoredRun) -> Path:
    """Write the run's report into its folder, and return its path.

    Every figure has a cap on what it draws and says when it reaches it, so the file stays small.
    """
    summary, timeline, path = run.summary, Timeline(run), run.folder / REPORT
    write_page(
        path,
        "run report",
        summary["scenario"],
        lead=summary["description"],
        facts=overview.facts(summary),
        banners=overview.banners(summary),
        sections={
            "Summary": overview.headline(summary),
            **({"Upkeep": upkeep(run, timeline)} if summary.get("upkeep") else {}),
            "SLAs": service.slas(summary),
            "Map": network_map(run, timeline),
            "Over time": service.over_time(run, timeline),
            "Delay": service.delays(run),
            "Energy": energy(run, timeline),
            "Apps": app_actions(run, timeline),
            "Reproduce": overview.reproduction(summary),
        },
    )
    return path
