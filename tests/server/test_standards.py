import json
import socket
import subprocess
import sys

import pytest
import yaml
from jsonschema import validate

from ranloom.controller import a1
from ranloom.oran.a1.types import SCHEMAS, SLICE_SLA, STEERING
from tests.intents.conftest import LAB
from tests.oran.test_standard_intents import check_valid, standard, within
from tests.server.test_rest import Client, served
from tests.upkeep.levels import until

TYPES = "/A1-P/v2/policytypes"
POLICIES = f"{TYPES}/{SLICE_SLA}/policies"
EMBB = {"sst": 1, "plmnId": {"mcc": "001", "mnc": "01"}}
LIMIT = {"scope": {"sliceId": EMBB}, "sliceSlaObjectives": {"maxDlThptPerSlice": 2000}}
ENFORCED = {"enforceStatus": "ENFORCED"}
NO_APP = {"enforceStatus": "NOT_ENFORCED", "enforceReason": "OTHER_REASON"}


def test_every_answer_is_as_the_openapi_file_says(shared, monkeypatch):
    monkeypatch.setattr(a1, "MOST_POLICIES", 1)
    spec = yaml.safe_load((shared / "oran" / "a1" / "a1ap_policy_management.yaml").read_text())
    paths = dict(zip(("types", "type", "ids", "one", "status"), spec["paths"], strict=True))

    def answer(method, path, status, name="p1", **options):
        url = "/A1-P/v2" + paths[path].format(policyTypeId=SLICE_SLA, policyId=name)
        response = client.request(method, url, **options)
        assert response.status_code == status, response.text
        promised = spec["paths"][paths[path]][method]["responses"][status]
        if "$ref" in promised:
            promised = spec["components"]["responses"][promised["$ref"].rpartition("/")[2]]
        for kind, content in promised.get("content", {}).items():
            assert response.headers["content-type"] == kind
            validate(response.json(), content["schema"] | {"components": spec["components"]})
        assert all(header in response.headers for header in promised.get("headers", ()))
        return response

    with served() as found, Client(found.url) as client:
        assert answer("get", "types", 200).json() == list(SCHEMAS)
        schemas = answer("get", "type", 200).json()
        validate(LIMIT, schemas["policySchema"])
        for method, path in (("get", "one"), ("get", "status"), ("delete", "one")):
            answer(method, path, 404)
        for body in ("", "[]", "{", '{"scope": NaN}', '{"scope": 1e999}', "[" * 10_000, "{}"):
            answer("put", "one", 400, content=body)
        answer("put", "one", 400, name="a%20b", json=LIMIT)
        assert client.read(answer("put", "one", 201, json=LIMIT).headers["location"]) == LIMIT
        assert answer("put", "one", 200, json=LIMIT).json() == answer("get", "one", 200).json()
        answer("put", "one", 200, content=json.dumps(LIMIT).encode("utf-8-sig"))
        assert client.post(f"{POLICIES}/p1").json()["status"] == 405
        answer("put", "one", 507, name="p2", json=LIMIT)
        assert answer("get", "ids", 200).json() == ["p1"]
        assert answer("get", "status", 200).json() == NO_APP
        validate(NO_APP, schemas["statusSchema"])
        answer("delete", "one", 204)
        assert answer("get", "ids", 200).json() == []
        assert client.get(f"{TYPES}/other").json()["status"] == 404


def embb_mbps(service, seconds=1):
    reports = []
    service.listen(lambda report, _: reports.append(report))
    until(lambda: sum(report.period_s for report in reports[1:]) >= seconds)
    return reports[-1].slice.by_id("throughput_mbps")["embb"]


def test_a_policy_steers_a_served_twin_and_its_status_follows_the_apps():
    changes = {"slices.embb.downlink.on_s": 1e4}
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        served("testbed", changes=changes, speed=8) as found,
        Client(found.url) as client,
    ):
        assert client.read("/api/a1/identities")["slices"]["embb"] == EMBB
        assert embb_mbps(found.service) > 10
        told = {"notificationDestination": f"http://127.0.0.1:{listener.getsockname()[1]}/"}
        assert (
            "no notif"
            in client.put(f"{POLICIES}/p", json=LIMIT, params=told).headers["Ranloom-Notice"]
        )
        assert client.read(f"{POLICIES}/p/status") == ENFORCED
        until(lambda: embb_mbps(found.service) < 2.5)
        found.service.switch("test", "slicing", "shadow")
        assert client.read(f"{POLICIES}/p/status") == NO_APP
        found.service.switch("test", "slicing", "on")
        cells = list(client.read("/api/a1/identities")["cells"].values())
        prefer = {
            "scope": LIMIT["scope"],
            "tspResources": [{"cellIdList": cells, "preference": "PREFER"}],
        }
        client.put(f"{TYPES}/{STEERING}/policies/q", json=prefer).raise_for_status()
        limit, steered = client.read("/api/a1/policies")
        assert (limit["apps"], "steering" in steered["why"]) == (["slicing"], True)
        client.delete(f"{POLICIES}/p").raise_for_status()
        until(lambda: embb_mbps(found.service) > 10)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_policy_outlasts_a_kill_and_stays_with_its_network():
    command = [sys.executable, "-m", "ranloom", "serve", "testbed", "--port", "0", "--json"]
    with subprocess.Popen([*command, "--predictor", "linear"], stdout=subprocess.PIPE) as process:
        try:
            with Client(json.loads(process.stdout.readline())["url"]) as client:
                assert client.put(f"{POLICIES}/p", json=LIMIT).status_code == 201
        finally:
            process.kill()
    with served("testbed") as found, Client(found.url) as client:
        assert (client.read(f"{POLICIES}/p"), client.read(f"{POLICIES}/p/status")) == (
            LIMIT,
            ENFORCED,
        )
    with served() as found, Client(found.url) as client:
        assert client.read(POLICIES) == []


