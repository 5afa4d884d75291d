"""Words that only describe a named cell or slice: `cell 9 by the pier`, `URLLC for the cranes`.

The name has settled the scope, so they narrow nothing. They are passed over, and quoted.
"""

from collections.abc import Sequence

from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.lexicon import METRIC, NAMES, Token, joined, tag_at
from ranloom.intents.understanding.neighbours import tags_of, tokens_before

_WHERE = ("in", "at", "by", "on", "near", "across")


def description(tokens: Sequence[Token], at: int) -> Found:
    """Read such words as a token `passed`."""
    if tokens[at].tag == "article":  # "the harbour's cell 2"
        end = _noun_end(tokens, at + 1)
        return _passed(tokens, at, end) if end > at + 1 and tag_at(tokens, end) == "cell" else None
    end = _noun_end(tokens, at + 2)
    if tag_at(tokens, at + 1) != "article" or end == at + 2:
        return None
    if tag_at(tokens, end) in (*METRIC, *NAMES, "people", "kind", "calendar", "daypart"):
        return None
    if tokens[at].word == "for":
        served = tokens[end - 1].value == "place" or tokens[end - 1].word.endswith("s")
        named = tags_of(tokens_before(tokens, at)) & set(NAMES)
        return _passed(tokens, at, end) if served and named else None
    if tokens[at].word not in _WHERE:
        return None
    if tag_at(tokens, at - 1) == "cell":
        return _passed(tokens, at, end)
    # "At the tank farm, cell 18, cut loss", but not "at the farm, cell 18 must ...".
    set_off = tag_at(tokens, end + 1) == "cell" and tag_at(tokens, end + 2) in ("", "link")
    if set_off and tokens[end].word in (",", "("):
        return [tokens[at], joined("passed", None, tokens[at + 1 : end])], end + 1 - at
    return None


def _noun_end(tokens: Sequence[Token], at: int) -> int:
    while tag_at(tokens, at) == "unknown" and tokens[at].value != "narrows":
        at += 1
    return at


def _passed(tokens: Sequence[Token], at: int, end: int) -> Found:
    return [joined("passed", None, tokens[at:end])], end - at
