"""What the readers of tokens see around a place."""

from collections.abc import Sequence
from itertools import takewhile

from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.lexicon import Token


def tokens_from(tokens: Sequence[Token], at: int) -> list[Token]:
    """Return the tokens from a place up to the next link."""
    return list(takewhile(lambda token: token.tag != "link", tokens[at:]))


def tokens_before(tokens: Sequence[Token], at: int) -> list[Token]:
    """Return the tokens before a place, back to the last link."""
    return tokens_from(tokens[:at][::-1], 0)


def tags_of(tokens: Sequence[Token]) -> set[str]:
    """Return the tags among some tokens."""
    return {token.tag for token in tokens}


def retagged(token: Token, tag: str, value: str | None = None) -> Found:
    """Return one token in another sense."""
    return [token._replace(tag=tag, value=value)], 1


def as_goal(token: Token, way: str, metric: str) -> Found:
    """Return one token as a direction and a metric."""
    return [token._replace(tag="move", value=way), token._replace(tag="metric", value=metric)], 1
