"""What a model's reply leaves out of a sentence, and whether it may."""

import re
from collections.abc import Sequence

from ranloom.intents.understanding.clauses import Clause, Sentence
from ranloom.intents.understanding.lexicon import (
    ASKING,
    BOUNDS,
    DIRECTED,
    METRIC,
    NAMES,
    Token,
    tag_at,
)
from ranloom.intents.understanding.marks import Marks
from ranloom.intents.understanding.meaning import metric_of
from ranloom.intents.understanding.result import (
    Unclear,
    spoken,
)
from ranloom.network.goal import MEASURES, Intent, Metric


def check_marks(reply: str, marks: Marks, sentence: Sentence) -> None:
    """Refuse a reply that loses a mark, or skips one that stands in a request."""
    taken, _, skipped = reply.partition("; skip")
    used = [token.value for letter, token in marks.items() if letter in taken]
    # In "at night, 1am to 5am" the times may stand for the part of the day.
    timed = any(token.tag == "hours" and letter in taken for letter, token in marks.items())
    requests = [c for c in sentence.clauses if not c.reports]
    asked = [t for c in requests for t in c.all(*NAMES)]
    spans = (t for c in requests for t in c.all("hours"))
    asked += [t for t in spans if not timed or re.search(r"\d", sentence.quote(t))]
    aims = [token for letter, token in marks.items() if letter in taken and token.tag == "amount"]
    asked += [t for c in requests for t in c.all("amount") if not _may_be_skipped(t, c, aims)]
    # In "delay at 9 ms, the SLA is 5 ms" no word tells the aim from the present value.
    bare = [clause for clause in requests if not clause.has(*DIRECTED, *ASKING)]
    for aim in (token for clause in bare for token in clause.tokens if token in aims):
        later = (token for token in sentence.all("amount") if token.start > aim.start)
        asked += [token for token in later if token.value.of == aim.value.of]
    for letter, token in marks.items():
        if token.value not in used and (letter not in skipped or token in asked):
            raise Unclear(f"What does {sentence.quote(token)} apply to?")


def _may_be_skipped(amount: Token, clause: Clause, aims: Sequence[Token]) -> bool:
    """Pass a count, as in `two things`, and a level that a later one replaces."""
    said, at = amount.value, clause.tokens.index(amount)
    later = [aim.value.of for aim in aims if aim.start > amount.start]
    if tag_at(clause.tokens, at - 1) in ("by", "to", "move", *BOUNDS):
        return False
    if not said.of:
        return len(later) == len(aims) and (said.value in range(10) or not clause.has(*METRIC))
    if said.of not in MEASURES:  # "we tried 30%"
        return bool(later) and not clause.has(*DIRECTED)
    return tag_at(clause.tokens, at - 1) != "want" and bool({said.of, ""} & {*later})


def unused_metrics(intent: Intent, clauses: Sequence[Clause]) -> list[Metric]:
    """Return the metrics that are only mentioned. Refuse one that is lost or replaced."""
    said = [metric for c in clauses for metric in (metric_of(c), *c.values(*METRIC))]
    named = [metric for metric in dict.fromkeys(said) if metric]
    used = [goal.metric for goal in intent.goals] + list(intent.protect)
    if "energy_efficiency" in used and "energy_efficiency" not in named:  # "more from each watt"
        named = ["energy_efficiency" if metric == "power" else metric for metric in named]
    unused = [metric for metric in named if metric not in used]
    # A word that the lexicon lacks may name a metric.
    paraphrased = any(clause.has("unknown", "packets", "vague") for clause in clauses)
    for metric in used:
        if metric not in named and (unused or not paraphrased):
            raise Unclear(f"Is this about {spoken(metric)}? The sentence does not name it.")
    for clause in clauses:
        asks = not clause.reports and clause.has("not", "same", "keep", "amount")
        if asks and (lost := metric_of(clause)) and lost in unused:
            raise Unclear(f"What should happen to {spoken(lost)}?")
    return unused