def test_a_standard_intent_is_rehearsed_applied_only_if_activated_and_reported_on(
    shared, tmp_path, monkeypatch
):
    (lab := tmp_path / "lab.yaml").write_text(LAB)
    url, activated = "/ProvMnS/v1/Intent=night", {"intentAdminState": "ACTIVATED"}

    def standing():
        report = client.read("/ProvMnS/v1/IntentReport=night")
        fulfilment = report["intentFulfilmentReport"]
        info = fulfilment["intentFulfilmentInfo"]
        (result,) = fulfilment["expectationFulfilmentResult"][0]["targetFulfilmentResult"]
        return (
            info.get("notFullfilledState", "FULFILLED"),
            result.get("targetAchievedValue"),
            report,
        )

    with served(lab, "none", speed=4) as found, Client(found.url) as client:
        refusal = client.put(url, json=standard("WeakRSRPRatio"))
        assert (refusal.status_code, "targetName" in refusal.text) == (422, True)
        assert client.put(url, json=standard(value=1) | activated).status_code == 201
        state, _, report = standing()
        assert state == "FULFILMENTFAILED"
        assert report["intentFeasibilityCheckReport"]["feasibilityCheckResult"] == "INFEASIBLE"
        wish = standard(value=100) | {"observationPeriod": 1}
        assert client.put(url, json=wish).status_code == 200
        assert (standing()[0], client.read("/api/intents")) == ("SUSPENDED", [])
        for _ in range(2):
            check_valid(shared, "Intent-Single", client.put(url, json=wish | activated).json())
        assert len(client.read("/api/intents")) == 1
        until(lambda: standing()[0] == "FULFILLED")
        _, power_w, report = standing()
        assert 80 < power_w < 100
        check_valid(shared, "IntentReport-Single", report)

    with served(lab, "none", speed=4) as found, Client(found.url) as client:
        until(lambda: standing()[0] == "FULFILLED")
        assert client.delete(url).status_code == 204
        assert [intent["state"] for intent in client.read("/api/intents")] == ["withdrawn"]
        assert client.get(url).status_code == 404


def test_a_target_is_not_enforced_in_a_cell_that_is_spared():
    with (
        served("testbed", changes={"controller.spared": ["gnb"]}) as found,
        Client(found.url) as client,
    ):
        client.put(f"{POLICIES}/p", json=LIMIT).raise_for_status()
        assert client.read(f"{POLICIES}/p/status") == NO_APP
        assert "'gnb' (it is spared)" in client.read("/api/a1/policies")[0]["why"]


def test_a_rate_for_each_ue_is_rehearsed_as_that_and_under_the_policies_in_force(tmp_path):
    (lab := tmp_path / "lab.yaml").write_text(LAB.replace("urllc: {", "urllc: {sst: 2, "))
    # The slice carries 24 Mbit/s in all, and a UE of it gets more than that while it has data.
    wish = within("UEGroup", [{"sNssai": {"sst": 1}}]) | {"intentAdminState": "ACTIVATED"}
    rate = standard("AveDLRANUEThpt", "IS_GREATER_THAN", 28_000)["intentExpectations"][0]
    wish["intentExpectations"][0]["expectationTargets"] = rate["expectationTargets"]
    url = "/ProvMnS/v1/Intent=rate"

    def report():
        return client.read("/ProvMnS/v1/IntentReport=rate")

    def fulfilment():
        return report()["intentFulfilmentReport"]["intentFulfilmentInfo"]["fulfilmentStatus"]

    with served(lab, "slicing", speed=2) as found, Client(found.url) as client:
        client.put(url, json=wish).raise_for_status()
        assert report()["intentFeasibilityCheckReport"] == {"feasibilityCheckResult": "FEASIBLE"}
        until(lambda: fulfilment() == "FULFILLED")
        client.patch("/api/network", json={"paused": True})
        again = wish | {"observationPeriod": 5}
        with found.service.desk._rehearsing:
            assert client.put(url, json=again).status_code == 409
        assert client.read("/api/intents")[0]["state"] != "withdrawn"
        client.put(f"{POLICIES}/p", json=LIMIT).raise_for_status()
        client.put(url, json=again).raise_for_status()
        assert report()["intentFeasibilityCheckReport"]["feasibilityCheckResult"] == "INFEASIBLE"
        assert client.read("/api/intents")[0]["state"] == "withdrawn"
