"""From text to tokens, by the words of questions and a network's own names."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache

from ranloom.intents.understanding.lexicon import Lexicon, Phrases, Token, entries, joined
from ranloom.intents.understanding.spelling import forms
from ranloom.intents.understanding.tagging import normalised, pieces

# What questions share with intents.
_SHARED = (
    *("metric", "unit", "number", "scale", "point", "oclock", "moment", "daypart", "kind"),
    *("family", "service", "fraction"),
)
_EMPTY = ("filler", "greeting", "speaker")
# Short words of questions, which the intents' spelling does not know.
_ASKING = ("what", "when", "which", "how", "why", "many", "much", "worst", "best", "most", "peak")
SHORTEST_SLIP, SHORTEST_GUESS = 3, 6  # letters of a word that is corrected

Meaning = tuple[str, object]
_Meanings = dict[tuple[str, ...], Meaning]


@cache
def _lexicon() -> Lexicon:
    meanings: _Meanings = {}
    for words, meaning in entries():
        # In "the highest user throughput" and "the total throughput", the first word matters.
        if meaning[0] in _SHARED and words[0] not in ("user", "ue", "total", "aggregate", "sum"):
            meanings[words] = meaning
        elif meaning[0] in _EMPTY and len(words) == 1:
            meanings[words] = "filler", None
        elif meaning[0] == "bad" and len(words) == 1:
            meanings[words] = meaning
        elif meaning[0] in ("unknown", "outside") and len(words) == 1:
            meanings[words] = "unknown", "narrows"
    meanings.update(entries("words.yaml", __package__))
    meanings = dict(_superlatives(meanings)) | meanings
    phrases = Phrases()
    for words, meaning in meanings.items():
        phrases.add(words, meaning)
    return Lexicon(phrases, frozenset(word for words in meanings for word in words))


def _superlatives(meanings: _Meanings) -> Iterator[tuple[tuple[str, ...], Meaning]]:
    """Yield `crappiest` as the worst, and `leakiest` as the most leaky."""
    for (word, *more), (tag, _) in meanings.items():
        if not more and (tag == "bad" or (tag == "metric" and word.endswith("y"))):
            meaning = ("top", "worst") if tag == "bad" else ("means", f"most {word}")
            for stem in (re.sub("y$", "i", word).removesuffix("e"), f"{word}{word[-1]}i"):
                yield (f"{stem}est",), meaning


def _forms(word: str) -> tuple[str, ...]:
    """Return a word's known forms, as typed or else as corrected."""
    known = _lexicon().words
    roots = [word.removesuffix(ending) for ending in ("s", "es", "ish", "ed", "ing")]
    roots += [root[:-1] for root in roots[3:] if root != word and root[-1:] == root[-2:-1]]
    stems = [root + end for root in roots if root != word and len(root) > 1 for end in ("", "e")]
    own = [word] * (word in known) + [s for s in stems if s in known and (len(s) > 2 or s == "ue")]
    if own or not word.isalpha() or len(word) < SHORTEST_SLIP:
        return tuple(own or [word])
    if swapped := [meant for meant in _ASKING if _is_swap(word, meant)]:
        return tuple(swapped)
    if (corrected := forms(word)) != (word,) or len(word) < SHORTEST_GUESS:
        return corrected
    alike = sorted(other for other in known if other[0] == word[0])
    return tuple(get_close_matches(word, alike, 1, cutoff=0.85))


def _is_swap(word: str, meant: str) -> bool:
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    return meant in swaps


def phrases_of(names: Iterable[tuple[str, Meaning]]) -> Phrases:
    """Return names as phrases. A later one replaces an earlier, and a bare number is none."""
    phrases = Phrases()
    for name, meaning in names:
        if not name.isdecimal():
            phrases.add(_words(name), meaning)
    return phrases


@lru_cache(maxsize=65_536)
def _words(name: str) -> tuple[str, ...]:
    return tuple(piece.word for piece in pieces(normalised(name)))


def tokens_of(text: str, names: Phrases) -> list[Token]:
    """Return the tokens of normalised text. A name wins only over fewer or emptier words."""
    words = list(pieces(text))
    typed = [(word.word,) for word in words]
    known = [_forms(word.word) if word.tag != "sign" else () for word in words]
    tokens, at = [], 0
    while at < len(words):
        length, (tag, value) = _lexicon().phrases.longest(known, at)
        # In "lands on time", the idle "land on" gives up its last word.
        if tag in ("filler", "meet") and length > 1:
            overlap, (other, _) = _lexicon().phrases.longest(known, at + length - 1)
            if overlap > 1 and other in ("metric", "stat", "ever", "always", "top"):
                length, tag = length - 1, "filler"
        name_length, name = names.longest(typed, at)
        yields = tag in ("filler", "service", "family") or words[at].word not in known[at]
        if name_length and name_length + yields > length:
            length, (tag, value) = name_length, name
        span = words[at : at + max(length, 1)]
        if tag == "means":
            tokens += [joined(*token[:2], span) for token in tokens_of(value, Phrases())]
        elif length or span[0].tag in ("word", "symbol"):
            tokens.append(joined(tag, float(value) if tag == "number" else value, span))
        else:
            tokens += span
        at += len(span)
    return tokens
