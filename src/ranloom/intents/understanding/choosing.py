"""Who reads a sentence: the grammar, the tuned model, both, or a model of the user's."""

import os
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec

from ranloom.intents.understanding.clauses import Sentence
from ranloom.intents.understanding.grammar import by_grammar
from ranloom.intents.understanding.lexicon import METRIC
from ranloom.intents.understanding.prompted import by_prompt
from ranloom.intents.understanding.result import Unclear, Understood
from ranloom.intents.understanding.splitting import sentence_of
from ranloom.intents.understanding.tuned import NAME, by_tuned, tuned_writer
from ranloom.models.registry import split_version
from ranloom.network.errors import InputError
from ranloom.network.extras import MODULES_BY_EXTRA
from ranloom.network.layout import Layout

VARIABLE = "RANLOOM_LANGUAGE_MODEL"
# The probability that the tuned model must give its reply to overrule the grammar, as chosen on
# the development sentences.
LEAST_CONFIDENCE = {"unclear": 0.5, "unsupported": 0.7}


def chosen(model: str | None) -> str:
    """Return the model that was named, or else the environment's, or else `auto`."""
    name = (model or os.environ.get(VARIABLE) or "auto").strip()
    return name.lower() if split_version(name.lower())[0] in ("auto", "grammar", NAME) else name


def is_tuned(model: str) -> bool:
    """Say whether a chosen model is a version of the tuned one."""
    return split_version(model)[0] == NAME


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

    `model` is `auto` (the grammar, and the tuned model where the grammar is unsure), `grammar`,
    `language` (the tuned model alone), a local model's folder or name, or an endpoint's URL. By
    default it is `$RANLOOM_LANGUAGE_MODEL`, or else `auto`.
    """
    model = chosen(model)
    try:
        sentence = sentence_of(text, layout)
        if model == "auto":
            return _by_both(sentence)
        if model == "grammar":
            return by_grammar(sentence)
        if is_tuned(model):
            return by_tuned(sentence, model, LEAST_CONFIDENCE["unclear"])
        return by_prompt(sentence, model)
    except Unclear as question:
        return Understood("unclear", message=str(question))


def _by_both(sentence: Sentence) -> Understood:
    first = by_grammar(sentence)
    if _is_sure(first, sentence) or not tuned_is_ready():
        return first
    with suppress(Unclear):
        second = by_tuned(sentence, NAME, LEAST_CONFIDENCE[first.kind])
        # The grammar's own question back, or its refusal, says more than the model's.
        if second.kind in ("intent", "unsupported") and second.kind != first.kind:
            return second
    return first


def _is_sure(found: Understood, sentence: Sentence) -> bool:
    """Say whether the grammar's reading needs no second one."""
    if found.kind == "unclear":
        return bool(sentence.all("trouble")) or not sentence.all("unknown", "amount", *METRIC)
    return found.kind != "unsupported" or not sentence.all(
        "amount", "packets", "slice", "cell", *METRIC
    )
