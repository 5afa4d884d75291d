"""A sentence as clauses, each with at most one metric and one amount."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ranloom.intents.understanding import amounts, hours
from ranloom.intents.understanding.amounts import Found, gathered
from ranloom.intents.understanding.lexicon import Token, joined, tag_at
from ranloom.intents.understanding.names import Names
from ranloom.intents.understanding.result import Unclear
from ranloom.intents.understanding.tagging import normalised, tagged
from ranloom.network.layout import Layout

MOST_CHARACTERS = 600

METRIC = ("metric", "inverse")
NAMES = ("slice", "cell")
SCOPES = (*NAMES, "hours")
BOUNDS = ("than", "limit", "extreme", "cap")
DIRECTED = ("move", "level", "sign", "same", *BOUNDS)
VERBS = ("move", "keep", "want", "cap", "change")
_OPENERS = ("because", "although", "except", "if")


@dataclass(frozen=True)
class Clause:
    """Tokens, their text, and the `link` before them: and, comma, but or stop."""

    tokens: tuple[Token, ...]
    text: str
    link: str

    def all(self, *tags: str) -> list[Token]:
        """Return the tokens with any of these tags."""
        return [token for token in self.tokens if token.tag in tags]

    def values(self, *tags: str) -> list[Any]:
        """Return their values."""
        return [token.value for token in self.all(*tags)]

    def has(self, *tags: str) -> bool:
        """Say whether there is any."""
        return bool(self.all(*tags))

    @property
    def reports(self) -> bool:
        """Whether it tells how things are, as in `delay is high`, and asks for nothing."""
        if self.has("except", "if"):
            return False
        if self.has("because", "although", "purpose"):
            return not (self.has("want") and self.has("amount") and self.has(*METRIC))
        if self.has("want", "keep", "cap", "refused") or self.tokens[0].tag == "move":
            return False
        past = any(token.word.endswith("ed") for token in self.all("move")) and not self.has("not")
        return past or self.has("be", "bad", "too")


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


def sentence_of(text: str, layout: Layout | None) -> Sentence:
    """Tag a text and split it into clauses."""
    if len(text) > MOST_CHARACTERS or len(text := normalised(text)) > MOST_CHARACTERS:
        raise Unclear(f"Could you say that in at most {MOST_CHARACTERS} characters?")
    names = Names(text, layout)
    tokens = tagged(text, names.phrases)
    for reader in (amounts.number, _reference, names.read, hours.span, amounts.amount):
        tokens = gathered(tokens, reader)
    tokens = [t for t in hours.with_dayparts(tokens) if t.tag not in ("filler", "article")]
    for reader in (_in_context, _baseline, _name_list):
        tokens = gathered(tokens, reader)
    clauses = (
        Clause(tuple(part), text[part[0].start : part[-1].end], "comma" if n else link)
        for link, stretch in _stretches(tokens)
        for n, part in enumerate(_parts(stretch))
    )
    return Sentence(text, tuple(clauses))


def _reference(tokens: Sequence[Token], at: int) -> Found:
    """Drop a ticket's number, and see one user in `customer 17`."""
    if tag_at(tokens, at + 1) in ("number", "address") and tag_at(tokens, at + 2) != "unit":
        if tokens[at].tag == "ticket":
            return [], 2
        if tokens[at].tag == "people":
            return [joined("outside", "user", tokens[at : at + 2])], 2
    return (
        ([tokens[at]._replace(tag="outside", value="user")], 1)
        if (tokens[at].tag == "address")
        else None
    )


def _in_context(tokens: Sequence[Token], at: int) -> Found:
    """Settle the words whose meaning depends on their neighbours."""
    token, before, after = tokens[at], tag_at(tokens, at - 1), tag_at(tokens, at + 1)
    if token.tag == "loss":
        # "Less loss" is about packets; "no loss of throughput" is not.
        ahead = [t for t in tokens[at + 1 : at + 4] if t.tag not in ("of", "place", "slice")]
        beside = [*tokens[max(at - 1, 0) : at], *ahead[: after in ("of", "place")]]
        other = any(t.tag in METRIC and t.value != "packet_loss" for t in beside)
        tag, value = ("move", "worse") if other else ("metric", "packet_loss")
        return [token._replace(tag=tag, value=value)], 1
    if token.tag == "than" and after in ("network", "hours", "kind", *NAMES):
        return [token._replace(tag="place")], 1
    if token.tag in ("to", "by") and after in ("move", "keep", "not", "purpose", "want"):
        # In "cut power to raise efficiency" a second goal starts; in "delay to drop" none does.
        starts = any(t.tag in (*METRIC, "purpose", "vague") for t in tokens[at + 1 : at + 4])
        ended = before not in ("want", "not", "be", "people", "", "link")
        return ([token._replace(tag="link", value="comma")], 1) if starts and ended else None
    if token.tag == "level" and before == "too":
        return None
    if token.tag == "too" and after not in ("level", "bad", "vague"):
        return [], 1
    return None


