"""The time that a question is about: read from its words, and found in a record."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import polars as pl

from ranloom.intents.questions.answer import NoAnswer, figure
from ranloom.intents.questions.records import Record
from ranloom.intents.understanding import hours
from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.lexicon import Token, joined, tag_at
from ranloom.network.goal import clock

DAY_S = 86_400
_SLACK_S = 1e-6
_UNITS = ("unit", "share", "lasting")
# A row's `time_s` is the end of its period. An action has no period.
_START = pl.col("time_s") - pl.col("period_s")
_MIDDLE = pl.col("time_s") - pl.col("period_s") / 2

# ("hours" | "seconds", from, to), ("at" | "since" | "until", value, "hour" | "s"),
# or ("first" | "last" | "ago", count, the unit in seconds). "At" None is the start.
Period = tuple[str, Any, Any]


class Span(NamedTuple):
    """Which rows count, and the words for them. An `instant` is one period."""

    rows: pl.Expr
    words: str
    instant: bool = False


WHOLE = Span(pl.lit(True), "")


def period(tokens: Sequence[Token], at: int) -> Found:
    """Read `1-5am`, `at 03:00`, `since noon`, `the last 2 hours` or `from 10 to 20 s`."""
    tags = tuple(tag_at(tokens, at + n) for n in range(5))
    values = [token.value for token in tokens[at : at + 5]]
    if found := hours.span(tokens, at):
        words = [token.word for token in tokens[at : at + found[1]]]
        if "and" not in words or "between" in words:  # "at 3am and 8pm" is two times
            return found
    read: Period
    match tags:
        case ("edge", "number", "lasting", *_):
            read, length = (values[0], values[1], int(values[2])), 3
        case ("edge", "number", "oclock", *_) if tokens[at + 2].word in ("h", "hrs"):
            read, length = (values[0], values[1], 3600), 3
        case ("edge", "lasting", *_):
            read, length = (values[0], 1, int(values[1])), 2
        case ("number", "lasting", "ago", *_):
            read, length = ("ago", values[0], int(values[1])), 3
        case ("lasting", "ago", *_) if tokens[at - 1].word in ("a", "an"):
            read, length = ("ago", 1, int(values[0])), 2
        case ("number", _, "number", after, _) if values[:3:2] == [9, 5] and after not in _UNITS:
            read, length = ("hours", 9, 17), 3
        case ("opening", *_):
            read, length = ("at", None, "s"), 1
        case ("edge", "daypart", *_) if values[0] == "last":
            return [], 1
        case ("number", "filler", "number", "lasting", _) if values[3] == "1":
            read, length = ("seconds", values[0], values[2]), 4
        case ("number", "lasting", "filler", "number", "lasting") if values[1] == values[4] == "1":
            read, length = ("seconds", values[0], values[3]), 5
        case ("lasting", "number", "filler", "lasting", "number") if values[0] == values[3] == "1":
            read, length = ("seconds", values[1], values[4]), 5
        case ("since" | "until", *_) if moment := _moment(tokens, at + 1):
            read, length = (tags[0], *moment[:2]), moment[2] + 1
        case _ if moment := _moment(tokens, at):
            read, length = ("at", *moment[:2]), moment[2]
        case _:
            return None
    return [joined("period", read, tokens[at : at + length])], length


def _moment(tokens: Sequence[Token], at: int) -> tuple[float, str, int] | None:
    tag, after = tag_at(tokens, at), tag_at(tokens, at + 1)
    if tag == "number" and after == "lasting" and tokens[at + 1].value == "1":
        is_bound = {"than", "passes"} & {tag_at(tokens, at - 1), tag_at(tokens, at - 2)}
        return None if is_bound else (tokens[at].value, "s", 2)
    # "At 3 in the morning", "at 8:30 at night".
    part = next(n for n in count(1) if tag_at(tokens, at + n) not in ("filler", "oclock", "edge"))
    after_at = tokens[at - 1].word in ("at", "around", "about", "by", "say", "@", "round")
    after_at |= tag_at(tokens, at - 1) in ("since", "until")
    timed = tag in ("number", "clock") and after_at and tokens[at].value < 13
    if timed and tag_at(tokens, at + part) == "daypart":
        hour = tokens[at].value % 12
        return hour + 12 * hours.is_late(hour, tokens[at + part]), "hour", part + 1
    word = tokens[at].word if tag == "number" else ""
    if re.fullmatch(r"(0\d|1\d|2[0-3])[0-5]\d", word) and (word[0] == "0" or after == "oclock"):
        return int(word[:2]) + int(word[2:]) / 60, "hour", 1 + (after == "oclock")  # "0300"
    if tag not in ("clock", "moment") and (tag, after) != ("number", "oclock"):
        return None
    hour, half = float(tokens[at].value), tokens[at + 1].value if after == "oclock" else ""
    if hour > 24:
        return None
    hour = hour % 12 + 12 * (half == "pm") if half in ("am", "pm") and hour < 13 else hour
    return hour, "hour", 1 + bool(half)


def time_text(record: Record, time_s: float) -> str:
    """Return a time of a record's clock, as a time of day where it has one."""
    seconds = figure(round(time_s, 6), "s")
    if day := record.summary.get("day"):
        return f"{clock(day['start_hour'] + 24 * time_s / day['day_s'])} ({seconds})"
    return seconds


