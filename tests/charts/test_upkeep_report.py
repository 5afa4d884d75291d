from pathlib import Path

import ranloom
from tests.upkeep.levels import Level


def test_the_report_has_every_step_on_its_timeline_with_mrtt_and_mrpt(show):
    result = ranloom.run("colosseum", "none", seconds=24, upkeep=ranloom.Plan(Level()))
    shown, events = show(Path(result.report)), result.upkeep["events"]
    assert [row[-1] for row in shown.rows("Every step, and why")] == [e["reason"] for e in events]
    drawn = {trace["name"]: trace["x"] for trace in shown.traces("Steps over time")}
    assert drawn["alarm"] == [event["time_s"] for event in events if event["step"] == "alarm"]
    assert drawn["MRTT"][0] == 8
    assert drawn["MRPT"][:2] == [drawn["alarm"][0], drawn["promoted"][2]]
    assert len(shown.traces("Throughput: stream.colosseum.embb")[0]["y"]) == 1200
