"""A word in its place in a question, and the rules that settle its sense there."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ranloom.intents.questions.question import Question
from ranloom.intents.understanding.lexicon import Token

# A token's new tag and value, or None to leave it.
Sense = tuple[str, Any] | None

IDLE, NARROWS = ("filler", None), ("unknown", "narrows")
_NOTHING = Token("", None, 0, 0)


@dataclass(frozen=True)
class Place:
    """A token, in the stretch between two marks and in the `whole` question."""

    whole: Question
    stretch: Question
    at: int

    @property
    def token(self) -> Token:
        return self.near(0)

    @property
    def before(self) -> Question:
        return self.stretch.of(self.stretch.tokens[: self.at])

    @property
    def after(self) -> Question:
        return self.stretch.of(self.stretch.tokens[self.at + 1 :])

    @property
    def following(self) -> Token:
        """The next token that is no filler."""
        return next(iter(self.after.without("filler").tokens), _NOTHING)

    @property
    def others(self) -> Question:
        return self.whole.of(token for token in self.whole.tokens if token != self.token)

    def near(self, step: int) -> Token:
        tokens = self.stretch.tokens
        return tokens[self.at + step] if 0 <= self.at + step < len(tokens) else _NOTHING


def settled(question: Question, rules: Iterable[Callable[[Place], Sense]]) -> Question:
    """Return a question with each word in the sense that it has there, by each rule in turn."""
    for rule in rules:
        tokens = []
        for stretch in question.stretches:
            for at, token in enumerate(stretch.tokens):
                sense = rule(Place(question, stretch, at))
                tokens.append(token._replace(tag=sense[0], value=sense[1]) if sense else token)
        question = question.of(tokens)
    return question
