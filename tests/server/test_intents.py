import json

import pytest

from ranloom.controller.refusals import Conflict
from ranloom.controller.service.desk import Desk
from ranloom.intents.steward import SAMPLE_S
from ranloom.network.goal import Goal, Intent
from ranloom.store.intents import IntentStore
from tests.cli.test_commands import ranloom as command
from tests.intents.conftest import LAB
from tests.server.test_rest import Client, served
from tests.upkeep.levels import until


@pytest.fixture
def lab(tmp_path):
    (tmp_path / "lab.yaml").write_text(LAB)
    return tmp_path / "lab.yaml"


def running(client):
    return list(client.read("/healthz")["network"]["apps"])


def test_a_served_network_changes_only_on_apply_and_again_after_a_restart(lab):
    with served(lab, "none") as found, Client(found.url) as client:
        said = "intent", "cut power by 20%", "--server", found.url, "--json"
        assert json.loads(command(*said).stdout)["verdict"] == "accepted"
        assert (running(client), client.read("/api/intents")) == ([], [])
        printed = command(*said[:-1], "--apply").stdout
        assert ("Intent 1 is applied" in printed, f"{found.url}/intents" in printed) == (True, True)
        until(lambda: client.read("/api/decisions"))
        answer = json.loads(command("ask", "what is the power?", *said[2:]).stdout)
        assert (" W" in answer["answer"], len(answer["sources"]) > 0) == (True, True)
        apps = client.post("/api/ask", json={"text": "which apps are running?"}).json()
        assert apps["value"] == running(client)

    with served(lab, "none") as found, Client(found.url) as client:
        until(lambda: running(client))
        assert client.delete("/api/intents/1").json()["state"] == "withdrawn"
        until(lambda: not running(client))
        assert client.read("/healthz")["network"]["time_s"] > SAMPLE_S
        assert client.get("/api/intents/2").status_code == 404
        requests = [entry["what"] for entry in client.read("/api/audit/requests", who="127.0.0.1")]
        assert requests == ["apply intent 1", "withdraw intent 1"]


def test_a_rehearsal_is_applied_only_if_it_was_accepted_and_the_apps_are_as_they_were(
    lab, monkeypatch
):
    # Given the time, the watch would plan the intent again while the operator has its app.
    monkeypatch.setattr(Desk, "tend", lambda _: None)

    def apply(job):
        return client.post(f"/api/rehearsals/{job['id']}/apply")

    with served(lab, "none") as found, Client(found.url) as client:
        worse = client.finish("/api/rehearsals", text="raise power by 20%")
        assert (apply(worse).status_code, "rejected" in apply(worse).text) == (409, True)
        job = client.finish("/api/rehearsals", text="cut power by 20%")
        client.put("/api/apps/slicing", json={"mode": "on"})
        assert "have changed since" in apply(job).text
        client.put("/api/apps/slicing", json={"mode": "off"})
        assert apply(job).json()["applied"]["state"] == "applied"
        assert apply(job).status_code == 404

        # The operator takes over the intent's app, and gives it back.
        until(lambda: "sleep" in running(client))
        for mode, for_intent in (("on", False), ("off", True)):
            state = client.put("/api/apps/sleep", json={"mode": mode}).json()
            assert (state["mode"], state["for_intent"]) == (mode, for_intent)
            assert running(client).count("sleep") == 1


def test_a_service_with_no_network_says_so():
    with served() as found, Client(found.url) as client:
        answer = client.post("/api/intents", json={"text": "cut power"})
    assert (answer.status_code, "no network" in answer.json()["detail"]) == (409, True)


def test_an_intent_stays_if_others_change_while_its_replacement_is_rehearsed(lab, monkeypatch):
    wish, store = Intent(goals=[Goal(metric="power", direction="down", to=1e4)]), IntentStore()
    with served(lab, "none", speed=4) as found:
        desk, steward = found.service.desk, found.service.session.steward
        old, rehearse = desk.take(wish, False, True, 1).applied, steward.rehearse

        def overtaken(*arguments, **options):
            rehearsed = rehearse(*arguments, **options)
            store.add(old.network, "another", wish, 1, [], "", [old])
            return rehearsed

        monkeypatch.setattr(steward, "rehearse", overtaken)
        with pytest.raises(Conflict, match="intents in force have changed"):
            desk.take(wish, False, True, 1, instead_of=old.id)
        assert store.get(old.id).now.state != "withdrawn"
