"""Real nodes, as a `Ran`."""

import logging
import math
from collections.abc import Iterator
from pathlib import Path
from statistics import median_low
from threading import Event
from time import monotonic
from typing import Any, Self

from ranloom.network.control import Control, Outcome, Receipt
from ranloom.network.errors import InputError, unknown
from ranloom.network.layout import Layout
from ranloom.network.merging import Window
from ranloom.network.ran import E2_PROFILE, NetworkChanged, Profile
from ranloom.network.report import Report
from ranloom.oran.e2.commanding import Commander
from ranloom.oran.e2.config import Cell, Config, load_config
from ranloom.oran.e2.e2ap import Ie
from ranloom.oran.e2.measures import Converter
from ranloom.oran.e2.node import ANSWER_S, Node
from ranloom.oran.e2.reporting import Delivery, Metrics, Reporter, layout_of, metrics_of
from ranloom.oran.e2.roster import Key, Roster
from ranloom.oran.e2.states import about_node
from ranloom.oran.e2.termination import Termination
from ranloom.oran.e2.transport import Address

GATHER_S = 0.5  # for nodes that start together, so that each does not change the layout
LOOK_S = 0.02
MOST_PERIODS_AT_ONCE = 100

log = logging.getLogger(__name__)


class E2:
    """Listens for nodes. `wait` gives it a layout, and must be called again on `NetworkChanged`.

    It changes only what the configuration grants, and `close` puts that back.
    """

    layout: Layout
    profile: Profile

    def __init__(
        self, address: str, config: str | Path | dict[str, Any] | Config | None = None
    ) -> None:
        self.config, self.time_s = load_config(config), 0.0
        self._cells = dict(self.config.cells)
        self._metrics: Metrics = {"cell": frozenset(), "ue": frozenset({"active", "cell_index"})}
        self._roster, self._stop = Roster(self.config), Event()
        self._unseated: list[Key] = []
        self._covered: set[object] = set()
        self._reporter: Reporter | None = None
        nodes: dict[str, Node] = {}
        self._commander = Commander(self.config, nodes, self._roster)
        self._end = Termination(
            Address.parse(address), self.config, nodes, self._commander.reconcile
        )
        self.address = str(self._end.address)

    @property
    def shadow(self) -> bool:
        """Whether nothing is granted, so that apps can only watch."""
        return not any(cell.control.knobs for cell in self._cells.values())

    def wait(self, timeout_s: float = math.inf, stop: Event | None = None) -> bool:
        """Wait for a cell to report, and say whether one did. `stop` also cuts `advance` short."""
        self._stop, end_s = stop or self._stop, monotonic() + timeout_s
        with self._end.changed:
            self._commander.restore()
            found, found_s = 0, math.inf
            while not self._stop.is_set():
                nodes = self._reporting()
                if len(nodes) > found:
                    found, found_s = len(nodes), monotonic()
                is_all = 0 < len(self.config.cells) == len(nodes)
                if nodes and (is_all or monotonic() >= min(found_s + GATHER_S, end_s)):
                    self._lay_out(nodes)
                    return True
                if monotonic() >= end_s:
                    break
                self._end.changed.wait(LOOK_S)
        return False

    def _reporting(self) -> list[Node]:
        """Return the nodes that are cells, or are to become cells, and have sent a report."""
        declared = {cell.node for cell in self.config.cells.values()}
        return [
            node
            for node in self._end.nodes.values()
            if (not declared or node.name in declared)
            and any(map(node.is_fresh, node.subscriptions.values()))
        ]

    def _offered(self, node: Node) -> Metrics:
        cell = next((c for c in self._cells.values() if c.node == node.name), Cell(node=node.name))
        return metrics_of(cell, [s.ask for s in node.subscriptions.values()])

    def _lay_out(self, nodes: list[Node]) -> None:
        for node in sorted(nodes, key=lambda node: (len(node.name), node.name)):
            if not self.config.cells:
                self._cells.setdefault(node.name, Cell(node=node.name))
            offered = self._offered(node)
            self._metrics = {level: self._metrics[level] | offered[level] for level in offered}
        present = [(node.id.station, ue) for node in nodes if node.id for ue in node.ues()]
        self._roster.make_room([*present, *self._unseated])
        self.layout = layout_of(self.config, self._cells, self._roster)
        limits = self.config.period_s, E2_PROFILE.control_lag_s
        self.profile = Profile(E2_PROFILE.name, self._metrics, E2_PROFILE.knobs, *limits)
        self._reporter = Reporter(self.layout, self._metrics, self._roster)
        self._commander.begin(self.layout, self.profile)
        self.time_s = 0.0  # as that of the `Ric` that starts on this layout

    def advance(self, period_s: float) -> Report:
        """Wait for a period's reports, rounded to whole reporting periods."""
        if not 0 < period_s < math.inf:
            raise InputError(f"a period must be a positive number of seconds, not {period_s}")
        left, window = max(round(period_s / self.config.period_s), 1), Window()
        with self._end.changed:
            while not window or (left > 0 and not self._stop.is_set()):
                count, began_s = min(left, MOST_PERIODS_AT_ONCE), monotonic()
                while not (self._stop.is_set() or self._is_due(count, monotonic() - began_s)):
                    self._commander.attended_s = monotonic()
                    self._end.changed.wait(min(LOOK_S, self.config.period_s / 5))
                window.add(report := self._take(count))
                left -= round(report.period_s / self.config.period_s)
        return window.take()

    def _nodes_of_cells(self) -> Iterator[tuple[int, Cell, Node]]:
        for row, cell in enumerate(self._cells.values()):
            if node := self._end.nodes.get(cell.node):
                yield row, cell, node

    def _is_due(self, count: int, waited_s: float) -> bool:
        """A late node holds up the others once, by half a period, and is then not awaited."""
        period_s, have = self.config.period_s, []
        for _, _, node in self._nodes_of_cells():
            fresh = filter(node.is_fresh, node.subscriptions.values())
            awaited = [s for s in fresh if s.awaited or s.unread]
            # A report that is much older than its node's others is about to be replaced.
            recent_s = max((s.last.time_s for s in awaited), default=0) - period_s / 2
            have += [len(s.unread) >= count and s.last.time_s >= recent_s for s in awaited]
        if not have:
            return waited_s >= count * period_s
        return all(have) or (any(have) and waited_s >= (count + 0.5) * period_s)

    def _take(self, count: int) -> Report:
        if self._reporter is None:
            raise InputError("no node has reported yet: call wait() first")
        self._check_layout()
        deliveries, depths = [], []
        for row, cell, node in self._nodes_of_cells():
            streams = [[sample.values for sample in s.take()] for s in node.subscriptions.values()]
            converter = Converter(cell, self.config.period_s, node.vendor)
            deliveries.append(Delivery(row, node.id.station if node.id else "", converter, streams))
            depths += [len(stream) for stream in streams if stream]
        for node in self._end.nodes.values():  # nobody reads those that are not cells
            for subscription in node.subscriptions.values():
                subscription.unread.clear()
        keys = [key for delivery in deliveries for key in delivery.keys()]  # noqa: SIM118
        self._unseated = keys if self._roster.seat(keys) else []
        if self._unseated:
            raise NetworkChanged("more UEs have come than the layout has rows for")
        period_s = round(max(count, median_low(depths or [0])) * self.config.period_s, 9)
        self.time_s = round(self.time_s + period_s, 9)
        report = self._reporter.report(deliveries, self.time_s, period_s)
        self._commander.see(report)
        return report

    def _check_layout(self) -> None:
        for node in self._reporting():
            signature = node.name, *(s.ask for s in node.subscriptions.values())
            if signature in self._covered:
                continue
            if not self.config.cells and node.name not in self._cells:
                raise NetworkChanged(f"the node {node.name} has joined")
            if any(names - self._metrics[level] for level, names in self._offered(node).items()):
                raise NetworkChanged(f"the node {node.name} reports more metrics")
            self._covered.add(signature)

    def apply(self, control: Control) -> Receipt:
        """Send the settings that are granted, and refuse the others."""
        with self._end.changed:
            if self._reporter is None:
                raise InputError("no node has reported yet: call wait() first")
            return Receipt(self._commander.apply(control))

    def objection(self, cell: str, knob: str) -> str:
        """Return why a knob of a cell cannot be turned now, if it cannot."""
        with self._end.changed:
            return self._commander.objection(cell, knob)

    def reset(self, name: str) -> None:
        """Reset E2 with a node, which then is subscribed again."""
        with self._end.changed:
            if name not in self._end.nodes:
                raise unknown("node", name, self._end.nodes)
            cause = "misc", "om-intervention"
            self._end.nodes[name].send("ResetRequest", {Ie.TRANSACTION: 0, Ie.CAUSE: cause})

    def about(self) -> dict[str, Any]:
        """Return the nodes, what is granted and what is flagged, as plain values."""
        with self._end.changed:
            nodes = [*self._end.nodes.values(), *self._end.unnamed]
            cells = {cell.node: name for name, cell in self._cells.items()}
            listed = [
                about_node(n) | {"cell": cells.get(n.name), "ues": self._ues_of(n)} for n in nodes
            ]
            reporting = sum(entry["state"] == "reporting" for entry in listed)
            return {
                "description": f"{reporting} of {len(nodes)} E2 nodes reporting, on {self.address}",
                "address": self.address,
                "nodes": listed,
                "absent_cells": [name for n, name in cells.items() if n not in self._end.nodes],
                "granted": {n: c.control.knobs for n, c in self._cells.items() if c.control.knobs},
                "baselines_owed": self._owed(),
                "flagged": [dict(flag) for flag in reversed(self._commander.flags.values())],
            }

    def _ues_of(self, node: Node) -> list[dict[str, Any]]:
        roster, station = self._roster, node.id.station if node.id else ""
        rows = {ue: roster.rows.get((station, ue)) for ue in node.ues()}
        return [
            {"id": ue.text, "name": None if row is None else roster.names[row]}
            for ue, row in rows.items()
        ]

    def _owed(self) -> list[str]:
        return [name for name, quotas in self._commander.quotas.items() if quotas.owed]

    def take_unasked(self) -> list[Outcome]:
        """Return the baselines and other settings that it has sent by itself, each once."""
        with self._end.changed:
            return self._commander.take_unasked()

    def release(self) -> None:
        """Put the baselines back, and wait a while for the nodes' answers."""
        with self._end.changed:
            self._commander.restore()
            self._end.wait_for_answers(ANSWER_S)

    def close(self) -> None:
        """Put the baselines back, delete the subscriptions and hang up."""
        self.release()
        self._end.close()
        for name in self._owed():
            log.warning("E2 node %s is still owed its baseline, which the next start sends", name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
