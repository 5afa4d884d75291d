"""The words that the grammar knows, from `lexicon.yaml`, and the tokens that they become."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

import yaml

# Groups of tags.
METRIC = ("metric", "inverse")
NAMES = ("slice", "cell")
SCOPES = (*NAMES, "hours")
BOUNDS = ("than", "limit", "extreme", "cap")
DIRECTED = ("move", "level", "sign", "same", *BOUNDS)
ASKING = ("want", "allow", "polite", "keep", "cap", "refused")
VERBS = ("move", "keep", "want", "allow", "cap", "change")
# The values of unknown words that would narrow a goal.
NARROWING = ("narrows", "place")


class Token(NamedTuple):
    """A tagged stretch of a sentence. `lexicon.yaml` explains the tags."""

    tag: str
    value: Any
    start: int
    end: int
    word: str = ""  # its first word as typed, in lower case
    borrowed: bool = False  # from a neighbouring clause


@dataclass
class Phrases:
    """A tree of phrases, a word on each branch. A phrase's meaning is a tag and a value."""

    meaning: tuple[str, Any] | None = None
    branches: dict[str, "Phrases"] = field(default_factory=dict)

    def add(self, words: Iterable[str], meaning: tuple[str, Any]) -> None:
        """Add a phrase."""
        node = self
        for word in words:
            node = node.branches.setdefault(word, Phrases())
        node.meaning = meaning

    def longest(self, forms: Sequence[Sequence[str]], at: int) -> tuple[int, tuple[str, Any]]:
        """Return the length and meaning of the longest phrase at a place, each word in any form."""
        found: tuple[int, tuple[str, Any]] = (0, ("unknown", None))
        nodes, end = [self], at
        while nodes and end < len(forms):
            nodes = [n.branches[form] for n in nodes for form in forms[end] if form in n.branches]
            end += 1
            found = next(((end - at, node.meaning) for node in nodes if node.meaning), found)
        return found


class Lexicon(NamedTuple):
    """Every phrase, and every word of any phrase."""

    phrases: Phrases
    words: frozenset[str]


def read_data(name: str, package: str = __package__) -> Any:
    """Return a YAML file of this package, with every value as text."""
    return yaml.load(files(package).joinpath(name).read_bytes(), yaml.CBaseLoader)


def entries(
    name: str = "lexicon.yaml", package: str = __package__
) -> Iterator[tuple[tuple[str, ...], tuple[str, Any]]]:
    """Yield each phrase of a package's file with its meaning."""
    for tag, group in read_data(name, package).items():
        for value, listed in group.items() if isinstance(group, dict) else [(None, group)]:
            for phrase in listed.split(", "):
                for words in product(*(choice.split("|") for choice in phrase.split())):
                    yield tuple(filter(None, words)), (tag, value)


@cache
def lexicon() -> Lexicon:
    """Return the lexicon, which is read on first use."""
    phrases, known = Phrases(), set[str]()
    for words, meaning in entries():
        phrases.add(words, meaning)
        known.update(words)
    return Lexicon(phrases, frozenset(known))


def tag_at(tokens: Sequence[Token], at: int) -> str:
    """Return the tag at a place, or nothing past either end."""
    return tokens[at].tag if 0 <= at < len(tokens) else ""


def joined(tag: str, value: Any, tokens: Sequence[Token]) -> Token:
    """Return one token in the place of several."""
    return Token(tag, value, tokens[0].start, tokens[-1].end, tokens[0].word)
