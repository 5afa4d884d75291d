"""The grammar's steps from a sentence to its goals."""

from ranloom.intents.understanding.checks import checked
from ranloom.intents.understanding.clauses import Sentence
from ranloom.intents.understanding.drafting import drafted
from ranloom.intents.understanding.kinds import other_kind
from ranloom.intents.understanding.passing import passing_over
from ranloom.intents.understanding.result import Unclear, Understood


def by_grammar(sentence: Sentence) -> Understood:
    """Return what the grammar reads in a sentence."""
    try:
        if answer := other_kind(sentence):
            return answer
        sentence = passing_over(sentence)
        draft = drafted(sentence)
        intent = checked(draft.goals, draft.protect, sentence)
    except Unclear as question:
        return Understood("unclear", message=str(question))
    return Understood.of(intent, " ".join(draft.notes))
