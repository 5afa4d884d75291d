"""Unknown words whose place in a clause shows that they can change no goal."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ranloom.intents.understanding.clauses import Clause, Sentence
from ranloom.intents.understanding.lexicon import METRIC, NAMES, NARROWING, Token, tag_at

_PASSABLE = ("unknown", "ask", "topic")
_PASSABLE_IN_REPORTS = (*_PASSABLE, "outside", "calendar")
_IN_A_NAME = ("unknown", "speaker", "it", "network", "level", "outside", "ticket")


def passing_over(sentence: Sentence) -> Sentence:
    """Return the sentence with such words tagged `passed`."""
    clauses = []
    for clause in sentence.clauses:
        tokens = (
            token._replace(tag="passed") if _can_be_passed(clause, at) else token
            for at, token in enumerate(clause.tokens)
        )
        clauses.append(replace(clause, tokens=tuple(tokens)))
    return replace(sentence, clauses=tuple(clauses))


def passed_over(sentence: Sentence, *tags: str) -> list[str]:
    """Return the note, if any, that quotes the framing and the requests' words with these tags."""
    words = [t for c in sentence.clauses if not c.reports for t in c.all(*tags)]
    quoted = map(sentence.quote, sorted([*words, *sentence.framing], key=lambda t: t.start))
    return [f"Passed over: {listed}."] if (listed := ", ".join(quoted)) else []


def governor(tokens: Sequence[Token], at: int) -> str:
    """Return the preposition that a word follows, such as `in` for `in the old harbour`, or ""."""
    while tag_at(tokens, at - 1) in _IN_A_NAME:
        at -= 1
    return tokens[at - 1].word if tag_at(tokens, at - 1) in ("place", "of", "between") else ""


def _can_be_passed(clause: Clause, at: int) -> bool:
    tokens, token = clause.tokens, clause.tokens[at]
    if token.tag not in (_PASSABLE_IN_REPORTS if clause.reports else _PASSABLE):
        return False
    if not clause.reports and _is_served(clause, at):
        return True
    if token.value == "user" or governor(tokens, at) or _qualifies(clause, at):
        return False
    if clause.reports:
        return True
    if not clause.has(*METRIC, "it", "network", *NAMES):  # it may be what is to change
        return False
    if not any(t.tag in (*METRIC, "amount") for t in tokens[at:]):
        judges = tag_at(tokens, at - 1) in ("want", "by", "to")  # "would be unwise", "by a mile"
        return token.value not in NARROWING and clause.has(*METRIC, "amount") and not judges
    # Before the goal it may be the verb, as in "announce a 10% power cut".
    opening = clause.before(*METRIC, "amount")
    asked = clause.has("want", "keep", "polite") or any(t.tag == "move" for t in opening[at:])
    # Whoever needs a slice's metric is served by that slice.
    served = clause.has("slice") and not any(t.tag == "want" for t in tokens[:at])
    return asked and (token.value not in NARROWING or served) and not clause.has("cap")


def _is_served(clause: Clause, at: int) -> bool:
    """Say whether it tells who is served by the cell or slice that the clause names."""
    tokens, rest = clause.tokens, clause.tokens[at:]
    if not clause.has(*NAMES) or tokens[at].value == "narrows" or _qualifies(clause, at):
        return False
    opening = clause.before(*METRIC, *NAMES, "amount")
    if tokens[0].tag in ("unknown", "speaker") and any(t.tag == "want" for t in opening[at:]):
        return True  # "folk in the valley need 30 Mbps from cell 5"
    head = [*takewhile(lambda token: token.tag == "unknown", rest)][-1:]
    if governor(tokens, at) == "for":
        return any(t.value == "place" or t.word.endswith("s") for t in head)
    return clause.has("cell") and any(token.value == "place" for token in head)


def _qualifies(clause: Clause, at: int) -> bool:
    """Say whether it is a part of a name or a unit: `backhaul delay`, `delay spread`, `5 dB`."""
    before, after = _beside(clause, at, -1), _beside(clause, at, 1)
    inflected = clause.tokens[at].word.endswith(("ed", "ing", "ly"))
    if clause.reports:
        return after in METRIC and not inflected
    return after in (*METRIC, "people") or (before in (*METRIC, "amount") and not inflected)


def _beside(clause: Clause, at: int, step: int) -> str:
    """Return the tag of a token's neighbour, if no other word stands between them."""
    if not (tag := tag_at(clause.tokens, at + step)):
        return ""
    left, right = sorted((clause.tokens[at], clause.tokens[at + step]), key=lambda t: t.start)
    return tag if right.start - left.end <= len("'s ") else ""
