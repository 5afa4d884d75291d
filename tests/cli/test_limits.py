"""The limits are as docs/limits.md states them, and a command refuses what lies past them."""

import gzip
import pkgutil
import re

import pytest

from tests.cli.test_commands import limited, ranloom
from tests.conftest import ROOT

UNITS = {"MB": 10**6, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30}
CAP_BYTES = 2 * 2**30  # of the data segment. Each input below would fill it many times over.


def test_the_page_states_each_limit_as_the_code_has_it():
    tables = (ROOT / "docs/limits.md").read_text("utf-8").partition("## When something")[0]
    rows = [line.split("|")[2:4] for line in re.findall(r"^\| (?!What ).*", tables, re.MULTILINE)]
    stated, found = {}, {}
    for words, constant in rows:
        figure, unit = re.match(r" ([\d,e]+) ?(\w*)", words).groups()
        name = constant.strip(" `")
        stated[name] = float(figure.replace(",", "")) * UNITS.get(unit, 1)
        found[name] = pkgutil.resolve_name("ranloom.{}:{}".format(*name.rsplit(".", 1)))
    assert len(stated) > 70
    assert stated == found


def multiplying(first, each):
    """Return eleven lines, each of which holds the one before ten times."""
    return first + "".join(each(n) for n in range(1, 11))


FILES = {
    "aliases.yaml": multiplying(
        "a0: &a0 [x]\n", lambda n: f"a{n}: &a{n} [{f'*a{n - 1},' * 10}]\n"
    ).encode(),
    "entities.xml": (
        multiplying(
            '<!DOCTYPE d [<!ENTITY a0 "x">', lambda n: f'<!ENTITY a{n} "{f"&a{n - 1};" * 10}">'
        )
        + "]><measCollecFile>&a10;</measCollecFile>"
    ).encode(),
    "endless.csv.gz": gzip.compress(b"1,2\n" * 2**20) * 2000,
    "endless.yaml.gz": gzip.compress(b"#" * 2**22) * 2000,
    "deep.json": b"[" * 100_000,
}


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("scenario testbed --set ues.phone.count=1000000000", "20000"),
        ("coverage --ues 1000000000", "--ues"),
        ("compare --seeds 0-99999999999", "--seeds"),
        ("scenario aliases.yaml", "aliases"),
        ("scenario endless.yaml.gz", "4 MB"),
        ("intent --file deep.json", "nesting|levels"),
        ("inspect entities.xml", "entities"),
        ("inspect endless.csv.gz", "expands"),
    ],
)
def test_past_a_limit_a_command_is_refused_within_little_memory(command, said, tmp_path):
    for name in FILES.keys() & set(command.split()):
        (tmp_path / name).write_bytes(FILES[name])
    done = ranloom(*command.split(), code=2, cwd=tmp_path, under=limited(data=CAP_BYTES))
    assert re.search(said, done.stderr)
