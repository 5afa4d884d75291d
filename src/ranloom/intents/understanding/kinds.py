"""Sentences that are no intent: questions, and requests outside ranloom's powers."""

import re
from itertools import pairwise

from ranloom.intents.understanding.clauses import Clause, Sentence
from ranloom.intents.understanding.lexicon import (
    BOUNDS,
    DIRECTED,
    METRIC,
    NAMES,
    SCOPES,
    VERBS,
    Token,
    tag_at,
)
from ranloom.intents.understanding.meaning import metric_of
from ranloom.intents.understanding.result import EXAMPLE, METRICS, Unclear, Understood
from ranloom.intents.understanding.scopes import OF_THE_NETWORK

QUESTION = Understood("question", message="This is a question, so there is no goal in it.")

_REFUSALS = {
    "user": "ranloom does not act on one user, device or application",
    "security": "ranloom does not manage access or security",
    "business": "ranloom does not handle billing, accounts or office work",
    "equipment": "ranloom does not install, restart or configure equipment",
    "measure": "ranloom takes no goals on that measure",
    "chat": "ranloom does not chat",
    "orders": "ranloom takes no instructions about itself",
}
_OBSERVABLE = ("user", "equipment", "measure")  # one may ask about these, though not order them
_NETWORK = (*METRIC, *NAMES, "network", "kind", "topic", "vague", "trouble", "family", "people")
_BEFORE_A_QUESTION = (
    "polite",
    "speaker",
    "be",
    "now",
    "place",
    "it",
    "want",
    "to",
    "hours",
    *NAMES,
)
_BEFORE_A_WISH = ("want", "polite", "speaker", "to", "place", "be", "keep")
_INVERTING = ("is", "are", "was", "were", "has")
_SUPPOSING = ("will", "would", "should", "might", "has", "have", "do", "if")
_UTMOST = ("max", "min", "maximum", "minimum", "highest", "lowest", "best")
_IN_A_LOOKUP = (*METRIC, *SCOPES, "place", "of", "kind", "network")
_URGING = re.compile(r"\b(please|pls|plz|possible|go|run|use|asap|out)\b", re.I)  # all are fillers


def other_kind(sentence: Sentence) -> Understood | None:
    """Return the answer to a question or an unsupported request, and None for anything else."""
    outside = sentence.all("outside")
    measured = any(map(metric_of, sentence.clauses))
    if _asks(sentence):
        refused = [token for token in outside if token.value not in _OBSERVABLE]
        plain = not sentence.all("unknown", "amount", "speaker")
        if not refused and (outside or measured or plain or sentence.all(*_NETWORK)):
            return QUESTION
        return refusal(refused, sentence)
    if measured:
        meant = _asked_of_outsiders(sentence)
        return refusal(meant, sentence) if meant else None
    return None if not outside and _is_vague(sentence) else refusal(outside, sentence)


def check_not_a_lookup(sentence: Sentence) -> None:
    """Refuse `max tput mid-1`, which may as well ask for a figure as for more of it."""
    tokens = [token for clause in sentence.clauses for token in clause.tokens]
    utmost = [t for t in tokens if t.word in _UTMOST and " " not in sentence.quote(t)]
    bare = all(token in utmost or token.tag in _IN_A_LOOKUP for token in tokens)
    if utmost and bare and sentence.all(*METRIC) and not _URGING.search(sentence.text):
        raise Unclear(
            f"Is '{sentence.text}' a question or an order? Ask 'what was the {utmost[0].word} ...',"
            " or start with a verb such as 'maximise' or 'minimise'."
        )


def refusal(outside: list[Token], sentence: Sentence) -> Understood:
    """Return the answer to an unsupported request, given the words that put it out of reach."""
    why = "That is outside what ranloom does"
    if outside:
        why = f"{_REFUSALS[outside[0].value]} ({sentence.quote(outside[0])})"
    can = f"It can work on {METRICS}, for the network, a slice or a cell: {EXAMPLE}."
    return Understood("unsupported", message=f"{why}. {can}")


def is_out_of_reach(sentence: Sentence) -> bool:
    """Say whether a goal's clause is about a user or another measure, or opens with a deed."""
    if _is_of_another_measure(sentence):
        return True
    for clause in (c for c in sentence.clauses if metric_of(c) and c.has("amount")):
        # Whoever asks for a slice's metric, or for less power, is not the one acted on.
        shared = sentence.all("slice") or metric_of(clause) in OF_THE_NETWORK
        asks = any(token.tag in ("want", "be") for token in clause.before(*METRIC, "amount"))
        named = clause.tokens[0].tag == "outside" or "user" in clause.values("outside")
        if (named or _strangers(clause)) and not (shared and asks):
            return True
    return False


