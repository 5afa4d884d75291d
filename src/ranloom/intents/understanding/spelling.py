"""A typed word's forms in the lexicon: itself, its stem, or the one word that it misspells."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, lru_cache

from ranloom.intents.understanding.lexicon import lexicon

_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SOUND_ALIKE = ("aeiouy", "csz")
_ENDINGS = ("s", "es", "d", "ed", "ing")
# Nearly every slip in a shorter word makes another English word.
SHORTEST_SLIP, SHORTEST_WRONG_KEY, SHORTEST_TWO_SLIPS, LONGEST_WORD = 3, 5, 7, 20


@lru_cache(maxsize=10_000)
def forms(word: str) -> tuple[str, ...]:
    """Return the known forms of a word, the likeliest first, or else the word itself."""
    return _known(word) or _corrected(word) or (word,)


def _known(word: str) -> tuple[str, ...]:
    stems = [word]
    for ending in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            stems += [stem] if len(stem) > 2 and (ending != "d" or stem[-1] == "e") else []
            if ending in ("ed", "ing"):
                stems += [stem + "e", stem[:-1]] if stem[-1] == stem[-2] else [stem + "e"]
    return tuple(dict.fromkeys(stem for stem in stems if stem in lexicon().words))


def _corrected(word: str) -> tuple[str, ...]:
    if not (word.isalpha() and SHORTEST_SLIP <= len(word) <= LONGEST_WORD):
        return ()
    slips = sorted(set(_slips(word)))
    near = [(slip,) for slip in slips if slip in lexicon().words]
    if not near and len(word) > SHORTEST_WRONG_KEY:
        near = [known for slip in slips if (known := _known(slip))]
    if not near and len(word) >= SHORTEST_TWO_SLIPS:
        alike = [known for known in _long_words() if known[:2] == word[:2]]
        near = [(known,) for known in get_close_matches(word, alike, cutoff=0.8)]
    meanings = {lexicon().phrases.longest([known], 0)[1]: known for known in near}
    # Of several readings, one that the grammar can use beats one that it would pass over.
    useful = [known for (tag, _), known in meanings.items() if tag not in _PASSED_OVER]
    choices = useful or list(meanings.values())
    return _known(choices[0][0]) or choices[0] if len(choices) == 1 else ()


_PASSED_OVER = ("unknown", "filler", "outside", "people", "topic")


def _slips(word: str) -> Iterator[str]:
    """Yield what a typist may have meant. The first letter is right, unless it was swapped."""
    for at in range(len(word)):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        yield head + tail[:1] + letter + tail[1:]
        if at and (len(word) > SHORTEST_WRONG_KEY or letter == head[-1]):
            yield head + tail
        if len(word) >= SHORTEST_WRONG_KEY - 1:
            yield from (head + letter + lost + tail for lost in "abcdefghijklmnopqrstuvwxyz")
        if at and len(word) >= SHORTEST_WRONG_KEY:
            yield from (head + other + tail for other in _mistaken_for(letter))


@cache
def _mistaken_for(letter: str) -> str:
    beside = [row[max(row.find(letter) - 1, 0) :][:3] for row in _KEYS if letter in row]
    return "".join(beside + [group for group in _SOUND_ALIKE if letter in group])


@cache
def _long_words() -> list[str]:
    tags = {word: lexicon().phrases.longest([[word]], 0)[1][0] for word in sorted(lexicon().words)}
    return [word for word, tag in tags.items() if len(word) > 6 and tag in ("metric", "move")]
