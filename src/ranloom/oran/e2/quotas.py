"""Keeps a node's quotas at what the apps want or, once they may not, at the baseline."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial
from time import monotonic

from ranloom.oran.e2 import rc
from ranloom.oran.e2.kpm import TWIN_VENDOR
from ranloom.oran.e2.ledger import TWIN_MARK, Ledger, Shares
from ranloom.oran.e2.node import Node

MOST_UNASKED = 1000
FIRST_RETRY_S, LONGEST_RETRY_S = 1.0, 30.0
RESUME_S = 1.0  # of fresh reports, in which apps can think again


def objection(node: Node | None) -> str:
    """Return why a node cannot be sent quotas now, if it cannot."""
    if node is None or node.ended:
        return "the cell's node is not connected"
    if not node.obeying("quota"):
        return f"node {node.name} does not announce slice quotas (RC style 2, action 6)"
    if not node.ues():
        return f"a quota must name a live UE, and node {node.name} has no fresh report of one"
    return ""


class Quotas:
    """One node's. The baseline is `owed` from before the first change until it is acknowledged.

    `wish` is what the apps last asked for. It is set aside while the node cannot be steered.
    `unasked` holds the quotas that were sent on no app's request, each with why.
    """

    def __init__(
        self, name: str, baseline: Shares, ledger: Ledger, flag: Callable[[str], None]
    ) -> None:
        self.name, self.baseline, self._ledger, self._flag = name, baseline, ledger, flag
        self._account = name if name in ledger.owed else name + TWIN_MARK  # until it reports
        self.wish = self._target = baseline
        self.unasked: deque[tuple[Shares, str]] = deque(maxlen=MOST_UNASKED)
        self._why = "an earlier run had changed them" if self.owed else ""
        self.acknowledged: Shares | None = None
        self._sent: Shares | None = None  # None after a failure
        self._serial, self._live_since_s = 0, math.inf
        self._retry_at_s, self._retry_s = -math.inf, FIRST_RETRY_S

    @property
    def owed(self) -> bool:
        """Whether the node's quotas may differ from its baseline."""
        return self._account in self._ledger.owed

    def _recognise(self, node: Node | None) -> None:
        """Never send a real node what its twin is owed, nor let the twin's answer pay its debt."""
        if node and any(subscription.last.values for subscription in node.subscriptions.values()):
            self._account = self.name + TWIN_MARK * (node.vendor == TWIN_VENDOR)

    def want(self, shares: Shares, node: Node | None) -> None:
        """Send quotas. Raise `OSError`, and send nothing, if the baseline cannot be recorded."""
        self._recognise(node)
        if not objection(node):
            self._aim_at(shares)
        self.wish = shares
        self.reconcile(node)

    def restore(self, node: Node | None) -> None:
        """Go back to the baseline, if anything was changed."""
        self.wish = self.baseline
        if self.owed:
            self._aim_at(self.baseline, self._why or "the apps have stopped")
            self.reconcile(node)

    def _aim_at(self, shares: Shares, why: str = "") -> None:
        if not self.owed:
            self._ledger.owe(self._account, self.baseline)
            self._sent = None
        self._target, self._why, self._retry_at_s = shares, why, -math.inf

    def reconcile(self, node: Node | None, is_attended: bool = True) -> None:
        """Fall back on the baseline or return from it, and send what has not got through."""
        self._recognise(node)
        if self.owed or self.wish != self.baseline:
            self._follow(objection(node) or ("" if is_attended else "no app has read its reports"))
        is_due = self.owed and self._sent != self._target and monotonic() >= self._retry_at_s
        if not (is_due and node and not node.ended and node.obeying("quota")):
            return
        # With stale reports, the last UE that was seen is the best chance.
        if ues := node.ues(only_fresh=False):
            self._sent, self._serial = self._target, self._serial + 1
            answered = partial(self._answered, self._target, self._serial)
            node.control("quota", rc.quota_command(ues[0], self._target), answered)
            if self._why:
                self.unasked.append((self._target, self._why))
                self._why = ""

    def _follow(self, why_not: str) -> None:
        if why_not:
            self._live_since_s = math.inf
            if self.owed and self._target != self.baseline:
                self._flag(f"back to the baseline: {why_not}")
                self._aim_at(self.baseline, why_not)
        elif self._live_since_s == math.inf:
            self._live_since_s = monotonic()
            self._retry_at_s, self._retry_s = -math.inf, FIRST_RETRY_S
        elif self._target != self.wish and monotonic() - self._live_since_s > RESUME_S:
            # An app sends only what changes, so it may never repeat its wish.
            try:
                self._aim_at(self.wish, "the node can be steered again")
            except OSError as error:
                self.wish = self.baseline
                self._flag(f"the baseline cannot be recorded: {error}")

    def _answered(self, shares: Shares, serial: int, why: str) -> None:
        if why:
            what = "the baseline" if shares == self.baseline else "a control"
            self._flag(f"{what} failed: {why}")
        else:
            self.acknowledged = shares
        if serial != self._serial:
            return
        if why:
            self._sent, self._retry_at_s = None, monotonic() + self._retry_s
            self._retry_s = min(2 * self._retry_s, LONGEST_RETRY_S)
            return
        self._retry_s = FIRST_RETRY_S
        if shares == self.baseline == self._target:
            self._ledger.settle(self._account)