def _baseline(tokens: Sequence[Token], at: int) -> Found:
    """Mark the present value in `from 10 ms to 5 ms` and `10 -> 5 ms`."""
    opened = tokens[at].tag == "from"
    if tag_at(tokens, at + opened) != "amount":
        return None
    arrow = tag_at(tokens, at + 1) == "to" and tag_at(tokens, at + 2) == "amount"
    if opened or (arrow and tokens[at + 1].word == "->"):
        found = tokens[at : at + opened + 1]
        return [joined("baseline", found[-1].value, found)], len(found)
    return None


def _name_list(tokens: Sequence[Token], at: int) -> Found:
    """Join `video and gaming`, but not in `less delay for video and gaming loss under 1%`."""
    kind, end = tokens[at].tag, at + 1
    if kind not in NAMES:
        return None
    names = tokens[at].value
    while True:
        skip = 0
        while tag_at(tokens, end + skip) in ("link", "kind", "people", "place") and skip < 4:
            skip += 1
        links = {t.value for t in tokens[end : end + skip] if t.tag == "link"}
        if tag_at(tokens, end + skip) != kind or not links <= {"and", "comma"}:
            break
        left, right = _tags_to_link(tokens[:at][::-1]), _tags_to_link(tokens[end + skip :])
        if links and (
            ("amount" in left and "amount" in right)
            or (left & {*METRIC, "except", "be"} and right & {*METRIC, "except", "be"})
        ):
            break
        names, end = names + tokens[end + skip].value, end + skip + 1
    return [joined(kind, tuple(dict.fromkeys(names)), tokens[at:end])], end - at


def _tags_to_link(tokens: Sequence[Token]) -> set[str]:
    tags = [token.tag for token in tokens] + ["link"]
    return set(tags[: tags.index("link")])


def _stretches(tokens: Sequence[Token]) -> Iterator[tuple[str, list[Token]]]:
    """Yield what lies between links, with the strongest link before it."""
    link, stretch = "stop", list[Token]()
    for token in tokens:
        opens = token.tag in _OPENERS and not (token.tag == "except" and _ends_a_name(stretch))
        if stretch and (token.tag == "link" or opens):
            yield link, stretch
            link, stretch = "comma", []
        if token.tag != "link":
            stretch.append(token)
        elif link != "stop":
            link = max(link, token.value, key=("comma", "and", "but", "stop").index)
    if stretch:
        yield link, stretch


def _ends_a_name(stretch: Sequence[Token]) -> bool:
    """Say whether an exception here looks back, as in `leave cell 3 alone`."""
    tags = {token.tag for token in stretch}
    return "cell" in tags and not tags & {*METRIC, "amount"}


def _parts(tokens: list[Token]) -> Iterator[list[Token]]:
    """Split `cut power 20% keep delay under 5 ms` where a second metric or amount shows a join."""
    start, anchor, held = 0, 0, dict[str, Any]()
    cuts = [0]
    for at, token in enumerate(tokens):
        slot = "metric" if token.tag in METRIC else token.tag
        if slot not in ("metric", "amount"):
            continue
        again = slot == "metric" and held.get(slot) == token.value and "amount" not in held
        if slot in held and not again:
            start, held = _join(tokens, start, anchor, at), {}
            cuts.append(start)
        held[slot], anchor = token.value, at
    return (tokens[begin:end] for begin, end in pairwise([*cuts, len(tokens)]))


def _join(tokens: Sequence[Token], start: int, anchor: int, second: int) -> int:
    """Return where the next clause starts: at the first word that this one has no use for."""
    for at in range(anchor + 1, second):
        tag, directed = tokens[at].tag, any(t.tag in DIRECTED for t in tokens[start:at])
        postfix = tag in ("limit", "extreme") and not directed
        new_name = tag in NAMES and tokens[at - 1].tag not in ("place", "of")
        verb = tag in ("keep", "want", "not") and (directed or tokens[anchor].tag == "amount")
        if verb or new_name or tag == "by" or (tag in DIRECTED and directed and not postfix):
            return at
    return second
