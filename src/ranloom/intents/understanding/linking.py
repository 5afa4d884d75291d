"""Readers for what binds a sentence together: clause starts, exceptions and lists."""

from collections.abc import Sequence
from itertools import takewhile

from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.lexicon import METRIC, NAMES, Token, joined, tag_at
from ranloom.intents.understanding.meaning import OPPOSITE
from ranloom.intents.understanding.neighbours import retagged, tags_of, tokens_before, tokens_from
from ranloom.network.goal import MEASURES

_LEAVING_OUT = ("but", "save", "minus", "less", "ex", "outside")
_COMPARING = ("more", "less", "higher", "lower")


def cell_numbers(tokens: Sequence[Token], at: int) -> Found:
    """Say `cell` where it is only implied: `c6`, `all cells but 3`, `all cells minus cell 6`."""
    token, after = tokens[at], tag_at(tokens, at + 1)
    cell = token._replace(tag="kind", value="cell")
    if token.word == "c" and after == "number" and token.end == tokens[at + 1].start:
        return [cell], 1
    if token.word == "sell" and after == "number" and tag_at(tokens, at - 1) == "place":
        return [cell], 1  # as dictated
    every = tag_at(tokens, at - 1) in ("network", "kind") and token.word in _LEAVING_OUT
    if token.tag != "except" and not every:
        return None
    spares = token._replace(tag="except", value=None)
    if after == "kind" or (after, tag_at(tokens, at + 2)) == ("article", "kind"):
        return [spares], 1
    counts = tag_at(tokens, at + 2) in ("unit", "fraction", "oclock", "to", "unknown", "calendar")
    of_cells = every or any(t.tag in ("network", "kind") for t in tokens)
    if after == "number" and of_cells and not counts:
        return [spares, cell._replace(start=tokens[at + 1].start)], 1
    return None


def question_mark(tokens: Sequence[Token], at: int) -> Found:
    """End a sentence after its question mark."""
    token = tokens[at]
    return ([token, token._replace(tag="link", value="stop")], 1) if token.tag == "mark" else None


def links(tokens: Sequence[Token], at: int) -> Found:
    """Find where a small word starts a clause, or an exception."""
    return _exception(tokens, at) or _background(tokens, at) or _clause_start(tokens, at)


def _exception(tokens: Sequence[Token], at: int) -> Found:
    token, after, next_but_one = tokens[at], tag_at(tokens, at + 1), tag_at(tokens, at + 2)
    ends = next_but_one in ("", "link", "by")
    everywhere = at > 0 and tokens[at - 1].word.startswith(("every", "all"))
    if token.word == "but" and after in NAMES and (ends or everywhere):
        return retagged(token, "except")
    if (token.word, after) == ("accept", "cell") and _follows_an_aim(tokens, at):
        return retagged(token, "except")  # as dictated
    if token.tag not in ("not", "keep") or not _follows_an_aim(tokens, at):
        return None
    cell = at + 1 + (after == "place")
    spares = tag_at(tokens, cell) == "cell" and tag_at(tokens, cell + 1) in ("", "link", "hours")
    if token.tag == "not" and spares:  # "power -20% not cell 3"
        return retagged(token, "except")
    if (token.tag, after, next_but_one) == ("keep", "cell", "same"):
        return [token._replace(tag="link", value="comma"), token], 1  # "leaving cell 3 alone"
    return None


def _background(tokens: Sequence[Token], at: int) -> Found:
    token, after = tokens[at], tag_at(tokens, at + 1)
    behind = (tag_at(tokens, at - 2), tag_at(tokens, at - 1))
    if token.word == "which" and behind == ("cell", "link"):
        told = after in ("want", "be", "unknown") and "mark" not in tags_of(tokens)
        return retagged(token, "because") if told else None  # "cell 5, which serves the port"
    if token.word == "which" and behind == ("metric", "link") and after == "want":
        return retagged(token, "it")  # "loss, which should fall"
    wished = (after, tag_at(tokens, at + 2)) == ("speaker", "want")
    if token.word == "when" and wished and "hours" in tags_of(tokens[:at]):
        return retagged(token, "link", "comma")  # "mornings are when we want"
    if token.word == "when" and behind == ("hours", "link"):
        told = not tags_of(tokens_from(tokens, at)) & {*METRIC, "amount", "topic", "level"}
        return retagged(token, "because") if told else None  # "3am to 5am, when meters report"
    if token.word == "if" and _is_a_wish(tokens, at):
        return retagged(token, "link", "comma")
    if token.tag == "if" and _is_a_reason(tokens, at):
        return retagged(token, "because")
    return None


