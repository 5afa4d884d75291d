"""The card that lists E2 nodes, what they offer, and the controls that were flagged."""

from collections.abc import Mapping
from typing import Any

from ranloom.charts.markup import MISSING, Html, join, state_badge, table, tag
from ranloom.charts.page import card
from ranloom.server.console.parts import hint, warning
from ranloom.telemetry.findings import counted, listed

MOST_FLAGS, MOST_UES = 5, 20


def nodes_card(about: Mapping[str, Any]) -> Html:
    """Return the card, from what the E2 source says of itself."""
    rows = [
        [
            join([node["node"], tag("small", node["cell"] or "")]),
            state_badge(node["state"]),
            join([str(len(node["ues"])), tag("small", listed(map(_ue, node["ues"]), MOST_UES))]),
            ", ".join(about["granted"].get(node["cell"], ())) or "nothing",
            join(
                [counted(len(node["metrics"]), "metric"), tag("small", ", ".join(node["metrics"]))]
            ),
            node["why"] or MISSING,
        ]
        for node in about["nodes"]
    ]
    titles = ["Node", "State", "UEs", "Granted", "Offers", "Why"]
    waiting = hint(f"No node has connected. Point a gNB's E2 agent at {about['address']}.")
    flags = [
        warning(f"{flag['cell']}, {flag['knob']}: {flag['why']} ({counted(flag['count'], 'time')})")
        for flag in about["flagged"][:MOST_FLAGS]
    ]
    states = {node["node"]: node["state"] for node in about["nodes"]}
    owed = [
        warning(f"{name} may still have ranloom's quotas. It gets its baseline as soon as it can")
        for name in about["baselines_owed"]
        if states.get(name) != "reporting"
    ]
    return card("E2 nodes", "", table(titles, rows, "wwpwpp") if rows else waiting, *owed, *flags)


def _ue(ue: Mapping[str, Any]) -> str:
    return f"{ue['name']}: {ue['id']}" if ue["name"] else str(ue["id"])
