import json

import polars as pl
import pytest

import ranloom as package
from ranloom import InputError
from tests.cli.test_commands import ranloom
from tests.forecasting.logs import daily, hourly_log

COLUMNS = ["time", "actual", "forecast", "lower", "upper"]


def test_a_backtest_writes_its_rows_a_plot_and_json_and_overwrites_nothing(tmp_path):
    hourly_log(200).write_csv(tmp_path / "log.csv", datetime_format="%F %T")
    command = "forecast log.csv --column LOAD --horizon 3 --backtest 40 --model linear --out f.csv"
    found = json.loads(ranloom(*command.split(), "--json", cwd=tmp_path).stdout)
    table, log = (pl.read_csv(tmp_path / name) for name in ("f.csv", "log.csv"))
    assert table.columns == COLUMNS
    assert table["time"].equals(log["time"].tail(40))
    assert table["actual"].to_list() == log["load"].tail(40).to_list()
    assert (found["rows"], found["inputs"], found["cycles"][0]) == (40, ["users"], 24)
    assert "90% interval" in (tmp_path / found["plot"]).read_text(encoding="utf-8")
    assert "f.csv exists" in ranloom(*command.split(), cwd=tmp_path, code=2).stderr


def test_the_next_rows_go_on_from_the_logs_times_and_ids_stay_text(tmp_path):
    names = ["=1+1", "</script><b>"]
    pl.concat(
        pl.DataFrame({"timestamp": range(1_700_000_000_000, 1_700_000_015_000, 250)}).with_columns(
            cell=pl.lit(name), load=daily(60)
        )
        for name in names
    ).write_csv(tmp_path / "log.csv")
    ranloom(
        "forecast", "log.csv", "--horizon", 2, "--model", "naive", "--out", "f.csv", cwd=tmp_path
    )
    table = pl.read_csv(tmp_path / "f.csv")
    assert table.columns == [*COLUMNS, "id"]
    assert table["time"].to_list() == [1_700_000_015_000, 1_700_000_015_250] * 2
    assert table["actual"].null_count() == 4
    assert set(table["id"]) == {"'=1+1", names[1]}
    assert names[1] not in (tmp_path / "f.plot.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"column": "lode"}, "Did you mean 'load'.*'load', 'users'"),
        ({"column": None}, "say which to forecast with --column: 'load', 'users'"),
        ({"horizon": 0}, "--horizon must be from 1"),
        ({"horizon": 600, "model": "gru"}, "--horizon must be from 1 to 512"),
        ({"backtest": -1}, "--backtest must be a positive"),
        ({"model": "lightbgm"}, "Did you mean 'lightgbm'"),
        ({"save": "../up"}, "--save '../up'"),
        ({"save": "linear"}, "not a kind of model"),
        ({"seed": -1}, "--seed"),
    ],
)
def test_bad_input_is_refused_by_name(arguments, message):
    with pytest.raises(InputError, match=message):
        package.forecast(hourly_log(100), **{"column": "load"} | arguments)
