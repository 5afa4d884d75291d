"""Turns a valid A1 policy into a statement about one network, or says why it has none.

A policy is taken whole or not at all, so that its status can be one word.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from ranloom.network.layout import FlowInfo, Layout
from ranloom.oran.a1.guidance import Preference, Statement, Target
from ranloom.oran.a1.types import QOS_TARGET, SLICE_SLA, STEERING
from ranloom.oran.identities import cells_by_number, plmn_text, plmns, slices_with, ues_by_number

LARGEST_OBJECTIVE = 1e12
# Each objective that slice quotas can serve: its field in a `Target`, and how many make its unit.
OBJECTIVES = {
    "guaDlThptPerSlice": ("least_mbps", 1000),
    "maxDlThptPerSlice": ("most_mbps", 1000),
    "maxDlThptPerUe": ("most_flow_mbps", 1000),
    "gfbr": ("least_flow_mbps", 1000),
    "mfbr": ("most_flow_mbps", 1000),
    "pdb": ("delay_ms", 1),
    "priorityLevel": ("priority", 1),
}

Document = Mapping[str, Any]


class Obstacle(NamedTuple):
    """Why a policy is not enforced: A1's `enforceReason`, and the same in words."""

    reason: str
    why: str


class _Scope(Exception):
    """A policy names something that the network does not have."""


class _Statement(Exception):
    """A policy asks for something that no app can do."""


def meaning(type_id: str, policy: Document, layout: Layout) -> Statement | Obstacle:
    """Return what a policy asks of this network."""
    readers: dict[str, Callable[[Document, Layout], Statement]] = {
        QOS_TARGET: _qos_target,
        SLICE_SLA: _slice_sla,
        STEERING: _steering,
    }
    try:
        return readers[type_id](policy, layout)
    except _Scope as error:
        return Obstacle("SCOPE_NOT_APPLICABLE", str(error))
    except _Statement as error:
        return Obstacle("STATEMENT_NOT_APPLICABLE", str(error))


def _qos_target(policy: Document, layout: Layout) -> Target:
    scope, objectives = policy["scope"], policy["qosObjectives"]
    flows = _flows(scope, layout)
    if flows[0].slice != flows[-1].slice:
        raise _Scope(f"UE '{flows[0].ue}' is in several slices, so the scope needs a sliceId")
    ue, cell = flows[0].ue if "ueId" in scope else None, _scope_cell(scope, layout)
    if ue and "mfbr" in objectives:
        raise _Statement("mfbr: quotas cannot limit one UE without limiting its whole slice")
    return _target(flows[0].slice, (cell,) if cell else (), ue, objectives, layout)


def _slice_sla(policy: Document, layout: Layout) -> Target:
    flows, resources = _flows(policy["scope"], layout), policy.get("sliceSlaResources", {})
    if "taIList" in resources:
        raise _Statement("taIList: ranloom knows no tracking areas. List the cells.")
    cells = _listed_cells(resources["cellIdList"], layout) if resources else ()
    return _target(flows[0].slice, cells, None, policy["sliceSlaObjectives"], layout)


def _target(
    slice_id: str, cells: tuple[str, ...], ue: str | None, objectives: Document, layout: Layout
) -> Target:
    fields = {}
    for name, value in objectives.items():
        if name not in OBJECTIVES:
            raise _Statement(f"{name}: no app admits UEs or sets uplink rates")
        if not 0 < value < LARGEST_OBJECTIVE:
            raise _Statement(f"{name} must be over 0 and under {LARGEST_OBJECTIVE:g}")
        field, per_unit = OBJECTIVES[name]
        fields[field] = value / per_unit
    for least, most in (("guaDlThptPerSlice", "maxDlThptPerSlice"), ("gfbr", "mfbr")):
        if objectives.get(least, 0) > objectives.get(most, LARGEST_OBJECTIVE):
            raise _Statement(f"{least} is over {most}")
    cells = cells or tuple(layout.cell_index)
    for cell in cells:
        if len(layout.cells[layout.cell_index[cell]].parts) > 1:
            raise _Statement(f"cell '{cell}' has bandwidth parts, which quotas do not share out")
    return Target(slice_id, cells, ue, **fields)


def _steering(policy: Document, layout: Layout) -> Preference:
    flows, from_cell = _flows(policy["scope"], layout), _scope_cell(policy["scope"], layout)
    lists: dict[str, tuple[str, ...]] = {}
    for resource in policy["tspResources"]:
        word = resource["preference"].lower()
        lists[word] = lists.get(word, ()) + _listed_cells(resource["cellIdList"], layout)
    if not set(lists.get("shall", layout.cell_index)) - set(lists.get("forbid", ())):
        raise _Statement("it leaves no cell to use")
    return Preference(tuple(flow.id for flow in flows), from_cell, **lists)


def _flows(scope: Document, layout: Layout) -> list[FlowInfo]:
    """Return a scope's downlink flows. A UE has one in each slice, whatever its `qosId`."""
    if "groupId" in scope:
        raise _Scope("groupId: ranloom knows no groups of UEs")
    if "ueId" not in scope and "sliceId" not in scope:
        raise _Scope("ranloom knows no flow's 5QI, so the scope needs a sliceId or a ueId")
    flows = [flow for flow in layout.flows if not flow.uplink]
    if given := scope.get("sliceId"):
        found = slices_with(layout, given["sst"], given.get("sd"), plmn_text(given["plmnId"]))
        if len(found) != 1:
            raise _Scope(f"{len(found)} slices have this sliceId, not one: see /api/a1/identities")
        flows = [flow for flow in flows if flow.slice in found]
    if "ueId" in scope:
        if (ue := ues_by_number(layout).get(int(scope["ueId"], 16))) is None:
            raise _Scope("no UE has this ueId")
        flows = [flow for flow in flows if flow.ue == ue]
    if not flows:
        raise _Scope("there is no downlink traffic in this scope")
    return flows


def _scope_cell(scope: Document, layout: Layout) -> str | None:
    if "cellId" not in scope:
        return None
    if (cell := _cell(scope["cellId"], layout)) is None:
        raise _Scope("no cell has this cellId")
    return cell


def _listed_cells(cell_ids: Iterable[Document], layout: Layout) -> tuple[str, ...]:
    """A list may also name the cells of other controllers, which are passed over."""
    found = (_cell(cell_id, layout) for cell_id in cell_ids)
    if cells := tuple(dict.fromkeys(filter(None, found))):
        return cells
    raise _Statement("a cellIdList names no cell of this network")


def _cell(cell_id: Document, layout: Layout) -> str | None:
    (number,) = cell_id["cId"].values()
    ours = plmn_text(cell_id["plmnId"]) in plmns(layout)
    return cells_by_number(layout).get(number) if ours else None
