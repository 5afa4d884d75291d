"""The way from a question to whatever can answer it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from ranloom.intents.questions import catalogue
from ranloom.intents.questions.answer import Answer, NoAnswer, NotUnderstood
from ranloom.intents.questions.asides import SUBJECTS, without_asides
from ranloom.intents.questions.passages import (
    listed_notes,
    note_files,
    notes_quoted,
    settings_quoted,
)
from ranloom.intents.questions.plain import agrees, plainly
from ranloom.intents.questions.question import COMPARING, HARMLESS, Question
from ranloom.intents.questions.reading import read
from ranloom.intents.questions.records import (
    Record,
    Reported,
    Stored,
    other_run,
    short_run,
)
from ranloom.intents.questions.routing import NO_DATES, ORDER, computed
from ranloom.intents.questions.trimming import trimmed, written
from ranloom.intents.questions.wording import worded
from ranloom.intents.understanding.choosing import chosen, is_tuned, tuned_is_ready, understand
from ranloom.intents.understanding.tuned import NAME
from ranloom.models.registry import Registry
from ranloom.network.errors import InputError
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.network.scenario.loading import built_in_names
from ranloom.store.runs import StoredRun, open_run, stored_runs

if TYPE_CHECKING:
    from ranloom.intents.futures import Situation

MOST_CHARACTERS = 600

_EXAMPLES = " Try: 'which cell drew the most power overnight?' or 'is urllc meeting its SLA?'"


def ask(
    text: str,
    *,
    run: str | Path | None = None,
    scenario: str | Path | Scenario | None = None,
    notes: str | Path | None = None,
    live: "Situation | Record | None" = None,
    model: str | None = None,
    word: bool = False,
) -> Answer:
    """Answer a question from the records, with sources, or say why not. Nothing is changed.

    It is about the `live` network, or the folder `run`, or the workspace's latest run. With a
    `scenario` it is about that one's latest run, or else a short run of its twin. `notes` is a
    file or a folder that replaces the workspace's folder `notes`.

    `model` is as for `understand`: with `auto` or `language`, the tuned model restates a question
    that has unknown words. With `word` it also shortens the answer. It never computes a figure.
    """
    if not 0 < len(text.strip()) <= MOST_CHARACTERS:
        raise InputError(
            f"a question has 1 to {MOST_CHARACTERS} characters, not {len(text.strip())}"
        )
    if sum(source is not None for source in (run, scenario, live)) > 1:
        raise InputError("give at most one of --run, --scenario and a live network")
    paths, model = note_files(notes), chosen(model)
    label = model if is_tuned(model) else NAME
    record, runs = _record(text, run, scenario, live)
    names = [*catalogue.APPS, *Registry().names()]
    reader = partial(read, record=record, apps=names)

    def answered(words: str) -> Answer:
        answer = _computed(words, record, runs, names, pinned=run is not None)
        answer = worded(words, answer, label) if word else answer
        return replace(answer, answer=f"Read as '{words}'.\n" * (words != text) + answer.answer)

    whole = reader(text)
    core = without_asides(whole)
    aside = core.without(*HARMLESS).tokens != whole.without(*HARMLESS).tokens
    asked = (aside and written(core, whole)) or text
    if paths and whole.has("topic:notes") and not whole.without(*HARMLESS, "topic:notes").tokens:
        return listed_notes(paths)
    try:
        if core.has("topic:notes") or (whole.has("topic:notes") and not core.has(*SUBJECTS)):
            raise NoAnswer("The notes say nothing of this." if paths else "There are no notes.")
        return answered(asked)
    except NoAnswer as refusal:
        if found := _noted(whole, paths, refusal):
            return found
        question, puzzled = reader(asked), isinstance(refusal, NotUnderstood)
        if str(refusal) in (ORDER, NO_DATES):  # leaving out words would not change that
            return Answer(str(refusal))
        if not is_tuned(model) and (plain := trimmed(question)):
            with suppress(NoAnswer):
                return answered(plain)
        if puzzled and record and (found := settings_quoted(question, record)):
            return found
        unread = puzzled or str(refusal) == question.first("trouble")
        helped = unread and (is_tuned(model) or (model == "auto" and tuned_is_ready()))
        if helped and (plain := plainly(question, label)) and agrees(question, reader(plain)):
            with suppress(NoAnswer):
                return answered(plain)
        return Answer(f"{refusal}{_EXAMPLES * puzzled}")


def _computed(
    text: str, record: Record | None, runs: list[StoredRun], names: list[str], pinned: bool
) -> Answer:
    try:
        record, other = _sides(read(text, record, names), record, runs, pinned)
        return computed(read(text, record, names), record, other, runs)
    except (pl.exceptions.PolarsError, KeyError) as error:
        if not isinstance(record, Stored):
            raise
        raise InputError(f"the run in {record.place} is damaged: {error}") from None


def _record(
    text: str,
    run: str | Path | None,
    scenario: str | Path | Scenario | None,
    live: "Situation | Record | None",
) -> tuple[Record | None, list[StoredRun]]:
    """Return what a question is about, and the runs that it may compare that with."""
    if isinstance(live, Record):
        return live, stored_runs(live.summary["scenario"])
    if live:
        title = f"the latest reports of {live.scenario.name}"
        return Reported(title, live.scenario, live.layout, live.reports), stored_runs(
            live.scenario.name
        )
    if run:
        return Stored(open_run(run)), stored_runs()
    words = re.findall(r"[\w-]+", text.lower())
    scenario = scenario or next((word for word in words if word in built_in_names()), None)
    world = load_scenario(scenario) if scenario else None
    runs = stored_runs(world.name if world else None)
    if isinstance(scenario, str | Path) and Path(scenario).is_file():
        # Runs from before the file's last change are of another network.
        edited_ns = Path(scenario).stat().st_mtime_ns
        runs = [found for found in runs if found.folder.stat().st_mtime_ns >= edited_ns]
    if runs:
        return Stored(runs[-1]), runs
    return (short_run(world) if world else None), runs


def _sides(
    question: Question, record: Record | None, runs: list[StoredRun], pinned: bool
) -> tuple[Record | None, Record | None]:
    """Return the record that a question means, and any other that it compares with."""
    if record is None:
        return None, None
    said, compares = question.values("run"), question.has(*COMPARING)
    if compares and said == ["latest"] and isinstance(record, Stored):
        # "Against the last run", said of the last run, means the one before.
        against = re.search(
            r"(than|to|with|vs|versus|against|since|from)( in)?( the)? la", question.text
        )
        said = ["previous"] if against else []
    if pinned or len(said) > 1:
        said = [which for which in said if which != "latest"]
    named = other_run(said[-1], record, runs) if said else None
    if question.has("no_apps"):
        record = named or record
        idle = record.without_apps()
        return (record, idle) if compares else (idle, None)
    return (record, named) if compares else (named or record, None)


def _noted(question: Question, paths: Sequence[Path], refusal: NoAnswer) -> Answer | None:
    """Quote the notes on a question that cannot be computed, or say that it is a request."""
    puzzled = isinstance(refusal, NotUnderstood)
    if puzzled and understand(question.text, None, "grammar").kind == "intent":
        return Answer(ORDER)
    found = notes_quoted(question.text, paths)
    if found and not puzzled and not question.has("topic:notes", "unknown"):
        return replace(found, answer=f"{refusal}\n{found.answer}")
    return found
