"""Daily spans of hours: `01:00 to 05:00`, `1-5am`, `between midnight and 6`, `overnight`."""

from collections.abc import Sequence
from typing import NamedTuple

from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.lexicon import Token, joined, tag_at

_OPENERS = ("from", "between", "after", "starting", "beginning", "btwn", "betw")
_LINKS = (
    "to", "-", "->", "and", "&", "until", "till", "til", "through", "thru", "before", "ending",
    "finishing", "stopping",
)  # fmt: skip
_WHICH_HOURS = "Which hours? Give a span such as 01:00 to 05:00."
_OFFSETS_H = {("half", "past"): 0.5, ("quarter", "past"): 0.25, ("quarter", "to"): -0.25}


class _Time(NamedTuple):
    hour: float
    half: str  # am, pm, or "" if unsaid
    sure: bool  # that it is a time of day, and no other number
    end: int


def spoken_time(tokens: Sequence[Token], at: int) -> Found:
    """Read `half past two` or `quarter to midnight` as a token `clock`."""
    words = tuple(token.word for token in tokens[at : at + 2])
    if words not in _OFFSETS_H or tag_at(tokens, at + 2) not in ("number", "moment"):
        return None
    if tag_at(tokens, at + 3) == "unit":  # "by a quarter to 5 ms"
        return None
    hour = (float(tokens[at + 2].value) + _OFFSETS_H[words]) % 24
    return [joined("clock", hour, tokens[at : at + 3])], 3


def span(tokens: Sequence[Token], at: int) -> Found:
    """Read two times of day as a token `hours`."""
    opened = tokens[at].word in _OPENERS
    first = _time(tokens, at + opened)
    if not first or first.end >= len(tokens):
        return None
    linked = tokens[first.end].word in _LINKS  # the hyphen of "1am-5am" is no token
    last = _time(tokens, first.end + linked)
    if (
        not last
        or not (linked or (first.sure and last.sure))
        or tag_at(tokens, last.end) in ("unit", "fraction")
    ):
        return None
    # Bare numbers are hours only beside a part of the day, as in "from 1 to 5 at night".
    beside = [*tokens[max(at - 2, 0) : at], *tokens[last.end : last.end + 3]]
    part = next((_hours(t) for t in beside if t.tag == "daypart"), None)
    # Or after the amount, on the 24-hour clock: "by 20% from 22 to 6".
    late = opened and max(first.hour, last.hour) > 12 and tag_at(tokens, at - 1) == "unit"
    if not (first.sure or last.sure or part or late):
        return None
    start, end = _on_the_clock(first, last, part)
    found = tokens[at : last.end]
    if max(first.hour, last.hour) > 24 or start % 24 == end % 24:
        return [joined("trouble", _WHICH_HOURS, found)], len(found)
    return [joined("hours", (start % 24, end or 24.0), found)], len(found)


def _time(tokens: Sequence[Token], at: int) -> _Time | None:
    tag = tag_at(tokens, at)
    if tag not in ("number", "clock", "moment"):
        return None
    hour, sure, word = float(tokens[at].value), tag != "number", tokens[at].word
    if len(word) == 4 and word.isdigit() and hour % 100 < 60:
        hour, sure = hour // 100 + hour % 100 / 60, word[0] == "0" or hour % 100 == 0
    end = at + 1
    if word.isalpha() and tag_at(tokens, end) == "number" and tokens[end].value in (15, 30, 45):
        hour, sure, end = hour + tokens[end].value / 60, True, end + 1  # "five thirty"
    if tag_at(tokens, end) == "oclock":
        return _Time(hour, tokens[end].value.strip("-"), True, end + 1)
    part = end + 1 + (tag_at(tokens, end + 1) == "article")
    if tag_at(tokens, end) == "place" and tag_at(tokens, part) == "daypart" and 1 <= hour < 12:
        return _Time(hour, "pm" if is_late(hour, tokens[part]) else "am", True, part + 1)
    sure |= len(word) == 2 and word[0] == "0"  # "00-06"
    return _Time(hour, "24" if tag == "moment" or word[0] == "0" else "", sure, end)


def is_late(hour: float, daypart: Token) -> bool:
    """Say whether an hour under 12 is after noon, as in `8 at night` but not `3 at night`."""
    opens = _hours(daypart)[0]
    return opens >= 12 and (opens < 22 or hour >= 6)


def _on_the_clock(first: _Time, last: _Time, part: tuple[float, float] | None) -> list[float]:
    """Return both ends. A missing am or pm is the one that makes the span shortest."""
    times = (first, last)
    if not part and not {first.half, last.half} & {"am", "pm"}:
        return [time.hour for time in times]
    pairs = [[start, end] for start in _readings(first) for end in _readings(last)]
    opens = part[0] if part else 0
    return min(pairs, key=lambda p: ((p[1] - p[0]) % 24 or 24, abs((p[0] - opens + 12) % 24 - 12)))


def _readings(time: _Time) -> list[float]:
    if time.hour >= 13 or time.half == "24":
        return [time.hour]
    return [time.hour % 12 + add for add in {"am": [0], "pm": [12], "": [0, 12]}[time.half]]


def with_dayparts(tokens: Sequence[Token]) -> list[Token]:
    """Give each part of the day its hours, unless it only describes a span that stands by it."""
    done = []
    for at, token in enumerate(tokens):
        if token.tag != "daypart":
            done.append(token)
        elif all(near.tag != "hours" for near in tokens[max(at - 3, 0) : at + 4]):
            done.append(token._replace(tag="hours", value=_hours(token)))
    return done


def _hours(daypart: Token) -> tuple[float, float]:
    start, end = map(float, daypart.value.split())
    return start, end


def other_hours(tokens: Sequence[Token], at: int) -> Found:
    """Read `outside business hours` as the rest of the day."""
    if tokens[at].word != "outside" or tag_at(tokens, at + 1) != "hours":
        return None
    start, end = tokens[at + 1].value
    return [joined("hours", (end % 24, start or 24.0), tokens[at : at + 2])], 2
