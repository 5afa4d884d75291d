"""A question less the remarks and unknown words that cannot change what it asks for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ranloom.intents.questions.answer import NOUNS
from ranloom.intents.questions.reading import Question
from ranloom.intents.understanding.lexicon import Token, tag_at

_SUBJECTS = ("metric", "fact", "topic", "app", "awake", "status", "serving")
_BEARING = (*NOUNS, "period", "bound", "top", "peak", "each", "no_apps", "run", "trouble")
_STRANGE = ("unknown", "elsewhen", "supposing")
_PICKING = ("top", "peak", "bound", "meet", "miss", "attain", "each", "awake", "metric:asleep")
_BREAKS = (",", ".", ";", ":", "!", "?", "-", "(", ")")
_PREPOSITIONS = ("in", "at", "on", "for", "of", "near", "around", "during", "from", "by", "per")
_DETERMINERS = ("the", "a", "an", "our", "my", "that", "this", "those", "these", "their")
_ASKS = re.compile(r"\b(wh\w+|how|tell|show|give|list|need|want)\b|^\W*(is|are|was|did)\b", re.I)


def trimmed(question: Question) -> str | None:
    """Return a question without such words, or None if it has others that are unknown."""
    stretches = [replace(question, tokens=tuple(part)) for part in _stretches(question.tokens)]
    asked = [part for part in stretches if part.has(*_SUBJECTS, "kind") and _asks(part)]
    kept = [
        part
        for at, part in enumerate(stretches)
        if not _is_remark(part, opens=at == 0, beside=bool(asked) and part not in asked)
    ]
    rest = replace(question, tokens=tuple(token for part in kept for token in part.tokens))
    if rest.has("unknown") and (_lacks_a_word(rest) or any(map(_is_narrowed, kept))):
        return None
    gone = [t for t in question.tokens if t.tag == "unknown" or t not in rest.tokens]
    text = question.text
    for token in gone:
        text = text[: token.start] + " " * (token.end - token.start) + text[token.end :]
    return " ".join(text.split()).strip(" '" + "".join(_BREAKS)) if gone and rest.tokens else None


def _stretches(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    stretch: list[Token] = []
    for token in tokens:
        stretch.append(token)
        if token.word in _BREAKS:
            yield stretch
            stretch = []
    if stretch:
        yield stretch


def _asks(part: Question) -> bool:
    said = part.text[part.tokens[0].start : part.tokens[-1].end]
    return said.endswith("?") or bool(_ASKS.search(said))


def _is_remark(part: Question, opens: bool, beside: bool) -> bool:
    """Say whether a stretch is small talk. `beside` says that another one holds the question."""
    if part.has(*_BEARING) or (part.has(*_SUBJECTS, "kind") and not beside):
        return False
    first = part.tokens[0].word
    if first in (*_PREPOSITIONS, "when", "while", "except", "excluding", "without", "only", "like"):
        return first in ("for", "from", "by") and not part.has("unknown:narrows") and opens
    return part.has(*_STRANGE) or beside


def _lacks_a_word(question: Question) -> bool:
    """Say whether an unknown word must be what is measured, or what picks or judges."""
    if not question.has(*_SUBJECTS):
        return not (question.kinds and question.has("count", "which") and not question.names)
    picks = question.has("when", "who") or (question.has("which") and question.kinds)
    judges = question.wants_yes_or_no and not question.has("change", "compare")
    return bool(picks or judges) and question.has("metric") and not question.has(*_PICKING)


def _is_narrowed(part: Question) -> bool:
    """Say whether an unknown word may be a place, a statistic or a part of a metric's name."""
    tokens = part.tokens
    words = ["", *(token.word for token in tokens), ""]
    for at, token in enumerate(tokens):
        if token.tag != "unknown":
            continue
        lead = at
        while words[lead] in _DETERMINERS or tag_at(tokens, lead - 1) == "unknown":
            lead -= 1
        verb = token.word.endswith(("ed", "ing"))
        compound = {tag_at(tokens, at - 1), tag_at(tokens, at + 1)} & {"metric", "kind"}
        named = words[at] in _DETERMINERS and (compound or words[at + 2] in _PREPOSITIONS)
        if (
            token.value == "narrows"
            or token.word.endswith("est")
            or part.text[token.end - 2 : token.end] == "'s"
            or words[lead] in (*_PREPOSITIONS, "how", "many", "much")
            or (not verb and (named or tag_at(tokens, at + 1) == "metric"))
            or (not verb and tag_at(tokens, at - 1) == "metric" and words[at + 2] in ("of", "in"))
        ):
            return True
    return False
