"""Turns a `Control` into RC requests, as far as it is granted. Callers hold the RIC's lock."""

import logging
import math
from collections.abc import Mapping
from functools import partial
from time import monotonic
from typing import Any

from ranloom.network.control import Control, Outcome, Quota
from ranloom.network.database import now_text
from ranloom.network.feasible import Limits
from ranloom.network.layout import Layout
from ranloom.network.ran import Profile
from ranloom.network.report import Report
from ranloom.oran.e2 import rc
from ranloom.oran.e2.config import Config
from ranloom.oran.e2.effects import Effects
from ranloom.oran.e2.ids import UeId
from ranloom.oran.e2.ledger import Ledger, Shares
from ranloom.oran.e2.node import Node
from ranloom.oran.e2.quotas import Quotas, objection
from ranloom.oran.e2.roster import Roster

KEPT_FLAGS = 50
UNATTENDED_S = 10.0  # with no call from the control loop, as when an app hangs

log = logging.getLogger(__name__)


class Commander:
    """Also pays what an earlier run still owes, whatever is granted now."""

    def __init__(self, config: Config, nodes: Mapping[str, Node], roster: Roster) -> None:
        self._config, self._nodes, self._roster = config, nodes, roster
        self._cell_of = {cell.node: name for name, cell in config.cells.items()}
        self.flags: dict[tuple[str, str, str], dict[str, Any]] = {}
        self.attended_s, ledger = monotonic(), Ledger()
        granted = {
            cell.node: self._shares(config.baseline(name))
            for name, cell in config.cells.items()
            if cell.control.quota
        }
        self.quotas = {
            node: Quotas(node, baseline, ledger, partial(self._flag, node, "quota"))
            for node, baseline in (ledger.by_node() | granted).items()
        }

    def begin(self, layout: Layout, profile: Profile) -> None:
        """Start on a layout, with every cell at its baseline."""
        self._layout, self._profile, self._effects = layout, profile, Effects(layout)
        self.restore()

    def restore(self) -> None:
        """Send every changed cell back to its baseline."""
        for name, quotas in self.quotas.items():
            quotas.restore(self._nodes.get(name))

    def reconcile(self) -> None:
        """Do what is due by the clock."""
        is_attended = monotonic() - self.attended_s < max(UNATTENDED_S, self._config.stale_s)
        for name, quotas in self.quotas.items():
            quotas.reconcile(self._nodes.get(name), is_attended)

    def take_unasked(self) -> list[Outcome]:
        """Return the quotas that were sent on no app's request, since this was last called."""
        names = {entry.nssai: name for name, entry in self._config.slices.items()}
        sent = []
        for node, quotas in self.quotas.items():
            cell = self._cell_of.get(node, node)
            for shares, why in quotas.unasked:
                for share in shares:
                    target = cell, names.get(share.nssai, f"SST {share.nssai.sst}")
                    sent.append(Outcome("quota", target, share.quota, "applied", why))
            quotas.unasked.clear()
        return sent

    def see(self, report: Report) -> None:
        """Flag the controls that a report contradicts."""
        self.attended_s = monotonic()
        acknowledged = {
            name: self._named(shares)
            for name, cell in self._config.cells.items()
            if cell.control.quota and (shares := self.quotas[cell.node].acknowledged)
        }
        for cell, knob, why in self._effects.see(report, acknowledged):
            self._flag(self._config.cells[cell].node, knob, why)

    def _flag(self, node: str, knob: str, why: str) -> None:
        cell = self._cell_of.get(node, node)
        before = self.flags.pop((cell, knob, why), {"count": 0})
        if not before["count"]:
            log.warning("E2 cell %s, %s: %s", cell, knob, why)
        entry = {"cell": cell, "knob": knob, "why": why, "time": now_text()}
        self.flags[cell, knob, why] = entry | {"count": before["count"] + 1}
        if len(self.flags) > KEPT_FLAGS:
            del self.flags[next(iter(self.flags))]

    def _shares(self, quotas: Mapping[str, Quota]) -> Shares:
        return tuple(rc.Share(s.plmn, s.nssai, quotas[n]) for n, s in self._config.slices.items())

    def _named(self, shares: Shares) -> dict[str, Quota]:
        return {name: share.quota for name, share in zip(self._config.slices, shares, strict=True)}

    def _grants(self, cell: str, knob: str) -> bool:
        return cell in self._config.cells and knob in self._config.cells[cell].control.knobs

    def objection(self, cell: str, knob: str) -> str:
        """Return why a knob of a cell cannot be turned now, if it cannot."""
        if not self._grants(cell, knob):
            return f"{knob} is not granted"
        return objection(self._nodes.get(self._config.cells[cell].node)) if knob == "quota" else ""

    def apply(self, control: Control) -> list[Outcome]:
        """Send what may be sent. An applied setting is on its way; a later failure is flagged."""
        self.attended_s = monotonic()
        outcomes = Limits(self._layout, self._profile).check(control)
        by_cell: dict[str, dict[int, Any]] = {}
        settings = list(control.settings())
        for row, outcome in enumerate(outcomes):
            if outcome.status != "refused" and outcome.knob == "quota":
                by_cell.setdefault(outcome.target[0], {})[row] = settings[row][1:]
            elif outcome.status != "refused" and outcome.value is not None:
                outcomes[row] = _unless(self._hand_over(outcome.target, outcome.value), outcome)
        for cell, asked in by_cell.items():
            for row, outcome in zip(asked, self._set(cell, dict(asked.values())), strict=True):
                outcomes[row] = outcome
        return outcomes

    def _set(self, cell: str, asked: dict[tuple[str, str], Any]) -> list[Outcome]:
        """Send one cell's quotas, all in one request so that they always fit beside each other."""
        outcomes = [Outcome("quota", target, value) for target, value in asked.items()]
        if not self._grants(cell, "quota"):
            return [_unless(_not_granted(cell, "quota"), outcome) for outcome in outcomes]
        quotas, baseline = self.quotas[self._config.cells[cell].node], self._config.baseline(cell)
        node, is_undoing = self._nodes.get(quotas.name), all(v is None for v in asked.values())
        if is_undoing and quotas.wish == quotas.baseline:
            return outcomes
        limits, wanted = Limits(self._layout, self._profile), self._named(quotas.wish)
        limits.quotas = {(cell, name): quota for name, quota in wanted.items()}
        filled = {key: baseline[key[1]] if value is None else value for key, value in asked.items()}
        held = objection(node)
        for row, checked in enumerate(limits.check(Control(quota=filled))):
            done = _in_whole_percent(checked)
            wanted[done.target[1]] = done.value
            if held and asked[done.target] is not None:
                why = f"held at the baseline for now: {held}"
                outcomes[row] = Outcome(
                    "quota", done.target, baseline[done.target[1]], "clamped", why
                )
            elif done.status != "applied" or asked[done.target] is not None:
                outcomes[row] = done
        try:
            quotas.want(self._shares(wanted), node)
        except OSError as error:
            return [_unless(f"the baseline cannot be recorded: {error}", o) for o in outcomes]
        return outcomes

    def _hand_over(self, name: str, target: str) -> str:
        """Send a handover, or return why not."""
        if not self._grants(target, "handover"):
            return _not_granted(target, "handover")
        station, known = self._roster.holders.get(self._layout.ue_index[name], ("", None))
        peers = [
            n for n in self._nodes.values() if n.id and n.id.station == station and not n.ended
        ]
        found = [(n, ue) for n in peers if n.name in self._cell_of for ue in n.ues() if ue == known]
        if not found:
            return f"UE '{name}' is in no fresh report"
        serving, ue = max(found, key=lambda pair: pair[0].heard_s)
        source, cell = self._cell_of[serving.name], self._config.cells[target]
        if not self._grants(source, "handover"):
            return _not_granted(source, "handover")
        # In a split gNB it is the CU that hands over.
        node = next((n for n in (serving, *peers) if n.obeying("handover")), None)
        if node is None:
            return f"no node of {station} announces handovers (RC style 3, action 1)"
        if ue.amf_id is None:
            declared = self._config.ues.get(name)
            ue = UeId.at_cu((declared and declared.amf_id) or 0, ue.f1ap_id, cell.plmn)
        if source != target and cell.nci is not None:
            answered = partial(self._handed_over, name, source, target)
            node.control("handover", rc.handover_command(ue, cell.plmn, cell.nci), answered)
        return ""

    def _handed_over(self, ue: str, source: str, target: str, why: str) -> None:
        if why:
            self._flag(self._config.cells[source].node, "handover", f"a control failed: {why}")
        else:
            self._effects.expect_move(ue, source, target)


def _not_granted(cell: str, knob: str) -> str:
    return f"only watching: {knob} is not granted for cell '{cell}'"


def _unless(why: str, outcome: Outcome) -> Outcome:
    return outcome._replace(status="refused", why=why) if why else outcome


def _in_whole_percent(outcome: Outcome) -> Outcome:
    least, most, dedicated = (round(percent, 6) for percent in outcome.value)
    whole = Quota(math.floor(least), math.ceil(most), math.floor(dedicated))
    if whole == (least, most, dedicated):
        return outcome._replace(value=whole)
    why = outcome.why or "E2 carries only whole percentages"
    return outcome._replace(value=whole, status="clamped", why=why)
