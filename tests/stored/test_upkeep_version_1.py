"""What upkeep stored with a release must open in every later one. Never write these again."""

import shutil
from contextlib import closing
from pathlib import Path

import ranloom
from ranloom.charts.report import write_report
from ranloom.store.journal import Journal

HERE = Path(__file__).parent / "version_1"


def test_a_services_journal_opens_with_its_events_and_streams(tmp_path):
    with closing(Journal(Path(shutil.copy(HERE / "journal.sqlite", tmp_path)))) as journal:
        (alarm,), (rows, samples) = journal.events(step="alarm"), journal.streams()["load"]
    assert (alarm["id"], alarm["model"], alarm["mrtt_s"]) == (1, "stream.load", 0.75)
    assert (rows, samples.tolist()) == (305, [30.5, 29.0])


def test_runs_from_before_and_with_upkeep_both_open_and_draw(tmp_path):
    for name in ("run", "upkeep_run"):
        stored = ranloom.open_run(shutil.copytree(HERE / name, tmp_path / name))
        assert ('id="upkeep"' in write_report(stored).read_text("utf-8")) == (name != "run")
    assert set(stored.table("upkeep")["step"]) == {"training", "alarm", "promoted"}
    assert len(stored.table("predictions")) == 240
