import numpy as np
import polars as pl
import pytest

from ranloom.telemetry.inspection import inspect
from ranloom.telemetry.logs import read_log
from ranloom.telemetry.replay import Replay
from ranloom.telemetry.traffic import read_traces


@pytest.mark.parametrize(
    ("name", "rows", "period_s", "entities"),
    [
        ("barcelona/ElBorn.csv", 4192, 120, 1),
        ("iscx", 18_758, None, 0),
        ("itu_energy/ECdata.csv", 11_702, 3600, None),
        ("kpm_xlsx", 1138, 1, 1),
        ("ns_oran", 1101, 0.1, 63),
        ("osc_qp/cells.csv", 5000, 0.01, 39),
        ("tractor/kpm/trial0_embb1", 4873, 0.25, 4),
        ("tractor/packets/embb_04_10.csv", 11_025, None, 0),
        ("ucc5g", 3390, 1, 2),
    ],
)
def test_every_kind_of_real_table_is_understood(shared, name, rows, period_s, entities):
    found = inspect(shared / "data" / name)
    assert (found.rows, found.period_s) == (rows, period_s)
    assert entities in (None, sum(map(len, found.entities.values())))
    assert not any(
        "--date-order" in finding or "--decimal" in finding for finding in found.findings
    )


def test_a_colosseum_run_replays_every_byte_and_none_of_earlier_runs(shared):
    folder = shared / "data/tractor/kpm/trial2_multi10"
    replay, total_bytes = Replay(read_log(folder)), 0
    while not replay.finished:
        total_bytes += np.nansum(replay.advance(1).cell["delivered_bytes"])
    rate = pl.col("tx_brate downlink [Mbps]").filter(pl.col("Timestamp") > 1.69e12).sum()
    files = (pl.read_csv(path, infer_schema_length=None) for path in folder.glob("*.csv"))
    assert total_bytes == pytest.approx(
        sum(f.select(rate).item() for f in files) * 31_250, rel=0.01
    )
    assert (len(replay.layout.ues), replay.layout.cells[0].prbs) == (10, 50)


def test_real_packet_lists_split_at_the_phone(shared):
    folder = shared / "data/tractor/packets"
    traces = read_traces(folder)
    assert len(traces) == 20
    assert {trace.service for trace in traces} == {"embb", "urllc", "mmtc"}
    for trace in traces:
        packets = pl.read_csv(folder / f"{trace.name}.csv", infer_schema_length=None)
        own = packets.filter((pl.col("Source") == "172.30.1.1") == trace.uplink)
        assert trace.size_bytes.sum() == own["Length"].sum()
