"""Readers for the words whose meaning depends on their neighbours."""

from collections.abc import Sequence

from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.lexicon import METRIC, NAMES, Token, joined, tag_at
from ranloom.intents.understanding.neighbours import retagged, tags_of, tokens_before, tokens_from

_GREETINGS = ("morning", "afternoon", "evening")
_TICKETS = ("inc", "case", "request", "change", "incident", "task")
_LABELS = ("noc", "action", "clause")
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
    if at == 0 and tokens[0].word in _GREETINGS and tokens[1:] and tokens[1].word == ",":
        return [], 1
    between = tag_at(tokens, at - 1) in ("number", "unit") and tag_at(tokens, at + 1) in _RESAID
    if between and (tokens[at].tag, tokens[at].word) == ("filler", "i"):
        return retagged(tokens[at], "cancel")  # "cell 4 I mean cell 14"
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
    if token.tag == "faster":
        return _faster(token, tokens_before(tokens, at) + tokens_from(tokens, at))
    if token.tag == "packets" or token.word in _LOSING:
        return _losing(token, tokens_before(tokens, at) + tokens_from(tokens, at))
    if token.tag == "than" and after in ("network", "hours", "kind", *NAMES):
        return retagged(token, "place")
    if token.tag == "now" and after == "amount" and not tokens_before(tokens, at):
        return retagged(token, "be")  # "(currently 1500 W)"
    if token.word == "have" and after in METRIC and not tokens_before(tokens, at):
        return retagged(token, "want")
    if token.word == "hit" and after == "amount":
        return retagged(token, "to")
    if token.word == "more" and after == "level":  # "more low"
        return [], 1
    if token.tag == "too" and after == "amount":
        return retagged(token, "to")
    if token.tag == "from" and after in ("move", "than"):
        # "Keep delay from rising" negates; "stop delay from rising" has done so already.
        behind = tags_of(tokens_before(tokens, at))
        return ([], 1) if "not" in behind else retagged(token, "not") if "keep" in behind else None
    if token.word == "up" and after == "to" and "by" in tags_of(tokens_before(tokens, at)[:1]):
        return [], 2  # "by up to 20%" is an aim of 20%
    if token.tag == "too" and after not in ("level", "bad", "vague"):
        return [], 1
    return None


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


def verbs(tokens: Sequence[Token], at: int) -> Found:
    """Choose the sense of a word by what it governs."""
    token, after, ahead = tokens[at], tag_at(tokens, at + 1), tokens_from(tokens, at + 1)
    in_a_unit = after == "amount" and tokens[at + 1].value.of not in ("", "times")
    if token.word in ("until", "till") and in_a_unit:
        return retagged(token, "to")
    if token.word in ("top", "tops", "topping") and token.tag == "ask" and in_a_unit:
        return retagged(token, "than", "up")
    during = token.word == "during" and token.tag == "place"
    if during and after not in ("hours", "network", "link", ""):
        return retagged(token, "calendar")
    if token.tag == "except" and after in METRIC and "cell" not in tags_of(ahead):
        return [token._replace(tag="not"), token._replace(tag="change")], 1  # "hands off delay"
    if token.word in ("draw", "draws") and any(t.value == "power" for t in ahead):
        return [], 1
    if token.word in ("enable", "activate") and "inverse" in tags_of(ahead[:2]):
        return retagged(token, "want")  # "enable energy saving"
    if (token.tag, token.word) == ("be", "this") and _is_in_an_order(tokens, at):
        return retagged(token, "calendar")  # "cut power this afternoon"
    if token.tag == "throttle":
        return _throttle(token, ahead)
    if token.tag == "except" and after == "link" and tag_at(tokens, at + 2) == "cell":
        return ([token], 2) if tokens[at + 1].word in (":", "-") else None  # "exclusions: cell 3"
    if token.word in ("leave", "leaving") and tag_at(tokens, at - 1) == "be":
        return retagged(token, "bad")  # "customers are leaving"
    return None


def _is_in_an_order(tokens: Sequence[Token], at: int) -> bool:
    opening = tokens_before(tokens, at)[-1:]
    return bool(tags_of(opening) & {"move", "want", "keep", "polite"})


def _as_goal(token: Token, way: str, metric: str) -> Found:
    return [token._replace(tag="move", value=way), token._replace(tag="metric", value=metric)], 1


def _throttle(token: Token, ahead: Sequence[Token]) -> Found:
    """A slice or a cell can be throttled, but no user or application."""
    if not ahead or ahead[0].tag not in (*NAMES, *METRIC) or "amount" not in tags_of(ahead):
        return retagged(token, "outside", "user")
    if tags_of(ahead) & set(METRIC):
        return retagged(token, "move", "down")
    return _as_goal(token, "down", "throughput")


def _faster(token: Token, near: Sequence[Token]) -> Found:
    """With no metric or amount, `faster` could be about throughput or about delay."""
    if tags_of(near) & set(METRIC):
        return retagged(token, "move", "better")
    if any(t.tag == "amount" and t.value.of != "delay" for t in near):
        return _as_goal(token, "up", "throughput")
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
