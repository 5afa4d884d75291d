"""The steps from a sentence to its goals."""

from ranloom.intents.understanding.checks import checked
from ranloom.intents.understanding.clauses import sentence_of
from ranloom.intents.understanding.drafting import drafted
from ranloom.intents.understanding.kinds import other_kind
from ranloom.intents.understanding.result import Unclear, Understood
from ranloom.network.layout import Layout


def understand(text: str, layout: Layout | None) -> Understood:
    """Return what a sentence asks for. With a layout, its names must be that network's."""
    try:
        sentence = sentence_of(text, layout)
        if answer := other_kind(sentence):
            return answer
        draft = drafted(sentence)
        intent = checked(draft.goals, draft.protect, sentence)
    except Unclear as question:
        return Understood("unclear", message=str(question))
    return Understood("intent", intent.goals, intent.protect, " ".join(draft.notes))
