"""Questions about how things stand: SLAs, sleeping cells, and which cell serves a UE."""

from dataclasses import replace

import polars as pl

from ranloom.intents.questions.answer import (
    NOUNS,
    Answer,
    NoAnswer,
    figure,
    listed,
)
from ranloom.intents.questions.measures import MEASURES, Query
from ranloom.intents.questions.queries import span_asked
from ranloom.intents.questions.question import Question
from ranloom.intents.questions.records import Record
from ranloom.telemetry.findings import counted


def slas(question: Question, record: Record) -> Answer:
    """Say which slices deliver their target share of packets on time, or in which cells or UEs."""
    question.only(
        *("metric:sla", "metric:delay", "fact:deadline", "fact:target", "meet", "miss", "not"),
        *(*NOUNS, "kind", "period", "stat:now", "stat:mean", "count", "than:down", "who"),
        *("topic:summary", "share", "always", *["ever"] * question.has("miss")),
    )
    # "Is it staying within its SLA?" asks no more than "is it within".
    staying = question.says("staying", "stay", "stays", "remain", "remaining")
    stat = "min" if question.has("ever") or (question.has("always") and not staying) else "mean"
    names, span = question.names, span_asked(question, record)
    by = "ue" if "ue" in names else next((k for k in question.kinds if k != "slice"), "slice")
    by = "slice" if by == "ue" and not question.has("which", "count", "each", "ue") else by
    whole = Query(record, MEASURES["sla"], names, "slice", span=span)
    readings, source = whole.readings(stat)
    meets: dict[str, bool] = {}
    lines: dict[bool, list[str]] = {True: [], False: []}
    for entry in record.layout.slices:
        if entry.id not in readings or not entry.target_percent:
            continue
        parts = {entry.id: readings[entry.id]}
        if by != "slice":
            query = replace(whole, names={**names, "slice": (entry.id,)}, by=by)
            parts = query.readings(stat)[0]
        within = f"within {entry.deadline_ms:g} ms" if entry.deadline_ms else "delivered"
        within += " in its worst period" * (stat == "min")
        for name, reading in parts.items():
            met = reading.value >= entry.target_percent
            meets[name] = meets.get(name, True) and met
            lines[met].append(
                f"{name} {'meets' if met else 'misses'} it, with {figure(reading.value, '%')} of "
                f"{entry.id} packets {within} against a target of {entry.target_percent:g}%"
            )
    if not meets:
        raise NoAnswer(f"No such slice of {record.title} has a target to meet.")
    source = source if by == "slice" else replace(whole, by=by).readings(stat)[1]
    wanted = question.has("miss") == question.has("not")
    if question.says("or") and question.has("meet", "attain"):  # "did it keep it or miss it?"
        wanted = question.keeping("meet", "attain", "miss").tokens[0].tag != "miss"
    found = [name for name in meets if meets[name] == wanted]
    cells = f" in {listed(names['cell'])}" if "cell" in names else ""
    told = lines[wanted] + lines[not wanted] * (by == "slice" or len(meets) == 1)
    text = (
        f"{len(found)} of {counted(len(meets), NOUNS[by])} {'met' if wanted else 'missed'} the SLA"
        f"{cells} {whole.setting} {record.title}: {listed(told, '; ')}."
    )
    if wanted and not question.says("any", "anything", "anyone", "anybody"):
        question = question.plus("each")
    sources = [source, record.cite("layout", "the slices' targets")]
    return question.picked(found, text, sources, len(meets))


def sleepers(question: Question, record: Record) -> Answer:
    """Say which cells sleep at an instant, or slept at some time in a span."""
    question.only(
        *("metric:asleep", "awake", "state:force", "not", "ever", "always", "cell", "kind:cell"),
        *("period", "stat:now", "count", "who", "share"),
    )
    past = question.has("past", "ever", "always", "period") or question.says("slept", "never")
    span = span_asked(question, record, present=not past)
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
    if len(shares) == 1:
        ((name, part),) = shares.items()
        lasted = f" It slept {figure(100 * part, '%')} of the time." * (not span.instant)
        text = f"{name} was {'not ' * (not names)}{state} {query.setting} {record.title}.{lasted}"
    return question.picked(names, text, [source], len(shares))


def attachments(question: Question, record: Record) -> Answer:
    """Say which cell serves a UE, or which UEs a cell serves."""
    question.only("serving", "ue", "cell", "slice", "kind", "period", "stat:now", "count", "who")
    span, names = span_asked(question, record, present=True), question.names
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
    return question.picked(found, text, [record.cite("ue", f"cell, {span.words}")])
