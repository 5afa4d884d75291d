"""The card that lists E2 nodes, what they offer, and the controls that were flagged."""

from collections.abc import Mapping
from typing import Any

from ranloom.charts.markup import MISSING, Html, badge, join, table, tag
from ranloom.charts.page import card
from ranloom.server.console.parts import hint, warning
from ranloom.telemetry.findings import counted

MOST_FLAGS = 5
_TONES = {"reporting": "good", "lost": "bad", "stale": "bad", "stalled": "warn", "idle": "warn"}


def nodes_card(about: Mapping[str, Any]) -> Html:
    """Return the card, from what the E2 source says of itself."""
    rows = [
        [
            join([node["node"], tag("small", node["cell"] or "")]),
            badge(node["state"], _TONES.get(node["state"], "")),
            str(len(node["ues"])),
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
    return card("E2 nodes", "", table(titles, rows, "wwnwpp") if rows else waiting, *flags)
