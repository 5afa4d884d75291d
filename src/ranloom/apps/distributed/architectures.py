"""What each architecture's models see, and what must be sent for that.

The equations are those of "An architecture and performance evaluation framework for artificial
intelligence solutions in beyond 5G radio access networks". A scorer maps one agent's row, and
the context that its host has, to that agent's outputs. A node's *state* is the maximum and the
mean of its agents' rows.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

import numpy as np

from ranloom.apps.distributed.ledger import DECIDER, Agents, Kind, Ledger
from ranloom.apps.distributed.net import Net, Values

# Each node's present agents, by the node's id
Members = Mapping[str, Agents]


@dataclass(frozen=True)
class Brains:
    """A scorer for each party that decides, and for the hybrid an encoder for each node."""

    scorers: Mapping[str, Net]
    encoders: Mapping[str, Net] = field(default_factory=dict)


class View(NamedTuple):
    """The inputs that a party has for some agents."""

    party: str
    agents: Agents
    inputs: Values


def state_of(rows: Values) -> Values:
    """Return the maximum and the mean of rows, and zeros for none."""
    if not len(rows):
        return np.zeros(2 * rows.shape[1], np.float32)
    return np.concatenate([rows.max(axis=0), rows.sum(axis=0) / len(rows)])


def _beside(rows: Values, context: Sequence[Values]) -> Values:
    shared = np.concatenate(context)
    inputs = np.empty((len(rows), rows.shape[1] + len(shared)), np.float32)
    inputs[:, : rows.shape[1]], inputs[:, rows.shape[1] :] = rows, shared
    return inputs


class Decentralised:
    """Equations 14 and 15: each node has its own model, which sees that node's agents alone.

    `local` lists the features that a node can measure by itself.
    """

    name: ClassVar[str] = "decentralised"

    def __init__(self, brains: Brains, local: Sequence[int]) -> None:
        self.brains, self.ledger = brains, Ledger()
        self._local = np.array(local)

    def own_rows(self, rows: Values, agents: Agents) -> Values:
        """Return what a node knows of its agents."""
        return rows.take(agents, axis=0).take(self._local, axis=1)

    def views(self, rows: Values, members: Members) -> list[View]:
        """Send what one decision needs, and return each deciding party's inputs."""
        views = []
        for node, agents in members.items():
            with self.ledger.working(node):
                own = self.own_rows(rows, agents)
                views.append(View(node, agents, _beside(own, self._context(node, state_of(own)))))
        return views

    def _context(self, node: str, state: Values) -> list[Values]:
        return [state]

    def decide(self, rows: Values, members: Members) -> Values:
        """Return [agent, output], with zeros for an agent that is at no node."""
        width = next(iter(self.brains.scorers.values())).sizes[-1]
        outputs = np.zeros((len(rows), width), np.float32)
        for party, agents, inputs in self.views(rows, members):
            with self.ledger.working(party):
                outputs[agents] = self.brains.scorers[party](inputs)
        return outputs


class Federated(Decentralised):
    """Every node runs one shared model on its own agents. Only training sends anything."""

    name = "federated"


class Hybrid(Decentralised):
    """Equation 17: each node also has the latents of the others' states, as they last arrived.

    `periods_late` says how many decisions a latent takes from one node to another.
    """

    name = "hybrid"

    def __init__(self, brains: Brains, local: Sequence[int]) -> None:
        super().__init__(brains, local)
        self.set_lateness(lambda source, to: 1)

    def set_lateness(self, periods_late: Callable[[str, str], int]) -> None:
        """Start again, with nothing heard yet."""
        self._on_the_way = {
            (source, to): deque(np.zeros((periods_late(source, to), net.sizes[-1]), np.float32))
            for source, net in self.brains.encoders.items()
            for to in self.brains.encoders
            if to != source
        }

    def _context(self, node: str, state: Values) -> list[Values]:
        others = [other for other in self.brains.encoders if other != node]
        latent = self.brains.encoders[node](state)
        for other in others:
            self._on_the_way[node, other].append(self.ledger.send(node, other, Kind.LATENT, latent))
        return [state, *(self._on_the_way[other, node].popleft() for other in others)]


class Centralised(Decentralised):
    """Equations 10 to 12: one model gets every row, and sees the network's and each node's state.

    `centre` is the party that runs it.
    """

    name = "centralised"
    centre = DECIDER

    def views(self, rows: Values, members: Members) -> list[View]:
        heard = []
        for node, agents in members.items():
            with self.ledger.working(node):
                own = rows.take(agents, axis=0)
                heard.append(self.ledger.send(node, self.centre, Kind.MEASUREMENTS, own, agents))
        with self.ledger.working(self.centre):
            states = [state_of(own) for own in heard]
            whole = [state_of(np.concatenate(heard)), *states]
            inputs = [_beside(own, [s, *whole]) for own, s in zip(heard, states, strict=True)]
            agents = np.concatenate(list(members.values()))
            return [View(self.centre, agents, np.concatenate(inputs))]

    def decide(self, rows: Values, members: Members) -> Values:
        (view,), (scorer,) = self.views(rows, members), self.brains.scorers.values()
        outputs = np.zeros((len(rows), scorer.sizes[-1]), np.float32)
        with self.ledger.working(self.centre):
            outputs[view.agents] = scorer(view.inputs)
            for node, agents in members.items():
                own = outputs[agents]
                outputs[agents] = self.ledger.send(self.centre, node, Kind.DECISIONS, own, agents)
        return outputs


Architecture = Decentralised
ARCHITECTURES: dict[str, type[Architecture]] = {
    kind.name: kind for kind in (Centralised, Decentralised, Hybrid, Federated)
}
