"""The small reader: a network of its own, which needs only the base install.

It sees the same marked sentences as the tuned model, and writes the same replies. It knows a word
by its tag in the lexicon too, so it reads words that were added after it was trained.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from ranloom.intents.understanding.lexicon import lexicon
from ranloom.intents.understanding.spelling import forms
from ranloom.intents.understanding.tagging import pieces
from ranloom.models.card import open_model
from ranloom.models.graph import Graph
from ranloom.models.registry import Registry

NAME, KIND = "reader", "sentence reader"
NETWORK, WORDS = "reader.onnx", "words.json"
INPUTS = {"features": 1}
MOST_REPLY_WORDS = 60

Features = tuple[str, str, str, str]


def features_of(text: str) -> list[Features]:
    """Return each word of a marked text with its ending, its tag, and its tag's value."""
    return [*_features(text), ("", "", "end", "")]


def _features(text: str) -> Iterator[Features]:
    found = list(pieces(text))
    words = [text[piece.start : piece.end] for piece in found]
    known = [() if text[piece.start].isupper() else forms(piece.word) for piece in found]
    at = 0
    while at < len(words):
        length, (tag, value) = lexicon().phrases.longest(known, at)
        tag = tag if known[at] else f"mark {words[at]}"
        for word in words[at : at + max(length, 1)]:
            ending = re.search("(ing|ed|ly|er|s)$", word)
            yield word, f"-{ending[0]}" if ending else "", f"<{tag}>", f"<{tag} {value}>"
        at += max(length, 1)


def numbered(features: Sequence[Features], numbers: Mapping[str, int]) -> list[list[int]]:
    """Return features by their numbers. One that was never learned is 0."""
    return [[numbers.get(feature, 0) for feature in word] for word in features]


def small_reply(text: str, pattern: str, label: str = NAME) -> tuple[str, float]:
    """Return the likeliest reply to a marked text, and its probability: 0 outside the pattern."""
    model = Registry().get(label)
    model.require(KIND, INPUTS, "ranloom")
    graph, numbers, replies = _loaded(model.folder)
    words, written, confidence = numbered(features_of(text), numbers), [0], 1.0
    while len(written) <= MOST_REPLY_WORDS:
        chances = graph(words, written)[0][-1]
        confidence *= float(chances.max())
        if not (word := int(np.argmax(chances))):
            break
        written.append(word)
    reply = "".join(replies[word] for word in written)
    return reply, confidence if re.fullmatch(pattern, reply) else 0.0


@lru_cache(maxsize=2)
def _loaded(folder: Path) -> tuple[Graph, dict[str, int], list[str]]:
    model = open_model(folder)
    words = json.loads(model.read(WORDS))
    numbers = {feature: number for number, feature in enumerate(words["features"])}
    return Graph(model.read(NETWORK), NAME), numbers, words["replies"]
