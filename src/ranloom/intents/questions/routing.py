"""Which part of the records answers a question."""

import re

from ranloom.intents.questions import catalogue, decisions, facts, states
from ranloom.intents.questions.answer import Answer, NoAnswer, figure
from ranloom.intents.questions.figures import figures
from ranloom.intents.questions.kpis import kpis
from ranloom.intents.questions.measures import MEASURES
from ranloom.intents.questions.periods import extent_s
from ranloom.intents.questions.queries import queries
from ranloom.intents.questions.question import COMPARING, Question
from ranloom.intents.questions.records import Record
from ranloom.network.metrics import METRICS
from ranloom.store.runs import StoredRun

ORDER = "That is a request, and `ask` changes nothing. Give it to `ranloom intent`."
NO_DATES = (
    "The records have no dates and no future: they hold what a run measured. "
    "`ranloom forecast` looks ahead, and `ranloom intent` rehearses a change."
)
_NOTHING = (
    "I have nothing to go on: there is no data, as no run is stored in this workspace. "
    "Make one with `ranloom run`, or give --run or --scenario."
)
_COMMAND = re.compile(
    r"\W*(please |pls |kindly |(can|could|would) you )*(put|set|turn|switch|make|wake|shut|keep"
    r"|move|withdraw|cancel|restore|undo|promote|retrain|roll|apply|cut|reduce|lower|raise|boost|save"
    r"|increase|decrease|improve|change|overrule|delete|ignore)\b"
    r"(?! (me|us|a number|a figure|to the chase|it short|it simple|it brief|call)\b)",
    re.IGNORECASE,
)
_DATE = re.compile(r"\b(20\d\d-\d\d-\d\d|\d\d?/\d\d?/\d\d+)\b")
_MEANINGS = {
    "edge_throughput_mbps": "the fifth percentile of UEs' rates while they have data waiting",
    "energy_efficiency_mbit_per_j": "delivered data over the energy drawn from the mains",
}


def computed(
    question: Question, record: Record | None, other: Record | None, runs: list[StoredRun]
) -> Answer:
    """Answer a question about a record, which `other` is compared with."""
    has, text = question.has, question.text.lower()
    if _COMMAND.match(text) and not has("compare"):
        raise NoAnswer(ORDER)
    if has("no_apps"):
        question = question.without("supposing")
    if question.has("elsewhen", "supposing") or _DATE.search(text):
        raise NoAnswer(NO_DATES)
    if has("metric") and (has("topic:meaning") or re.search(r"does .* mean( here)?\W*$", text)):
        return _defined(question)
    question = question.without("topic:meaning")
    if has("topic:intents"):
        return catalogue.intents(question)
    if has("topic:models", "model") and not (record and has("topic:upkeep") and _kept(record)):
        return catalogue.models(question)
    if has("topic:runs") and not has("metric", *COMPARING):
        return catalogue.runs(question, runs)
    if has("change") and re.search(r"\b(which|what) x?apps?\b", text) and not has("past"):
        return catalogue.apps(question.without("metric", "change", "slice").plus("offer"), record)
    acts = _asks_of_actions(question)
    if has("topic:apps", "app") and not (acts or has("metric", "no_apps", *COMPARING)):
        return catalogue.apps(question, record)
    if record is None:
        raise NoAnswer(_NOTHING)
    if trouble := question.first("trouble"):  # a name that the network lacks
        raise NoAnswer(trouble)
    if has("topic:upkeep"):
        return decisions.upkeep(question, record)
    if acts:
        return decisions.actions(question, record)
    return _of_network(question if other else question.without("no_apps"), record, other)


def _kept(record: Record) -> bool:
    return bool(record.summary.get("upkeep"))


def _asks_of_actions(question: Question) -> bool:
    has = question.has
    if has("when:clause"):
        return False
    if has("status", "guard", "knob", "why"):
        return True
    # "Who put it to sleep?", but not "who was asleep?".
    who = has("who") and (has("cell") or question.says("put", "sent", "woke", "whose"))
    if has("metric:asleep", "awake") and (who or has("when", "times", "topic:apps", "app")):
        return not has("top")
    compares = has("compare", "than") or (has("change") and has("metric"))
    if has("app") and (has("times", "count", "when") or not compares):
        did = re.search(r"\b(what|when) (did|has)\b", question.text.lower())
        return bool(did) or has("metric", "cell", "ue", "times", "topic:decisions")
    return has("topic:decisions") and not has("metric")


def _of_network(question: Question, record: Record, other: Record | None) -> Answer:
    has = question.has
    promise = has("metric:sla", "fact:deadline", "fact:target")
    active = has("state:force") and has("kind:cell", "cell") and not has("kind:ue")
    sleeps = active or has("metric:asleep", "awake")
    timed = has("how_long", "top", "stat:total", "bound", *COMPARING)
    timed |= (has("share") or question.says("much")) and (has("each") or not question.kinds)
    judged = has("meet", "miss") and (promise or not has("metric", "fact"))
    judged |= has("attain", "not") and promise and has("which", "count", "who") and not has("top")
    # "Is video making its SLA?" can ask nothing else, whatever the verb.
    judged |= question.wants_yes_or_no and (has("metric:sla") or (promise and has("attain")))
    if (judged or (promise and has("than:down") and not has("compare"))) and not has("bound"):
        of_packets = has("share") and (not question.kinds or question.says("packets", "packet"))
        if not (of_packets or has("top", "when", "compare", "change")):
            return states.slas(question, record)
        metric = "missed" if has("miss") != has("not") else "sla"
        question = question.without("meet", "miss", "not", "fact", "than").plus("metric", metric)
    elif has("fact:band") and has("cell") and has("kind:cell") and has("which", "count"):
        question = question.without("fact:band")  # "which cells use the n78 carrier"
    elif has("fact"):
        return facts.facts(question, record)
    elif sleeps and not timed:
        return states.sleepers(question, record)
    compares = has(*COMPARING) and (other or question.names or has("topic:apps", "app", "period"))
    if compares or question.has("metric", "topic:summary"):
        return kpis(question.without("topic:decisions", "topic:scenario"), record, other)
    return _of_members(question.without("state:force"), record)


def _of_members(question: Question, record: Record) -> Answer:
    """Answer a question that names no metric."""
    has, kinds = question.has, question.kinds
    if has("how_long"):
        return _duration(question, record)
    placed = has("cell", "period") or ("cell" in kinds and has("each", "top", "bound", "ue"))
    counts = has("count") and placed and has("cell", "kind:cell") and not has("slice")
    if "ue" in kinds and (counts or has("top", "peak", "bound", "stat:mean")):
        return figures(question, next(queries(question, record)))
    located = has("ue") and has("serving") and not kinds
    if located or (placed and ("ue" in kinds or has("ue", "who"))):
        return states.attachments(question, record)
    if question.names and not kinds and question.wants_yes_or_no:
        return facts.belongs(question, record)
    if question.names and not kinds and not has("count", "which") and not question.says("much"):
        return kpis(question.plus("topic", "summary"), record, None)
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
