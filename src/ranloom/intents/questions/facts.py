"""Questions about what a network is made of."""

from typing import Any

from ranloom.intents.questions.answer import (
    NOUNS,
    Answer,
    NoAnswer,
    NotUnderstood,
    figure,
    listed,
    together,
    verdict,
)
from ranloom.intents.questions.question import Question
from ranloom.intents.questions.records import Record
from ranloom.telemetry.findings import counted

# The kind that a fact belongs to, its words, and its fields with their units.
_FACTS = {
    "band": ("cell", "carrier", {"carrier": "", "frequency_ghz": "GHz"}),
    "bandwidth": ("cell", "bandwidth", {"bandwidth_mhz": "MHz"}),
    "prbs": ("cell", "number of PRBs", {"prbs": ""}),
    "spacing": ("cell", "subcarrier spacing", {"scs_khz": "kHz"}),
    "beams": ("cell", "number of beams", {"beams": ""}),
    "position": ("cell", "position, east and north", {"x_m": "m", "y_m": "m"}),
    "may_sleep": ("cell", "permission to sleep", {"may_sleep": ""}),
    "deadline": ("slice", "deadline", {"deadline_ms": "ms"}),
    "target": ("slice", "target share of packets on time", {"target_percent": "%"}),
}
_PLAIN = ("kind", *NOUNS, "count", "topic:scenario", "stat:total", "stat:now", "offer", "serving")


def facts(question: Question, record: Record) -> Answer:
    """Tell fixed facts of cells and slices, such as a band or a deadline."""
    extra = ["not"] * question.has("fact:may_sleep")
    question.only(
        *_PLAIN, *extra, "fact", "top:max", "top:min", "metric:delay", "metric:sla", "how_long"
    )
    if question.has("fact:seed"):
        seed = record.scenario().seed
        return Answer(
            f"The seed of {record.title} is {seed}.", [record.cite("scenario", "seed")], seed
        )
    return together([_fact(question, record, *_FACTS[fact]) for fact in question.values("fact")])


def _fact(
    question: Question, record: Record, kind: str, words: str, units: dict[str, str]
) -> Answer:
    if {*question.names, *question.kinds} - {kind}:
        raise NoAnswer(f"Only a {kind} has a {words}.")
    rows = {
        entry.id: [getattr(entry, key) for key in units]
        for entry in getattr(record.layout, f"{kind}s")
        if entry.id in question.names.get(kind, [entry.id])
    }
    if not (rows := {name: row for name, row in rows.items() if None not in row}):
        raise NoAnswer(f"No {words} is stated for that {kind}.")
    if top := question.first("top"):
        extreme = (max if top == "max" else min)(row[-1] for row in rows.values())
        rows = {name: row for name, row in rows.items() if row[-1] == extreme}
    sharing: dict[str, list[str]] = {}
    for name, row in rows.items():
        sharing.setdefault(", ".join(map(_text, row, units.values())), []).append(name)
    each = listed((f"{said} for {listed(names)}" for said, names in sharing.items()), "; ")
    values = {name: row[-1] if len(row) == 1 else row for name, row in rows.items()}
    value = next(iter(values.values())) if len(values) == 1 else values
    extreme_words = {"max": "highest ", "min": "lowest "}.get(top, "")
    text = f"The {extreme_words}{words} in {record.summary['scenario']}: {each}."
    source = record.cite("layout", f"{kind}s, {', '.join(units)}")
    if "may_sleep" in units and question.has("which", "count"):
        found = [name for name in values if values[name] != question.has("not")]
        return question.picked(found, text, [source])
    return Answer(text, [source], list(rows) if top else value)


def _text(value: Any, unit: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else figure(value, unit)


def belongs(question: Question, record: Record) -> Answer:
    """Answer `is the macro on n78?`, `is video-3 in urllc?` or `is there a gaming slice?`."""
    cells, names = question.values("cell"), question.names
    if len(cells) == 2 and len(names) == 1:
        one, carrier = cells
        found = facts(question.without("cell").plus("cell", one).plus("fact", "band"), record)
        if question.said(question.keeping("cell").tokens[-1]) not in record.layout.cell_index:
            return verdict({*one} <= {*carrier}, found.answer, found.sources)
    elif names.keys() == {"ue", "slice"}:
        found = members(question.without("slice").plus("kind", "slice"), record)
        return verdict({*names["slice"]} <= {*found.value}, found.answer, found.sources)
    elif len(names) == 1 and question.says("there", "we"):
        found = members(question.without(*NOUNS, "kind").plus("kind", *names), record)
        return verdict(True, found.answer, found.sources)
    raise NotUnderstood("I cannot tell what this question asks for.")


def members(question: Question, record: Record) -> Answer:
    """Count and name the cells, slices or UEs, or describe the whole network."""
    question.only(*_PLAIN, "who")
    layout, names, scenario = record.layout, question.names, record.summary["scenario"]
    flows = [f for f in layout.flows if f.slice in names.get("slice", [f.slice])]
    flows = [f for f in flows if f.ue in names.get("ue", [f.ue])]
    ids = {
        "cell": list(names.get("cell", layout.cell_index)),
        "slice": list({f.slice: 0 for f in flows} if "ue" in names else layout.slice_index),
        "ue": list({f.ue: 0 for f in flows} if "slice" in names else layout.ues),
    }
    counts_users = "slice" in names and question.has("count")  # "how many gamers?"
    kinds = question.values("kind") or ["cell"] * ("cell" in names) or ["ue"] * counts_users
    kinds = question.kinds or kinds
    if not kinds and question.has("topic:scenario"):
        sizes = ", ".join(counted(len(ids[kind]), NOUNS[kind]) for kind in ids)
        about = f"{record.summary['description']}. " * bool(record.summary["description"])
        text = f"The scenario is {scenario}. {about}It has {sizes}."
        return Answer(text, [record.cite("layout", "cells, slices and UEs")], scenario)
    if not kinds or ("cell" in (*names, *kinds) and {*names} & {"slice", "ue"}):
        raise NotUnderstood("I cannot tell what this question asks for.")
    if {"ue", "slice"} <= {*question.kinds} and question.has("each"):
        counts = {name: len({f.ue for f in flows if f.slice == name}) for name in ids["slice"]}
        text = f"UEs by slice in {scenario}: {listed(f'{k} {n}' for k, n in counts.items())}."
        return Answer(text, [record.cite("layout", "flows")], counts)
    whose = "".join(f" with {listed(names[kind])}" for kind in ("slice", "ue") if kind in names)
    answers = []
    for kind in kinds:
        noun = "such " * (kind in names) + NOUNS[kind]
        text = f"{scenario} has {counted(len(ids[kind]), noun)}{whose}: {listed(ids[kind])}."
        value = len(ids[kind]) if question.has("count") else ids[kind]
        answers.append(Answer(text, [record.cite("layout", f"{NOUNS[kind]}s")], value))
    return together(answers)
