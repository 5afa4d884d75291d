"""A question about KPIs, taken apart into single figures and comparisons."""

import re
from dataclasses import replace
from itertools import pairwise

from ranloom.intents.questions.answer import Answer, together
from ranloom.intents.questions.comparing import compared
from ranloom.intents.questions.figures import figures
from ranloom.intents.questions.measures import MEASURES, Query
from ranloom.intents.questions.queries import check_compounds, metrics_of, queries
from ranloom.intents.questions.question import COMPARING, Question
from ranloom.intents.questions.records import Record


def kpis(question: Question, record: Record, other: Record | None) -> Answer:
    """Answer for each KPI that a question names, against the record `other` if there is one."""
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
        return together([kpis(part, record, other) for part in parts])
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
    found = kpis(outer, record, None)
    return replace(together([picked, found]), value=found.value)
