"""Readers for the words whose meaning depends on their neighbours."""

from collections.abc import Sequence
from itertools import takewhile

from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.lexicon import METRIC, NAMES, Token, joined, tag_at

_GREETINGS = ("morning", "afternoon", "evening")
_TICKETS = ("inc", "case", "request", "change", "incident", "task")
_LOSING = (
    "drop", "drops", "dropped", "dropping", "lose", "loses", "losing", "lost", "discard",
    "discarded", "discarding", "shed", "shedding", "bleeding", "leaking", "binning",
)  # fmt: skip
_LEAVING_OUT = ("but", "save", "minus", "less", "ex", "outside")
_CARRYING = ("carry", "push", "pushing", "move", "pump", "deliver", "serve", "shift", "handle")


def _ahead(tokens: Sequence[Token], at: int) -> list[Token]:
    """Return the tokens from a place up to the next link."""
    return list(takewhile(lambda token: token.tag != "link", tokens[at:]))


def _behind(tokens: Sequence[Token], at: int) -> list[Token]:
    """Return the tokens before a place, back to the last link."""
    return _ahead(tokens[:at][::-1], 0)


def _tags(tokens: Sequence[Token]) -> set[str]:
    return {token.tag for token in tokens}


def _as(token: Token, tag: str, value: str | None = None) -> Found:
    return [token._replace(tag=tag, value=value)], 1


def numbered(tokens: Sequence[Token], at: int) -> Found:
    """Drop a ticket's number, and see one user in `customer 17` or in an address."""
    if tag_at(tokens, at + 1) in ("number", "address") and tag_at(tokens, at + 2) != "unit":
        long = (tokens[at + 1].value or 1000) > 999
        if tokens[at].tag == "ticket" or (long and tokens[at].word in _TICKETS):
            return [], 2
        if tokens[at].tag == "people":
            return [joined("outside", "user", tokens[at : at + 2])], 2
    return _as(tokens[at], "outside", "user") if tokens[at].tag == "address" else None


def cell_numbers(tokens: Sequence[Token], at: int) -> Found:
    """Say `cell` where it is only implied: `c6`, `all cells but 3`, `all cells minus cell 6`."""
    token, after = tokens[at], tag_at(tokens, at + 1)
    cell = token._replace(tag="kind", value="cell")
    if token.word == "c" and after == "number" and token.end == tokens[at + 1].start:
        return [cell], 1
    every = tag_at(tokens, at - 1) in ("network", "kind") and token.word in _LEAVING_OUT
    if token.tag != "except" and not every:
        return None
    spares = token._replace(tag="except", value=None)
    if after == "kind":
        return [spares], 1
    counts = tag_at(tokens, at + 2) in ("unit", "fraction", "oclock", "to", "unknown", "calendar")
    of_cells = every or any(t.tag in ("network", "kind") for t in tokens)
    if after == "number" and of_cells and not counts:
        return [spares, cell._replace(start=tokens[at + 1].start)], 1
    return None


def courtesies(tokens: Sequence[Token], at: int) -> Found:
    """Drop `thanks, Sam` and an opening `morning,`."""
    if at == 0 and tokens[0].word in _GREETINGS and tokens[1:] and tokens[1].word == ",":
        return [], 1
    if tokens[at].tag != "greeting":
        return None
    name = at + 1 + (tag_at(tokens, at + 1) == "link" and at > 0)
    signed = tag_at(tokens, name) == "unknown" and tag_at(tokens, name + 1) in ("", "link")
    return [], name + 1 - at if signed else 1


