"""Numbers in digits or words, with their units."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ranloom.intents.understanding.lexicon import Token, joined, tag_at

# A reader looks at one place, and returns the tokens found there and how many they replace.
Found = tuple[list[Token], int] | None
Reader = Callable[[Sequence[Token], int], Found]


# What some units are with no number before them.
_OTHER_SENSES = {
    "us": "speaker",
    "w": "link",
    "s": "unknown",
    "m": "unknown",
    "g": "unknown",
    "sec": "unknown",
    "second": "unknown",
}


class Amount(NamedTuple):
    """A value, and what it measures: a metric in its unit, `percent`, `times`, or "" if unsaid."""

    value: float
    of: str
    unit_size: float = 1.0  # of the unit in which it was said
    is_fraction: bool = False  # "half" is a share of today's loss, where "50%" may be a loss

    def like(self, other: "Amount") -> "Amount":
        """Return it in another's unit, if it has none."""
        return self if self.of else other._replace(value=self.value * other.unit_size)


def gathered(tokens: Sequence[Token], read: Reader) -> list[Token]:
    """Return the tokens, with whatever a reader finds in the place of those that it was made of."""
    done, at = [], 0
    while at < len(tokens):
        found, length = read(tokens, at) or ([tokens[at]], 1)
        done += found
        at += length
    return done


def number(tokens: Sequence[Token], at: int) -> Found:
    """Read `twenty five`, `two hundred and ten`, `zero point five` or `one and a half`."""
    if tokens[at].word == "a" and tag_at(tokens, at + 1) == "scale":
        return [], 1
    bare = tokens[at].tag == "point" and tag_at(tokens, at + 1) == "number"  # "point five"
    bare = bare and tokens[at + 1].value < 10
    if tokens[at].tag not in ("number", "scale") and not bare:
        return None
    value, end = (tokens[at].value, at + 1) if tokens[at].tag == "number" else (1.0 - bare, at)
    room = 10 if value >= 20 and value % 10 == 0 and tokens[at].word.isalpha() else 0
    largest = 1
    while end < len(tokens):
        skip = tokens[end].word == "and" and room >= 100
        token = tokens[min(end + skip, len(tokens) - 1)]
        if token.tag == "scale":
            # In "two thousand four hundred" only the four is scaled.
            settled = value - value % largest if int(token.value) < largest else 0
            value, room = settled + (value - settled) * float(token.value), int(token.value)
            largest = max(largest, room)
        elif token.tag == "number" and token.word.isalpha() and token.value < room:
            value, room = value + token.value, 10 if token.value >= 20 else 0
        else:
            break
        end += 1 + skip
    if tag_at(tokens, end) == "point":
        place = 1
        while tag_at(tokens, end + place) == "number" and tokens[end + place].value < 10:
            value += tokens[end + place].value / 10**place
            place += 1
        end += place if place > 1 else 0
    elif tag_at(tokens, end) == "and_a_half":
        value, end = value + 0.5, end + 1
    return [joined("number", value, tokens[at:end])], end - at