def _is_of_another_measure(sentence: Sentence) -> bool:
    """Say whether it is like `jitter is bad, get it under 3 ms` or `RACH success rate is low`."""
    ends = {token.end for token in sentence.all("outside") if token.value == "measure"}
    named = sentence.all(*METRIC)
    timed = any(token.value.of == "delay" for token in sentence.all("amount"))
    return bool(ends and (named or timed)) and all(token.start - 1 in ends for token in named)


def _asks(sentence: Sentence) -> bool:
    """Say whether it asks for information. `Can you cut power?` does not."""
    marked = bool(sentence.all("mark")) and not sentence.all("polite")
    first = sentence.text.lower().partition(" ")[0]
    # "Could power be cut?" is a request; "would it help?" and "can it cope?" are not.
    if marked and (first in _SUPPOSING or (first in ("can", "could") and sentence.all("topic"))):
        return True
    asking = False
    for clause in sentence.clauses:
        if _opens_a_question(clause):
            asking = True
        elif _orders(clause) and (not asking or clause.link == "stop"):
            return False
    # "Power usage today" names a figure and a time, and wants nothing of them.
    wants = sentence.all(*VERBS, *DIRECTED, "amount", "be", "bad", "not")
    looks_up = sentence.all("now", "calendar") and sentence.all(*METRIC) and not wants
    return asking or marked or bool(looks_up)


def _opens_a_question(clause: Clause) -> bool:
    first = clause.tokens[0]
    opener = next((t.tag for t in clause.tokens if t.tag not in _BEFORE_A_QUESTION), "")
    inverted = first.word in _INVERTING and first.tag == "be"
    inverted &= clause.link == "stop" or clause.has("mark")
    relative = first.word in ("which", "who") and tag_at(clause.tokens, 1) == "speaker"
    return inverted or (opener in ("ask", "auxiliary") and not (clause.remark or relative))


def _orders(clause: Clause) -> bool:
    aimed = clause.has("move", "keep", "cap", "amount", "outside")
    return aimed and clause.has(*VERBS) and not clause.reports


def _asked_of_outsiders(sentence: Sentence) -> list[Token]:
    """Return what puts a request about a metric out of reach. Background may mention anything."""
    requests = [c for c in sentence.clauses if not (c.reports or c.has("if"))]
    anywhere = ["orders", "user"] if any(c.has("it") for c in requests) else ["orders"]
    anywhere += ["measure"] * _is_of_another_measure(sentence)
    found = [token for token in sentence.all("outside") if token.value in anywhere]
    for clause in requests or sentence.clauses:
        found += clause.all("outside")
    return found + [t._replace(value="user") for clause in requests for t in _strangers(clause)]


def _strangers(clause: Clause) -> list[Token]:
    """Return unknown words that own or get something, follow `my`, or are to be capped."""
    lowers = "down" in clause.values("move", *BOUNDS) and not clause.has("not")
    if lowers and metric_of(clause) == "throughput":
        return [token for token in clause.tokens[1:] if token.tag == "unknown"]
    pairs = list(pairwise(clause.tokens))
    mine = [word for before, word in pairs if before.word in ("my", "give")]
    # A capital tells "for Valorant" from "for robots", which may be a slice.
    mine += [w for before, w in pairs if before.word == "for" and w.word.title() in clause.text]
    return [t for t in clause.all("unknown") if t in mine or f"{t.word}'s" in clause.text.lower()]


def _is_vague(sentence: Sentence) -> bool:
    """Say whether a sentence with no metric still wishes that the network did better."""
    if not sentence.all("unknown"):
        wishes = (*DIRECTED, *VERBS, *_NETWORK, "bad", "too", "purpose", "amount", "it", "cancel")
        return bool(sentence.all(*wishes)) or not sentence.text
    # "Make the network more modern" is about the network; "paint cell 3" starts with a deed.
    tokens = [token for clause in sentence.clauses for token in clause.tokens]
    first = next(t for t in tokens if t.tag not in _BEFORE_A_WISH and t.value != "better")
    if tokens[0].word == "make" and first.tag == "it":
        return True
    if first.tag in ("vague", *NAMES) or first.word in ("network", "ran", "everything"):
        return True
    cues = sentence.all("bad", "vague", "too", "move")
    cues = [token for token in cues if token.tag != "move" or token.value == "better"]
    subjects = sentence.all(*_NETWORK, "it")
    return bool(cues and subjects) and len({token.start for token in cues + subjects}) > 1