def senses(tokens: Sequence[Token], at: int) -> Found:
    """Choose between a word's senses."""
    token, after = tokens[at], tag_at(tokens, at + 1)
    if token.tag == "office":
        # In "finance wants less power" it only speaks; in "cap finance's speed" it is a user.
        acted_on = tag_at(tokens, at - 1) in ("place", "of", "move", "cap")
        owns = after in METRIC or (acted_on and _tags(_behind(tokens, at)) & {"cap", *METRIC})
        return _as(token, "outside" if owns else "people", "user")
    if token.tag == "loss":
        # "Less loss" is about packets; "no loss of throughput" is not.
        ahead = [t for t in tokens[at + 1 : at + 4] if t.tag not in ("of", "place", "slice")]
        beside = [*tokens[max(at - 1, 0) : at], *ahead[: after in ("of", "place")]]
        if any(t.tag in METRIC and t.value != "packet_loss" for t in beside):
            return _as(token, "move", "worse")
        return _as(token, "metric", "packet_loss")
    if token.tag == "want" and tag_at(tokens, at - 1) == "place" and after in ("people", "kind"):
        return _as(token, "unknown")  # "for important customers"
    if token.tag == "purpose" and after == "calendar":  # "on match days"
        return [], 1
    if token.tag == "faster":
        return _faster(token, _behind(tokens, at) + _ahead(tokens, at))
    if token.tag == "packets" or token.word in _LOSING:
        return _losing(token, _behind(tokens, at) + _ahead(tokens, at))
    if token.tag == "than" and after in ("network", "hours", "kind", *NAMES):
        return _as(token, "place")
    if token.tag == "now" and after == "amount" and not _behind(tokens, at):
        return _as(token, "be")  # "(currently 1500 W)"
    if token.word == "have" and after in METRIC and not _behind(tokens, at):
        return _as(token, "want")
    if token.word == "hit" and after == "amount":
        return _as(token, "to")
    if token.word == "more" and after == "level":  # "more low"
        return [], 1
    if token.tag == "too" and after == "amount":
        return _as(token, "to")
    if token.tag == "from" and after in ("move", "than"):
        # "Keep delay from rising" negates; "stop delay from rising" has done so already.
        behind = _tags(_behind(tokens, at))
        return ([], 1) if "not" in behind else _as(token, "not") if "keep" in behind else None
    if token.word == "up" and after == "to" and "by" in _tags(_behind(tokens, at)[:1]):
        return [], 2  # "by up to 20%" is an aim of 20%
    if token.tag == "too" and after not in ("level", "bad", "vague"):
        return [], 1
    return None


def carried(tokens: Sequence[Token], at: int) -> Found:
    """See throughput in `push more data`, but not in `expect more data` or `video traffic`."""
    if tokens[at].tag != "carried":
        return None
    behind = _behind(tokens, at)
    if behind and behind[0].tag == "move" and any(t.word in _CARRYING for t in behind):
        return _as(tokens[at], "metric", "throughput")
    if tokens[at].word != "traffic":
        return _as(tokens[at], "unknown")
    return ([], 1) if behind else _as(tokens[at], "topic")


def verbs(tokens: Sequence[Token], at: int) -> Found:
    """Choose the sense of a word by what it governs."""
    token, after, ahead = tokens[at], tag_at(tokens, at + 1), _ahead(tokens, at + 1)
    in_a_unit = after == "amount" and tokens[at + 1].value.of not in ("", "times")
    if token.word in ("until", "till") and in_a_unit:
        return _as(token, "to")
    if token.word in ("top", "tops", "topping") and token.tag == "ask" and in_a_unit:
        return _as(token, "than", "up")
    if token.word == "during" and after not in ("hours", "network", "link", ""):
        return _as(token, "calendar")
    if token.tag == "except" and after in METRIC and "cell" not in _tags(ahead):
        return [token._replace(tag="not"), token._replace(tag="change")], 1  # "hands off delay"
    if token.word in ("draw", "draws") and any(t.value == "power" for t in ahead):
        return [], 1
    if token.word in ("enable", "activate") and "inverse" in _tags(ahead[:2]):
        return _as(token, "want")  # "enable energy saving"
    if token.tag == "throttle":
        return _throttle(token, ahead)
    if token.tag == "except" and after == "link" and tag_at(tokens, at + 2) == "cell":
        return ([token], 2) if tokens[at + 1].word in (":", "-") else None  # "exclusions: cell 3"
    if token.word in ("leave", "leaving") and tag_at(tokens, at - 1) == "be":
        return _as(token, "bad")  # "customers are leaving"
    return None


def _as_goal(token: Token, way: str, metric: str) -> Found:
    return [token._replace(tag="move", value=way), token._replace(tag="metric", value=metric)], 1


def _throttle(token: Token, ahead: Sequence[Token]) -> Found:
    """A slice or a cell can be throttled, but no user or application."""
    if not ahead or ahead[0].tag not in (*NAMES, *METRIC) or "amount" not in _tags(ahead):
        return _as(token, "outside", "user")
    if _tags(ahead) & set(METRIC):
        return _as(token, "move", "down")
    return _as_goal(token, "down", "throughput")


def _faster(token: Token, near: Sequence[Token]) -> Found:
    """With no metric or amount, `faster` could be about throughput or about delay."""
    if _tags(near) & set(METRIC):
        return _as(token, "move", "better")
    if any(t.tag == "amount" and t.value.of != "delay" for t in near):
        return _as_goal(token, "up", "throughput")
    return _as(token, "vague")


