"""Grants, baselines, and controls that fail or do nothing."""

import shutil

import pytest

from ranloom.apps.loading import load_apps
from ranloom.experiments.kpis import score
from ranloom.experiments.playing import Play
from ranloom.experiments.twins import make_twin
from ranloom.network.control import Control, Quota, Receipt
from ranloom.network.errors import InputError
from ranloom.oran.e2 import e2ap, ledger, quotas
from ranloom.oran.e2.config import Config, load_config
from ranloom.oran.e2.e2ap import Ie
from ranloom.oran.e2.nodes import actions, announcing
from ranloom.oran.e2.ran import E2
from ranloom.ric.app import App
from ranloom.ric.loop import Ric
from tests.conftest import ROOT
from tests.oran.e2.peers import ANY_PORT, NEVER_STALE, Peer, config_of, flags, lab, quotas_at, until

BASELINE = {"embb": (10, 90, 0), "urllc": (20, 100, 5)}
SQUEEZE = Control(quota={("gnb", "urllc"): Quota(0, 10, 0)})
SQUEEZED = BASELINE | {"urllc": (0, 10, 0)}
STORED = ROOT / "tests/stored/version_1/e2"
NODE = "gnb-00101-411-du-0"


def granted(**keys):
    return load_config(STORED / "lab.yaml").model_copy(update=keys)


def test_with_no_grant_nothing_reaches_the_network():
    with lab() as ran:
        ric = Ric(ran, load_apps("slicing"), shadow=ran.shadow)
        for _ in range(4):
            ric.step(1)
        assert {action.status for action in ric.take_actions()} == {"shadow"}
        (outcome,) = ran.apply(SQUEEZE)
        assert (outcome.status, "not granted" in outcome.why) == ("refused", True)
    assert ran.nodes.counts["controls"] == ran.nodes.counts["controls_refused"] == 0


def test_a_grant_holds_for_one_cell_and_one_knob():
    values = config_of("hotspot").model_dump()
    first, second = list(values["cells"])[:2]
    values["cells"][first]["control"] = {"quota": {"embb": {}, "urllc": {}}}
    with lab("hotspot", Config.model_validate(values)) as ran:
        asked = {(cell, "urllc"): Quota(30.5, 100, 0) for cell in (first, second)}
        receipt = ran.apply(Control({"embb-1": first}, quota=asked, sleep={first: True}))
        assert [outcome.status for outcome in receipt] == ["refused", "clamped", *["refused"] * 2]
        ran.settle()
        sent = {(first, "embb"): (0, 100, 0), (first, "urllc"): (30, 100, 0)}
        assert ran.twin._limits.quotas == sent
        assert ran.about()["granted"] == {first: ["quota"]}


def test_a_quota_takes_effect_and_its_baseline_comes_back_on_exit(workspace):
    with lab(config=granted()) as ran:
        assert ran.apply(SQUEEZE).status == "applied"
        assert [path.name for path in workspace.glob("e2/owed/*")] == [f"{NODE}.twin.json"]
        report = [ran.advance(0.1) for _ in range(10)][-1]
        assert quotas_at(ran.twin) == SQUEEZED
        assert report.ue["prb_used"][:2].sum() <= 0.1 * report.cell["prb_available"][0]
        assert flags(ran) == []
    assert quotas_at(ran.twin) == BASELINE
    assert not list(workspace.glob("e2/owed/*"))


class Fragile(App):
    writes = ("quota",)
    steps = 0

    def step(self, report):
        self.steps += 1
        return SQUEEZE if self.steps == 1 else 1 / 0


def test_the_baseline_comes_back_when_an_app_fails():
    with lab(config=granted()) as ran:
        ric = Ric(ran, [Fragile()])
        ric.step(1)
        ran.settle()
        assert quotas_at(ran.twin) == SQUEEZED
        ric.step(1)
        ran.settle()
        assert quotas_at(ran.twin) == BASELINE
        assert ran.about()["baselines_owed"] == []


