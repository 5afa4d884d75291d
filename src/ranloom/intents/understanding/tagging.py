"""From text to tokens: normalise, split into words, and tag the longest known phrases."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ranloom.intents.understanding.lexicon import Phrases, Token, joined, lexicon
from ranloom.intents.understanding.spelling import forms, run_together

_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "`": "'", "−": "-", "–": "-", "—": " - ", "×": "x", "μ": "u", "\n": ";"}  # noqa: RUF001
    | {"≤": "<=", "≥": ">=", "→": "->", "⁄": "/", "|": ";", "•": ";"}  # noqa: RUF001
)
_WHOLE = (
    "n't",
    "o'clock",
    "c'mon",
    "let's",
    "there's",
)  # other contractions lose only a helping verb
# No branch has nested or adjacent repeats that match the same text, so none can backtrack far.
_PIECE = re.compile(
    r"""(?P<address>\d{1,3}(?:\.\d{1,3}){3}|\d{7,}(?![\d.,]|\ ?(?:[kmg]?b|[a-z]?w)))
      |(?P<clock>\d{1,2}[:h]\d\d(?!\d)|\d{1,2}\.\d\d(?=\ ?[ap]m)
        |[012]\d\.[03]0(?!\d|\ ?(?:%|p[ec]|[kmgu]?[bsw]|mi|me)))
      |(?P<ratio>(?:\d{1,9}(?:\.\d{1,9})?(?:e|x10\^)|10\^)-\d{1,2})
      |(?![45]g\b)(?P<number>[1-9]\d{0,2}(?:,\d{3})+(?!\d)
        |\d+(?:\.\d+|,\d{1,3}(?=\ ?(?:%|p[ec]|[a-z]?[swb])))?
        |(?<![a-z])\.\d+)
      |(?P<word>e2e|v2x|m2m|p2p|[45]g\b|[ap]\.m\b\.?|(?:approx|avg|excl|[a-z]{2}cr|lat|pwr|vs)\.(?!\d)
        |(?:max|min)\.(?=\ \d)|[^\W\d_]+(?:'[a-z]{1,5}\b)?)
      |(?P<sign>(?<![\w%])[-+](?=\.?\d))
      |(?P<hyphen>(?<=\d)'s\b|(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[a-z]{3}))
      |(?P<symbol>[<>]=|=<|[-=]>|[-+<>=%/&@$€£↑↓?,;:.!()\[\]{}^])
    """,
    re.VERBOSE | re.IGNORECASE,
)


def normalised(text: str) -> str:
    """Return text with plain characters in the place of their typographic twins."""
    text = unicodedata.normalize("NFKC", text.replace("⁻", "^-")).translate(_PLAIN)
    if re.match(r"\s*1[.)]\s", text):  # a numbered list
        text = re.sub(r"(?<!\S)\d[.)]\s", "; ", text)
    return "".join(c if c.isprintable() else " " * c.isspace() for c in text).strip()


def pieces(text: str) -> Iterator[Token]:
    """Yield words, numbers and symbols. Quotes, emoji and hyphens within names are dropped."""
    for match in _PIECE.finditer(text):
        tag, word = match.lastgroup or "", match[0].lower()
        if tag == "word":
            word = word.replace(".", "")
            word = word.replace("'", "") if word.endswith(_WHOLE) else word.split("'")[0]
        if tag == "word" and (at := run_together(word)):
            yield Token(tag, None, match.start(), match.start() + at, word[:at])
            yield Token(tag, None, match.start() + at, match.end(), word[at:])
        elif tag != "hyphen":
            yield Token(tag, _value(tag, word), *match.span(), word)


def _value(tag: str, word: str) -> float | str | None:
    if tag == "sign":
        return "up" if word == "+" else "down"
    if tag == "clock":
        return int(word[:-3]) + int(word[-2:]) / 60 if int(word[-2:]) < 60 else float("inf")
    if tag in ("number", "ratio"):
        thousands = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", word)
        return float(
            word.replace(",", "" if thousands else ".").replace("x10^", "e").replace("10^", "1e")
        )
    return None


def tagged(text: str, own_names: Phrases) -> list[Token]:
    """Return the tokens of normalised text. The lexicon wins ties with a network's own names."""
    words = list(pieces(text))
    known = [forms(word.word) if word.tag != "sign" else () for word in words]
    typed = [(word.word,) for word in words]
    tokens, at = [], 0
    while at < len(words):
        length, (tag, value) = lexicon().phrases.longest(known, at)
        own_length, own = own_names.longest(typed, at)
        guessed = words[at].word not in known[at] or tag in _YIELD_TO_NAMES
        if own_length > length or (own_length and own_length == length and guessed):
            length, (tag, value) = own_length, own
        if tag == "outside" and length > 1 and _ends_in_a_daypart(known, at + length):
            length, (tag, value) = lexicon().phrases.longest(known[: at + length - 1], at)
        span = words[at : at + max(length, 1)]
        if tag == "means":
            tokens += [joined(t.tag, t.value, span) for t in tagged(value, Phrases())]
        elif not length and span[0].tag not in ("word", "symbol"):
            tokens += span
        else:
            tokens.append(joined(tag, float(value) if tag == "number" else value, span))
        at += len(span)
    return tokens


def _ends_in_a_daypart(known: Sequence[Sequence[str]], end: int) -> bool:
    """Tell `less power off-peak` from `power off`."""
    length, (tag, _) = lexicon().phrases.longest(known, end - 1)
    return tag == "daypart" and length > 1


_YIELD_TO_NAMES = ("filler", "outside", "people", "topic", "vague", "service", "family")
