"""The other end of E2, for tests: a scripted peer, and a twin whose nodes move when a RIC waits."""

import queue
import time
from contextlib import contextmanager
from threading import Thread

from ranloom.controller.e2_nodes import twin_config
from ranloom.experiments.kpis import SCORED
from ranloom.experiments.twins import make_twin
from ranloom.network.merging import Window
from ranloom.oran.e2 import e2ap
from ranloom.oran.e2.config import Config
from ranloom.oran.e2.e2ap import Ie, Message
from ranloom.oran.e2.nodes.connecting import Nodes
from ranloom.oran.e2.ran import E2
from ranloom.oran.e2.transport import Address, connect

PATIENCE_S = 60
ANY_PORT = "tcp://127.0.0.1:0"
NEVER_STALE = {"stale_ms": 3_600_000}


def until(holds):
    end_s = time.monotonic() + PATIENCE_S
    while not (found := holds()):
        assert time.monotonic() < end_s, "it never came about"
        time.sleep(0.002)
    return found


def vector(shared, name):
    return bytes.fromhex((shared / "oran/e2" / f"{name}.hex").read_text())


class Peer:
    def __init__(self, link):
        self.link, self._received = link, queue.Queue()
        Thread(target=self._read, daemon=True).start()

    @classmethod
    def of(cls, ran):
        return cls(connect(Address.parse(ran.address), PATIENCE_S))

    def _read(self):
        try:
            while True:
                self._received.put(e2ap.decode(self.link.receive()))
        except OSError:
            self._received.put(Message("the end", {}))
            self.link.close()

    def send(self, name, elements):
        self.link.send(e2ap.encode(Message(name, elements)))

    def expect(self, name):
        message = self._received.get(timeout=PATIENCE_S)
        assert message.name == name, (message.name, message)
        return message

    def answer(self, request, name, more=None):
        self.send(name, request.only(Ie.REQUEST, Ie.FUNCTION) | (more or {}))

    def admit(self):
        request = self.expect("RICsubscriptionRequest")
        admitted = e2ap.wrap("RICaction-Admitted-Item", [{"ricActionID": 0}])
        self.answer(request, "RICsubscriptionResponse", {Ie.ACTIONS_ADMITTED: admitted})
        return request


def total(ran, count):
    return sum(node[count] for node in ran.about()["nodes"])


def flags(ran):
    return [flag["why"] for flag in ran.about()["flagged"]]


class InStep(E2):
    """The RIC, with a twin behind real sockets that takes a step for each period that it waits."""

    def attach(self, twin, gnb_id=411):
        self.twin, self.nodes, self.truth = twin, Nodes(twin, self.address, gnb_id), Window()
        self.subscribed()

    def subscribed(self):
        def holds():
            live = [node for node in self.about()["nodes"] if node["state"] != "lost"]
            states = [{s["state"] for s in node["subscriptions"]} for node in live]
            return states == [{"admitted"}] * len(self.twin.layout.cells)

        until(holds)

    def settle(self):
        with self._end.changed:
            self._end.wait_for_answers(PATIENCE_S)

    def step_nodes(self):
        self.settle()
        unread = self.nodes.counts["indications"] - self._taken()
        self.nodes.step()
        self.truth.add(self.twin.truth.only(SCORED))
        until(lambda: self.nodes.counts["indications"] - self._taken() == unread)

    def _taken(self):
        with self._end.changed:
            nodes = self._end.nodes.values()
            return sum(node.counts["reports"] + node.counts["strays"] for node in nodes)

    def advance(self, period_s):
        for _ in range(round(period_s / 0.1)):
            self.step_nodes()
        return super().advance(period_s)


def config_of(scenario, grant=(), **keys):
    return Config.model_validate(twin_config(scenario, grant) | NEVER_STALE | keys)


@contextmanager
def lab(scenario="testbed", config=None, changes=(), profile="e2", seed=1):
    """Yield a RIC that has read the first report of a twin's nodes."""
    ran = InStep(ANY_PORT, config or config_of(scenario))
    try:
        with ran:
            ran.attach(make_twin(scenario, changes, seed=seed, profile=profile))
            ran.step_nodes()
            assert ran.wait(PATIENCE_S)
            E2.advance(ran, 0.1)
            yield ran
    finally:
        ran.nodes.close()


def quotas_at(twin):
    quotas = twin._limits.quotas.copy()  # a node's thread may be adding to them
    return {slice_id: tuple(quota) for (_, slice_id), quota in quotas.items()}
