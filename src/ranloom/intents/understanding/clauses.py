"""A sentence and its clauses."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from ranloom.intents.understanding.lexicon import ASKING, METRIC, VERBS, Token


@dataclass(frozen=True)
class Clause:
    """Tokens, their text, and the `link` before them: comma, and, or, but or stop."""

    tokens: tuple[Token, ...]
    text: str
    link: str
    remark: bool = False  # it stands beside the request

    def all(self, *tags: str) -> list[Token]:
        """Return the tokens with any of these tags."""
        return [token for token in self.tokens if token.tag in tags]

    def values(self, *tags: str) -> list[Any]:
        """Return their values."""
        return [token.value for token in self.all(*tags)]

    def has(self, *tags: str) -> bool:
        """Say whether there is any."""
        return bool(self.all(*tags))

    def before(self, *tags: str) -> tuple[Token, ...]:
        """Return the tokens that come before any with these tags."""
        return tuple(takewhile(lambda token: token.tag not in tags, self.tokens))

    @property
    def continues(self) -> bool:
        """Whether it goes on from the clause before, with no verb of its own in front."""
        own = any(t.tag in VERBS and not t.borrowed for t in self.before(*METRIC, "amount"))
        return self.link in ("and", "or", "comma") and not own

    @property
    def reports(self) -> bool:
        """Whether it tells how things are, as in `delay is high`, and asks for nothing."""
        if self.remark or self.has("except", "if", "proviso"):
            return self.remark
        aims = self.has(*METRIC, "not") or (self.has("amount") and self.has(*ASKING))
        if self.has("although") or (self.has("purpose") and not aims):
            return True
        if self.has("because"):
            return not (self.has("want", "polite") and self.has("amount") and self.has(*METRIC))
        if self.has(*ASKING) or self.tokens[0].tag in ("move", "not"):
            return False
        past = any(t.word.endswith("ed") and t.word != "shed" for t in self.all("move"))
        return (past and not self.has("not")) or self.has("be", "bad", "too")


@dataclass(frozen=True)
class Sentence:
    """Normalised text and its clauses."""

    text: str
    clauses: tuple[Clause, ...]

    def all(self, *tags: str) -> list[Token]:
        """Return the tokens with any of these tags."""
        return [token for clause in self.clauses for token in clause.all(*tags)]

    def quote(self, token: Token) -> str:
        """Return a token as it was typed."""
        return f"'{self.text[token.start : token.end]}'"
