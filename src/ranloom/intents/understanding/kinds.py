"""Sentences that are no intent: questions, and requests outside ranloom's powers."""

from itertools import pairwise

from ranloom.intents.understanding.clauses import Clause, Sentence
from ranloom.intents.understanding.lexicon import BOUNDS, DIRECTED, METRIC, NAMES, VERBS
from ranloom.intents.understanding.meaning import metric_of
from ranloom.intents.understanding.result import EXAMPLE, METRICS, Understood

_REFUSALS = {
    "user": "ranloom does not act on one user, device or application",
    "security": "ranloom does not manage access or security",
    "business": "ranloom does not handle billing, accounts or office work",
    "equipment": "ranloom does not install, restart or configure equipment",
    "measure": "ranloom takes no goals on that measure",
    "chat": "ranloom does not chat",
    "orders": "ranloom takes no instructions about itself",
}
# One may ask about these, though not order them.
_OBSERVABLE = ("user", "equipment", "measure")
_ABOUT_THE_NETWORK = (*METRIC, *NAMES, "network", "kind", "topic", "vague", "trouble", "family")
_SUPPOSING = ("will", "would", "should", "might", "has", "have", "do", "if")
_POWERS = f"It can work on {METRICS}, for the network, a slice or a cell: {EXAMPLE}."


def other_kind(sentence: Sentence) -> Understood | None:
    """Return the answer to a question or an unsupported request, and None for anything else."""
    outside = sentence.all("outside")
    measured = any(map(metric_of, sentence.clauses))
    if _asks(sentence):
        refused = [token for token in outside if token.value not in _OBSERVABLE]
        alone = not sentence.all("unknown", "amount", "speaker")
        if not refused and (
            outside or measured or alone or sentence.all(*_ABOUT_THE_NETWORK, "people")
        ):
            return Understood("question", message="This is a question, so there is no goal in it.")
        outside = refused
    elif measured:
        # Background may mention anything, as long as something else is asked for.
        requests = [
            clause for clause in sentence.clauses if not (clause.reports or clause.has("if"))
        ]
        meant = [t for c in requests or sentence.clauses for t in c.all("outside")]
        pointed = ("orders", "user") if any(c.has("it") for c in requests) else ("orders",)
        outside = [t for t in outside if t in meant or t.value in pointed]
        if not outside and any(map(_is_about_a_stranger, requests)):
            return Understood("unsupported", message=f"{_REFUSALS['user']}. {_POWERS}")
        if not outside:
            return None
    elif not outside and _is_vague(sentence):
        return None
    why = "That is outside what ranloom does"
    if outside:
        why = f"{_REFUSALS[outside[0].value]} ({sentence.quote(outside[0])})"
    return Understood("unsupported", message=f"{why}. {_POWERS}")


def _asks(sentence: Sentence) -> bool:
    """Say whether it asks for information. `Can you cut power?` does not."""
    idle = {"polite", "mark", "speaker", "now", "place", "it", "want", "to", "hours", *NAMES}
    asking, ordering = False, False
    for clause in sentence.clauses:
        tokens = [token for token in clause.tokens if token.tag not in idle]
        opener = tokens[0].tag if tokens else ""
        inverted = (
            clause.tokens[0].word in ("is", "are", "was", "were")
            and clause.tokens[0].tag == "be"
            and clause.link == "stop"
        )
        if opener == "ask" or (inverted and not ordering) or (opener == "auxiliary"):
            asking = True
        elif clause.has(*VERBS) and not clause.reports and (not asking or clause.link == "stop"):
            ordering |= clause.has("move", "keep", "cap", "amount", "outside")
    marked = bool(sentence.all("mark")) and not sentence.all("polite")
    opening = sentence.text.lower().partition(" ")[0]
    # "Could power be cut?" is a request; "would it help?" and "can it cope?" are not.
    if marked and (
        opening in _SUPPOSING or (opening in ("can", "could") and sentence.all("topic"))
    ):
        return True
    # "Power usage today" names a figure and a time, and wants nothing of them.
    looks_up = sentence.all("now", "calendar") and sentence.all(*METRIC)
    looks_up = looks_up and not sentence.all(*VERBS, *DIRECTED, "amount", "be", "bad", "not")
    return not ordering and bool(asking or marked or looks_up)


def _is_about_a_stranger(clause: Clause) -> bool:
    """Say whether it caps something that is no slice or cell, or is about `my` something."""
    if any(a.word == "my" and b.tag == "unknown" for a, b in pairwise(clause.tokens)):
        return True
    if any(
        token.tag == "unknown" and token.word + "'s" in clause.text.lower()
        for token in clause.tokens
    ):
        return True
    lowers = "down" in clause.values("move", *BOUNDS) and not clause.has("not")
    return metric_of(clause) == "throughput" and lowers and clause.has("unknown")


def _is_vague(sentence: Sentence) -> bool:
    """Say whether a sentence with no metric still wishes that the network did better."""
    wishes = sentence.all("move", "bad", "too", "vague", "level", "keep", "purpose", "amount")
    if not sentence.all("unknown"):
        return bool(wishes or sentence.all(*_ABOUT_THE_NETWORK, "want", "it") or not sentence.text)
    cues = sentence.all("bad", "vague", "too", "move")
    cues = [token for token in cues if token.tag != "move" or token.value == "better"]
    subjects = sentence.all(*_ABOUT_THE_NETWORK, "people", "it")
    return bool(cues and subjects) and len({token.start for token in cues + subjects}) > 1
