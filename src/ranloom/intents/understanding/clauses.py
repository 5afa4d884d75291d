"""A sentence and its clauses."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from ranloom.intents.understanding.lexicon import ASKING, METRIC, VERBS, Token

_IRREGULAR_PAST = ("rose", "fell", "grew", "crept", "shot", "shrank", "sank")


def is_past(word: str) -> bool:
    """Say whether a verb is in the past tense."""
    return word in _IRREGULAR_PAST or (word.endswith("ed") and word not in ("shed", "speed"))


@dataclass(frozen=True)
class Clause:
    """Tokens, their text, and the `link` before them: comma, and, or, but or stop."""

    tokens: tuple[Token, ...]
    text: str
    link: str
    remark: bool = False  # it stands beside the request
    ending: str = ""  # the word or sign that ends it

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
        # "For the festival on Saturday" gives a date, and not just a reason.
        aims |= self.link == "comma" and self.tokens[0].tag == "purpose" and self.has("calendar")
        if self.has("although") or (self.has("purpose") and not aims):
            return True
        if self.has("because"):
            return not (self.has("want", "polite") and self.has("amount") and self.has(*METRIC))
        if self.has(*ASKING) or self.tokens[0].tag in ("move", "not"):
            return False
        past = any(is_past(token.word) for token in self.all("move"))
        return (past and not self.has("not")) or self.has("be", "bad", "too")


@dataclass(frozen=True)
class Sentence:
    """Normalised text, its clauses, and the framing that is in none of them."""

    text: str
    clauses: tuple[Clause, ...]
    framing: tuple[Token, ...] = ()

    @property
    def bare(self) -> str:
        """The text with blanks in the place of its framing."""
        text = self.text
        for token in self.framing:
            text = text[: token.start].ljust(token.end) + text[token.end :]
        return text

    def all(self, *tags: str) -> list[Token]:
        """Return the tokens with any of these tags."""
        return [token for clause in self.clauses for token in clause.all(*tags)]

    def quote(self, token: Token) -> str:
        """Return a token as it was typed."""
        return f"'{self.text[token.start : token.end]}'"
