"""The mix of lessons that a model learns from."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from ranloom.intents.teaching import questions, requests
from ranloom.intents.teaching.phrasing import Misfit
from ranloom.intents.understanding.labels import Case, read_cases
from ranloom.intents.understanding.result import Unclear

REQUESTS, ALL_TASKS = ("request",), ("request", "question", "answer")
MOST_TRIES = 1000

Maker = Callable[[Random], tuple[str, str]]


class Lesson(NamedTuple):
    """What a model sees for a task, and what it should write."""

    task: str
    text: str
    reply: str


def lessons(tasks: Collection[str], count: int, cases: Sequence[Case], seed: int) -> list[Lesson]:
    """Return lessons in some tasks. More of them start with the same ones."""
    mix: list[tuple[str, Maker, int]] = [
        ("request", requests.intent_lesson, 40),
        ("request", partial(requests.other_lesson, kind="unclear"), 9),
        ("request", partial(requests.other_lesson, kind="unsupported"), 9),
        ("request", partial(requests.other_lesson, kind="question"), 3),
        ("request", questions.question_lesson, 2),
        ("request", partial(requests.labelled_lesson, cases=cases), 14 if cases else 0),
        ("question", questions.plain_lesson, 21),
        ("answer", questions.wording_lesson, 2),
    ]
    rng, made = Random(seed), []
    weights = [weight * (task in tasks) for task, _, weight in mix]
    for _ in range(count):
        task, make, _ = rng.choices(mix, weights)[0]
        for _ in range(MOST_TRIES):
            with suppress(Misfit, Unclear):
                made.append(Lesson(task, *make(rng)))
                break
    return made


def own_cases(path: Path | None) -> list[Case]:
    """Return the user's labelled sentences, less those that need a scenario's names."""
    return [case for case in read_cases(path) if not case.scenario] if path else []


def described(count: int, cases: Sequence[Case]) -> str:
    """Return what a model's card says of its lessons."""
    own = f", some of them from {len(cases)} labelled sentences" * bool(cases)
    return f"{count} lessons generated from model-written phrases{own}"
