"""Who reads a sentence: the grammar, our two models, those in turn, or a model of the user's."""

import os
import sys
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec

from ranloom.intents.understanding.clauses import Sentence
from ranloom.intents.understanding.grammar import by_grammar
from ranloom.intents.understanding.kinds import check_not_a_lookup, is_out_of_reach
from ranloom.intents.understanding.lexicon import BOUNDS, METRIC
from ranloom.intents.understanding.marks import marked, marks_of
from ranloom.intents.understanding.meaning import metric_of
from ranloom.intents.understanding.prompted import by_prompt
from ranloom.intents.understanding.replies import pattern_of
from ranloom.intents.understanding.result import WHAT_GOAL, Unclear, Understood
from ranloom.intents.understanding.small import NAME as SMALL
from ranloom.intents.understanding.small import small_reply
from ranloom.intents.understanding.splitting import sentence_of
from ranloom.intents.understanding.tuned import NAME as TUNED
from ranloom.intents.understanding.tuned import tuned_reply, tuned_writer
from ranloom.intents.understanding.vetting import vetted
from ranloom.models.registry import split_version
from ranloom.network.errors import InputError
from ranloom.network.extras import MODULES_BY_EXTRA
from ranloom.network.layout import Layout

VARIABLE = "RANLOOM_LANGUAGE_MODEL"
# The models that are asked in turn where the grammar is unsure.
AFTER_GRAMMAR = {"auto": (TUNED, SMALL), "small": (SMALL,), "grammar": ()}
# The probability that a model must give its reply: to be heard, and to overrule an answer.
LEAST_CONFIDENCE = {SMALL: 0.6, TUNED: 0.5}
OVERRULING_CONFIDENCE = 0.9


def chosen(model: str | None) -> str:
    """Return the model that was named, or else the environment's, or else `auto`."""
    name = (model or os.environ.get(VARIABLE) or "auto").strip()
    ours = split_version(name.lower())[0] in (*AFTER_GRAMMAR, SMALL, TUNED)
    return name.lower() if ours else name


def is_tuned(model: str) -> bool:
    """Say whether a chosen model is a version of the tuned one."""
    return split_version(model)[0] == TUNED


@cache
def tuned_is_ready() -> bool:
    """Load the tuned model if [llm] is installed. If it cannot be had, say so once."""
    if not all(map(find_spec, MODULES_BY_EXTRA["llm"])):
        return False
    try:
        tuned_writer()
    except InputError as error:
        print(f"Going on without the language model: {error}", file=sys.stderr)
        return False
    return True


def understand(text: str, layout: Layout | None, model: str | None = None) -> Understood:
    """Return what a sentence asks for. With a layout, its names must be that network's.

    `model` is `auto` (the grammar, the tuned model and the small reader in turn), `small` (no
    tuned model), `grammar`, `reader` or `language` (one alone), a local model's folder or name, or
    an endpoint's URL. By default it is `$RANLOOM_LANGUAGE_MODEL`, or else `auto`.
    """
    model = chosen(model)
    try:
        sentence = sentence_of(text, layout)
        check_not_a_lookup(sentence)
        if model in AFTER_GRAMMAR:
            return _in_turn(sentence, AFTER_GRAMMAR[model])
        if least_confidence := LEAST_CONFIDENCE.get(split_version(model)[0]):
            return _by_ours(sentence, model, least_confidence)
        return by_prompt(sentence, model)
    except Unclear as question:
        return Understood("unclear", message=str(question))


def _in_turn(sentence: Sentence, models: tuple[str, ...]) -> Understood:
    first = by_grammar(sentence)
    possible = _other_kinds(first, sentence)
    for model in models if possible else ():
        if model == TUNED and not tuned_is_ready():
            continue
        least = LEAST_CONFIDENCE[model] if first.kind == "unclear" else OVERRULING_CONFIDENCE
        with suppress(Unclear):
            second = _by_ours(sentence, model, least)
            if second.kind == first.kind != "unclear":
                return second if _adds_to(first, second) else first
            if second.kind in possible:
                return second
    return first


def _by_ours(sentence: Sentence, label: str, least_confidence: float) -> Understood:
    marks = marks_of(sentence)
    write = partial(tuned_reply, "request") if is_tuned(label) else small_reply
    reply, confidence = write(marked(sentence.bare, marks), pattern_of(marks), label)
    if confidence < least_confidence:
        raise Unclear(WHAT_GOAL)
    return vetted(reply.strip(), marks, sentence)


def _other_kinds(found: Understood, sentence: Sentence) -> tuple[str, ...]:
    """Return the kinds of reading that a model may put in the place of the grammar's."""
    if found.kind == "intent":  # what it took as background may be a limit or a protection
        reports = (clause for clause in sentence.clauses if clause.reports)
        return ("intent",) * any(
            c.has(*BOUNDS, "sign") if c.has("amount") else metric_of(c) for c in reports
        )
    if found.kind == "question":
        asks = sentence.all("mark") or sentence.clauses[0].tokens[0].tag in ("auxiliary", "be")
        aims = any(token.value.of for token in sentence.all("amount"))
        return ("intent", "unsupported") if aims and not asks else ("unsupported",)
    if found.kind == "unsupported":
        aimed = bool(sentence.all("amount", "packets", "slice", "cell", *METRIC))
        guessed = not sentence.all("outside")  # for want of any known word
        asks = bool(sentence.all("mark", "ask", "auxiliary"))
        aimed &= not is_out_of_reach(sentence)
        fits = {"intent": aimed, "question": asks and (aimed or guessed), "unclear": guessed}
        return tuple(kind for kind in fits if fits[kind])
    if sentence.all("trouble"):
        return ()
    return ("intent", "unsupported", "question")


def _adds_to(first: Understood, second: Understood) -> bool:
    """Say whether a second reading has one more protection or amount, and not a mere wish."""
    added = [goal for goal in second.goals if goal.metric not in _metrics(first)]
    stated = all(goal.by_percent or goal.to is not None for goal in added)
    return stated and _metrics(second) > _metrics(first)


def _metrics(found: Understood) -> set[str]:
    return {*found.protect, *(goal.metric for goal in found.goals)}
