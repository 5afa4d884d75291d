import json

import numpy as np
import polars as pl
import pytest

from ranloom.controller.running import run
from ranloom.experiments.fitting import fit
from ranloom.experiments.fitting.sketch import safe_names
from ranloom.experiments.twins import make_twin
from ranloom.network.errors import InputError
from ranloom.network.scenario import load_scenario
from ranloom.telemetry.options import ReadOptions

RATES_MBPS, CQIS = np.array([0.5, 1.0, 3.0]), np.array([5.0, 9.0, 12.0])
MBPS_PER_PRB = np.array([0.14, 0.38, 0.6])


def ue_log(samples=80):
    """Three steady UEs in two slices of one cell, a row a second."""
    return pl.DataFrame(
        {
            "time_s": np.repeat(np.arange(samples, dtype=float), 3),
            "ue": ["a", "b", "c"] * samples,
            "slice": ["voice", "data", "data"] * samples,
            "throughput_mbps": np.tile(RATES_MBPS, samples),
            "cqi": np.tile(CQIS, samples),
            "prb_used": np.tile(RATES_MBPS / MBPS_PER_PRB, samples),
            "prb_available": 50,
        }
    )


@pytest.fixture
def write(tmp_path):
    def write(frame, name="log.csv"):
        frame.write_csv(tmp_path / name)
        return tmp_path / name

    return write


def test_the_written_scenario_runs_like_the_log(write, tmp_path):
    out = tmp_path / "new" / "fitted.yaml"
    result = fit(write(ue_log()), out)
    assert load_scenario(out) == result.scenario
    twin = make_twin(out)
    report = twin.advance(10)
    assert [(flow.ue, flow.slice) for flow in twin.layout.flows] == [
        ("a", "voice"),
        ("b", "data"),
        ("c", "data"),
    ]
    assert report.ue["throughput_mbps"] == pytest.approx(RATES_MBPS, rel=0.02)
    assert report.ue["cqi"] == pytest.approx(CQIS)
    logged_percent = 100 * (RATES_MBPS / MBPS_PER_PRB).sum() / 50
    assert report.cell["prb_use_percent"][0] == pytest.approx(logged_percent, rel=0.05)
    assert list(result.error_percent) == ["throughput_mbps", "prb_use_percent", "cqi"]
    assert max(result.error_percent.values()) < 5
    comments = " ".join(
        line.strip("#- ") for line in out.read_text().splitlines() if line[0] == "#"
    )
    assert all(sentence in comments for sentence in result.assumed)
    assert json.loads(json.dumps(result.as_dict(), allow_nan=False))["assumed"] == result.assumed


def test_a_run_that_is_all_but_idle_is_called_so(write):
    idle = ue_log().with_columns(pl.col("throughput_mbps", "prb_used") / 1000)
    assert "all but idle, at 0.0045 Mbit/s" in fit(write(idle)).assumed[0]


def test_the_later_stretch_changes_the_errors_and_never_the_scenario(write):
    later = pl.col("time_s") >= 60
    doubled = ue_log().with_columns(
        *(pl.col(name) * (1 + later) for name in ("throughput_mbps", "prb_used")),
        cqi=pl.col("cqi") + later,
    )
    usual, changed = fit(write(ue_log())), fit(write(doubled))
    assert changed.scenario == usual.scenario
    assert changed.simulated == usual.simulated
    assert changed.error_percent["throughput_mbps"] == pytest.approx(50, abs=1)
    assert changed.baseline_error_percent["throughput_mbps"] == pytest.approx(50)
    assert changed.error_given_traffic_percent["throughput_mbps"] < 1
    assert changed.error_given_traffic_percent["cqi"] == pytest.approx(100 / (CQIS.mean() + 1))


def test_a_ue_that_left_stays_in_the_scenario_but_not_in_the_prediction(write):
    time_s, ue = pl.col("time_s"), pl.col("ue")
    log = ue_log().filter(~((ue == "c") & (time_s >= 30)), ~((ue == "a") & (time_s < 70)))
    result = fit(write(log))
    assert list(result.scenario.ues) == ["b", "c"]
    assert (result.scenario.ues["c"].stay_s, result.scenario.ues["c"].away_s) == (30, 30)
    assert result.simulated["throughput_mbps"] == pytest.approx(1, rel=0.02)
    assert result.simulated_given_traffic["throughput_mbps"] == pytest.approx(1.25, rel=0.02)


def test_lost_samples_are_not_pauses(write):
    result = fit(write(ue_log().filter((pl.col("ue") != "c") | (pl.col("time_s") % 4 != 1))))
    assert result.scenario.ues["c"].stay_s is None
    assert result.logged["throughput_mbps"] == pytest.approx(RATES_MBPS.sum())
    assert result.error_given_traffic_percent["throughput_mbps"] < 1


def test_a_weak_downlink_does_not_hold_back_the_uplink(write):
    result = fit(write(ue_log().with_columns(ul_throughput_mbps=3.0)))
    assert result.simulated["ul_throughput_mbps"] == pytest.approx(9, rel=0.02)