def amount(tokens: Sequence[Token], at: int) -> Found:
    """Read `5 ms`, `two thirds`, `half a second`, `a factor of 3`, `1e-3` or `1 in 1000`."""
    tags = tuple(tag_at(tokens, at + n) for n in range(4))
    values = [token.value for token in tokens[at : at + 4]]
    words = [token.word for token in tokens[at : at + 4]]
    match tags:
        case ("number" | "article", "unit", "and_a_half", _):
            found, length = _measured((values[0] or 1) + 0.5, values[1]), 3
        case ("number", _, "fraction", _) if words[1] == "/":  # "1/5th"
            found, length = _fraction(values[0] / int(values[2])), 3
        case ("number", "unit", *_):
            found, length = _measured(values[0], values[1]), 2
        case ("article", "unit", *_) if tokens[at].word != "the":
            found, length = _measured(1, values[1]), 2
        case ("fraction", "article", "unit", _):
            found, length = _measured(1 / int(values[0]), values[2]), 3
        case ("fraction", "of", "article" | "number", "unit") if values[2] in (None, 1):
            found, length = _measured(1 / int(values[0]), values[3]), 4
        case ("number", "fraction", "of", "article") if tag_at(tokens, at + 4) == "unit":
            found, length = _measured(values[0] / int(values[1]), tokens[at + 4].value), 5
        case ("number", "fraction", *_):
            found, length = _fraction(values[0] / int(values[1])), 2
        case ("fraction", *_):
            found, length = _fraction(1 / int(values[0])), 1
        case ("number", _, "number", _) if words[1] == "/" and values[0] < values[2] <= 10:
            found, length = _fraction(values[0] / values[2]), 3
        case ("number", _, "number", _) if words[1] in ("in", "per", "out", "/") and values[2] > 99:
            found, length = Amount(100 * values[0] / values[2], "packet_loss"), 3
        case ("number", "packets" | "metric", _, "number") if _one_in(tokens[at : at + 4]):
            found, length = Amount(100 * values[0] / values[3], "packet_loss"), 4
        case ("factor", "number", *_):
            found, length = Amount(values[1], "times"), 2
        case ("unit", "number", *_) if words[0] == "x":
            found, length = Amount(values[1], "times"), 2
        case ("ratio", after, *_):
            is_ratio = after != "unit"
            found = Amount(100 * values[0], "packet_loss") if is_ratio else _measured(*values[:2])
            length = 2 - is_ratio
        case ("number", *_):
            unit = _unit_before(tokens, at)
            found, length = _measured(values[0], unit) if unit else Amount(values[0], ""), 1
        case ("unit", *_) if words[0] in _OTHER_SENSES:
            return [tokens[at]._replace(tag=_OTHER_SENSES[words[0]], value="comma")], 1
        case ("unit", *_) if (of := _measured(1, values[0]).of) not in ("percent", "times"):
            # A unit by itself stands for its metric, as in "fewer watts".
            return [tokens[at]._replace(tag="metric", value=of)], 1
        case _:
            return None
    return [joined("amount", found, tokens[at : at + length])], length


def _one_in(tokens: Sequence[Token]) -> bool:
    """Say whether they are `one lost packet in 1000`."""
    _, what, word, many = tokens
    return what.value in (None, "packet_loss") and word.word in ("in", "per") and many.value > 99


def _unit_before(tokens: Sequence[Token], at: int) -> str:
    """Return the unit in `get watts under 900`, where it names the metric."""
    bounded = tag_at(tokens, at - 1) in ("to", "than", "limit")
    while tag_at(tokens, at - 1) in ("to", "than", "limit", "move"):
        at -= 1
    bare = tag_at(tokens, at - 1) == "unit" and tag_at(tokens, at - 2) not in ("number", "fraction")
    if not (bounded and bare) or tokens[at - 1].word in _OTHER_SENSES:
        return ""
    return str(tokens[at - 1].value)


def _fraction(share: float) -> Amount:
    return Amount(100 * share, "percent", is_fraction=True)


def _measured(value: float, unit: str) -> Amount:
    of, size = unit.split()
    return Amount(value * float(size), of, float(size))


def rounded(value: float) -> float:
    """Return a value without the noise of unit conversion."""
    return float(f"{value:.10g}")


def changes_percent(said: Amount, direction: str, is_level: bool) -> float:
    """Return the change that `by 20%`, `3x` or, as a level, `to 80%` means in a direction."""
    if said.of == "percent" and not is_level:
        return rounded(said.value)
    ratio = said.value / 100 if said.of == "percent" else said.value
    if said.of == "times" and direction == "down" and ratio > 1 and not is_level:
        ratio = 1 / ratio
    return rounded(100 * (ratio - 1) * (1 if direction == "up" else -1))
