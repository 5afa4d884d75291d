"""A question that the vocabulary cannot read, put in plain words by the tuned model."""

import re

from ranloom.intents.questions.reading import Question
from ranloom.intents.understanding.lexicon import Token
from ranloom.intents.understanding.marks import LETTERS, lettered, marked
from ranloom.intents.understanding.result import Unclear
from ranloom.intents.understanding.tuned import tuned_reply
from ranloom.intents.understanding.vetting import PLACING

# All that the model may write, beside the letters of the question's names, numbers and times.
WORDS = (
    "throughput delay loss power efficiency energy volume utilisation demand p99 edge sinr rsrp "
    "handovers sla bler cqi backlog summary band bandwidth deadline cell cells slice slices ue ues "
    "apps current highest lowest best worst per which when why who how many long list describe "
    "compare compared with no previous run is are was were has have did the of on to its their any "
    "every ever always now meeting missing asleep awake sleep put serves running unknown"
)
LEAST_CONFIDENCE = 0.5

_KINDS = {"period": "hours", "bound": "amount", "number": "amount"} | {k: k for k in LETTERS}
# "Silver slice" names something, but "hungriest cell" does not.
_NAMING = re.compile(r"\w+(?<!est) (cell|slice)\b", re.IGNORECASE)
# What the plain forms leave out is carried over as it was said.
_CARRIED = ("direction", "stat:median", "place")


def pattern_of(letters: str) -> str:
    """Return a regular expression for the plain forms of a question with these marks."""
    return f"( ({'|'.join([*WORDS.split(), *letters])})){{1,20}}"


def plainly(question: Question, label: str) -> str | None:
    """Return a question's plain form, if the model is sure of one that loses no name or number."""
    text = question.text
    if any(
        _NAMING.match(text, t.start) for t in question.tokens if t.tag in ("trouble", "unknown")
    ):
        return None
    if any(re.search(r"\d", _said(text, t)) for t in question.tokens if t.tag == "trouble"):
        return None
    # An unknown word after "at" or "near" may be a place, which no plain form can hold.
    if any(PLACING.search(text[: t.start]) for t in question.tokens if t.tag == "unknown"):
        return None
    try:
        marks = lettered(t._replace(tag=_KINDS[t.tag]) for t in question.tokens if t.tag in _KINDS)
    except Unclear:
        return None
    reply = tuned_reply("question", marked(text, marks), pattern_of("".join(marks)), label)
    words = reply.text.split()
    if reply.confidence < LEAST_CONFIDENCE or "unknown" in words or marks.keys() - set(words):
        return None
    carried = set(question.tokens) - set(question.without(*_CARRIED).tokens)
    said = [_said(text, marks[word]) if word in marks else word for word in words]
    return " ".join([*said, *sorted(_said(text, token) for token in carried)])


def _said(text: str, token: Token) -> str:
    instant = token.tag == "hours" and token.value[0] == "at" and token.value[1] is not None
    return "at " * instant + text[token.start : token.end]
