"""What frames a request and is no part of it: a reference, a form's field, a signature, a slip.

Such words become tokens `framing`. No reader sees them, and the message quotes them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.lexicon import METRIC, SCOPES, VERBS, Token, joined, tag_at
from ranloom.intents.understanding.neighbours import tags_of, tokens_from
from ranloom.intents.understanding.spelling import spelled

_REFERENCE = re.compile(r"(?!SITE|UE-)[A-Z]{2,6}((-\d{2,})+\b|\d+(?=:)|\d{4,}\b)|[Pp][0-4]\b")
_MENTION = re.compile(r"@[A-Za-z][\w.-]*")
_SECTION = re.compile(r"\d{1,2}(\.\d{1,2})+(?=[.)]? [A-Z][a-z])|\+1(?=[,.!])")
_ITEM = re.compile(
    r"([a-d]|i{1,3}|(?<=\()[1-9])(?=\))|ref\.? \d[\d/-]*"
    r"|(second|third|fourth|next|last|one|two|three)(?=[,:])"
    r"|(one|two|three|four|five|[2-5]) (\w+ )?(thing|target|goal|ask|request|item|change|point|"
    r"objective|requirement|priorit|action)\w*",
    re.I,
)
_FIELDS = (
    "risk", "priority", "owner", "assignee", "status", "type", "category", "severity", "urgency",
    "requester", "requestor", "reporter", "approver", "approval", "author", "impact", "cc", "from",
    "points", "epic", "rollback", "backout", "blocked", "assigned", "opened", "raised", "approved",
)  # fmt: skip
_ADDRESSED = re.compile(r"( [A-Z][a-z]+){1,3}(?=[,.!:;])")
_SIGNED = re.compile(r"([ ,.;(]+[A-Z][a-z]*)+[.)]?$")
_CLOSINGS = ("yours", "best", "sent")
# What could bear on a goal, and so is never framing.
_BEARING = {
    *METRIC, *SCOPES, "loss", "kind", "family", "service", "traffic", "unit", "fraction", "daypart",
    "calendar", "clock", "if", "except", "cancel", "not", "topic",
}  # fmt: skip
_CORRECTION = re.compile(
    r"\W*(?:(?:no|uh|um|er|oh|or|wait|actually)\W+)*"
    r"(?:(?:sorry|oops|i meant?|make that|correction|scratch that|rather|no\W+wait|wait\W+no"
    r"|(?:actually|no)\W+make it)\W+)+"
    r"(?:(?:no|uh|um|er|the|an?)\W+)*(?P<again>(?:by|to|in|on|for|at|under|below|above|over) )?"
    r"(?:the |an? )?",
    re.I,
)
LONGEST_SIGNATURE = 7


@dataclass(frozen=True)
class Framing:
    """The readers of one text's framing."""

    text: str

    def read(self, tokens: Sequence[Token], at: int) -> Found:
        """Read `OPS-648`, `3.2`, `@noc`, `Risk: low` or `thanks, Regional Manager`."""
        opens = tag_at(tokens, at - 1) in ("", "link", "mark", "because", "ticket")
        length = opens and (self._label(tokens, at) or _field(tokens, at) or _signature(tokens, at))
        numbered = self.text[: tokens[at].start].endswith("#") and tokens[at].tag == "number"
        length = length or (numbered and tag_at(tokens, at - 1) in ("want", "unknown", "ticket"))
        length = length or (opens and self._name(tokens, at))
        return _framed(tokens[at : at + length]) if length else None

    def correction(self, tokens: Sequence[Token], at: int) -> Found:
        """Read what `by ten, no sorry, by twenty percent` takes back."""
        slip = tokens[at]
        if slip.tag not in ("amount", *SCOPES, *METRIC):
            return None
        end = next((n for n in range(at + 1, len(tokens)) if tokens[n].tag == slip.tag), 0)
        said = end and _CORRECTION.fullmatch(self.text, slip.end, tokens[end].start)
        # A number with no unit was broken off, so a plain "no" is enough.
        broken = slip.tag == "amount" and not slip.value.of and end == at + 2
        if not said:
            return _framed(tokens[at:end]) if broken and tokens[at + 1].word == "no" else None
        # "By 10%, sorry, to 10%" changes more than the amount.
        before = [token.word for token in tokens[max(at - 3, 0) : at]]
        if said["again"] and said["again"].strip().lower() not in before:
            question = f"Which do you mean in '{self.text[slip.start : tokens[end].end]}'?"
            return [joined("trouble", question, tokens[at:end])], end - at
        return _framed(tokens[at:end])

    def _name(self, tokens: Sequence[Token], at: int) -> int:
        """Find whom a greeting names, since `Marco` and `Tim` look like `macro` and `trim`."""
        pattern = _SIGNED if at else _ADDRESSED
        found = tokens[at].tag == "greeting" and pattern.match(self.text, tokens[at].end)
        name = [token for token in tokens[at + 1 :] if found and token.end <= found.end()]
        # A word that was typed just as the lexicon has it means what it says.
        meant = any(t.tag in _BEARING and spelled(t.word) == t.word for t in name)
        return len(name) + 1 if name and not meant else 0

    def _label(self, tokens: Sequence[Token], at: int) -> int:
        first = tokens[at]
        found = _ITEM.match(self.text, first.start) or (not at and _SECTION.match(self.text))
        if not found and first.tag not in _BEARING - {"topic"}:
            found = _REFERENCE.match(self.text, first.start)
        if not at and tag_at(tokens, 1) not in _BEARING and (named := _MENTION.match(self.text)):
            return sum(token.end <= named.end() for token in tokens)
        length = sum(token.end <= found.end() for token in tokens[at:]) if found else 0
        # In "LON-42 power" it names a cell.
        return 0 if tag_at(tokens, at + length) in (*METRIC, "unit", "loss") else length


def _framed(tokens: Sequence[Token]) -> Found:
    return [joined("framing", None, tokens)], len(tokens)


def _field(tokens: Sequence[Token], at: int) -> int:
    label = tokens_from(tokens, at)
    colon = at + len(label)
    if len(label) > 2 or not tokens[colon:] or tokens[colon].word != ":":
        return 0
    if tags_of(label) & _BEARING or not any(token.word in _FIELDS for token in label):
        return 0
    value = tokens_from(tokens, colon + 1)
    asks = len(value) > 1 and value[0].tag in (*VERBS, "outside")
    undoes = {"cancel"} if label[0].word in ("rollback", "backout") else set()
    bears = asks or len(value) > 3 or tags_of(value) & (_BEARING - undoes)
    return 0 if bears else len(label) + 1 + len(value)


def _signature(tokens: Sequence[Token], at: int) -> int:
    rest = tokens[at:]
    closes = rest[0].tag == "greeting" or rest[0].word in _CLOSINGS
    if not (at and closes and 1 < len(rest) <= LONGEST_SIGNATURE):
        return 0
    return 0 if tags_of(rest[1:]) & {*_BEARING, *VERBS, "number", "place"} else len(rest)
