"""Questions about a KPI: its value, who has the most of it, and whether it passed a bound."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from ranloom.intents.questions.answer import (
    NOUNS,
    Answer,
    NoAnswer,
    NotUnderstood,
    figure,
    listed,
    yes_or_no,
)
from ranloom.intents.questions.measures import MEASURES, Measure, Query, Reading
from ranloom.intents.questions.periods import DAY_S, WHOLE, latest, span_of, time_text
from ranloom.intents.questions.reading import Question
from ranloom.intents.questions.records import Record
from ranloom.telemetry.findings import counted

# The tags of every question about a KPI.
TAGS = (
    *("metric", "kind", *NOUNS, "period", "stat", "direction", "top", "peak", "share", "count"),
    *("serving", "topic:summary"),
)
HEADLINE = ("throughput", "delay", "delay_p99", "packet_loss", "sla", "power", "energy_efficiency")
RUNNERS_UP = 2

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
_VAGUE = {"traffic": "throughput", "rate": "throughput", "draw": "power", "busy": ""}
_RATES = {"energy": "power", "volume": "throughput"}
_STATS = {"mean": "mean", "median": "median", "max": "peak", "min": "lowest"}
_UNITS = {"Mbit/s": "throughput", "ms": "delay", "W": "power", "Mbit/J": "energy_efficiency"}


def metrics_of(question: Question) -> list[str]:
    """Return the metrics that a question names, each once."""
    said = question.values("metric")
    said = [m for m in said if not any(m in _NARROWS.get(other, ()) for other in said)]
    return [metric for metric in said if metric not in _VAGUE] or said[:1]


def queries(question: Question, record: Record) -> Iterator[Query]:
    """Yield a query for each metric that a question names, or else for the headline KPIs."""
    kinds, names = question.kinds, question.names
    metrics = metrics_of(question)
    if not metrics and "ue" in kinds and not question.has("topic"):
        metrics, kinds = ["ues"], [kind for kind in kinds if kind != "ue"]
    several = [kind for kind, ids in names.items() if len(ids) > 1]
    if len(kinds) > 1 and not question.has("top", "count", "bound"):
        kinds = [kind for kind in kinds if kind != "ue"]  # "the delay that users see in each cell"
    if len(kinds) > 1 or len(question.values("direction")) > 1:
        raise NotUnderstood("Ask about one of cells, slices and UEs, and one direction, at a time.")
    by = next(iter(kinds + several), None)
    busy = "prb_use" if "cell" in (by, *names) else "offered"
    metrics = [_VAGUE.get(metric, metric) or busy for metric in metrics]
    unkept = ("delay_p99",) * bool({by, *names} - {"slice", None})
    unkept += ("power", "energy_efficiency") * ("ue" in (by, *names) or len(names) > 1)
    span = span_of(record, question.first("period"))
    present = metrics == ["ues"] and not question.has("past", "stat", "peak", "when")
    if span is WHOLE and (question.has("stat:now") or present):
        span = latest(record)
    for metric in metrics or [m for m in HEADLINE if m not in unkept]:
        over_time = question.has("peak", "when") or (question.has("top") and not by)
        metric = _RATES.get(metric, metric) if span.instant or over_time else metric
        yield Query(record, MEASURES[metric], names, by, question.first("direction"), span)


def stat_of(question: Question, query: Query) -> str:
    """Return how periods combine. In a ranking the first superlative orders the names instead."""
    tops = [token.value for token in question.tokens if token.tag == "top"][
        _ranks(question, query) :
    ]
    if query.span.instant:
        return "mean"
    if tops:
        return _side(tops[0], query.measure)
    if question.has("peak"):
        return "max"
    return "median" if question.has("stat:median") else "mean"


def _ranks(question: Question, query: Query) -> bool:
    each = question.has("each") and not question.has("which")
    return bool(query.by) and question.has("top") and not each


def _side(word: str, measure: Measure) -> str:
    """Return `max` or `min` for a superlative or a comparative."""
    sign = {"max": 1, "up": 1, "min": -1, "down": -1}.get(word)
    sign = sign or measure.better * (1 if word in ("best", "better") else -1)
    if not sign:
        raise NoAnswer(f"More {measure.words} is neither better nor worse. Ask for the highest.")
    return "max" if sign > 0 else "min"


def heading(query: Query, stat: str) -> str:
    """Return what a figure is, as in `mean delay of slice urllc`."""
    if query.span.instant:
        return query.subject
    if query.measure.over_time != "mean":
        return (
            f"total {query.subject}"
            if stat == "mean"
            else f"{_STATS[stat]} {query.subject} a period"
        )
    # Percentiles do not merge, so only the whole run's is a true one.
    if query.measure is MEASURES["delay_p99"] and stat == "mean":
        return query.subject if query.span is WHOLE else f"mean of each period's {query.subject}"
    return f"{_STATS[stat]} {query.subject}"


def sentence(query: Query, stat: str) -> str:
    """Return the words that lead up to a figure."""
    return f"The {heading(query, stat)} {query.setting} {query.record.title}"


def shown(query: Query, reading: Reading) -> str:
    """Return a reading with its unit, and a peak with its time."""
    when = "" if reading.time_s is None else f" at {time_text(query.record, reading.time_s)}"
    return figure(reading.value, query.measure.unit) + when


def figures(question: Question, query: Query) -> Answer:
    """Answer a question about one measure."""
    if question.has("bound"):
        question.only(*TAGS, "bound", "ever", "always", "how_long", "when", "times", "who")
        return _bounded(question, query)
    extra = ["how_long"] * (query.measure.unit in ("s", "ms"))
    extra += ["when", "ever"] * question.has("top", "peak")
    extra += ["times", "ever"] * (query.measure.over_time == "sum")
    extra += ["number", "place", "who"] * _ranks(question, query)
    question.only(*TAGS, *extra)
    stat = stat_of(question, query)
    if query.by and query.measure.over_time == "sum" and question.wants_yes_or_no:
        return _bounded(question.plus("bound", ("up", 0.0, "")).without("ever"), query)
    if query.by:
        picks = question.has("top") or (question.has("peak") and question.has("which"))
        ranks = _ranks(question, query) or (picks and not question.has("each"))
        return _ranked(question, query, stat) if ranks else _each(question, query, stat)
    readings, source = query.readings(stat)
    (reading,) = readings.values()
    text, sources = f"{sentence(query, stat)}: {shown(query, reading)}.", [source]
    if question.has("stat:now") and query.measure.over_time == "mean":
        whole = replace(query, span=WHOLE)
        means, source = whole.readings("mean")
        text, sources = f"{text} Over all of it: {shown(whole, means[''])}.", [*sources, source]
    if query.measure.over_time == "sum" and question.wants_yes_or_no:
        return Answer(f"{yes_or_no(reading.value > 0)}. {text}", sources, reading.value > 0)
    if question.has("count") and query.measure.unit == "%":
        text = f"Only the share is recorded, not the count. {text}"
    if query.measure.over_time == "integral":
        text += _in_real_time(query, reading.value)
    if question.has("share") and query.measure.unit != "%":
        return _as_share(query, reading.value, text, sources)
    return Answer(text, sources, reading.time_s if question.has("when") else reading.value)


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
    noun, order = NOUNS[str(query.by)], sorted(values, key=lambda name: -values[name])
    each = listed(f"{name} {shown(query, readings[name])}" for name in order)
    adds_up = not query.measure.weight and stat == "mean"
    if query.by in query.names and not adds_up:
        return Answer(f"{sentence(query, stat)}: {each}.", [source], values)
    wholes, whole_source = replace(query, by=None).readings(stat)
    text = f"{sentence(query, stat)}: {shown(query, wholes[''])}"
    average = sum(values.values()) / len(values)
    if adds_up:
        text += f" in all, and {figure(average, query.measure.unit)} a {noun} on average"
    sources = list(dict.fromkeys([whole_source, source]))
    apart = question.has("each", "which") or query.by in query.names
    apart |= bool(query.measure.weight) and query.by != "ue"
    whole = average if adds_up and question.has("stat:mean") else wholes[""].value
    value = values if apart and not question.has("stat:total") else whole
    return Answer(f"{text}. By {noun}: {each}.", sources, value)


def _ranked(question: Question, query: Query, stat: str) -> Answer:
    readings, source = query.readings(stat)
    side = _side(question.first("top") or "max", query.measure)
    order = sorted(readings, key=lambda name: readings[name].value, reverse=side == "max")
    order = order[(question.first("place") or 1) - 1 :]
    wanted = int(question.first("number") or 0)
    if not order:
        raise NoAnswer(f"There is only one {NOUNS[str(query.by)]}.")
    tied = [name for name in order if readings[name].value == readings[order[0]].value]
    chosen = order[:wanted] or tied
    parts = [f"{name} ({shown(query, readings[name])})" for name in order]
    place = "second " * question.has("place") + ("highest" if side == "max" else "lowest")
    text = f"{sentence(query, stat)} is {place} for {NOUNS[str(query.by)]}"
    text += f"{'s' * (len(chosen) > 1)} {listed(parts[: len(chosen)])}."
    if following := parts[len(chosen) :][:RUNNERS_UP]:
        text += f" Next: {listed(following)}."
    return Answer(text, [source], chosen)


def _bounded(question: Question, query: Query) -> Answer:
    (word, bound, of), *others = question.values("bound")
    unit, above = query.measure.unit, _side(word, query.measure) == "max"
    if others or of not in ("", "percent" if unit == "%" else _UNITS.get(unit)):
        raise NoAnswer(f"Give one bound, in the unit of {query.measure.words}: {unit or 'none'}.")
    stat, limit = stat_of(question, query), f"{'above' if above else 'below'} {figure(bound, unit)}"
    if question.has("ever", "always", "when", "how_long", "times"):
        stat = "max" if above != question.has("always") else "min"
    readings, source = query.readings(stat)
    passed = [n for n, r in readings.items() if (r.value > bound if above else r.value < bound)]
    if query.by:
        each = listed(f"{name} ({shown(query, readings[name])})" for name in passed)
        many = f"{len(passed)} of {counted(len(readings), NOUNS[query.by])}"
        value: object = len(passed) if question.has("count") else passed
        text = f"{sentence(query, stat)} is {limit} for {many}: {each}."
        if question.wants_yes_or_no:
            value = len(passed) == len(readings) if question.has("each") else bool(passed)
            text = f"{yes_or_no(bool(value))}. {text}"
        return Answer(text, [source], value)
    text, sources = f"{sentence(query, stat)}: {shown(query, readings[''])}.", [source]
    value, lead = bool(passed), f"{yes_or_no(bool(passed))}. "
    if not query.span.instant and (stat != "mean" or query.measure.over_time == "mean"):
        periods, source = query.periods()
        past = periods.filter(pl.col("value") > bound if above else pl.col("value") < bound)
        past_s, sources = float(past["period_s"].sum()), list(dict.fromkeys([*sources, source]))
        text += f" It was {limit} in {len(past)} of {counted(len(periods), 'period')}"
        if len(past):
            first_s = past["time_s"][0] - past["period_s"][0]
            text += f" ({figure(past_s, 's')}), first at {time_text(query.record, first_s)}"
        text += "."
        if question.has("when", "how_long", "times"):
            value, lead = len(past) if question.has("times") else past_s, ""
    return Answer(lead + text, sources, value)
