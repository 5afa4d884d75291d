"""What a question about a KPI asks for: which measures, of whom, when, and which statistic."""

from collections.abc import Iterator

from ranloom.intents.questions.answer import NOUNS, NoAnswer, NotUnderstood
from ranloom.intents.questions.measures import MEASURES, Measure, Query
from ranloom.intents.questions.periods import WHOLE, Span, latest, span_of
from ranloom.intents.questions.question import Question
from ranloom.intents.questions.records import Record

# The tags of every question about a KPI.
TAGS = (
    *("metric", "kind", *NOUNS, "period", "stat", "direction", "top", "peak", "share", "count"),
    *("serving", "topic:summary"),
)
HEADLINE = ("throughput", "delay", "delay_p99", "packet_loss", "sla", "power", "energy_efficiency")

# "p99 delay" is one metric: the second word is dropped beside the first.
_NARROWS = {
    "delay_p99": ("delay",),
    "edge_throughput": ("throughput",),
    "energy": ("power",),
    "energy_efficiency": ("energy", "power"),
    "volume": ("throughput",),
    "offered": ("throughput", "volume"),
    "tx_power": ("power",),
    "packet_loss": ("volume",),
    "queued": ("volume",),
    "missed": ("sla",),
}
# Words that count only where they stand alone.
VAGUE = {"traffic": "throughput", "rate": "throughput", "draw": "power", "busy": ""}
_RATES = {"energy": "power", "volume": "throughput"}
_LISTING = ("and", "or", "&", "/", "+", "plus", "vs", "versus", "along", "as")
_STATISTIC_WORDS = ("max", "maximum", "min", "minimum", "at")


def metrics_of(question: Question) -> list[str]:
    """Return the metrics that a question names, each once."""
    said = question.values("metric")
    said = [m for m in said if not any(m in _NARROWS.get(other, ()) for other in said)]
    return [metric for metric in said if metric not in VAGUE] or said[:1]


def check_compounds(question: Question) -> None:
    """Refuse `handover delay` or `how much power is lost`, which are no lists of two metrics."""
    firm = metrics_of(question)
    for part in question.stretches:
        said = part.of(t for t in part.keeping("metric").tokens if t.value in firm)
        if len(said.values("metric")) == 2 and not part.says(*_LISTING):
            said.refuse()


def queries(question: Question, record: Record) -> Iterator[Query]:
    """Yield a query for each metric that a question names, or else for the headline KPIs."""
    kinds, names = question.kinds, question.names
    metrics = metrics_of(question)
    if not metrics and "ue" in kinds and not question.has("topic"):
        metrics, kinds = ["ues"], [kind for kind in kinds if kind != "ue"]
    several = [kind for kind, ids in names.items() if len(ids) > 1]
    # "The delay that users see in each cell", "when do users wait longest?"
    timed = question.has("when") and not question.has("each", "which")
    if timed or (len(kinds) > 1 and not question.has("top", "count", "bound")):
        kinds = [kind for kind in kinds if kind != "ue"]
    if len(kinds) > 1 or len(question.values("direction")) > 1:
        raise NotUnderstood("Ask about one of cells, slices and UEs, and one direction, at a time.")
    by = next(iter(kinds + several), None)
    busy = "prb_use" if "cell" in (by, *names) else "offered"
    metrics = [VAGUE.get(metric, metric) or busy for metric in metrics]
    unkept = ("delay_p99",) * bool({by, *names} - {"slice", None})
    unkept += ("power", "energy_efficiency") * ("ue" in (by, *names) or len(names) > 1)
    if metrics == ["ues"] and "cell" not in (by, *names):
        raise NotUnderstood("Name a cell, or ask for the UEs per cell.")
    present = metrics == ["ues"] and not question.has("past", "stat", "peak", "when")
    later = question.keeping("period").tokens[1:]  # the other side of a comparison
    span = span_asked(question.of(t for t in question.tokens if t not in later), record, present)
    for metric in metrics or [m for m in HEADLINE if m not in unkept]:
        over_time = question.has("peak", "when") or (question.has("top") and not by)
        metric = _RATES.get(metric, metric) if span.instant or over_time else metric
        yield Query(record, MEASURES[metric], names, by, question.first("direction"), span)


def span_asked(question: Question, record: Record, present: bool = False) -> Span:
    """Return the one time that a question names, or else the last period or the whole run."""
    if question.values("period")[1:]:
        raise NoAnswer("Ask this about one time at a time.")
    span = span_of(record, question.first("period"))
    return latest(record) if span is WHOLE and (present or question.has("stat:now")) else span


def stat_of(question: Question, query: Query) -> str:
    """Return how periods combine. In a ranking the first superlative orders the names instead."""
    tops = question.keeping("top").tokens
    if ranks(question, query):
        # "The highest maximum" names a statistic. "The snappiest, with the least delay" repeats.
        own = next(part for part in question.stretches if tops[0] in part.tokens).tokens
        tops = tuple(t for t in tops[1:] if t in own and t.word in _STATISTIC_WORDS)
    if query.span.instant:
        return "mean"
    if tops:
        return side(tops[0].value, query.measure)
    if question.has("peak"):
        return "max"
    return "median" if question.has("stat:median") else "mean"


def ranks(question: Question, query: Query) -> bool:
    """Say whether a superlative picks among cells, slices or UEs."""
    each = question.has("each:apart") and not question.has("which")
    every = question.has("each:all") and not question.says("which", "who", "of", "among")
    return bool(query.by) and question.has("top") and not (each or every)


def side(word: str, measure: Measure) -> str:
    """Return `max` or `min` for a superlative or a comparative."""
    sign = {"max": 1, "up": 1, "min": -1, "down": -1}.get(word)
    sign = sign or measure.better * (1 if word in ("best", "better") else -1)
    if not sign:
        raise NoAnswer(f"More {measure.words} is neither better nor worse. Ask for the highest.")
    return "max" if sign > 0 else "min"
