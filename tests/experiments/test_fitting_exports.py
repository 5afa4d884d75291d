import numpy as np
import polars as pl
import pytest

from ranloom import InputError, make_twin
from ranloom.experiments.fitting import fit
from ranloom.experiments.fitting.counters import flows
from ranloom.experiments.fitting.counters.basis import read_basis
from ranloom.experiments.fitting.counters.hours import quantile_of
from ranloom.experiments.fitting.counters.sampling import Samples
from ranloom.experiments.fitting.counters.spots import survey_spots
from ranloom.experiments.fitting.counters.weekly import week_of
from ranloom.experiments.fitting.counters.world import Guess, World
from ranloom.network.control import Control
from ranloom.network.scenario import load_scenario
from tests.experiments.exports import ASLEEP_W, DYNAMIC_W, IDLE_W, fitted, shape, tables, written


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    return fitted(tmp_path_factory.mktemp("town"), tables(trial=True))


def said(result, *words):
    return any(all(word in sentence for word in words) for sentence in result.assumed)


def test_the_power_models_are_those_behind_the_meters(town):
    result, scenario = town
    assert result.error_percent["power_w"] < 0.2 < result.baseline_error_percent["power_w"]
    for name, cell in scenario.cells.items():
        assert cell.energy.slope * 10**1.6 == pytest.approx(DYNAMIC_W, rel=0.15)
        if "high" in name:
            saved_w = cell.energy.idle_w - cell.energy.sleep_w
            assert saved_w == pytest.approx(IDLE_W - ASLEEP_W, rel=0.1)
    assert not said(result, "No meter has seen")


def test_the_week_keeps_its_party_and_leaves_out_the_trial(town):
    result, _ = town
    week = week_of(result.basis.earlier, np.zeros(18))
    assert week.usual_mbps[:, 0] == pytest.approx(25 * shape(np.arange(168)), rel=0.1)
    assert not week.asleep.any()
    assert (week.busy_mbps > week.usual_mbps).all()
    assert result.error_percent["throughput_mbps"] < 4


def test_each_sector_is_covered_by_its_own_low_band(town):
    found = town[0].as_dict()
    assert sorted(found["coverage_cells"]) == [
        f"S{n}.low.{a}" for n in "012" for a in (0, 120, 240)
    ]
    for cell, shares in found["covers"].items():
        assert max(shares, key=shares.get) == cell.replace("high", "low")


def test_the_scenario_runs_with_the_exports_load_on_each_band(town):
    twin = make_twin(town[1], {"traffic.start_hour": 16.5})
    twin.advance(0.2)
    cells = twin.advance(0.5).cell
    high = np.array(["high" in cell.id for cell in twin.layout.cells])
    assert cells["throughput_mbps"][high].mean() == pytest.approx(25, rel=0.2)
    assert cells["throughput_mbps"][~high].mean() == pytest.approx(12.5, rel=0.2)
    assert cells["prb_use_percent"].mean() == pytest.approx(50, rel=0.3)


def test_the_held_back_weeks_do_not_reach_the_scenario(town, tmp_path):
    later = tables(trial=True, change=lambda hours, load: load * (1 + (hours >= 504))[:, None])
    result, _ = fitted(tmp_path, later)
    assert result.scenario.ues == town[0].scenario.ues
    assert result.scenario.cells == town[0].scenario.cells
    assert result.error_percent["throughput_mbps"] > 40


def test_cells_that_only_one_table_has_are_named_and_never_sleep(tmp_path):
    frames = tables(weeks=1)
    frames["sites"] = frames["sites"].with_columns(pl.col("Cell").replace("S1.high.0", "ghost"))
    result, scenario = fitted(tmp_path, frames)
    assert said(result, "not in the site table", "S1.high.0")
    assert said(result, "not in the counters", "ghost")
    assert not scenario.cells["S1-high-0"].may_sleep


def test_the_site_table_has_the_last_word_on_roles(tmp_path):
    frames = tables(weeks=1)
    roles = {"S0.high.0": "Coverage", "S0.low.120": "capacity"}
    role = pl.col("Cell").replace_strict(roles, default=None)
    frames["sites"] = frames["sites"].with_columns(Role=role)
    cells = fitted(tmp_path, frames)[1].cells
    assert (cells["S0-high-0"].may_sleep, cells["S0-low-120"].may_sleep) == (False, True)


@pytest.mark.parametrize(
    ("table", "columns", "words"),
    [
        ("counters", ["RRU.PrbTotDl"], "no PRB use"),
        ("counters", ["DRB.PdcpSduVolumeDL"], "no data volume"),
        ("sites", ["x", "y"], "No position"),
        ("sites", ["Azimuth", "Bandwidth MHz", "Power dBm"], "No bandwidth"),
        ("energy", None, "no energy readings"),
    ],
)
def test_what_is_missing_is_assumed_and_listed(tmp_path, table, columns, words):
    frames = tables(weeks=1)
    frames[table] = columns and frames[table].drop(columns)
    result, _ = fitted(tmp_path, {k: frame for k, frame in frames.items() if frame is not None})
    assert said(result, words)
    assert len(result.covers) == 9
    assert not np.isnan(result.basis.hours.load + result.basis.hours.peak_mbps).any()


