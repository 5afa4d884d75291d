"""A question that the vocabulary cannot read, put in plain words by the tuned model."""

import re

from ranloom.intents.questions.answer import NOUNS
from ranloom.intents.questions.queries import VAGUE, metrics_of
from ranloom.intents.questions.question import HARMLESS, Question
from ranloom.intents.questions.trimming import is_narrowed
from ranloom.intents.understanding.lexicon import Token
from ranloom.intents.understanding.marks import LETTERS, lettered, marked
from ranloom.intents.understanding.result import Unclear
from ranloom.intents.understanding.tuned import tuned_reply

# All that the model may write, beside the letters of the question's names, numbers and times.
WORDS = (
    "throughput delay loss power efficiency energy volume utilisation demand p99 edge sinr rsrp "
    "handovers sla bler cqi backlog summary band bandwidth deadline cell cells slice slices ue ues "
    "apps current highest lowest best worst per which when why who how many long list describe "
    "compare compared with no previous run is are was were has have did the of on to its their any "
    "every ever always now meeting missing asleep awake sleep put serves running unknown"
)
LEAST_CONFIDENCE = 0.75

_KINDS = {"period": "hours", "bound": "amount", "number": "amount"} | {k: k for k in LETTERS}
# "Silver slice" names something, but "hungriest cell" does not.
_NAMING = re.compile(r"\w+(?<!est) (cell|slice)\b", re.IGNORECASE)
_PLACING = re.compile(r"\b(for|in|near|around|at|over|during|[io]\w+side)( the| my| our)? $", re.I)
# What the plain forms leave out is carried over as it was said.
_CARRIED = ("direction", "stat:median", "place")
# A plain form must have one of each group that the question has.
_KEPT = (("top", "peak"), ("stat:now",), ("each:apart",), ("run",), ("when",), ("why",))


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
    if question.has("unknown:narrows", "when:clause", "except"):
        return None
    if any(re.search(r"\d", _said(text, t)) for t in question.tokens if t.tag == "trouble"):
        return None
    # An unknown word after "at" or "near" may be a place, which no plain form can hold.
    if any(_PLACING.search(text[: t.start]) for t in question.tokens if t.tag == "unknown"):
        return None
    try:
        marks = lettered(t._replace(tag=_KINDS[t.tag]) for t in question.tokens if t.tag in _KINDS)
    except Unclear:
        return None
    reply = tuned_reply("question", marked(text, marks), pattern_of("".join(marks)), label)
    words = reply.text.split()
    if reply.confidence < LEAST_CONFIDENCE or "unknown" in words or marks.keys() - set(words):
        return None
    carried = question.keeping(*_CARRIED).tokens
    said = [_said(text, marks[word]) if word in marks else word for word in words]
    return " ".join([*said, *sorted(_said(text, token) for token in carried)])


def agrees(question: Question, plain: Question) -> bool:
    """Say whether a plain form keeps what the vocabulary did understand of a question."""
    firm, named = set(metrics_of(question)) - {*VAGUE, "asleep"}, set(metrics_of(plain))
    if firm - named or (question.has("no_apps") and not plain.has("no_apps")):
        return False
    if {question.first("top"), plain.first("top")} == {"max", "min"}:
        return False
    # "The power cap" is not "power": such a word may be explained, but not just dropped.
    bare = not plain.without(*HARMLESS, "metric", "period", "stat:now", *NOUNS).tokens
    doubt = is_narrowed(question) or question.has("fact", "miss", "status")
    if bare and doubt and question.has("metric") and (firm or named == {"throughput"}):
        return False
    return all(plain.has(*tags) for tags in _KEPT if question.has(*tags))


def _said(text: str, token: Token) -> str:
    instant = token.tag == "hours" and token.value[0] == "at" and token.value[1] is not None
    return "at " * instant + text[token.start : token.end]
