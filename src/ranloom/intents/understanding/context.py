"""Readers for the words whose meaning depends on their neighbours."""

from collections.abc import Sequence
from itertools import pairwise

from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.lexicon import METRIC, NAMES, Token, joined, tag_at
from ranloom.intents.understanding.neighbours import (
    as_goal,
    retagged,
    tags_of,
    tokens_before,
    tokens_from,
)

_GREETINGS = ("morning", "afternoon", "evening")
_PAUSES = (",", ".", "!")
_TICKETS = ("inc", "case", "request", "change", "incident", "task")
_LABELS = ("noc", "action", "clause")
_SINGLING_OUT = ("especially", "particularly", "including", "starting")
STEPS = ("another", "further")
_RESAID = ("kind", "number")
_LOSING = (
    "drop", "drops", "dropped", "dropping", "lose", "loses", "losing", "lost", "discard",
    "discarded", "discarding", "shed", "shedding", "bleeding", "leaking", "binning",
)  # fmt: skip
_CARRYING = ("carry", "push", "pushing", "move", "pump", "deliver", "serve", "shift", "handle")


def numbered(tokens: Sequence[Token], at: int) -> Found:
    """Drop a ticket's number, and see one user in `customer 17` or in an address."""
    if tag_at(tokens, at + 1) in ("number", "address") and tag_at(tokens, at + 2) != "unit":
        long = (tokens[at + 1].value or 1000) > 999
        labels = tokens[at].tag == "ticket" or tokens[at].word in _LABELS
        if labels or (long and tokens[at].word in _TICKETS):
            return [], 2
        if tokens[at].tag == "people":
            return [joined("outside", "user", tokens[at : at + 2])], 2
    return retagged(tokens[at], "outside", "user") if tokens[at].tag == "address" else None


def courtesies(tokens: Sequence[Token], at: int) -> Found:
    """Drop `thanks, Sam` and an opening `morning,`, but not a correction."""
    if at == 0 and tokens[0].word in _GREETINGS and tokens[1:] and tokens[1].word in _PAUSES:
        return [], 1
    if tokens[at].word in STEPS and tag_at(tokens, at + 1) == "number":
        return retagged(tokens[at], "by")  # "another 50 Mbps" is a step, and no bound
    between = tag_at(tokens, at - 1) in ("number", "unit") and tag_at(tokens, at + 1) in _RESAID
    if between and (tokens[at].tag, tokens[at].word) == ("filler", "i"):
        return retagged(tokens[at], "cancel")  # "cell 4 I mean cell 14"
    placed = tag_at(tokens, at + 1) in ("place", "daypart")
    if (tokens[at].tag, tokens[at].word) == ("filler", "even") and placed:
        return retagged(tokens[at], "although")  # "even at peak" is no span for the goal
    named = bool(tags_of(tokens[at + 1 : at + 3]) & {*NAMES, "kind", "service", "daypart"})
    singles_out = tokens[at].word in _SINGLING_OUT and tokens[at].tag != "from"
    if singles_out and named and tag_at(tokens, at - 1) == "link":
        # "For everyone, especially gamers" narrows nothing.
        return [tokens[at]._replace(tag="although")], 1 + (tag_at(tokens, at + 1) == "link")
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
        owns = after in METRIC or (
            acted_on and tags_of(tokens_before(tokens, at)) & {"cap", *METRIC}
        )
        return retagged(token, "outside" if owns else "people", "user")
    if token.tag == "loss":
        # "Less loss" is about packets; "no loss of throughput" is not.
        ahead = [t for t in tokens[at + 1 : at + 4] if t.tag not in ("of", "place", "slice")]
        beside = [*tokens[max(at - 1, 0) : at], *ahead[: after in ("of", "place")]]
        if any(t.tag in METRIC and t.value != "packet_loss" for t in beside):
            return retagged(token, "move", "worse")
        return retagged(token, "metric", "packet_loss")
    if token.tag == "want" and tag_at(tokens, at - 1) == "place" and after in ("people", "kind"):
        return retagged(token, "unknown")  # "for important customers"
    if token.tag == "purpose" and after == "calendar":  # "on match days"
        return [], 1
    if token.word == "thru" and after in ("sign", "than", "limit"):
        return retagged(token, "metric", "throughput")
    if token.tag == "faster":
        return _faster(token, tokens_before(tokens, at) + tokens_from(tokens, at))
    if token.tag == "packets" or token.word in _LOSING:
        return _losing(token, tokens_before(tokens, at) + tokens_from(tokens, at))
    if token.tag == "than" and after in ("network", "hours", "kind", *NAMES):
        return retagged(token, "place")
    if token.word == "have" and after in METRIC and not tokens_before(tokens, at):
        return retagged(token, "want")
    if token.word == "either" and "not" in tags_of(tokens_before(tokens, at)):
        return [], 1
    if token[:2] == ("move", "up") and _of_performance(tokens_from(tokens, at)):
        return retagged(token, "move", "better")
    if token.word == "more" and after == "level":  # "more low"
        return [], 1
    if token.tag == "from" and after in ("move", "than"):
        # "Keep delay from rising" negates; "stop delay from rising" has done so already.
        behind = tags_of(tokens_before(tokens, at))
        return ([], 1) if "not" in behind else retagged(token, "not") if "keep" in behind else None
    if token.tag == "too" and after not in ("level", "bad", "vague"):
        return [], 1
    return None


def _of_performance(ahead: Sequence[Token]) -> bool:
    """Say whether what goes up is `latency performance`, and so not the latency."""
    return any(a.tag in METRIC and b.word == "performance" for a, b in pairwise(ahead))


def carried(tokens: Sequence[Token], at: int) -> Found:
    """See throughput in `push more data`, but not in `expect more data` or `video traffic`."""
    if tokens[at].tag != "carried":
        return None
    behind = tokens_before(tokens, at)
    if behind and behind[0].tag == "move" and any(t.word in _CARRYING for t in behind):
        return retagged(tokens[at], "metric", "throughput")
    if tokens[at].word != "traffic":
        return retagged(tokens[at], "unknown")
    return ([], 1) if behind else retagged(tokens[at], "topic")


def _faster(token: Token, near: Sequence[Token]) -> Found:
    """With no metric or amount, `faster` could be about throughput or about delay."""
    if tags_of(near) & set(METRIC):
        return retagged(token, "move", "better")
    if any(t.tag == "amount" and t.value.of != "delay" for t in near):
        return as_goal(token, "up", "throughput")
    return retagged(token, "vague")


def _losing(token: Token, near: Sequence[Token]) -> Found:
    """In `don't drop more than 1% of packets` the verb is a part of the metric's name."""
    counted = any(t.tag == "amount" and t.value.of == "packet_loss" for t in near)
    of_packets = "packets" in tags_of(near) or (counted and not tags_of(near) & set(METRIC))
    if not of_packets or not any(t.word in _LOSING for t in near):
        return None
    if token.tag == "packets":
        return retagged(token, "metric", "packet_loss")
    return (
        retagged(token, "bad")
        if "be" in tags_of(near) and "amount" not in tags_of(near)
        else ([], 1)
    )
