"""A question less the unknown words that cannot change what it asks for."""

from itertools import pairwise

from ranloom.intents.questions.answer import NOUNS
from ranloom.intents.questions.asides import PREPOSITIONS, SUBJECTS
from ranloom.intents.questions.question import BREAKS, VERBS, Question
from ranloom.intents.understanding.lexicon import tag_at

_PICKING = ("top", "peak", "bound", "meet", "miss", "attain", "each", "awake", "metric:asleep")
_ADJECTIVES = ("good", "high", "low", "heavy", "big", "small", "large", "strong", "weak")
_PARTICLES = ("up", "down", "off", "out")
_DETERMINERS = ("the", "a", "an", "our", "my", "that", "this", "those", "these", "their")


def written(kept: Question, whole: Question) -> str:
    """Return a question's text, less the tokens that were not kept."""
    starts, text, end = {token.start for token in kept.tokens if token.end}, "", 0
    for token in whole.tokens:
        if token.end > end:
            text += whole.text[end : token.end] if token.start in starts else " "
            end = token.end
    return " ".join(text.split()).strip(" '" + BREAKS)


def trimmed(question: Question) -> str | None:
    """Return a question without such words, or None if it has none, or others that are unknown."""
    if not question.has("unknown") or _lacks_a_word(question) or is_narrowed(question):
        return None
    # The particle of an unknown verb goes with it, as in "carved up".
    pairs = pairwise(question.tokens)
    particles = [two for one, two in pairs if one.tag == "unknown" and two.word in _PARTICLES]
    kept = (
        t for t in question.without("unknown").tokens if t.tag != "filler" or t not in particles
    )
    return written(question.of(kept), question) or None


def _lacks_a_word(question: Question) -> bool:
    """Say whether an unknown word must be what is measured, or what picks or judges."""
    if not question.has(*SUBJECTS):
        # A UE has only one kind of tie to a cell.
        on_cell = question.has("cell") and question.kinds == ["ue"] and question.says("on", "onto")
        if on_cell or (question.has("ue") and question.kinds == ["cell"]):
            return not all(
                t.word.endswith(("ed", "ing")) for t in question.keeping("unknown").tokens
            )
        # "How many phones are we juggling?" counts all, and "how many users complained?" does not.
        listing = question.kinds and question.has("count", "which") and not question.has("top")
        return not (listing and question.says("we", "me", "our", "us", "there"))
    picks = question.has("when", "who") or (question.has("which", "count") and question.kinds)
    judges = question.wants_yes_or_no and not question.has("change", "compare")
    return bool(picks or judges) and question.has("metric") and not question.has(*_PICKING)


def is_narrowed(question: Question) -> bool:
    """Say whether an unknown word may be a place, a statistic or a part of a metric's name."""
    return any(map(_is_narrowed, question.stretches))


def _is_narrowed(part: Question) -> bool:
    tokens = part.tokens
    words = ["", *(token.word for token in tokens), ""]
    for at, token in enumerate(tokens):
        if token.tag != "unknown":
            continue
        lead = at
        while words[lead] in (*_DETERMINERS, *_ADJECTIVES) or tag_at(tokens, lead - 1) == "unknown":
            lead -= 1
        before, after = tag_at(tokens, at - 1), tag_at(tokens, at + 1)
        verb, noun = token.word.endswith(("ed", "ing", "ly")), words[at] in _DETERMINERS
        # "Knock mid-2 offline" is a request.
        orders = not at and after in NOUNS and part.has("metric:asleep", "awake")
        # "The biggest power consumer", "how low did throughput sink?"
        extreme = part.has("top") and (token.word.endswith(("er", "ers")) or "did" in part.text)
        compound = after in ("metric", "kind") or (before == "metric" and not extreme)
        # "How much power is reserved", "how many handovers succeeded"
        subject = before == "metric" or (before in VERBS and tag_at(tokens, at - 2) == "metric")
        passive = subject and (token.word.endswith("ed") or (before in VERBS and not after))
        if (
            (passive and not extreme and words[at + 2] not in ("by", *_PARTICLES))
            or token.value == "narrows"
            or token.word.endswith("est")
            or part.said(token).endswith("'s")
            or words[lead] in (*PREPOSITIONS, "with", "many", "much")
            or (words[lead] == "how" and not part.has("fact"))
            or (noun and after in ("metric", "kind", "fact"))
            or (not verb and (noun or orders or compound))
        ):
            return True
    return False
