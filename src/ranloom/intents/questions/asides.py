"""What is said beside a question: small talk, background, and what it does not ask for."""

import re

from ranloom.intents.questions.answer import NOUNS
from ranloom.intents.questions.question import HARMLESS, VERBS, Question
from ranloom.intents.understanding.lexicon import Token

SUBJECTS = ("metric", "fact", "topic", "app", "awake", "status", "serving")
PREPOSITIONS = ("in", "at", "on", "for", "of", "near", "around", "during", "from", "by", "per")

_NAMES = (*NOUNS, "trouble")
_STATISTICS = ("top", "peak", "stat:mean", "stat:median", "stat:total")
_TIMES = ("period", "stat:now")
_SETTINGS = ("direction", "no_apps", "run")
_BEARING = (*_NAMES, *_STATISTICS, *_TIMES, *_SETTINGS, "bound", "each")
_STRANGE = ("unknown", "elsewhen", "supposing", "not", "number")
_ASKING = ("which", "count", "why", "who", "when", "how_long", "times", "compare", "whether")
_NARROWING = ("when", "while", "except", "excluding", "without", "only", "like", "just", "but")
_ASKS = re.compile(
    r"\b(wh\w+|how|tell|show|give|list|need|want)\b|^\W*(is|are|was|were|did|do|does|any)\b|\?$"
)
_DISMISSES = re.compile(
    r"\W*(and |but )?(not|never ?mind|forget|skip|rather than|instead of|as opposed to"
    r"|(i |we )?(don'?t|do not) (care|need|want|mean))\b"
)
_REQUESTS = re.compile(
    r"((?:(?!\b(?:wh|how\b)).)*?)"  # whatever comes first, if it asks nothing
    r"\b((needs?|wants?|like|love) to know|ask(ed|ing|s) (me |us )?for)\b"
)
_MUSES = re.compile(r"(i|i'm|im|i've) (?!.*\b(need|want|know|wonder))[^?]*")
_SPEAKS = re.compile(r"\b(i|im|ive|my)\b(?! (mean|think|guess))")
_STATES = re.compile(
    r"\b(we|they|he|she|it|that|wants|needs|asks|asked|says)\b"
    r"|\w's (\w+ing|fine|ok|good|bad)\b|\w\.$"
)


def without_asides(question: Question) -> Question:
    """Return a question less its asides, but for the names and times that only they give."""
    if len(parts := [*map(_requested, question.stretches)]) < 2:
        return parts[0] if parts else question
    asked = [part for part in parts if part.has(*SUBJECTS, "kind") and _asks(part)]
    # "I am working out where to build" is no question, if one follows.
    asked = [p for p in asked[:-1] if not _MUSES.fullmatch(_typed(p))] + asked[-1:]
    main = question.of(token for part in asked for token in part.tokens)
    kept: list[Token] = []
    start = next((part for part in asked or parts if part.has(*SUBJECTS, "kind")), parts[0])
    for at, part in enumerate(parts):
        if _DISMISSES.match(_typed(part)) and not _typed(part).endswith("?"):
            part = _dismissed(part, question.of(t for t in question.tokens if t not in part.tokens))
        elif part not in asked and (asked or not part.has(*SUBJECTS, "kind")):
            part = _of_remark(part, main if asked else question, opens=at < parts.index(start))
        kept += part.tokens
    return question.of(kept)


def _requested(part: Question) -> Question:
    """Drop who wants to know, as in `our energy officer has asked for the peak power`."""
    if not (found := _REQUESTS.match(_typed(part))):
        return part
    cut = part.tokens[0].start + found.end(1)
    lead, rest = (part.of(t for t in part.tokens if (t.end > cut) == late) for late in (0, 1))
    if not rest.has(*SUBJECTS, "kind") or not lead.without(*HARMLESS).tokens:
        return part
    return part.of((*lead.keeping(*_lent(rest, personal=False)).tokens, *rest.tokens))


def _typed(part: Question) -> str:
    return part.text[part.tokens[0].start : max(token.end for token in part.tokens)].lower()


def _asks(part: Question) -> bool:
    return bool(_ASKS.search(_typed(part)))


def _dismissed(part: Question, rest: Question) -> Question:
    """Drop `not the peak` or `never mind video`, unless that excepts a part of the answer."""
    excepts = any(part.has(*tags) and not rest.has(*tags) for tags in (_NAMES, _TIMES, _SETTINGS))
    if excepts or part.has("bound", "kind") or (part.has(*SUBJECTS) and not rest.has(*SUBJECTS)):
        return part
    return part.of([])


def _of_remark(part: Question, main: Question, opens: bool) -> Question:
    """Return what counts of a stretch that is not the question itself. It `opens` if before it."""
    first, typed = part.tokens[0].word, _typed(part)
    personal, bears = bool(_SPEAKS.search(typed)), part.has(*_BEARING, *SUBJECTS, "kind")
    if part.says("you", "your") and not bears and not part.has("unknown:narrows", "why", "count"):
        return part.of([])  # "while you're at it"
    narrows = first in (*PREPOSITIONS, *_NARROWING) or part.says("only") or "i mean" in typed
    if (narrows and not personal) or (part.has("except") and (not opens or bears)):
        purpose = first in ("for", "from", "by", "just") and opens
        return part.of([]) if purpose and not (bears or part.has("unknown:narrows")) else part
    told = personal or any(t.tag in VERBS for t in part.tokens[1:]) or _STATES.search(typed)
    if told and (not _asks(part) or (part.says("by") and part.has("period"))):  # "need it by 5pm"
        lent = part.keeping(*_lent(main, personal))
        whole = lent.tokens == part.without(*HARMLESS).tokens and not part.has("each")
        return part if whole else lent
    if part.has(*_BEARING) or (part.has(*SUBJECTS) and not opens):
        return part
    idle = personal or part.has(*_STRANGE) or (opens and not (bears or part.has(*_ASKING)))
    return part.of([]) if idle else part


def _lent(main: Question, personal: bool) -> list[str]:
    """Return the tags that a statement may supply, because the question leaves them open."""
    tags = [*_SETTINGS]
    if not main.has(*_NAMES, "whole"):
        tags += [tag for tag in _NAMES if tag not in main.kinds]
    # In "I leave at 5pm", the time is not the network's.
    if not main.has(*_TIMES) and (main.says("then") or not personal):
        tags += _TIMES
    if not main.has(*_STATISTICS):
        tags += _STATISTICS
    if main.has("top") and not main.has(*SUBJECTS):
        tags += ["metric"]
    return tags + ["bound"] * (main.wants_yes_or_no and not main.has("bound", "meet", "miss"))
