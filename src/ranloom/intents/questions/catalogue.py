"""Questions about apps, models, intents and runs."""

import re
from collections.abc import Sequence
from importlib import import_module
from inspect import getdoc

from ranloom.apps.loading import BUILT_IN, BUNDLES, load_apps
from ranloom.intents.questions.answer import (
    Answer,
    NoAnswer,
    figure,
    listed,
    together,
)
from ranloom.intents.questions.question import Question
from ranloom.intents.questions.records import Record
from ranloom.models.listing import list_models
from ranloom.models.registry import Registry
from ranloom.network.errors import InputError
from ranloom.network.files import workspace
from ranloom.store.intents import IntentStore
from ranloom.store.runs import StoredRun
from ranloom.telemetry.findings import counted

APPS = tuple(dict.fromkeys([*BUILT_IN, *BUNDLES]))
_IN_USE = re.compile(r" (run|us|going|on\b|in |at |load|enabl|deploy|work|our)", re.IGNORECASE)
_LISTING = ("count", "offer", "state:force", "stat:now", "stat:total")


def apps(question: Question, record: Record | None) -> Answer:
    """Say which apps ran, which there are, or what one does."""
    question.only(*_LISTING, "topic:apps", "app", "topic:meaning", "topic:scenario")
    named, in_use = question.values("app"), _IN_USE.search(question.text)
    of_run = question.has("past", "run", "state", "stat:now") or in_use
    ran = record.summary.get("apps") if record else None
    if named and not question.wants_yes_or_no:
        return together([_described(name) for name in named])
    if record and ran is not None and of_run and not question.has("offer"):
        found = [app for app in ran if not named or {app, app.partition(".")[0]} & {*named}]
        text = f"The apps that ran in {record.summary['scenario']}: {listed(ran)}."
        return question.picked(found, text, [record.cite("summary", "apps")])
    if of_run and not question.has("offer"):
        raise NoAnswer("No stored run says which apps ran. A service lists its own at /healthz.")
    names = [name for name in APPS if "." not in name]
    about = together([_described(name) for name in names])
    text = f"There are {len(names)} built-in apps.\n{about.answer}"
    return question.picked([n for n in names if n in (named or names)], text, about.sources)


def _described(name: str) -> Answer:
    # Only our own classes are loaded: a name in a run's folder must not run a file.
    if name not in APPS:
        raise NoAnswer(f"{name} is not a built-in app, so I do not know what it does.")
    family, parts = name.partition(".")[0], load_apps(name)
    described = [import_module(f"ranloom.apps.{family}"), *parts * (name != family)]
    does = " ".join((getdoc(part) or "").partition("\n")[0] for part in described)
    knobs = dict.fromkeys(knob for app in parts for knob in app.writes)
    text = f"{name}: {does}" + f" It sets {listed(knobs)}." * bool(knobs)
    classes = [f"{type(app).__module__}:{type(app).__name__}" for app in parts]
    return Answer(text, [f"the app list: {listed(classes)}"], name)


def models(question: Question) -> Answer:
    """List the models with their active versions, and for named ones their scores and changes."""
    question.only(
        *_LISTING, "topic:models", "topic:upkeep", "model", "app", "history", "why", "when"
    )
    named, registry = question.values("model") + question.values("app"), Registry()
    found = [
        entry
        for entry in list_models(registry).models
        if not named or {entry.name, entry.name.partition(".")[0]} & {*named}
    ]
    lines = [f"{counted(len(found), 'model')}{f' for {listed(named)}' * bool(named)}."]
    for entry in found:
        versions = listed(map(str, entry.versions))
        line = f"{entry.name}: version {entry.active} is active, of {versions}."
        scores = [f"{key} {figure(v)}" for key, v in entry.scores.items() if v is not None]
        line += f" Scores: {listed(scores)}." * bool(named and scores)
        if named or question.has("history", "why", "when", "topic:upkeep"):
            for change in registry.history(entry.name):
                line += f' {change.time}: {change.action} to {change.version}, "{change.reason}".'
        lines.append(line + f" It is damaged: {entry.fault}" * bool(entry.fault))
    source = f"{registry.folder} and the shipped models: cards and history"
    return question.picked([entry.name for entry in found], "\n".join(lines), [source])


def intents(question: Question) -> Answer:
    """Tell the applied intents, their states, and for few of them each change with its reason."""
    if question.has("status:refused"):
        raise NoAnswer("Only applied intents are stored. `ranloom intent` says why it rejects one.")
    question.only(
        *(*_LISTING, "topic:intents", "topic:summary", "topic:decisions", "topic:apps", "state"),
        *("number", "edge", "history", "why", "when", "meet", "metric", "slice", "cell", "change"),
    )
    store, number = IntentStore(), question.first("number")
    try:
        found = [store.get(int(number))] if number is not None else store.all()
    except InputError as error:
        raise NoAnswer(str(error).capitalize()) from None
    metrics = {"power" if metric == "energy" else metric for metric in question.values("metric")}
    for key, wanted in {"metric": metrics, **question.names}.items():
        found = [
            s for s in found if not wanted or any(getattr(g, key) in wanted for g in s.intent.goals)
        ]
    if question.has("edge") or "latest" in question.text.lower():
        found = found[:1] if question.has("edge:first") else found[-1:]
    states = {*question.values("state"), *["met"] * question.has("meet")}
    states |= {"applied", "met", "degraded"} if "force" in states else set()
    matching = [entry for entry in found if not states or entry.now.state in states]
    one = number is not None or question.has("edge")
    lines = [] if one and found else [f"{counted(len(matching), 'such intent')} stored."]
    for entry in found if one else matching:
        lines.append(
            f'Intent {entry.id} on {entry.network}, "{entry.text}", is {entry.now.state}, '
            f"with the apps: {listed(entry.now.apps)}. {entry.now.reason}"
        )
        if one or question.has("history", "why", "when"):
            lines += [f"  {s.time}: {s.state}. {s.reason}" for s in store.history(entry.id)]
    source = f"{workspace() / 'intents.sqlite'}: {counted(len(found), 'intent')}"
    ids = [entry.id for entry in (matching if question.wants_yes_or_no or not one else found)]
    return question.picked(ids, "\n".join(lines), [source])


def runs(question: Question, stored: Sequence[StoredRun]) -> Answer:
    """List the workspace's runs, the latest first."""
    question.only(*_LISTING, "topic:runs", "topic:decisions")
    lines = (
        f"{run.folder.name} ({listed(run.summary.get('apps', ()))})" for run in reversed(stored)
    )
    text = f"{counted(len(stored), 'run')} stored, with their apps: {listed(lines, '; ')}."
    names = [run.folder.name for run in stored]
    return question.picked(names, text, [f"{workspace() / 'runs'}: each run.json"])