def test_the_baseline_holds_while_reports_are_stale(monkeypatch):
    with lab(config=granted()) as ran:
        ran.apply(SQUEEZE)
        ran.settle()
        assert quotas_at(ran.twin) == SQUEEZED
        vars(ran.config)["stale_ms"] = 200
        until(lambda: quotas_at(ran.twin) == BASELINE)
        assert "back to the baseline" in flags(ran)[0]
        # The cell's own report came after that of its UEs, and counts for that much longer.
        until(lambda: ran.about()["nodes"][0]["state"] == "stale")
        (held,) = ran.apply(Control(quota={("gnb", "embb"): Quota(0, 50, 0)}))
        assert (held.status, held.value) == ("clamped", BASELINE["embb"])
        ran.settle()
        assert quotas_at(ran.twin) == BASELINE

        monkeypatch.setattr(quotas, "RESUME_S", 0)
        vars(ran.config).update(NEVER_STALE)
        until(lambda: quotas_at(ran.twin) == SQUEEZED | {"embb": (0, 50, 0)})


def test_the_baseline_comes_back_when_an_app_hangs():
    with lab(config=granted()) as ran:
        ran.apply(SQUEEZE)
        ran.settle()
        ran._commander.attended_s -= 2 * ran.config.stale_s
        until(lambda: quotas_at(ran.twin) == BASELINE)
        assert flags(ran) == ["back to the baseline: no app has read its reports"]


def test_a_baseline_that_an_earlier_run_owes_is_sent_even_with_no_grant(workspace, monkeypatch):
    monkeypatch.setattr(actions, "TWIN_VENDOR", "a real one")
    shutil.copytree(STORED / "owed", workspace / "e2/owed")
    with lab() as ran:
        until(lambda: not ran.about()["baselines_owed"])
        assert quotas_at(ran.twin) == BASELINE
        assert ran.nodes.counts["controls"] == 1


@pytest.mark.parametrize(("account", "vendor"), [(f"{NODE}.twin", "real"), (NODE, "ranloom")])
def test_a_real_node_and_a_twin_of_one_name_keep_their_own_debts(
    workspace, monkeypatch, account, vendor
):
    monkeypatch.setattr(actions, "TWIN_VENDOR", vendor)
    (owed := workspace / "e2/owed").mkdir(parents=True)
    shutil.copy(STORED / f"owed/{NODE}.json", owed / f"{account}.json")
    with lab() as ran:
        ran.advance(0.3)
    assert ran.nodes.counts["controls"] == 0
    with lab(config=granted()) as ran:
        ran.apply(SQUEEZE)
    assert quotas_at(ran.twin) == BASELINE
    assert [path.stem for path in owed.iterdir()] == [account]


def test_a_damaged_record_stops_the_start(workspace):
    (workspace / "e2/owed").mkdir(parents=True)
    (workspace / "e2/owed/gnb-1.json").write_text('{"version": 1, "baseline": [[1]]}')
    with pytest.raises(InputError, match=r"gnb-1\.json.*damaged"):
        E2(ANY_PORT)