def _clause_start(tokens: Sequence[Token], at: int) -> Found:
    token, before, after = tokens[at], tag_at(tokens, at - 1), tag_at(tokens, at + 1)
    spans = (before, token.value, after) == ("hours", "and", "hours")
    if spans and not tags_of(tokens_from(tokens, at + 1)) & set(METRIC):
        return [], 1  # one goal for two spans of hours
    if (token.tag, token.word, after) == ("because", "or", "move"):
        return retagged(token, "link", "or")  # "or else cut delay"
    if token.word in ("so", "until", "till") and _states_an_outcome(tokens, at):
        return [token._replace(tag="link", value="stop"), token._replace(tag="want")], 1
    if token.word in ("that", "which") and after == "not" and _follows_an_aim(tokens, at):
        return retagged(token, "link", "but")  # "a saving that doesn't touch cell 1"
    if token.word in ("when", "as") and tokens[at + 1 : at + 2] and tokens[at + 1].word == "you":
        return retagged(token, "link", "comma") if tag_at(tokens, at + 2) == "move" else None
    opens = ("move", "keep", "not", "want", "purpose") if token.tag != "place" else ("purpose",)
    if token.tag in ("to", "by", "place") and after in opens:
        # In "cut power to raise efficiency" a second goal starts; in "delay to drop" none does.
        starts = tags_of(tokens[at + 1 : at + 4]) & {*METRIC, "purpose", "vague"}
        ended = tags_of(tokens_before(tokens, at)) & {*METRIC, "amount", "purpose"}
        if starts and ended and before not in ("want", "not", "be"):
            return retagged(token, "link", "comma")
    if (token.tag, after) == ("move", "it") and tags_of(tokens_before(tokens, at)) & {"bad", "too"}:
        return [token._replace(tag="link", value="comma"), token], 1  # "lag is bad fix it"
    return None


def _follows_an_aim(tokens: Sequence[Token], at: int) -> bool:
    return bool(tags_of(tokens_before(tokens, at)) & {*METRIC, "amount"})


def _states_an_outcome(tokens: Sequence[Token], at: int) -> bool:
    """Say whether the bound of an order follows, as in `cut power so it is below 900 W`."""
    order, outcome = tags_of(tokens_before(tokens, at)), tags_of(tokens_from(tokens, at + 1))
    ordered = _follows_an_aim(tokens, at) and not order & {"be", "bad", "too"}
    # "Cut power until delay is over 5 ms" tells when to stop, and asks for no such delay.
    same = tokens[at].word == "so" or tag_at(tokens, at + 1) == "it"
    return ordered and same and outcome >= {"be", "amount"}


def _is_a_wish(tokens: Sequence[Token], at: int) -> bool:
    """Say whether the request itself follows the `if`: `it would help if delay could fall 5%`."""
    own, lead = tokens_from(tokens, at), tags_of(tokens_before(tokens, at))
    others = tags_of([*tokens[:at], *tokens[at + len(own) :]])
    doubts = lead & {"bad", "not", "ask", "auxiliary"} or others & {*METRIC, "amount", "mark"}
    return bool(lead) and not doubts and any(token.word == "could" for token in own)


def _is_a_reason(tokens: Sequence[Token], at: int) -> bool:
    """Say whether a `when` only tells of things: `robots stall when it lags, so cut delay`."""
    end = at + len(tokens_from(tokens, at))
    drawn = any(token.word == "so" for token in tokens[end : end + 2])
    told = tokens_before(tokens, at) and not _follows_an_aim(tokens, at)
    return bool(drawn and told) and tokens[at].word in ("when", "whenever")


