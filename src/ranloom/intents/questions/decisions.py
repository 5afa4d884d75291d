"""Questions about what apps and upkeep did, and why."""

from typing import Any

import polars as pl

from ranloom.intents.questions.answer import NOUNS, Answer, NoAnswer, listed, verdict
from ranloom.intents.questions.periods import time_text
from ranloom.intents.questions.queries import span_asked
from ranloom.intents.questions.question import Question
from ranloom.intents.questions.records import Record
from ranloom.telemetry.findings import counted

MOST_TOLD = 5

_KNOBS = {
    "metric:asleep": ("sleep",),
    "awake": ("sleep",),
    "metric:power": ("power_dbm", "subband_power"),
    "metric:tx_power": ("power_dbm", "subband_power"),
    "metric:handovers": ("handover",),
    "knob:quota": ("quota",),
    "knob:split": ("split", "bandwidth_split"),
    "knob:path": ("split", "handover"),
    "fact:beams": ("beam",),
}
_ASKING = ("why", "who", "when", "count", "times", "ever", "edge", "period", "stat:total")
_STEPS = {"retrain": "training", "promot": "promoted", "roll": "rolled_back", "alarm": "alarm"}


def _rows(question: Question, record: Record, table: str) -> tuple[pl.LazyFrame, str]:
    if (rows := record.scan(table)) is None:
        hint = " Run with --upkeep." if table == "upkeep" else ""
        raise NoAnswer(f"No {table} table is recorded for {record.title}.{hint}")
    span = span_asked(question.without("stat:now"), record)
    if span.instant:
        # What holds at an instant was decided by then.
        cells = record.scan("cell")
        assert cells is not None
        end_s = cells.filter(span.rows).select(pl.col("time_s").max()).collect().item()
        return rows.filter(pl.col("time_s") <= end_s), f" up to {time_text(record, end_s)}"
    return rows.with_columns(period_s=0.0).filter(span.rows), f" {span.words}".rstrip()


def actions(question: Question, record: Record) -> Answer:
    """Tell the settings that apps asked for, with their reasons and what became of them."""
    if question.has("why") and question.without(*_KNOBS).has("metric"):
        raise NoAnswer("The reasons for apps' decisions are recorded, but not the causes of a KPI.")
    question.only(
        *(*_KNOBS, *_ASKING, *NOUNS, "kind", "app", "status", "guard", "topic:decisions"),
        *("topic:apps", "change", "top:max", "stat:now"),
    )
    rows, during = _rows(question, record, "actions")
    knobs = {knob for tag in _KNOBS if question.has(tag) for knob in _KNOBS[tag]}
    statuses = question.values("status") or ["overruled", "restored"] * question.has("guard")
    # A question about what happened to the network leaves out what was stopped on the way.
    statuses = statuses or ["applied", "clamped", "restored"] * bool(knobs)
    wanted = {"app": question.values("app"), "knob": sorted(knobs), "status": statuses}
    rows = rows.filter(pl.col("status") != "policy")
    rows = rows.filter(True, *(pl.col(key).is_in(ids) for key, ids in wanted.items() if ids))
    if "sleep" in knobs:
        rows = rows.filter((pl.col("value") == "True") != question.has("awake"))
    for ids in question.names.values():
        # A target may be `ue/slice`, and a value `cell share, cell share`.
        words = pl.concat_str("target", "value", separator="/", ignore_nulls=True)
        parts = words.str.extract_all(r"[^\s,/]+").list.eval(pl.element().is_in(ids)).list.any()
        rows = rows.filter(parts | pl.col("target").is_in(ids))
    found, by = rows.collect(), "app"
    scope = [f"{key} {listed(ids)}" for key, ids in (wanted | question.names).items() if ids]
    sources = [record.cite("actions", ", ".join([counted(len(found), "row") + during, *scope]))]
    if question.kinds and not question.has("who", "topic:apps"):
        by = "target"
    counts = (
        found.group_by(by, maintain_order=True)
        .len()
        .sort("len", descending=True, maintain_order=True)
    )
    text = f"{counted(len(found), 'such decision')}{during} in {record.title}"
    text += (
        f" ({listed(f'{name} {count}' for name, count in counts.rows())})." if len(found) else "."
    )
    told = _some(question, found)
    text += "".join(f"\n{_action_text(record, row)}" for row in told)
    if question.has("who", "which", "top") and not question.has("why"):
        value: Any = counts[by].to_list()[: 1 if question.has("top") else None]
    elif question.has("count", "times") and question.has("each:apart"):
        value = dict(counts.rows())
    elif question.has("count") and by == "target":
        value = len(counts)
    else:
        value = _value(question, found, told)
    return _answer(question, text, sources, value)


def _action_text(record: Record, row: dict[str, Any]) -> str:
    what = f"set {row['knob']} of {row['target']} to {row['value']}"
    if row["knob"] == "sleep":
        what = (
            f"put {row['target']} to sleep" if row["value"] == "True" else f"wake {row['target']}"
        )
    if row["status"] == "restored":
        text = f"the {row['knob']} of {row['target']} that {row['app']} set was restored"
    elif row["status"] == "set_aside":
        text = f"{row['app']} was set aside"
    else:
        reason = f', "{row["reason"]}"' if row["reason"] else ""
        text = f"the app {row['app']} asked to {what}{reason}: {row['status']}"
    because = f", because {row['why']}" if row["why"] else ""
    return f"At {time_text(record, row['time_s'])} {text}{because}."


def upkeep(question: Question, record: Record) -> Answer:
    """Tell the alarms, retrainings, promotions and rollbacks of a run with upkeep."""
    question.only(*_ASKING, "topic:upkeep", "topic:models", "topic:decisions", "slice", "model")
    rows, during = _rows(question, record, "upkeep")
    words = " ".join(t.word for t in question.keeping("topic:upkeep").tokens)
    words = words.replace("drift", "alarm")
    steps = [step for word, step in _STEPS.items() if word in words]
    rows = rows.filter(pl.col("step").is_in(steps)) if steps else rows
    if steps == ["training"]:
        rows = rows.filter(pl.col("version").is_not_null())  # a first model is no retraining
    if names := [*question.names.get("slice", ()), *question.values("model")]:
        rows = rows.filter(pl.col("model").str.contains_any(names))
    found = rows.collect()
    told = _some(question, found)
    text = f"{counted(len(found), 'such event')}{during} in the upkeep of {record.title}."
    for row in told:
        text += f"\nAt {time_text(record, row['time_s'])}, {row['model']}: "
        text += f"{row['step'].replace('_', ' ')}, {row['reason']}."
    source = record.cite("upkeep", ", ".join([counted(len(found), "row") + during, *steps]))
    return _answer(question, text, [source], _value(question, found, told))


def _some(question: Question, found: pl.DataFrame) -> list[dict[str, Any]]:
    """Return the first row, the last, or the last few."""
    most = 1 if question.has("edge", "stat:now") else MOST_TOLD
    return (found.head(1) if question.has("edge:first") else found.tail(most)).to_dicts()


def _value(question: Question, found: pl.DataFrame, told: list[dict[str, Any]]) -> Any:
    if question.has("why"):
        return list(dict.fromkeys(row.get("why") or row["reason"] for row in told))
    return [row["time_s"] for row in told] if question.has("when") else len(found)


def _answer(question: Question, text: str, sources: list[str], value: Any) -> Answer:
    if question.wants_yes_or_no:
        return verdict(bool(value), text, sources)
    return Answer(text, sources, value)