def test_bursts_are_recovered(write):
    source = {"model": "poisson", "rate_mbps": 1, "on_s": 0.5, "off_s": 1.5}
    changes = {"ues.phone.count": 1, "ues.robot.count": 0, "slices.embb.downlink": source}
    twin = make_twin("testbed", changes)
    rates = [twin.advance(0.1).ue["throughput_mbps"][0] for _ in range(8000)]
    log = pl.DataFrame({"time_s": np.arange(8000) / 10, "ue": "a", "throughput_mbps": rates})
    result = fit(write(log))
    found = result.scenario.ues["a"].downlink["all"]
    assert (found.rate_mbps, found.on_s, found.off_s) == pytest.approx((1, 0.5, 1.5), rel=0.3)
    assert result.simulated["throughput_mbps"] == pytest.approx(found.rate_mbps, rel=0.02)


def test_cells_with_a_daily_rhythm_beat_the_earlier_mean(write):
    hours = np.arange(72)
    load = 1 + 0.8 * np.sin(2 * np.pi * hours / 24)
    cells = [
        pl.DataFrame(
            {
                "time": 1_704_067_200 + 3600 * hours,
                "cell": name,
                "throughput_mbps": mbps * load,
                "prb_use_percent": percent * load,
            }
        )
        for name, mbps, percent in (("north/1", 10, 20), ("south.2", 30, 30))
    ]
    result = fit(write(pl.concat(cells)))
    assert result.scenario.cell_ids == ["north_1", "south_2"]
    assert result.scenario.traffic.start_hour == 6
    assert min(result.baseline_error_percent.values()) > 10
    assert max(result.error_percent.values()) < 5


def test_a_run_of_the_twin_fits_from_its_own_file(tmp_path):
    run("colosseum", [], seconds=8, out=tmp_path / "run")
    result = fit(tmp_path / "run" / "ue.parquet")
    assert len(result.scenario.ues) == 24
    assert len(result.scenario.cell_ids) == 4
    assert list(result.error_percent) == ["throughput_mbps", "prb_used", "cqi"]
    assert max(result.error_percent.values()) < 10


def test_read_options_name_the_traffic(write):
    path = write(ue_log().select("time_s", "ue", mine=1000 * pl.col("throughput_mbps")))
    with pytest.raises(InputError, match=r"--rate-column.*mine"):
        fit(path)
    result = fit(path, read_options=ReadOptions(rate_column="mine", rate_unit="kbit/s"))
    assert result.simulated == pytest.approx({"throughput_mbps": RATES_MBPS.sum()}, rel=0.02)


def test_an_existing_file_is_kept_unless_overwritten(write, tmp_path):
    path, out = write(ue_log()), tmp_path / "mine.yaml"
    out.write_text("mine")
    with pytest.raises(InputError, match="exists already"):
        fit(path, out)
    assert out.read_text() == "mine"
    with pytest.raises(InputError, match="the log itself"):
        fit(path, path, overwrite=True)
    assert fit(path, out, overwrite=True).scenario == load_scenario(out)


CROWD = pl.DataFrame(
    {"time_s": np.repeat(range(8), 2001), "ue": np.tile(range(2001), 8), "throughput_mbps": 1.0}
)
ENDS_EARLY = pl.when(pl.col("time_s") < 60).then("throughput_mbps")


@pytest.mark.parametrize(
    ("log", "message"),
    [
        (ue_log(7), "7 samples.*at least 8"),
        (ue_log().drop("throughput_mbps"), "needs the downlink rate"),
        (ue_log().with_columns(throughput_mbps=0.0), "is zero"),
        (ue_log().with_columns(ENDS_EARLY), "last quarter has no"),
        (ue_log().with_columns(prb_available=5000), "5000 PRBs"),
        (ue_log().with_columns(throughput_mbps=3e6), "check the column's unit"),
        (CROWD, "2001 UEs.*at most 2000"),
    ],
)
def test_a_log_that_cannot_be_fitted_says_what_is_needed(write, tmp_path, log, message):
    with pytest.raises(InputError, match=message):
        fit(write(log), tmp_path / "out.yaml")
    assert not (tmp_path / "out.yaml").exists()


def test_ids_that_become_alike_stay_apart():
    names = safe_names(["a.b", "a/b", "a_b", "x" * 80, "y" + "x" * 80])
    assert len(set(names)) == 5
    assert max(map(len, names)) <= 64


@pytest.mark.parametrize("name", ["trial0_embb1", "trial1_multi4", "trial2_multi10"])
def test_the_radio_model_matches_tractor_runs(shared, name):
    result = fit(shared / "data/tractor/kpm" / name)
    assert result.error_percent["cqi"] < 10
    assert result.error_given_traffic_percent["throughput_mbps"] < 2
    assert result.error_given_traffic_percent["prb_use_percent"] < 15
