"""Names from users' files stay text in every page, CSV file and line of the terminal."""

import csv
import re

import polars as pl
import pytest

from ranloom.network.scenario import scenario_text
from tests.cli.test_faults import invoke

MARKUP = "<img src onerror>[red]{0}"
NAME = f"@{MARKUP}"  # a spreadsheet would run it
LOUD = f"{NAME}\x1b]0;title\x07"  # and a terminal obey it


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = scenario_text("testbed").replace("gnb:", f'"{NAME}":').replace("embb", f'"+{MARKUP}"')
    text = re.sub("(?m)^(name|description): .*", rf'\1: "{NAME}\\e[2J"', text)
    (tmp_path / "lab.yaml").write_text(text)
    rows = range(240)
    log = {
        "time": [n // 2 for n in rows],
        "cell": [LOUD, "=b"] * 120,
        LOUD: [n % 7 + 50 * (n > 180) for n in rows],
    }
    pl.DataFrame(log).write_csv("log.csv")
    pl.DataFrame({NAME: [0, 9] * 20, "service": [LOUD, "-web"] * 20}).write_csv("flows.csv")


@pytest.mark.parametrize(
    "commands",
    [
        ["run lab.yaml --apps slicing --seconds 0.3 --out out", "ask 'power by cell' --run out"],
        ["coverage lab.yaml --ues 50 --out out/ues.csv"],
        [f"sweep lab.yaml --vary 'name=\"{NAME}\"' --seeds 1 --seconds 0.1 --out out"],
        ["conflicts lab.yaml --apps slicing,power --seeds 1-2 --seconds 0.2 --out out/c.html"],
        ["inspect log.csv", "forecast log.csv --model linear --out out/next.csv"],
        ["drift log.csv --reference 60 --out out/drift.html"],
        ["services learn flows.csv --label service", "services predict flows.csv --out out/l.csv"],
    ],
    ids=lambda commands: commands[-1].split()[0],
)
def test_a_name_is_shown_as_it_is_and_never_obeyed(commands, tmp_path):
    said = "".join(map(invoke, commands))
    pages = [path.read_text("utf-8") for path in tmp_path.glob("out/*.html")]
    tables = [path.read_text("utf-8") for path in tmp_path.glob("out/*.csv")]
    assert "img src onerror" in "".join([*pages, *tables])
    assert not re.search("[\x1b\x07]", said)
    # Plotly reads markup in a figure's JSON too.
    assert not any(re.search(r"(<|\\u003c)img src onerror", page) for page in pages)
    cells = [cell for table in tables for row in csv.reader(table.splitlines()) for cell in row]
    assert [cell for cell in cells if re.match(r"[=+@]|-[^\d]", cell)] == []
