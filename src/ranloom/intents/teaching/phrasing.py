"""Random wording from the rules of this package's YAML files.

A rule lists its choices between ` | `. `3* text` is three times as likely, and `_` is nothing.
In a choice, `[a/b/]` is one of a, b and nothing, and `{rule}` is a choice of that rule. `{Rule}`
repeats one choice throughout a phrasing. A rule `name.tag` adds choices to `name` wherever the
phrasing has that tag. A slot, such as `{by}`, is remembered with its place in the text, and so
are words written as `«BY 0»halve«»`.
"""

import re
from collections.abc import Collection
from functools import cache
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from ranloom.intents.understanding.lexicon import read_data

FILES = (
    "words", "requests", "refusals", "styles", "everyday", "letters", "questions", "chatter",
    "answers",
)  # fmt: skip
SLOTS = ("by", "to", "slice", "cell", "hours", "spared", "other", "ue", "app", "time", "amount")

_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_RULE = re.compile(r"\{(\w+)\}")
_SLOT = re.compile(r"«([A-Z]+) (\d+)»([^«]*)«»")  # no phrase holds these quotes


class Misfit(Exception):
    """The choices that were drawn do not go together."""


class Slot(NamedTuple):
    """Where a slot's words are, and the number of the part of the sentence that holds them."""

    name: str
    part: int
    start: int
    end: int


@cache
def _rules() -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {}
    for file in FILES:
        for name, listed in read_data(f"{file}.yaml", __package__).items():
            for choice in listed.split(" | "):
                weighted = re.fullmatch(r"(?:(\d+)\* )?(.*)", choice, re.DOTALL)
                assert weighted
                text = "" if weighted[2] == "_" else weighted[2]
                rules.setdefault(name, []).extend([text] * int(weighted[1] or 1))
    return rules


@cache
def _choices(name: str, tags: frozenset[str]) -> list[str]:
    return [
        c for key in (name, *(f"{name}.{t}" for t in sorted(tags))) for c in _rules().get(key, ())
    ]


def phrased(text: str, rng: Random, tags: Collection[str] = (), part: int = 0) -> str:
    """Return a text with its choices made, and its slots still bracketed for `placed`."""
    context, repeated = frozenset(tags), dict[str, str]()

    def expanded(text: str) -> str:
        while "[" in text:
            text = _CHOICE.sub(lambda found: rng.choice(found[1].split("/")), text)
        return _RULE.sub(lambda found: chosen(found[1]), text)

    def chosen(name: str) -> str:
        if name[0].isupper():
            return repeated.get(name) or repeated.setdefault(name, chosen(name.lower()))
        if not (choices := _choices(name, context)):
            raise Misfit(name)
        words = expanded(rng.choice(choices))
        return f"«{name.upper()} 0»{words}«»" if name in SLOTS else words

    return expanded(text).replace(" 0»", f" {part}»")


def placed(text: str) -> tuple[str, list[Slot]]:
    """Return tidy text without its slots' brackets, and the slots."""
    text = re.sub(r" (?=[,;:.?!](?!\d))", "", " ".join(text.split())).strip(" ,;:")
    slots = []
    while found := _SLOT.search(text):
        start, words = found.start(), found[3]
        slots.append(Slot(found[1].lower(), int(found[2]), start, start + len(words)))
        text = text[:start] + words + text[found.end() :]
    return text, slots


def roughened(text: str, rng: Random) -> str:
    """Return a text as someone in a hurry might type it, or most often as it is."""
    if rng.random() < 0.15:
        text = re.sub(r"\b(the|an?) (?!\W*(\w+ ){0,2}(half|third|quarter|fifth|tenth))", "", text)
    if rng.random() < 0.1 and (gaps := [gap.start() for gap in re.finditer(" (?=[a-z])", text)]):
        at = rng.choice(gaps)
        text = f"{text[:at]} {phrased('{stray}', rng)}{text[at:]}"
    if rng.random() < 0.1:
        text = re.sub(r"[,;:.](?= |$)|(?<=[a-z])'(?=[a-z])", "", text)
    if rng.random() < 0.2:
        text = re.sub("[a-z]{4,}", lambda w: _slip(w[0], rng) if rng.random() < 0.2 else w[0], text)
    return text


def _slip(word: str, rng: Random) -> str:
    # The first two letters are all that tells "increase" from "decrease".
    at = rng.randrange(2, len(word))
    head, key, tail = word[:at], word[at], word[at + 1 :]
    slips = ("", key * 2, rng.choice("aeiou"), rng.choice(ascii_lowercase))
    return rng.choice([head + tail[:1] + key + tail[1:], *(head + s + tail for s in slips)])
