"""Questions about how things stand: SLAs, sleeping cells, and which cell serves a UE."""

from dataclasses import replace

import polars as pl

from ranloom.intents.questions.answer import (
    NOUNS,
    Answer,
    NoAnswer,
    figure,
    listed,
    yes_or_no,
)
from ranloom.intents.questions.figures import shown
from ranloom.intents.questions.measures import MEASURES, Query
from ranloom.intents.questions.periods import WHOLE, Span, latest, span_of
from ranloom.intents.questions.reading import Question
from ranloom.intents.questions.records import Record
from ranloom.telemetry.findings import counted


def _span(question: Question, record: Record, present: bool) -> Span:
    span = span_of(record, question.first("period"))
    return latest(record) if span is WHOLE and (present or question.has("stat:now")) else span


def _chosen(
    question: Question, names: list[str], of: int, every: bool, text: str, sources: list[str]
) -> Answer:
    """Return names as a list or a count, or say whether they are any, or `every` one, `of` all."""
    if not question.wants_yes_or_no:
        return Answer(text, sources, len(names) if question.has("count") else names)
    holds = len(names) == of if every else bool(names)
    return Answer(f"{yes_or_no(holds)}. {text}", sources, holds)


def slas(question: Question, record: Record) -> Answer:
    """Say which slices deliver their target share of packets on time, or in which cells or UEs."""
    question.only(
        *("metric:sla", "metric:delay", "fact:deadline", "fact:target", "meet", "miss", "not"),
        *(*NOUNS, "kind", "period", "stat:now", "stat:mean", "count", "than:down", "who"),
        "topic:summary",
    )
    names, span = question.names, _span(question, record, present=False)
    by = "ue" if "ue" in names else next((k for k in question.kinds if k != "slice"), "slice")
    by = "slice" if by == "ue" and not question.has("which", "count", "each", "ue") else by
    whole = Query(record, MEASURES["sla"], names, "slice", span=span)
    readings, source = whole.readings("mean")
    meets: dict[str, bool] = {}
    lines: dict[bool, list[str]] = {True: [], False: []}
    for entry in record.layout.slices:
        if entry.id not in readings or not entry.target_percent:
            continue
        parts = {entry.id: readings[entry.id]}
        if by != "slice":
            query = replace(whole, names={**names, "slice": (entry.id,)}, by=by)
            parts = query.readings("mean")[0]
        within = f"within {entry.deadline_ms:g} ms" if entry.deadline_ms else "delivered"
        for name, reading in parts.items():
            met = reading.value >= entry.target_percent
            meets[name] = meets.get(name, True) and met
            lines[met].append(
                f"{name} {'meets' if met else 'misses'} it, with {shown(whole, reading)} of "
                f"{entry.id} packets {within} against a target of {entry.target_percent:g}%"
            )
    if not meets:
        raise NoAnswer(f"No such slice of {record.title} has a target to meet.")
    source = source if by == "slice" else replace(whole, by=by).readings("mean")[1]
    wanted = question.has("miss") == question.has("not")
    found = [name for name in meets if meets[name] == wanted]
    cells = f" in {listed(names['cell'])}" if "cell" in names else ""
    told = lines[wanted] + lines[not wanted] * (by == "slice" or len(meets) == 1)
    text = (
        f"{len(found)} of {counted(len(meets), NOUNS[by])} {'met' if wanted else 'missed'} the SLA"
        f"{cells} {whole.setting} {record.title}: {listed(told, '; ')}."
    )
    every = question.has("each") or (wanted and "any" not in question.text.lower().split())
    sources = [source, record.cite("layout", "the slices' targets")]
    return _chosen(question, found, len(meets), every, text, sources)


def sleepers(question: Question, record: Record) -> Answer:
    """Say which cells sleep at an instant, or slept at some time in a span."""
    question.only(
        *("metric:asleep", "awake", "state:force", "not", "ever", "always", "cell", "kind:cell"),
        *("period", "stat:now", "count", "who"),
    )
    words = question.text.lower()
    past = question.has("past", "ever", "always", "period") or "slept" in words or "never" in words
    span = _span(question, record, present=not past)
    query = Query(record, MEASURES["asleep"], question.names, "cell", span=span)
    periods, source = query.periods()
    share = (pl.col("value").sum() / pl.col("period_s").sum()).alias("share")
    shares = dict(periods.group_by("name", maintain_order=True).agg(share).rows())
    asleep = question.has("metric:asleep") != question.has("not")
    if span.instant:
        names = [name for name in shares if (shares[name] > 0.5) == asleep]
        state = "asleep" if asleep else "awake"
    elif asleep and question.has("always"):
        names, state = [name for name in shares if shares[name] > 0.999], "asleep all the time"
    else:
        names = [name for name in shares if (shares[name] > 0) == asleep]
        state = "asleep for some of the time" if asleep else "awake all the time"
    said = [n + f" ({figure(100 * shares[n], '%')})" * (asleep and not span.instant) for n in names]
    text = (
        f"{len(names)} of {counted(len(shares), 'cell')} {'was' if len(names) == 1 else 'were'} "
        f"{state} {query.setting} {record.title}: {listed(said)}."
    )
    return _chosen(question, names, len(shares), question.has("each"), text, [source])


def attachments(question: Question, record: Record) -> Answer:
    """Say which cell serves a UE, or which UEs a cell serves."""
    question.only("serving", "ue", "cell", "slice", "kind", "period", "stat:now", "count", "who")
    span, names = _span(question, record, present=True), question.names
    rows = record.scan("ue")
    if rows is None or "cell" not in rows.collect_schema():
        raise NoAnswer(f"The UEs' cells are not recorded for {record.title}.")
    kept = {kind: ids for kind, ids in names.items() if kind != "slice"}
    if "slice" in names:
        members = [flow.ue for flow in record.layout.flows if flow.slice in names["slice"]]
        rows = rows.filter(pl.col("ue").is_in(members))
    rows = rows.filter(span.rows, *(pl.col(kind).is_in(ids) for kind, ids in kept.items()))
    pairs = rows.select("ue", "cell").drop_nulls().unique(maintain_order=True).collect()
    found = pairs["cell" if "ue" in names else "ue"].unique(maintain_order=True).to_list()
    each = listed(f"{ue} on {cell}" for ue, cell in pairs.rows())
    text = f"{counted(pairs['ue'].n_unique(), 'such UE')} {span.words}, in {record.title}: {each}."
    return _chosen(question, found, 0, False, text, [record.cite("ue", f"cell, {span.words}")])
