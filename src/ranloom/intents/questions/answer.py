"""An answer, and the words that answers share."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

MOST_LISTED = 24
NOUNS = {"cell": "cell", "slice": "slice", "ue": "UE"}


@dataclass(frozen=True)
class Answer:
    """`value` is the answer for a program. It is None when `answer` says why there is none."""

    answer: str
    sources: list[str] = field(default_factory=list)
    value: Any = None

    def as_dict(self) -> dict[str, Any]:
        """Return the answer as plain values."""
        return asdict(self)


class NoAnswer(Exception):
    """The question cannot be answered from the records. The message says why."""


class NotUnderstood(NoAnswer):
    """The question has words that the answer would have to ignore."""


def together(answers: Sequence[Answer]) -> Answer:
    """Return several answers as one, a line each."""
    if len(answers) == 1:
        return answers[0]
    sources = dict.fromkeys(source for answer in answers for source in answer.sources)
    return Answer("\n".join(a.answer for a in answers), [*sources], [a.value for a in answers])


def figure(value: float, unit: str = "") -> str:
    """Return a value to four digits, with its unit."""
    digits = f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return digits + (unit if unit in ("", "%") else f" {unit}")


def listed(items: Iterable[str], between: str = ", ") -> str:
    """Return the first of the items, and how many more there are."""
    items = list(items)
    more = [f"and {len(items) - MOST_LISTED} more"] * (len(items) > MOST_LISTED)
    return between.join(items[:MOST_LISTED] + more) or "none"


def verdict(holds: bool, text: str, sources: list[str]) -> Answer:
    """Return an answer of yes or no."""
    return Answer(f"{'Yes' if holds else 'No'}. {text}", sources, holds)
