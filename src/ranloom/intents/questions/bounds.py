"""Questions about whether, when and for whom a KPI passed a bound."""

import polars as pl

from ranloom.intents.questions.answer import NOUNS, Answer, NoAnswer, figure, listed, verdict
from ranloom.intents.questions.measures import Query
from ranloom.intents.questions.periods import time_text
from ranloom.intents.questions.queries import TAGS, side, stat_of
from ranloom.intents.questions.question import Question
from ranloom.telemetry.findings import counted

_UNITS = {"Mbit/s": "throughput", "ms": "delay", "W": "power", "Mbit/J": "energy_efficiency"}
_TIMED = ("when", "how_long", "times")


def bounded(question: Question, query: Query) -> Answer:
    """Test a measure against the question's bound."""
    question.only(*TAGS, *_TIMED, "bound", "ever", "always", "who", "not")
    (word, bound, of), *others = question.values("bound")
    unit, above = query.measure.unit, side(word, query.measure) == "max"
    if others or of not in ("", "percent" if unit == "%" else _UNITS.get(unit)):
        raise NoAnswer(f"Give one bound, in the unit of {query.measure.words}: {unit or 'none'}.")
    if question.has("not") and (question.has(*_TIMED) or not question.says("not", "no", "never")):
        question.keeping("not").refuse()
    stat, limit = stat_of(question, query), f"{'above' if above else 'below'} {figure(bound, unit)}"
    if question.has("ever", "always", *_TIMED) or question.says("never"):
        stat = "max" if above != question.has("always") else "min"
    readings, source = query.readings(stat)
    passed = [
        name
        for name, (value, _) in readings.items()
        if (value > bound if above else value < bound) != question.has("not")
    ]
    if query.by:
        each = listed(f"{name} ({query.shown(readings[name])})" for name in passed)
        many = f"{len(passed)} of {counted(len(readings), NOUNS[query.by])}"
        text = f"{query.lead(stat)} is {'not ' * question.has('not')}{limit} for {many}: {each}."
        return question.picked(passed, text, [source], len(readings))
    text, sources = f"{query.lead(stat)}: {query.shown(readings[''])}.", [source]
    if query.span.instant or (stat == "mean" and query.measure.over_time != "mean"):
        return verdict(bool(passed), text, sources)
    periods, source = query.periods()
    past = periods.filter(pl.col("value") > bound if above else pl.col("value") < bound)
    past_s, sources = float(past["period_s"].sum()), list(dict.fromkeys([*sources, source]))
    text += f" It was {limit} in {len(past)} of {counted(len(periods), 'period')}"
    if len(past):
        first_s = past["time_s"][0] - past["period_s"][0]
        text += f" ({figure(past_s, 's')}), first at {time_text(query.record, first_s)}"
        if question.has("when"):
            return Answer(f"{text}.", sources, first_s)
    if question.has("how_long", "times"):
        share = 100 * past_s / float(periods["period_s"].sum())
        lasted = share if question.has("share") else past_s
        return Answer(f"{text}.", sources, len(past) if question.has("times") else lasted)
    return verdict(bool(passed), f"{text}.", sources)
