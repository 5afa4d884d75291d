"""A KPI on two sides: two runs, with and without apps, two times, or two names."""

from dataclasses import replace

from ranloom.intents.questions.answer import Answer, NoAnswer, figure, together
from ranloom.intents.questions.measures import Query, Reading
from ranloom.intents.questions.periods import WHOLE, latest, span_of
from ranloom.intents.questions.queries import TAGS, stat_of
from ranloom.intents.questions.question import COMPARING, Question
from ranloom.intents.questions.records import Record

# With no other side named, these ask what the apps did. "Has it dropped?" does not.
_BENEFITS = ("sav", "gain", "benefit", "improve", "reduc", "shav")


def compared(question: Question, query: Query, other: Record | None) -> Answer:
    """Compare a measure with that of another record, or else as the question says."""
    question.only(*TAGS, *COMPARING, "no_apps", "topic:apps", "topic:runs", "app", "since")
    ran = query.record.summary.get("apps", ())
    if absent := [app for app in question.values("app") if app not in ran]:
        raise NoAnswer(f"The app {absent[0]} was not part of {query.record.title}.")
    stat, (ours, theirs) = stat_of(question, query), _sides(question, query, other)
    if ours.record is theirs.record and ours.span is theirs.span and ours.names == theirs.names:
        raise NoAnswer(f"There is nothing to compare with: this is {query.record.title}.")
    (new, new_source), (old, old_source) = ours.readings(stat), theirs.readings(stat)
    answers = []
    for name in [name for name in new if name in old]:
        named = {query.by: (name,)} if query.by and name else {}
        one, two = (replace(side, names={**side.names, **named}) for side in (ours, theirs))
        whose = f"for the {two.subject}" if one.names != two.names else two.span.words
        whose = f"in {two.record.title}" if one.record is not two.record else whose
        change, words = _change(new[name], old[name], query.measure.unit)
        text = (
            f"{one.lead(stat)}: {one.shown(new[name])}, "
            f"against {two.shown(old[name])} {whose}. That is {words}."
        )
        answers.append(Answer(text, list(dict.fromkeys([new_source, old_source])), change))
    if not answers:
        raise NoAnswer("The two runs have no such names in common.")
    return together(answers)


def _sides(question: Question, query: Query, other: Record | None) -> tuple[Query, Query]:
    record, periods = query.record, question.values("period")
    if not other and len(periods) == 2:
        return query, replace(query, span=span_of(record, periods[1]))
    if len(periods) > 1:
        raise NoAnswer("Compare two runs or two times, not more.")
    if other:
        for kind, ids in query.names.items():
            if lacking := set(ids) - set(getattr(other.layout, f"{kind}_index")):
                raise NoAnswer(f"There is no {min(lacking)} in {other.title}.")
        span = (
            latest(other) if question.has("stat:now") else span_of(other, question.first("period"))
        )
        return query, replace(query, record=other, span=span)
    if query.by and len(ids := query.names.get(query.by, ())) == 2:
        one, two = ({**query.names, query.by: (name,)} for name in ids)
        return replace(query, names=one, by=None), replace(query, names=two, by=None)
    apart = question.says("between")
    if periods and periods[0][0] in ("hours", "seconds") and (question.has("change") or apart):
        kind, start, end = periods[0]
        # A change runs from the start. A difference takes its sides as they were said.
        times = (end, start) if question.has("change") else (start, end)
        ends = [span_of(record, ("at", t, "hour" if kind == "hours" else "s")) for t in times]
        return replace(query, span=ends[0]), replace(query, span=ends[1])
    if periods and (periods[0][0] == "since" or question.has("stat:now")):
        then = ("at", periods[0][1], periods[0][2]) if periods[0][0] == "since" else periods[0]
        return replace(query, span=latest(record)), replace(query, span=span_of(record, then))
    gained = any(token.word.startswith(_BENEFITS) for token in question.tokens)
    if query.span is WHOLE and (gained or question.has("topic:apps", "app")):
        return query, replace(query, record=record.without_apps())
    raise NoAnswer(
        "Compare with what? Name two cells, slices or times, the previous run or no apps."
    )


def _change(new: Reading, old: Reading, unit: str) -> tuple[float, str]:
    """Return the change in percent, and in words. From zero, it is the plain difference."""
    step = new.value - old.value
    if not step:
        return 0.0, "the same"
    words = (
        f"{figure(abs(step), 'points' if unit == '%' else unit)} {'more' if step > 0 else 'less'}"
    )
    percent = 100 * step / abs(old.value) if old.value else step
    return percent, words + f" ({percent:+.1f}%)" * bool(old.value)
