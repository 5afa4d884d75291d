import json

import pytest

from ranloom import App, Control, InputError, Quota, conflicts
from tests.cli.test_commands import ranloom

BUSY = {"changes": {"traffic.load": 2, "controller.guard": False}, "seconds": 4}


class Favour(App):
    name, writes = "<b>favour</b>", ("quota",)

    def step(self, report):
        return Control(quota={("gnb", "urllc"): Quota(95)})


class Echo(Favour):
    name = "echo"


class Muffle(App):
    """It shares no knob with Favour, and yet takes away most of the band."""

    name, writes = "muffle", ("subband_power",)

    def step(self, report):
        return Control(subband_power={"gnb": [3.25] * 4 + [0.0] * 9})


def test_paired_runs_find_a_conflict_that_declarations_do_not_show_and_its_remedy(tmp_path):
    result = conflicts("testbed", [Favour, Echo, Muffle], "0-7", out=tmp_path / "c.html", **BUSY)
    effects = {(effect.app, effect.other): effect for effect in result.effects}
    direct, indirect = effects[Favour.name, "echo"], effects[Favour.name, "muffle"]
    assert (direct.knobs, direct.conflict) == (["quota"], "")
    assert (indirect.knobs, indirect.remedy) == ([], [Favour.name, "muffle"])
    assert indirect.conflict
    assert (result.apps[Favour.name].aim is None, result.apps["muffle"].aim) == (False, None)
    assert result.apps[Favour.name].host in ("ric", "cu", "du")
    assert result.apps["muffle"].host is None
    page = (tmp_path / "c.html").read_text(encoding="utf-8")
    assert ("&lt;b&gt;favour" in page, "<b>favour" in page) == (True, False)


def test_the_command_prints_a_matrix_and_json():
    arguments = "conflicts", "testbed", "--seconds", 1, "--seeds", "0-1", "--apps"
    apps = f"slicing.rule,{__file__}:Echo"
    assert "both write quota" in ranloom(*arguments, apps).stdout
    assert len(json.loads(ranloom(*arguments, apps, "--json").stdout)["effects"]) == 2


def test_one_seed_is_too_few_to_be_sure_of_anything():
    with pytest.raises(InputError, match="at least two seeds"):
        conflicts("testbed", [Favour], "3")
