"""Questions about a KPI: its value, in all or for each, and who has the most of it."""

from dataclasses import replace
from itertools import pairwise

from ranloom.intents.questions.answer import (
    NOUNS,
    Answer,
    NoAnswer,
    NotUnderstood,
    figure,
    listed,
    verdict,
)
from ranloom.intents.questions.bounds import bounded
from ranloom.intents.questions.measures import MEASURES, Query
from ranloom.intents.questions.periods import DAY_S, WHOLE
from ranloom.intents.questions.queries import TAGS, ranks, side, stat_of
from ranloom.intents.questions.question import Question

RUNNERS_UP = 2


def figures(question: Question, query: Query) -> Answer:
    """Answer a question about one measure."""
    if question.has("bound"):
        return bounded(question, query)
    extra = ["how_long"] * (query.measure.unit in ("s", "ms"))
    extra += ["when", "ever"] * question.has("top", "peak")
    extra += ["times", "ever"] * (query.measure.over_time == "sum")
    extra += ["number", "place", "who"] * ranks(question, query)
    question.only(*TAGS, *extra)
    stat = stat_of(question, query)
    # "How many UEs had handovers?" counts those with any.
    pairs = pairwise(question.without("filler").tokens)
    counts = any(one.tag == "count" and two[:2] == ("kind", query.by) for one, two in pairs)
    if counts and query.measure.over_time != "sum" and query.measure is not MEASURES["packet_loss"]:
        raise NotUnderstood(f"Give a bound on the {query.measure.words} to count by.")
    if counts or (query.by and query.measure.over_time == "sum" and question.wants_yes_or_no):
        return bounded(question.plus("bound", ("up", 0.0, "")).without("ever"), query)
    if query.by:
        ranked = ranks(question, query) or _asks_for_one(question, query)
        return (_ranked if ranked else _each)(question, query, stat)
    readings, source = query.readings(stat)
    (reading,) = readings.values()
    text, sources = f"{query.lead(stat)}: {query.shown(reading)}.", [source]
    if question.has("stat:now") and query.measure.over_time == "mean":
        whole = replace(query, span=WHOLE)
        means, source = whole.readings("mean")
        text, sources = f"{text} Over all of it: {whole.shown(means[''])}.", [*sources, source]
    if query.measure.over_time == "sum" and question.wants_yes_or_no:
        return verdict(reading.value > 0, text, sources)
    if question.has("count") and query.measure.unit == "%":
        text = f"Only the share is recorded, not the count. {text}"
    if query.measure.over_time == "integral":
        text += _in_real_time(query, reading.value)
    if question.has("share") and query.measure.unit != "%":
        return _as_share(query, reading.value, text, sources)
    return Answer(text, sources, reading.time_s if question.has("when") else reading.value)


def _asks_for_one(question: Question, query: Query) -> bool:
    """Say whether it ranks with no superlative, as `which cell is eating our power?` does."""
    one = any(not t.word.endswith("s") for t in question.keeping(f"kind:{query.by}").tokens)
    picks = question.has("which") and (question.has("peak") or (one and question.says("which")))
    return picks and not question.has("each:apart")


def _in_real_time(query: Query, total: float) -> str:
    day = query.record.summary.get("day")
    if not day or day["day_s"] == DAY_S:
        return ""
    real = figure(total * DAY_S / day["day_s"], query.measure.unit)
    return f" A day there lasts {day['day_s']:g} s, so in real hours this stands for {real}."


def _as_share(query: Query, value: float, text: str, sources: list[str]) -> Answer:
    """Add the share of the network's whole, or for time asleep the share of the time."""
    if query.measure is MEASURES["asleep"]:
        cells = len(query.names.get("cell", query.record.layout.cells))
        whole, of = cells * float(query.periods()[0]["period_s"].sum()), "the time"
    elif query.names and not query.measure.weight:
        readings, source = replace(query, names={}).readings("mean")
        whole, of, sources = readings[""].value, "the network's", [*sources, source]
    else:
        raise NoAnswer(f"The {query.subject} is not a share of anything.")
    share = 100 * value / whole if whole else 0.0
    return Answer(f"{text} That is {figure(share, '%')} of {of}.", sources, share)


def _each(question: Question, query: Query, stat: str) -> Answer:
    readings, source = query.readings(stat)
    values = {name: reading.value for name, reading in readings.items()}
    if question.has("share") and query.measure.unit != "%":
        question.keeping("share").refuse()
    noun, order = NOUNS[str(query.by)], sorted(values, key=lambda name: -values[name])
    each = listed(f"{name} {query.shown(readings[name])}" for name in order)
    adds_up = not query.measure.weight and stat == "mean"
    if question.has("when"):
        times = {name: reading.time_s for name, reading in readings.items()}
        return Answer(f"{query.lead(stat)}: {each}.", [source], times)
    # A UE with two connections is in two cells, so the cells' UEs do not add up.
    if (query.by in query.names and not adds_up) or query.measure is MEASURES["ues"]:
        return Answer(f"{query.lead(stat)}: {each}.", [source], values)
    wholes, whole_source = replace(query, by=None).readings(stat)
    text = f"{query.lead(stat)}: {query.shown(wholes[''])}"
    average = sum(values.values()) / len(values)
    if adds_up:
        text += f" in all, and {figure(average, query.measure.unit)} a {noun} on average"
    sources = list(dict.fromkeys([whole_source, source]))
    apart = question.has("each", "which") or query.by in query.names
    apart |= bool(query.measure.weight) and query.by != "ue" and not question.has("stat:mean")
    apart &= question.has("each:apart", "which") or not question.has("whole", "stat:total")
    whole = average if adds_up and question.has("stat:mean") else wholes[""].value
    return Answer(f"{text}. By {noun}: {each}.", sources, values if apart else whole)


def _ranked(question: Question, query: Query, stat: str) -> Answer:
    readings, source = query.readings(stat)
    highest = side(question.first("top") or "max", query.measure) == "max"
    if question.has("when") and stat not in ("max", "min"):
        question.keeping("when").refuse()
    order = sorted(readings, key=lambda name: readings[name].value, reverse=highest)
    order = order[(question.first("place") or 1) - 1 :]
    wanted = question.first("number")
    if wanted is not None and (wanted < 1 or wanted % 1 or question.says("%", "percent")):
        question.keeping("number").refuse()
    if not order:
        raise NoAnswer(f"There are not so many {NOUNS[str(query.by)]}s.")
    tied = [name for name in order if readings[name].value == readings[order[0]].value]
    chosen = order[: int(wanted or 0)] or tied
    parts = [f"{name} ({query.shown(readings[name])})" for name in order]
    place = "".join(f"{question.said(t).lower()} " for t in question.keeping("place").tokens)
    place += "highest" if highest else "lowest"
    text = f"{query.lead(stat)} is {place} for {NOUNS[str(query.by)]}"
    text += f"{'s' * (len(chosen) > 1)} {listed(parts[: len(chosen)])}."
    if following := parts[len(chosen) :][:RUNNERS_UP]:
        text += f" Next: {listed(following)}."
    return Answer(text, [source], chosen)
