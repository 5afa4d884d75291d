"""Intents that are stated exactly: as flags, as JSON, or as a file of sentences."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ranloom.network.errors import InputError
from ranloom.network.goal import MEASURES, Intent
from ranloom.network.layout import Layout
from ranloom.network.scenario.document import MOST_BYTES, parse, read
from ranloom.network.scenario.loading import explain
from ranloom.oran.intents import is_standard, standard_intent, standard_text
from ranloom.telemetry.files import plain_name
from ranloom.telemetry.sentences import read_sentences

MOST_SENTENCES = 10_000
# What `ranloom intent --json` prints beside the goals, so that its output can be given back.
_OUR_OWN_KEYS = ("text", "kind", "message")


def intent_of(values: Any, origin: str) -> Intent:
    """Return the intent of `{"goals": [...], "protect": [...]}`, a list of goals, or one goal.

    A goal that states no direction has the one in which its metric gets better.
    """
    if not (isinstance(values, Mapping) and "goals" in values):
        values = {"goals": values if isinstance(values, list) else [values]}
    given = {key: value for key, value in values.items() if key not in _OUR_OWN_KEYS}
    if isinstance(given["goals"], list):
        given["goals"] = [_directed(goal) for goal in given["goals"]]
    try:
        return Intent.model_validate(given)
    except ValidationError as error:
        raise InputError(f"{origin}: {explain(error.errors()[0])}") from None


def _directed(goal: Any) -> Any:
    metric = str(goal.get("metric")).lower() if isinstance(goal, Mapping) else None
    better = [measure.better for name, measure in MEASURES.items() if name == metric]
    return {"direction": better[0], **goal} if better else goal


def flagged_intent(goals: Sequence[str], protect: Sequence[str]) -> Intent:
    """Return the intent of `--goal` flags, each JSON or as in `metric=delay,to=5,slice=urllc`.

    A protection is a metric, or one slice's, as in `urllc.delay`.
    """
    texts = [g if g.lstrip().startswith("{") else "{" + g.replace("=", ": ") + "}" for g in goals]
    named = [text.rpartition(".") for text in protect]
    whole = {metric for name, _, metric in named if not name}
    narrowed = {
        m: [name for name, _, its in named if its == m] for *_, m in named if m not in whole
    }
    values = {"goals": [parse(text, "--goal") for text in texts], "protect_slices": narrowed}
    values["protect"] = list(dict.fromkeys(metric for *_, metric in named))
    return intent_of(values, "--goal")


def stated(text: str, origin: str = "the goal", layout: Layout | None = None) -> str | Intent:
    """Return the intent if this is JSON, and else the text as it is."""
    if text.lstrip()[:1] != "{":
        return text
    if is_standard(values := parse(text, origin)):
        return standard_intent(values, origin, layout).intent
    return intent_of(values, origin)


def read_requests(path: Path) -> list[str | Intent]:
    """Return a file's sentences, or its one intent if the whole of it is JSON."""
    if plain_name(path).suffix.lower() in (".json", ".yaml", ".yml"):
        values = read(path)
        # A TS 28.312 intent stays text, as only the network can say which slice it means.
        return [(standard_text if is_standard(values) else intent_of)(values, str(path))]
    if path.is_file() and path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path}: a file of intents is at most {MOST_BYTES // 10**6} MB")
    lines = read_sentences(path)
    if not 1 <= len(lines) <= MOST_SENTENCES:
        raise InputError(f"{path}: has {len(lines)} sentences; a file has 1 to {MOST_SENTENCES}")
    return [stated(line, f"{path}, line {n}") for n, line in lines]
