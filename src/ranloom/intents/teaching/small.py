"""`ranloom train reader`: trains the small reader from nothing, on lessons in requests."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from ranloom.intents.teaching.lessons import REQUESTS, described, lessons, own_cases
from ranloom.intents.teaching.recipe import Language
from ranloom.intents.understanding import small
from ranloom.models.card import Card, Draft
from ranloom.training.request import Options, Request

if TYPE_CHECKING:
    from ranloom.training.job import Job

BUNDLE = 64  # lessons of like length, which make a batch
LEAST_USES = 4  # of a feature that is learned
LEARNING_RATE, WEIGHT_DECAY = 4e-3, 0.05


class Reader(Language):
    """What `ranloom train` needs to know of the small reader."""

    name = small.NAME
    recipe = f"{__name__}:from_nothing"
    model_kind = small.KIND


class Settings(Options):
    """`steps` counts batches."""

    steps: int = Field(12_000, ge=1)
    lessons: int = Field(192_000, ge=BUNDLE)
    sentences: Path | None = None


def from_nothing(request: Request, job: "Job") -> Draft:
    """Return a new reader."""
    from ranloom.training.language import reader
    from ranloom.training.supervised import Schedule, fit

    settings = request.settings(Settings)
    cases = own_cases(settings.sentences)
    taught = lessons(REQUESTS, settings.lessons // BUNDLE * BUNDLE, cases, request.seed)
    pairs = [(small.features_of(text), ["", *_words(reply), ""]) for _, text, reply in taught]
    pairs.sort(key=lambda pair: len(pair[0]))
    uses = Counter(feature for words, _ in pairs for word in words for feature in word)
    features = sorted({"", *(feature for feature, count in uses.items() if count >= LEAST_USES)})
    replies = sorted({word for _, reply in pairs for word in reply})
    numbers = {feature: number for number, feature in enumerate(features)}
    examples = (
        _bundled([small.numbered(words, numbers) for words, _ in pairs], 0),
        _bundled([[replies.index(word) for word in reply] for _, reply in pairs], reader.UNSCORED),
    )
    network = reader.Reader(len(features), len(replies), request.seed)
    schedule = Schedule(30, 1, LEARNING_RATE, WEIGHT_DECAY, seed=request.seed)
    schedule = schedule.lasting(settings.steps, len(examples[0]))
    losses = fit(network, network.loss, examples, None, schedule, job)
    words, reply = (array[-1, 0].astype(np.int64) for array in examples)
    graph = reader.exported(network, words, reply.clip(0))
    card = Card(
        kind=small.KIND,
        inputs=small.INPUTS,
        settings=settings.model_dump(exclude={"sentences"}),
        data=described(len(taught), cases),
        scores={"loss": round(min(losses), 4)},
    )
    listed = json.dumps({"features": features, "replies": replies})
    return Draft(card, {small.NETWORK: graph, small.WORDS: listed.encode()})


def _words(reply: str) -> list[str]:
    return re.findall(r" \w+|;", f" {reply}")


def _bundled(rows: Sequence[list[Any]], padding: int) -> NDArray[np.int16]:
    """Return rows of any length as one array, a bundle of them at each first index."""
    shape = (len(rows), max(map(len, rows)), *np.shape(rows[0])[1:])
    array = np.full(shape, padding, np.int16)
    for at, row in enumerate(rows):
        array[at, : len(row)] = row
    return array.reshape(-1, BUNDLE, *shape[1:])
