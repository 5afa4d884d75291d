"""The reader for verbs whose meaning depends on what they govern."""

from collections.abc import Sequence

from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.clauses import is_past
from ranloom.intents.understanding.lexicon import METRIC, NAMES, Token, tag_at
from ranloom.intents.understanding.neighbours import (
    as_goal,
    retagged,
    tags_of,
    tokens_before,
    tokens_from,
)


def verbs(tokens: Sequence[Token], at: int) -> Found:
    """Choose the sense of a word by what it governs."""
    token, after, ahead = tokens[at], tag_at(tokens, at + 1), tokens_from(tokens, at + 1)
    in_a_unit = after == "amount" and tokens[at + 1].value.of not in ("", "times")
    if token.word in ("until", "till") and (in_a_unit or after in ("limit", "than")):
        return retagged(token, "to")
    if token.word == "have" and after in NAMES and _opens_an_order(tokens, at):
        return retagged(token, "want")  # "and have cell 3 use less power"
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
    if token.word in ("lose", "squeeze") and _of_a_burden(token, ahead):
        return retagged(token, "move", "down")
    of_a_bound = [t.tag for t in ahead if t.tag not in NAMES][:3]
    if token.tag == "move" and of_a_bound in (["metric", "cap", "to"], ["metric", "limit", "to"]):
        return retagged(token, "want")  # "raise the delay limit to 30 ms"
    if token.word == "top" and token.tag == "outside" and after in (*METRIC, *NAMES):
        return retagged(token, "move", "up")  # "top up throughput"
    if token.word == "upgrade" and after in METRIC:
        return retagged(token, "move", "better")
    if token.word == "send" and [t.tag for t in ahead[:2]] == ["move", "metric"]:
        return retagged(token, "want")  # "send more bits per joule"
    if token.word in ("should", "were") and _supposes(tokens, at):
        return retagged(token, "if")
    if token.tag == "move" and is_past(token.word) and _shares_a_must(tokens, at):
        return [token._replace(tag="want", value=None), token], 1
    denied = any(t.word in ("neither", "nor", "no", "nothing") for t in tokens[max(at - 3, 0) : at])
    if token.tag == "immaterial" and token.word in ("may", "can") and denied:
        return [token._replace(tag="want"), token._replace(tag="move", value="worse")], 1
    if token.word == "wait" and not tokens_before(tokens, at) and after in ("link", "ask", "not"):
        return [], 1 + (after == "not")  # "wait, no"
    if token.tag == "throttle" or (token.word == "slow" and _slows_down(ahead)):
        return _throttle(token, ahead)
    if token.tag == "except" and after == "link" and tag_at(tokens, at + 2) == "cell":
        return ([token], 2) if tokens[at + 1].word in (":", "-") else None  # "exclusions: cell 3"
    if token.word in ("leave", "leaving") and tag_at(tokens, at - 1) == "be":
        return retagged(token, "bad")  # "customers are leaving"
    return None


def _opens_an_order(tokens: Sequence[Token], at: int) -> bool:
    return not tokens_before(tokens, at) and "mark" not in tags_of(tokens[at:])


def _slows_down(ahead: Sequence[Token]) -> bool:
    return tag_at(ahead, 0) in NAMES and any(token.word == "down" for token in ahead[:3])


def _supposes(tokens: Sequence[Token], at: int) -> bool:
    """Tell `should throughput fall, cut delay` from `should cut delay` and from a question."""
    own = tokens_from(tokens, at + 1)
    if tokens[at].word == "were":  # "were the load to fall"
        subject = "to" in tags_of(own[:2]) and len(own) < len(tokens) - at - 1
    else:
        subject = tag_at(own, 0) in (*METRIC, *NAMES, "topic", "unknown")
        subject |= bool(own) and own[0].word in ("demand", "need")
    wishes = any(token.tag == "mark" or token.word == "should" for token in tokens[at + 1 :])
    return subject and not tokens_before(tokens, at) and not wishes


def _shares_a_must(tokens: Sequence[Token], at: int) -> bool:
    """Say whether it is `reduced` in `delay must be cut and power reduced`, which is no report."""
    subject = tokens_before(tokens, at)
    link, end = at - len(subject) - 1, at + len(tokens_from(tokens, at))
    if link < 0 or not subject or not tags_of(subject) <= {*METRIC, *NAMES, "loss"}:
        return False
    goes_on = tokens[link].value == "comma" and end < len(tokens) and tokens[end].value == "and"
    if tokens[link].value != "and" and not goes_on:
        return False
    earlier = tokens_before(tokens, link)
    verb = next((n for n, token in enumerate(earlier, 1) if token.tag == "move"), 0)
    if verb and "want" not in tags_of(earlier):  # the middle of a list
        return _shares_a_must(tokens, link - verb)
    return "want" in tags_of(earlier[:-1]) and not tags_of(earlier) & {"be", "not"}


def _of_a_burden(verb: Token, ahead: Sequence[Token]) -> bool:
    """Tell `lose 20% of the lag` and `squeeze power` from `lose power` and `squeeze out more`."""
    metrics = {token.value for token in ahead if token.tag == "metric"}
    share = tag_at(ahead, 1) == "of" or verb.word != "lose"
    return share and metrics in ({"power"}, {"delay"}) and "move" not in tags_of(ahead)


def _is_in_an_order(tokens: Sequence[Token], at: int) -> bool:
    opening = tokens_before(tokens, at)[-1:]
    return bool(tags_of(opening) & {"move", "want", "keep", "polite"})


def _throttle(token: Token, ahead: Sequence[Token]) -> Found:
    """A slice or a cell can be throttled, but no user or application."""
    if not ahead or ahead[0].tag not in (*NAMES, *METRIC) or "amount" not in tags_of(ahead):
        return retagged(token, "outside", "user")
    if tags_of(ahead) & set(METRIC):
        return retagged(token, "move", "down")
    return as_goal(token, "down", "throughput")