def _losing(token: Token, near: Sequence[Token]) -> Found:
    """In `don't drop more than 1% of packets` the verb is a part of the metric's name."""
    counted = any(t.tag == "amount" and t.value.of == "packet_loss" for t in near)
    of_packets = "packets" in _tags(near) or (counted and not _tags(near) & set(METRIC))
    if not of_packets or not any(t.word in _LOSING for t in near):
        return None
    if token.tag == "packets":
        return _as(token, "metric", "packet_loss")
    return _as(token, "bad") if "be" in _tags(near) and "amount" not in _tags(near) else ([], 1)


def links(tokens: Sequence[Token], at: int) -> Found:
    """Find where a small word starts a clause, or an exception."""
    token, after = tokens[at], tag_at(tokens, at + 1)
    ends = tag_at(tokens, at + 2) in ("", "link", "by")
    everywhere = at > 0 and tokens[at - 1].word.startswith(("every", "all"))
    if token.word == "but" and after in NAMES and (ends or everywhere):
        return _as(token, "except")
    aimed = _tags(_behind(tokens, at)) & {*METRIC, "amount"}
    cell = at + 1 + (after == "place")
    spares = tag_at(tokens, cell) == "cell" and tag_at(tokens, cell + 1) in ("", "link", "hours")
    if token.tag == "not" and aimed and spares:  # "power -20% not cell 3"
        return _as(token, "except")
    if token.tag == "keep" and aimed and (after, tag_at(tokens, at + 2)) == ("cell", "same"):
        return [token._replace(tag="link", value="comma"), token], 1  # "leaving cell 3 alone"
    if token.tag == "if" and _is_a_reason(tokens, at):
        return _as(token, "because")
    opens = ("move", "keep", "not", "want", "purpose") if token.tag != "place" else ("purpose",)
    if token.tag in ("to", "by", "place") and after in opens:
        # In "cut power to raise efficiency" a second goal starts; in "delay to drop" none does.
        starts = _tags(tokens[at + 1 : at + 4]) & {*METRIC, "purpose", "vague"}
        ended = _tags(_behind(tokens, at)) & {*METRIC, "amount", "purpose"}
        if starts and ended and tag_at(tokens, at - 1) not in ("want", "not", "be"):
            return _as(token, "link", "comma")
    if token.tag == "move" and after == "it" and _tags(_behind(tokens, at)) & {"bad", "too"}:
        return [token._replace(tag="link", value="comma"), token], 1  # "lag is bad fix it"
    return None


def _is_a_reason(tokens: Sequence[Token], at: int) -> bool:
    """Say whether a `when` only tells of things: `robots stall when it lags, so cut delay`."""
    end = at + len(_ahead(tokens, at))
    drawn = any(token.word == "so" for token in tokens[end : end + 2])
    told = _behind(tokens, at) and not _tags(_behind(tokens, at)) & {*METRIC, "amount"}
    return bool(drawn and told) and tokens[at].word in ("when", "whenever")


def baseline(tokens: Sequence[Token], at: int) -> Found:
    """Mark the present value in `from 10 ms to 5 ms` and `10 -> 5 ms`."""
    opened = (tokens[at].tag == "from") * (1 + (tag_at(tokens, at + 1) == "now"))
    if tag_at(tokens, at + opened) != "amount":
        return None
    if opened or (tag_at(tokens, at + 2) == "amount" and tokens[at + 1].word == "->"):
        found = tokens[at : at + opened + 1]
        return [joined("baseline", found[-1].value, found)], len(found)
    return None


def name_list(tokens: Sequence[Token], at: int) -> Found:
    """Join `video and gaming`, but not in `less delay for video and gaming loss under 1%`."""
    kind, end = tokens[at].tag, at + 1
    if kind not in NAMES:
        return None
    names, left = tokens[at].value, _tags(_behind(tokens, at))
    subjects = {*METRIC, "except", "be"}
    while True:
        gap = list(takewhile(lambda t: t.tag in ("link", "kind", "people", "place"), tokens[end:]))
        linked = {token.value for token in gap if token.tag == "link"}
        if tag_at(tokens, end + len(gap)) != kind or not linked <= {"and", "or", "comma"}:
            break
        right = _tags(_ahead(tokens, end + len(gap)))
        if linked and ("amount" in left & right or (left & subjects and right & subjects)):
            break
        names, end = names + tokens[end + len(gap)].value, end + len(gap) + 1
    return [joined(kind, tuple(dict.fromkeys(names)), tokens[at:end])], end - at


def exception_last(tokens: Sequence[Token], at: int) -> Found:
    """Read `cut power except in cell 3 by 10%` as if the exception came last."""
    if tokens[at].tag != "except" or tag_at(tokens, at + 1) != "cell":
        return None
    rest = _ahead(tokens, at)
    if _behind(tokens, at):
        return [*rest[2:], *rest[:2]], len(rest)
    return [*rest[:2], rest[1]._replace(tag="link", value="comma")], 2