def extent_s(record: Record) -> tuple[float, float]:
    """Return when a record starts and ends."""
    if (cells := record.scan("cell")) is None:
        raise NoAnswer(f"Only the totals of {record.title} are known.")
    start_s, end_s = cells.select(_START.min(), end=pl.col("time_s").max()).collect().row(0)
    return start_s, end_s


def latest(record: Record) -> Span:
    """Return a record's last period."""
    end_s = extent_s(record)[1]
    return Span(pl.col("time_s") == end_s, f"at the end, {time_text(record, end_s)}", True)


def span_of(record: Record, said: Period | None) -> Span:
    """Return the rows of a period. Hours and minutes are those of the day's clock, if any."""
    if said is None:
        return WHOLE
    kind, value, other = said
    (start_s, end_s), day = extent_s(record), record.summary.get("day")
    if not day and "hour" in (kind[:4], other):
        raise NoAnswer(
            f"There is no time of day in {record.title}, which has no daily curve. "
            f"Ask in seconds, from {start_s:g} to {end_s:g}."
        )
    if kind == "hours":
        hour = day["start_hour"] + 24 * _MIDDLE / day["day_s"] if day else _MIDDLE
        rows = (hour - value) % 24 < ((other - value) % 24 or 24)
        return Span(rows, f"from {clock(value)} to {clock(other)}")
    if kind in ("first", "last", "ago"):
        length_s = value * other * (day["day_s"] / DAY_S if day and other > 1 else 1)
        if kind == "ago":
            return span_of(record, ("at", end_s - length_s, "s"))
        value, other = (
            (start_s, start_s + length_s) if kind == "first" else (end_s - length_s, end_s)
        )
    elif kind != "seconds":
        value = start_s if value is None else value
        if day and other == "hour":
            # The last time that the clock showed this.
            into_day_s = (value - day["start_hour"]) % 24 / 24 * day["day_s"]
            value = into_day_s + (end_s - _SLACK_S - into_day_s) // day["day_s"] * day["day_s"]
        if not start_s - _SLACK_S <= value <= end_s + _SLACK_S:
            covered = f"{time_text(record, start_s)} to {time_text(record, end_s)}"
            raise NoAnswer(f"That time is outside {record.title}, which covers {covered}.")
        if kind == "at":
            inside_s = min(value + _SLACK_S, end_s - _SLACK_S)
            rows = (inside_s >= _START) & (pl.col("time_s") > inside_s)
            return Span(rows, f"at {time_text(record, value)}", True)
        value, other = (value, end_s) if kind == "since" else (start_s, value)
    value, other = max(value, start_s), min(other, end_s)
    words = f"from {time_text(record, value)} to {time_text(record, other)}"
    return Span(_MIDDLE.is_between(value, other), words)