def test_nothing_is_sent_unless_its_baseline_is_on_the_disk(monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(ledger.os, "fsync", full)
    with lab(config=granted()) as ran:
        assert "cannot be recorded" in ran.apply(SQUEEZE)[0].why
    assert ran.nodes.counts["controls"] == 0


@pytest.mark.parametrize(
    ("slice_id", "quota", "why"),
    [
        ("urllc", Quota(0, 10, 0), "'urllc' uses more than its maximum of 10%"),
        ("urllc", Quota(80, 100, 80), "'urllc' has 80% dedicated"),
        ("urllc", Quota(80, 100, 0), "'urllc' is late, while other slices use its minimum of 80%"),
    ],
)
def test_a_quota_that_is_acknowledged_but_ignored_is_flagged(slice_id, quota, why):
    busy = {"slices.embb.downlink": {"model": "full_buffer"}, "traffic.load": 2}
    control = Control(quota={("gnb", slice_id): quota})
    for obeys in (True, False):
        with lab(config=granted(), changes=busy) as ran:
            if not obeys:
                ran.twin.apply = lambda _: Receipt()
            ran.apply(control)
            for _ in range(12):
                ran.advance(0.1)
            assert [why in flag for flag in flags(ran)] == ([] if obeys else [True])


def test_a_control_that_the_node_refuses_is_flagged():
    config = granted()
    config.slices["urllc"] = config.slices["urllc"].model_copy(update={"sst": 9})
    with lab(config=config) as ran:
        ran.apply(SQUEEZE)
        ran.settle()
        assert flags(ran) == [
            "a control failed: the node refused it (ricRequest: control-message-invalid)"
        ]


def _move(ran):
    cells = ran.advance(0.1).ue.by_id("cell_index")
    ue, source = next(iter(cells.items()))
    target = (source + 1) % len(ran.layout.cells)
    assert ran.apply(Control(handover={ue: ran.layout.cells[target].id})).status == "applied"
    return ue, target


@pytest.mark.parametrize("obeys", [True, False])
def test_a_handover_moves_its_ue_or_is_flagged(obeys):
    still = {"ues.embb.speed_kmh": 0}
    with lab("hotspot", config_of("hotspot", ["handover"]), still) as ran:
        if not obeys:
            ran.twin.apply = lambda _: Receipt()
        ue, target = _move(ran)
        cells = [ran.advance(0.1).ue.by_id("cell_index")[ue] for _ in range(6)]
        assert (cells[0] == target) == obeys
        assert ["has not moved" in flag for flag in flags(ran)] == ([] if obeys else [True])


def test_in_a_split_gnb_the_handover_goes_to_the_cu(monkeypatch):
    with monkeypatch.context() as du_only:
        du_only.delitem(announcing.CONTROLS, "handover")
        with lab("hotspot", config_of("hotspot", ["handover"])) as ran:
            du_only.undo()
            setup = announcing.setup_request(ran.nodes.station.meter, "00101", 411, 0)
            del setup[Ie.NODE][1]["gNB-DU-ID"], setup[Ie.FUNCTIONS_ADDED][0]
            cu = Peer.of(ran)
            cu.link.send(e2ap.encode(setup))
            cu.expect("E2setupResponse")
            _move(ran)
            cu.answer(cu.expect("RICcontrolRequest"), "RICcontrolAcknowledge")
            assert ran.nodes.counts["controls"] == 0


def test_the_learned_slicing_does_as_well_over_e2_as_in_process():
    seconds, load = 6, {"traffic.load": 1.5}

    def met(apps):
        twin = make_twin("testbed", load, seed=1, profile="e2")
        return Play(twin, load_apps(apps)).finish(seconds).slices["urllc"]["sla_met_percent"]

    with lab(config=config_of("testbed", ["quota"]), changes=load) as ran:
        ric = Ric(ran, load_apps("slicing.ppo"))
        while ran.twin.time_s < seconds:
            ric.step(1)
        served = score(ran.truth.peek(), ran.twin.layout).slices["urllc"]["sla_met_percent"]
        assert flags(ran) == []
    assert served == pytest.approx(met("slicing.ppo"), rel=0.02)
    assert 100 - served < (100 - met("none")) / 2


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("version: 2", "version: unknown value '2'"),
        ("slice: {}", "Did you mean 'slices'"),
        ("ues: {a: {slices: []}}", "ues.a.f1ap_id: give f1ap_id or amf_id"),
        ("ues: {a: {f1ap_id: 1, slices: [x]}}", "ues.a.slices: unknown slice 'x'"),
        ("ues: {a: {f1ap_id: 1}, b: {f1ap_id: 1}}", "entries 1 and 2 have the same id"),
        ("cells: {a: {node: ../x}}", "cells.a.node"),
        ("cells: {a: {node: n, control: {handover: true}}}", "cells.a.nci"),
        ("cells: {a: {node: n, control: {quota: true}}}", "cells.a.control.quota"),
        (
            "slices: {a: {sst: 1}, b: {sst: 2}}\ncells: {c: {node: n, control: {quota: {a: {}}}}}",
            "'b' needs a baseline too",
        ),
        ("cells: {c: {node: n, control: {quota: {a: {min_percent: 0.5}}}}}", "whole percentages"),
        ("[]", "expected a YAML mapping"),
    ],
)
def test_a_bad_configuration_names_its_field(tmp_path, text, why):
    (tmp_path / "lab.yaml").write_text(text)
    with pytest.raises(InputError, match=f"lab.yaml: .*{why}"):
        load_config(tmp_path / "lab.yaml")