def closing_limit(tokens: Sequence[Token], at: int) -> Found:
    """Read the limit in `15 ms, but no higher` and `1.3 kW and not a watt more`."""
    if tokens[at].tag != "amount" or tokens[at].value.of not in MEASURES:
        return None
    start = at + 1 + len(list(takewhile(lambda token: token.tag == "link", tokens[at + 1 :])))
    rest = tokens_from(tokens, start)
    said = [token for token in rest if token.word != "a"]
    if [token.tag for token in said] != ["not", "move"] or said[1].word not in _COMPARING:
        return None
    limit = joined("limit", OPPOSITE[said[1].value], rest)
    return [tokens[at], limit], start + len(rest) - at


def baseline(tokens: Sequence[Token], at: int) -> Found:
    """Mark the present value in `from 10 ms to 5 ms` and `10 -> 5 ms`."""
    opened = (tokens[at].tag == "from") * (1 + (tag_at(tokens, at + 1) == "now"))
    if tag_at(tokens, at + opened) != "amount":
        return None
    if opened or (tag_at(tokens, at + 2) == "amount" and tokens[at + 1].word == "->"):
        found = tokens[at : at + opened + 1]
        return [joined("baseline", found[-1].value, found)], len(found)
    return None


def respectively(tokens: Sequence[Token], at: int) -> Found:
    """Read `delay and loss by 5% and 9% respectively` as `delay by 5% and loss by 9%`."""
    end = next((n for n in range(at, len(tokens)) if tokens[n].word == "respectively"), 0)
    subjects, rest = _pair(tokens[at:end]), tokens[at + 3 : end - 3]
    amounts = _pair(tokens[end - 3 : end])
    if not (subjects and amounts and subjects[0].tag in (*METRIC, *NAMES)):
        return None
    if amounts[0].tag != "amount" or "link" in tags_of(rest) or at + 6 > end:
        return None
    first = amounts[0]._replace(value=amounts[0].value.like(amounts[1].value))
    return [subjects[0], *rest, first, tokens[at + 1], subjects[1], *rest, amounts[1]], end + 1 - at


def _pair(tokens: Sequence[Token]) -> Sequence[Token]:
    alike = len(tokens) > 2 and tokens[0].tag == tokens[2].tag and tokens[1].value == "and"
    return tokens[0:3:2] if alike else ()


def name_list(tokens: Sequence[Token], at: int) -> Found:
    """Join `video and gaming`, but not in `less delay for video and gaming loss under 1%`."""
    kind, end = tokens[at].tag, at + 1
    if kind not in NAMES:
        return None
    names, left = tokens[at].value, tags_of(tokens_before(tokens, at))
    subjects = {*METRIC, "except", "be"}
    while True:
        gap = list(takewhile(lambda t: t.tag in ("link", "kind", "people", "place"), tokens[end:]))
        linked = {token.value for token in gap if token.tag == "link"}
        if tag_at(tokens, end + len(gap)) != kind or not linked <= {"and", "or", "comma"}:
            break
        right = tags_of(tokens_from(tokens, end + len(gap)))
        if linked and ("amount" in left & right or (left & subjects and right & subjects)):
            break
        names, end = names + tokens[end + len(gap)].value, end + len(gap) + 1
    return [joined(kind, tuple(dict.fromkeys(names)), tokens[at:end])], end - at


def exception_last(tokens: Sequence[Token], at: int) -> Found:
    """Read `cut power except in cell 3 by 10%` as if the exception came last."""
    if tokens[at].tag != "except" or tag_at(tokens, at + 1) != "cell":
        return None
    rest = tokens_from(tokens, at)
    if tokens_before(tokens, at):
        return [*rest[2:], *rest[:2]], len(rest)
    return [*rest[:2], rest[1]._replace(tag="link", value="comma")], 2
