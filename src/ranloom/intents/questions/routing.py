"""Which part of the records answers a question."""

import re

from ranloom.intents.questions import catalogue, decisions, facts, states
from ranloom.intents.questions.answer import Answer, NoAnswer, figure, together
from ranloom.intents.questions.comparing import COMPARING, compared
from ranloom.intents.questions.figures import figures, queries
from ranloom.intents.questions.measures import MEASURES
from ranloom.intents.questions.periods import extent_s
from ranloom.intents.questions.reading import Question, check_names
from ranloom.intents.questions.records import (
    Record,
)
from ranloom.intents.understanding import understand
from ranloom.network.metrics import METRICS
from ranloom.store.runs import StoredRun

ORDER = "That is a request, and `ask` changes nothing. Give it to `ranloom intent`."
_NOTHING = (
    "I have nothing to go on: there is no data, as no run is stored in this workspace. "
    "Make one with `ranloom run`, or give --run or --scenario."
)
_MEANINGS = {
    "edge_throughput_mbps": "the fifth percentile of UEs' rates while they have data waiting",
    "energy_efficiency_mbit_per_j": "delivered data over the energy drawn from the mains",
}


def computed(
    question: Question, record: Record | None, other: Record | None, runs: list[StoredRun]
) -> Answer:
    """Answer a question about a record, which `other` is compared with."""
    has = question.has
    if has("change") and not has("past") and understand(question.text, None).kind == "intent":
        raise NoAnswer(ORDER)
    if has("elsewhen"):
        raise NoAnswer(
            "The records have no dates and no future: they hold what a run measured. "
            "`ranloom forecast` looks ahead, and `ranloom intent` rehearses a change."
        )
    if has("metric") and (
        has("topic:meaning") or re.search(r"\bmeans?( here)?\W*$", question.text)
    ):
        return _defined(question)
    if has("topic:intents"):
        return catalogue.intents(question)
    if has("topic:upkeep") and record and record.summary.get("upkeep"):
        return decisions.upkeep(question, record)
    if has("topic:models", "model"):
        return catalogue.models(question)
    if has("topic:runs") and not has("metric", *COMPARING):
        return catalogue.runs(question, runs)
    acts = has("status", "guard", "knob", "why") or (
        has("topic:decisions")
        and not has("metric:handovers", "metric:link_failures", "top", "peak")
    )
    acts |= has("topic:decisions") and not has("metric")
    acts |= (
        has("app")
        and not has(*COMPARING)
        and (has("metric", "cell", "ue", "times") or "did" in question.text.lower().split()[1:])
    )
    if has("topic:apps", "app") and not (acts or has("metric", "awake", "no_apps", *COMPARING)):
        return catalogue.apps(question, record)
    if record is None:
        raise NoAnswer(_NOTHING)
    check_names(question)
    if has("topic:upkeep"):
        return decisions.upkeep(question, record)
    sleeps = has("metric:asleep", "awake")
    if acts or (sleeps and has("when", "who", "times", "topic:apps") and not has("top")):
        return decisions.actions(question, record)
    return _of_network(question, record, other)


def _of_network(question: Question, record: Record, other: Record | None) -> Answer:
    has = question.has
    if not other:
        question = question.without("no_apps")
    promise = has("metric:sla", "fact:deadline", "fact:target")
    if promise and has("meet", "miss", "than:down") and not has("bound"):
        if not has("share", "top", "kind:ue", "ue", "times", "compare", "change"):
            return states.slas(question, record)
        metric = "missed" if has("miss") != has("not") else "sla"
        question = question.plus("metric", metric).without("meet", "miss", "not", "fact", "than")
    elif has("fact"):
        return facts.facts(question, record)
    elif has("metric:asleep", "awake") or (has("state:force") and has("kind:cell")):
        if not has("how_long", "top", "share", "stat:total", "bound", *COMPARING):
            return states.sleepers(question, record)
    if not question.has("metric", "topic:summary", *COMPARING):
        return _of_members(question.without("state:force"), record)
    if has("who") and not question.kinds:
        question = question.plus("kind", "ue")
    question = question.without("topic:decisions", "topic:scenario")
    found = list(queries(question, record))
    many = any(q.by and len(q.names.get(q.by, ())) != 2 for q in found)
    ranks = many and not other and not has("change", "period")
    if other or len(question.values("period")) > 1 or (has(*COMPARING) and not ranks):
        return together([compared(question, query, other) for query in found])
    question = question.without("compare", "topic:apps")
    return together([figures(question, query) for query in found])


def _of_members(question: Question, record: Record) -> Answer:
    """Answer a question that names no metric."""
    has, kinds = question.has, question.kinds
    if has("how_long"):
        return _duration(question, record)
    by_cell = "cell" in kinds and has("each", "top", "bound", "ue")
    placed = by_cell or has("cell", "period")
    counts = has("count") and placed and not has("slice")
    if "ue" in kinds and (counts or has("top", "peak", "bound", "stat:mean")):
        return figures(question, next(queries(question, record)))
    if (placed and ("ue" in kinds or has("ue", "who"))) or (
        has("ue") and not kinds and has("which", "serving")
    ):
        return states.attachments(question, record)
    return facts.members(question, record)


def _duration(question: Question, record: Record) -> Answer:
    question.only("how_long", "edge:last", "topic:scenario")
    start_s, end_s = extent_s(record)
    text = f"The simulated time of {record.title}: {figure(end_s - start_s, 's')}."
    return Answer(text, [record.cite("cell", "time_s")], end_s - start_s)


def _defined(question: Question) -> Answer:
    question.only("metric", "topic:meaning", "stat:mean")
    if not (measure := MEASURES.get(question.first("metric"))):
        raise NoAnswer("No metric has that name.")
    meaning = _MEANINGS.get(measure.column) or METRICS[measure.column].meaning
    source = f"the metric table: {measure.column}"
    return Answer(f"{measure.column} is {meaning}.", [source], measure.column)
