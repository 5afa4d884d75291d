"""A question as tagged tokens. Whatever answers it must account for every one."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from ranloom.intents.questions.answer import NOUNS, Answer, NotUnderstood, verdict
from ranloom.intents.understanding.lexicon import Token

# Tags that never change what is asked for.
HARMLESS = ("filler", "present", "past", "whether", "attain", "which", "each", "run", "whole")
VERBS = ("present", "past")
COMPARING = ("compare", "change", "than")
BREAKS = ",.;:!?-()"
# What asks for something other than yes or no.
_OPEN_TAGS = ("which", "count", "when", "why", "who", "how_long", "times")
_OPEN_WORDS = (
    *("what", "whats", "wat", "wats", "wht", "wot", "how", "hows", "where"),
    *("show", "give", "gimme", "need", "want"),
)


@dataclass(frozen=True)
class Question:
    """Normalised text and its tokens. `words.yaml` lists the tags."""

    text: str
    tokens: tuple[Token, ...]

    def values(self, tag: str) -> list[Any]:
        """Return the distinct values of a tag, in the order said."""
        return list(dict.fromkeys(token.value for token in self.tokens if token.tag == tag))

    def first(self, tag: str) -> Any:
        """Return a tag's first value, or None."""
        return next(iter(self.values(tag)), None)

    def has(self, *tags: str) -> bool:
        """Say whether there is any of these tags, each as `tag` or `tag:value`."""
        return any(is_any(token, tags) for token in self.tokens)

    def says(self, *words: str) -> bool:
        """Say whether any token opens with one of these words."""
        return any(token.word in words for token in self.tokens)

    def said(self, token: Token) -> str:
        """Return a token as it was typed."""
        return self.text[token.start : token.end]

    def of(self, tokens: Iterable[Token]) -> "Question":
        """Return the question with these tokens."""
        return replace(self, tokens=tuple(tokens))

    def keeping(self, *tags: str) -> "Question":
        """Return the question with only the tokens of these tags."""
        return self.of(token for token in self.tokens if is_any(token, tags))

    def without(self, *tags: str) -> "Question":
        """Return the question less the tokens with these tags."""
        return self.of(token for token in self.tokens if not is_any(token, tags))

    def plus(self, tag: str, value: Any = None) -> "Question":
        """Return the question with a token that it only implies."""
        return self.of((*self.tokens, Token(tag, value, 0, 0)))

    def only(self, *tags: str) -> None:
        """Refuse the question if it says anything but these tags."""
        if (rest := self.without(*HARMLESS, *tags)).tokens:
            rest.refuse()

    def refuse(self) -> NoReturn:
        """Say that these tokens are not understood."""
        words = ", ".join(dict.fromkeys(f"'{self.said(t)}'" for t in self.tokens if t.end))
        raise NotUnderstood(f"I do not understand {words or 'the words'} in this question.")

    @property
    def stretches(self) -> list["Question"]:
        """Its parts between marks of punctuation."""
        parts: list[list[Token]] = [[]]
        ended = False
        for token in self.tokens:
            parts += [[]] * (ended and token.end > 0)
            parts[-1].append(token)
            ended = token.tag in ("filler", "whether") and self.said(token).endswith(tuple(BREAKS))
            ended &= not self.text[token.end : token.end + 1].isdigit()  # as in a date
        return [self.of(part) for part in parts if part]

    @property
    def names(self) -> dict[str, tuple[str, ...]]:
        """The cells, slices and UEs that it names, by kind."""
        named = {kind: sum(self.values(kind), ()) for kind in NOUNS}
        return {kind: tuple(dict.fromkeys(ids)) for kind, ids in named.items() if ids}

    @property
    def kinds(self) -> list[str]:
        """The kinds that it speaks of without naming any, as in `which cell`."""
        return [kind for kind in self.values("kind") if kind not in self.names]

    @property
    def wants_yes_or_no(self) -> bool:
        """Whether it opens with a verb, or leaves that out as in `mid-3 still asleep?`."""
        if self.has(*_OPEN_TAGS, "whether"):
            return not self.has(*_OPEN_TAGS)
        for part in reversed(self.stretches):
            if part.without(*HARMLESS, "unknown").tokens:
                opening = part.without("filler", "unknown").tokens[0]
                if any(t.word in _OPEN_WORDS and t.start <= opening.start for t in part.tokens):
                    return False
                if opening.tag in VERBS:
                    return True
        claims = self.has("meet", "miss", "bound", "than:down", "awake", "metric:asleep")
        definite = not self.kinds and (self.names or self.has("meet"))
        amount = self.has("stat:total", "share", "top") or self.says(*_OPEN_WORDS)
        return claims and not amount and bool(definite or self.has("each:all"))

    def picked(self, found: list[Any], text: str, sources: list[str], of: int = 0) -> Answer:
        """Return what was found as a list, a count, a share `of` all, or whether any or all are."""
        if self.wants_yes_or_no:
            every = of and self.has("each")
            return verdict(len(found) == of if every else bool(found), text, sources)
        if of and self.has("share") and not self.has("which", "count"):
            return Answer(text, sources, 100 * len(found) / of)
        return Answer(text, sources, len(found) if self.has("count") else found)


def is_any(token: Token, tags: Collection[str]) -> bool:
    """Say whether a token has one of these tags, each as `tag` or `tag:value`."""
    return token.tag in tags or f"{token.tag}:{token.value}" in tags
