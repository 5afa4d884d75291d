"""A typed word's forms in the lexicon: itself, its stem, or the one word that it misspells."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from string import ascii_lowercase

from ranloom.intents.understanding.lexicon import lexicon

_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SOUND_ALIKE = ("aeiouy", "csz")
_ENDINGS = ("s", "es", "d", "ed", "ing")
# Nearly every slip in a shorter word makes another English word.
SHORTEST_SLIP, SHORTEST_WRONG_KEY, SHORTEST_TWO_SLIPS, LONGEST_WORD = 3, 5, 7, 24
# A short word that became one of these would be dropped or refused on a guess.
_PASSED_OVER = (
    "unknown",
    "filler",
    "outside",
    "people",
    "speaker",
    "office",
    "topic",
    "purpose",
    "bad",
)


@lru_cache(maxsize=10_000)
def forms(word: str) -> tuple[str, ...]:
    """Return the known forms of a word, the likeliest first, or else the word itself."""
    return _known(word) or _corrected(word) or (word,)


def run_together(word: str) -> int:
    """Return where an unknown word such as `reducepower` parts into two known ones, or 0."""
    if not SHORTEST_TWO_SLIPS <= len(word) <= LONGEST_WORD or forms(word)[0] in lexicon().words:
        return 0
    for at in range(SHORTEST_SLIP, len(word) - 1):
        tags = {_meaning((part,))[0] for part in (word[:at], word[at:])}
        if "metric" in tags and tags.isdisjoint(_PASSED_OVER):
            return at
    return 0


def _known(word: str) -> tuple[str, ...]:
    stems = [word]
    for ending in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            stems += [stem] if len(stem) > 2 and (ending != "d" or stem[-1] == "e") else []
            if (ending in ("ed", "ing") and len(stem) > 2) or stem == "us":
                stems += [stem + "e", stem[:-1]] if stem[-1] == stem[-2] else [stem + "e"]
    return tuple(dict.fromkeys(stem for stem in stems if stem in lexicon().words))


def _corrected(word: str) -> tuple[str, ...]:
    """Return the forms of the likeliest kind of slip that gives a word, if it gives only one."""
    if not (word.isascii() and word.isalpha() and SHORTEST_SLIP <= len(word) <= LONGEST_WORD):
        return ()
    short = len(word) < SHORTEST_WRONG_KEY
    passed_over: list[tuple[str, ...]] = []
    for slips in _slips(word):
        near = [_known(slip) for slip in slips if slip in lexicon().words or len(slip) > 5]
        meanings = {_meaning(known): known for known in near if known}
        useful = [known for (tag, _), known in meanings.items() if tag not in _PASSED_OVER]
        if useful:
            return useful[0] if len(useful) == 1 else ()
        passed_over = passed_over or list(meanings.values())
    return passed_over[0] if passed_over and (not short or _swapped(word, passed_over[0])) else ()


def _swapped(word: str, known: tuple[str, ...]) -> bool:
    return sorted(word) == sorted(known[0])


def _meaning(known: tuple[str, ...]) -> tuple[str, str | None]:
    return lexicon().phrases.longest([known], 0)[1]


def _slips(word: str) -> Iterator[Iterable[str]]:
    """Yield what a typist may have meant, by kind of slip. A first letter is at most swapped."""
    cuts = [(word[:at], word[at], word[at + 1 :]) for at in range(len(word))]
    long = len(word) >= SHORTEST_WRONG_KEY
    yield (head + tail[:1] + letter + tail[1:] for head, letter, tail in cuts)
    # The wrong letters were doubled.
    yield (
        [head + letter * 2 + tail for head, letter, tail in cuts]
        + [head + tail for head, letter, tail in cuts if head[-1:] == letter]
        + [head + head[-1:] + tail for head, letter, tail in cuts if tail[:1] == letter]
    )
    if len(word) > SHORTEST_SLIP:
        yield (
            head + letter + lost + tail for head, letter, tail in cuts for lost in ascii_lowercase
        )
    if long:
        yield (
            head + key + tail for head, letter, tail in cuts[1:] for key in _mistaken_for(letter)
        )
        yield (head + tail for head, _, tail in cuts[1:])
    if len(word) >= SHORTEST_TWO_SLIPS:
        alike = [known for known in _long_words() if known[:2] == word[:2]]
        yield get_close_matches(word, [k for k in alike if abs(len(k) - len(word)) < 3], cutoff=0.8)


@cache
def _mistaken_for(letter: str) -> str:
    beside = [row[max(row.find(letter) - 1, 0) :][:3] for row in _KEYS if letter in row]
    return "".join(beside + [group for group in _SOUND_ALIKE if letter in group])


@cache
def _long_words() -> list[str]:
    long = sorted(word for word in lexicon().words if len(word) >= SHORTEST_TWO_SLIPS)
    return [word for word in long if _meaning((word,))[0] in ("metric", "move")]