def test_daily_meter_readings_are_enough_for_the_stations_power(tmp_path):
    frames = tables()
    day = pl.col("Time").dt.truncate("1d")
    frames["energy"] = frames["energy"].group_by(day, "Site").sum().sort("Time", "Site")
    assert fitted(tmp_path, frames)[0].error_percent["power_w"] < 1


def test_a_saving_mode_in_which_cells_still_serve_is_not_sleep(tmp_path):
    frames = tables(weeks=1, stations=1, trial=True)
    lighter = (3600 * (pl.col("Time").dt.hour() < 6)).alias("MimoSleepTime")
    frames["counters"] = frames["counters"].with_columns(lighter)
    assert fitted(tmp_path, frames)[0].basis.hours.asleep.sum() == 3 * 3 * 2


def test_a_ues_rate_is_not_taken_for_the_cells_traffic(tmp_path):
    frames = tables(weeks=1)
    rate = (40_000 - 300 * pl.col("RRU.PrbTotDl")).alias("DRB.UEThpDl")
    frames["counters"] = frames["counters"].with_columns(rate).drop("DRB.PdcpSduVolumeDL")
    assert said(fitted(tmp_path, frames)[0], "DRB.UEThpDl", "not the cells' traffic")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda frame: frame.head(6 * 30), "cover 30 hours"),
        (lambda frame: frame.filter(pl.col("Time").dt.hour() == 0), "24 hours apart"),
        (lambda frame: frame.select("Time", "Cell", users=pl.nth(2)), "PRB use or data volume"),
        (lambda frame: frame.with_columns(pl.nth(3) * 1000), "Check the units"),
        (lambda frame: frame.with_columns(pl.nth(2, 3) * 0), "is zero"),
    ],
)
def test_counters_that_cannot_be_fitted_are_refused(tmp_path, change, message):
    frames = tables(weeks=1, stations=1)
    with pytest.raises(InputError, match=message):
        fit(written(tmp_path / "exports", frames | {"counters": change(frames["counters"])}))


def test_a_history_is_not_overwritten_unasked_and_a_lost_one_is_named(tmp_path):
    folder, history = written(tmp_path / "in", tables(1, 1)), tmp_path / "mine.history.parquet"
    history.write_text("mine")
    with pytest.raises(InputError, match=r"mine\.history\.parquet exists"):
        fit(folder, tmp_path / "mine.yaml")
    with pytest.raises(InputError, match="is not a history"):
        read_basis(history, [])
    ids = fit(folder, tmp_path / "mine.yaml", overwrite=True).scenario.cell_ids
    assert list(read_basis(history, ids[::-1]).facts.names) == ids[::-1]
    with pytest.raises(InputError, match="not those that were fitted"):
        read_basis(history, ids[1:])
    with pytest.raises(InputError, match="is missing"):
        read_basis(tmp_path / "other.parquet", ids)


def test_real_stations_energy_is_predicted_within_five_percent(shared):
    result = fit(shared / "data/itu_energy")
    assert result.error_percent["power_w"] < 5
    assert said(result, "anonymised")


@pytest.mark.parametrize(("asleep", "dim_db"), [((), 0), ((), 9), (range(1, 9), 0)])
def test_the_flow_model_gives_the_twins_prb_use(asleep, dim_db):
    scenario = load_scenario("hetnet")
    ids, gain = scenario.cell_ids, np.r_[1, np.full(8, 10 ** (-dim_db / 10))]
    gain[list(asleep)] = 0
    control = Control(
        sleep={ids[c]: True for c in asleep}, power_dbm=dict.fromkeys(ids[1:], 43 - dim_db)
    )
    before, after = (
        Samples.of(scenario, np.array([0.3]), range(8), 1, one).values[0].mean(axis=0)
        for one in (Control(), control)
    )
    world = World(scenario, survey_spots(scenario, by_group=False), Guess())
    load = world.carry(before[:, 0].copy(), gain).load
    assert 100 * load.sum() == pytest.approx(after[:, 1].sum(), rel=0.15)


def test_the_largest_sender_is_the_one_that_plain_sums_find():
    rng, links = np.random.default_rng(0), np.zeros((6, 20), flows.LINK)
    links["server"], links["need"] = rng.integers(5, size=(6, 20)), rng.random((6, 20))
    among, sent = np.arange(6) != 2, np.zeros((6, 6))
    np.add.at(sent, (np.arange(6)[:, None], links["server"]), links["need"] * among[:, None])
    assert flows.largest_senders(links, among).tolist() == [*sent.argmax(axis=0)[:5], -1]


def test_quantiles_with_gaps_are_numpys():
    rng = np.random.default_rng(0)
    values = np.where(rng.random((30, 8)) < 0.3, np.nan, rng.random((30, 8)))
    assert quantile_of(values, 0.9) == pytest.approx(np.nanquantile(values, 0.9, axis=0))
    assert np.isnan(quantile_of(np.full((3, 1), np.nan), 0.5)).all()
