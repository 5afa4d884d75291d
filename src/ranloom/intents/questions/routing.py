"""Which part of the records answers a question."""

import re
from dataclasses import replace
from itertools import pairwise

from ranloom.intents.questions import catalogue, decisions, facts, states
from ranloom.intents.questions.answer import Answer, NoAnswer, figure, together
from ranloom.intents.questions.comparing import compared
from ranloom.intents.questions.figures import figures
from ranloom.intents.questions.measures import MEASURES, Query
from ranloom.intents.questions.periods import extent_s
from ranloom.intents.questions.queries import check_compounds, metrics_of, queries
from ranloom.intents.questions.question import COMPARING, Question
from ranloom.intents.questions.records import Record
from ranloom.network.metrics import METRICS
from ranloom.store.runs import StoredRun

ORDER = "That is a request, and `ask` changes nothing. Give it to `ranloom intent`."
_NOTHING = (
    "I have nothing to go on: there is no data, as no run is stored in this workspace. "
    "Make one with `ranloom run`, or give --run or --scenario."
)
_COMMAND = re.compile(
    r"\W*(please |pls |kindly |(can|could|would) you )*(put|set|turn|switch|make|wake|shut|keep"
    r"|move|withdraw|cancel|restore|undo|promote|retrain|roll|apply|cut|reduce|lower|raise|boost|save"
    r"|increase|decrease|improve|change|overrule|delete|ignore)\b"
    r"(?! (me|us|a number|a figure|to the chase|it short|it simple|call)\b)",
    re.IGNORECASE,
)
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
    if question.has("elsewhen", "supposing"):
        raise NoAnswer(
            "The records have no dates and no future: they hold what a run measured. "
            "`ranloom forecast` looks ahead, and `ranloom intent` rehearses a change."
        )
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
        of_packets = has("share") and not question.kinds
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
        return _of_kpis(question.without("topic:decisions", "topic:scenario"), record, other)
    return _of_members(question.without("state:force"), record)


def _of_kpis(question: Question, record: Record, other: Record | None) -> Answer:
    if question.has("who") and not question.kinds:
        several = any(ids[1:] for ids in question.names.values())
        question = question.without("who") if several else question.plus("kind", "ue")
    if not other and re.search(r"\b(did|do|have) (the|our) x?apps\b", question.text.lower()):
        question = question.plus("change")  # "did the apps do anything for delay?"
    if nested := _nested(question, record):
        return nested
    check_compounds(question)
    if question.has("when:clause"):
        question.keeping("when").refuse()
    if len(parts := _by_statistic(question)) > 1:
        return together([_of_kpis(part, record, other) for part in parts])
    has, found = question.has, list(queries(question, record))
    # "Compare the slices" lists them.
    many = any(q.by and len(q.names.get(q.by, ())) != 2 for q in found)
    lists = many and not has("change", "than")
    if other or len(question.values("period")) > 1 or (has(*COMPARING) and not lists):
        return _told_once([compared(question, query, other) for query in found], found[0])
    if has("compare"):
        question = question.without("compare").plus("each")
    answers = [figures(question.without("topic:apps"), query) for query in found]
    if found[0].measure is MEASURES["sla"] and has("slice"):
        answers[0] = _with_promise(answers[0], question, record)
    return _told_once(answers, found[0])


def _by_statistic(question: Question) -> list[Question]:
    """Split `the mean and the peak power` into a question for each."""
    stats = question.keeping("top", "peak", "stat:mean", "stat:median").tokens
    gaps = [question.text[one.end : two.start].lower() for one, two in pairwise(stats)]
    linked = all(re.fullmatch(r" *(,|/|,? ?and|&)( the| its)? *", gap) for gap in gaps)
    if not linked or len({stat[:2] for stat in stats}) < len(stats) or gaps == [", "]:
        return [question]
    return [question.of(t for t in question.tokens if t is s or t not in stats) for s in stats]


def _told_once(answers: list[Answer], query: Query) -> Answer:
    """Join answers, of which only the first says what they are about."""
    setting = f" {query.setting} {query.record.title}"
    rest = [replace(answer, answer=answer.answer.replace(setting, "")) for answer in answers[1:]]
    return together([answers[0], *rest])


def _with_promise(answer: Answer, question: Question, record: Record) -> Answer:
    """Add what the slices promise, since "the SLA of urllc" may mean either."""
    promises = [
        f" The target of {entry.id} is {entry.target_percent:g}% within {entry.deadline_ms:g} ms."
        for entry in record.layout.slices
        if entry.id in question.names["slice"] and entry.target_percent and entry.deadline_ms
    ]
    sources = [record.cite("layout", "the slices' targets")] * bool(promises)
    return Answer(answer.answer + "".join(promises), answer.sources + sources, answer.value)


def _nested(question: Question, record: Record) -> Answer | None:
    """Answer `the delay of the busiest cell` or `the delay when power peaked` in two steps."""
    tokens = question.tokens
    asked = next((n for n, t in enumerate(tokens) if t.tag == "metric"), 0)
    cuts = (
        n for n in range(asked, len(tokens)) if tokens[n].tag in ("top", "peak", "when", "kind")
    )
    cut = next(cuts, len(tokens))
    outer, inner = question.of(tokens[:cut]), question.of(tokens[cut:])
    wanted, picking = metrics_of(outer), metrics_of(inner)
    if not (wanted and picking and inner.has("top", "peak")) or outer.has("top", "peak", "which"):
        return None
    if wanted == picking or wanted[0] not in metrics_of(question):
        return None
    kind = next(iter(inner.kinds), None)
    inner = inner.plus("which" if kind else "when")
    picked = figures(inner, next(queries(inner, record)))
    outer = outer.plus(kind, tuple(picked.value)) if kind else outer
    outer = outer if kind else outer.plus("period", ("at", picked.value, "s"))
    if kind and (period := inner.first("period")):
        outer = outer.plus("period", period)
    found = _of_kpis(outer, record, None)
    return replace(together([picked, found]), value=found.value)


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
        return _of_kpis(question.plus("topic", "summary"), record, None)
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
