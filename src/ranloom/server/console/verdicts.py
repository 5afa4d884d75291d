"""How a request was understood, and what its rehearsal found."""

from collections.abc import Mapping
from typing import Any

from ranloom.charts import live
from ranloom.charts.markup import Html, badge, join, number, state_badge, table, tag
from ranloom.charts.overview import KPIS
from ranloom.network.goal import MEASURES, Intent
from ranloom.server.console.calls import Api
from ranloom.server.console.parts import Plot, Text, box, button, card

ALWAYS_DRAWN = ("power_w", "delay_ms", "sla_met_percent")
MOST_DRAWN = 3
NEXT = {
    "partial": "To go on, ask for what is sure, and rehearse that.",
    "rejected": "Nothing was changed. Ask for less, or for other hours.",
}

Values = Mapping[str, Any]


def understood(result: Values) -> Html:
    """Return the goals in words, or why there are none."""
    message = tag("p", result["message"], css="note" if result["kind"] == "intent" else "")
    if result["kind"] != "intent":
        return join([tag("p", badge(result["kind"], "warn"), css="big"), message])
    intent = Intent.model_validate({k: result[k] for k in Intent.model_fields if k in result})
    return join([tag("p", badge("intent"), str(intent), css="big"), message])


def show(api: Api, job: Values) -> None:
    """Add a finished rehearsal: its verdict, its checks, and the futures with and without it."""
    result = job["result"]
    word, predicted = result["verdict"], result["predicted"]
    with card("Verdict", _covered(result)):
        with box("bar"):
            verdict = tag("p", state_badge(word), _headline(result), css="big")
            Text(verdict, tag("p", result["reason"])).classes("grow")
            if word == "accepted":
                act = button("Apply", lambda: apply())
        outcome = Text(tag("p", NEXT.get(word, ""), css="note"))
        if predicted.get("checks"):
            Text(_checks(predicted["checks"]))
        if result["assumed"]:
            Text(tag("p", "Assumed: " + " ".join(result["assumed"]), css="note"))
    if predicted.get("futures"):
        asked = [MEASURES[goal["metric"]].kpi for goal in result["goals"]]
        with box("thirds"):
            for key in list(dict.fromkeys([*asked, *ALWAYS_DRAWN]))[:MOST_DRAWN]:
                with card(KPIS[key].title, "The median of the twins, and nine in ten of them."):
                    Plot(live.futures(predicted["futures"], key, KPIS[key].unit))

    async def apply() -> None:
        applied = (await api.post(f"/rehearsals/{job['id']}/apply"))["applied"]
        act.disable()
        outcome.show(
            tag("p", f"Intent {applied['id']} is in force. Follow it below.", css="banner good")
        )


def _headline(result: Values) -> str:
    apps = f"With {', '.join(result['apps'])}" if result["apps"] else "With no further app"
    confidence = result["predicted"].get("confidence_percent")
    if result["verdict"] != "accepted" or confidence is None:
        return ""
    return f"{apps}, all of it held on {confidence:.0f}% of the twins"


def _covered(result: Values) -> str:
    period = result["period"]
    busiest = f", busiest at {period['busiest']}" if period.get("busiest") else ""
    return f"For {period['hours']:g} h from {period['from']}{busiest}." if period else ""


def _checks(checks: list[Values]) -> Html:
    rows = [
        [
            check["what"],
            *(number(check[side]) for side in ("without", "with")),
            " to ".join(map(number, check["range"] or ())),
            check["unit"],
            badge(f"{check['held_percent']:.0f}%", "good" if check["holds"] else "bad"),
        ]
        for check in checks
    ]
    return table(
        ["What must hold", "Without", "With", "9 twins in 10", "", "Held on"], rows, "pnnnwn"
    )
