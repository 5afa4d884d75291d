"""A question as tagged tokens. Whatever answers it must account for every one."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ranloom.intents.questions.answer import NOUNS, NoAnswer, NotUnderstood
from ranloom.intents.questions.periods import period
from ranloom.intents.questions.records import Record
from ranloom.intents.questions.vocabulary import Meaning, phrases_of, tokens_of
from ranloom.intents.understanding import amounts
from ranloom.intents.understanding.amounts import Found, gathered
from ranloom.intents.understanding.hours import spoken_time, with_dayparts
from ranloom.intents.understanding.lexicon import Token, joined, tag_at
from ranloom.intents.understanding.names import Names
from ranloom.intents.understanding.tagging import normalised
from ranloom.network.errors import suggest
from ranloom.network.goal import MEASURES
from ranloom.network.layout import Layout

# Tags that never change what is asked for.
_HARMLESS = ("filler", "present", "past", "whether", "attain", "which", "each", "run")
_PICKING = ("which", "each", "count", "top", "present")
_DROPPED = ("volume", "traffic")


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
        return any(_is(token, tags) for token in self.tokens)

    def without(self, *tags: str) -> "Question":
        """Return the question less the tokens with these tags."""
        return replace(self, tokens=tuple(t for t in self.tokens if not _is(t, tags)))

    def plus(self, tag: str, value: Any = None) -> "Question":
        """Return the question with a token that it only implies."""
        return replace(self, tokens=(*self.tokens, Token(tag, value, 0, 0)))

    def only(self, *tags: str) -> None:
        """Refuse the question if it says anything but these tags."""
        if rest := self.without(*_HARMLESS, *tags).tokens:
            words = ", ".join(dict.fromkeys(f"'{self.text[t.start : t.end]}'" for t in rest))
            raise NotUnderstood(f"I do not understand {words} in this question.")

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
        """Whether it opens with a verb, as in `is the delay under 5 ms`."""
        opens = self.tokens[0].tag in ("present", "past") or self.has("whether")
        return opens and not self.has("which", "count")


def _is(token: Token, tags: Collection[str]) -> bool:
    return token.tag in tags or f"{token.tag}:{token.value}" in tags


def read(text: str, record: Record | None, apps: Collection[str]) -> Question:
    """Return a question about a record. `apps` are the names of apps and of models."""
    text, layout = normalised(text), record.layout if record else None
    tokens = tokens_of(text, phrases_of(_names(record, apps)))
    for reader in (
        _sense,
        amounts.number,
        spoken_time,
        period,
        partial(_name, Names(text, layout)),
        _amount,
    ):
        tokens = gathered(tokens, reader)
    tokens = [t._replace(tag="period", value=("hours", *t.value)) if t.tag == "hours" else t
              for t in with_dayparts(tokens)]  # fmt: skip
    question = Question(text, tuple(tokens))
    # "Over 50 W" needs no word for power.
    implied = [of for *_, of in question.values("bound") if of in MEASURES]
    implied += ["throughput" for token in tokens if token.word in ("faster", "slower")]
    return (
        question.plus("metric", implied[0]) if implied and not question.has("metric") else question
    )


def check_names(question: Question) -> None:
    """Refuse a question that names something which the network lacks."""
    if trouble := question.first("trouble"):
        raise NoAnswer(trouble)


def _names(record: Record | None, apps: Collection[str]) -> Iterator[tuple[str, Meaning]]:
    for app in (*apps, *(record.summary.get("apps", ()) if record else ())):
        for form in ("{}", "{} app", "{} xapp", "{} rapp", "app {}", "does {} do", "did {} do"):
            yield form.format(app), ("app", app)
        yield from ((form.format(app), ("model", app)) for form in ("{} model", "model {}"))
    if record:
        layout = record.layout
        yield record.summary["scenario"], ("filler", None)
        for carrier in {cell.carrier for cell in layout.cells if cell.carrier}:
            yield carrier, ("cell", tuple(c.id for c in layout.cells if c.carrier == carrier))
        ids = {"ue": layout.ues, "slice": layout.slice_index, "cell": layout.cell_index}
        yield from ((name, (kind, (name,))) for kind in ids for name in ids[kind])


def _name(names: Names, tokens: Sequence[Token], at: int) -> Found:
    token = tokens[at]
    if token.tag == "cell" and len(token.value) > 1:  # a carrier
        return None
    if token[:2] == ("kind", "ue"):
        return _numbered_ue(names.layout, tokens, at)
    if tag_at(tokens, at + 1) == "kind" and tokens[at + 1].value == "ue":
        return names.read(tokens[: at + 1], at)
    # To an intent, a kind with no name is a fault. Here it asks for a list or a ranking.
    picked = at and (tokens[at - 1].word == "what" or tokens[at - 1].tag in _PICKING)
    if token.tag == "kind" and picked and tag_at(tokens, at + 1) == "unknown":
        return None  # "which cell slurps the most"
    if token.tag == "kind" and tag_at(tokens, at + 1) not in ("number", "unknown", "family"):
        found = names.read(tokens, at)
        return found if found and found[0][0].tag != "trouble" else None
    return names.read(tokens, at)


def _numbered_ue(layout: Layout | None, tokens: Sequence[Token], at: int) -> Found:
    """Read `UE 7` as the only UE whose id ends in 7."""
    if layout is None or tag_at(tokens, at + 1) != "number":
        return None
    number, said = f"{tokens[at + 1].value:.15g}", tokens[at : at + 2]
    ids = [ue for ue in layout.ues if ue.rpartition("-")[2] == number]
    if len(ids) == 1:
        return [joined("ue", tuple(ids), said)], 2
    asked = f"Which UE is '{number}'? {suggest(number, ids or layout.ues)}"
    return [joined("trouble", asked, said)], 2


def _sense(tokens: Sequence[Token], at: int) -> Found:
    """Choose between a word's senses."""
    token, before, after = tokens[at], tag_at(tokens, at - 1), tag_at(tokens, at + 1)
    if token.word == "second" and after == "top":
        return [token._replace(tag="place", value=2)], 1
    falls = before == "metric" and tokens[at - 1].value not in _DROPPED
    if token.word.startswith("dropp") and falls:
        return [token._replace(tag="change")], 1  # "has throughput dropped?"
    if token.word.startswith("cost") and not any(t.tag in ("topic", "app") for t in tokens):
        # Apps may cost throughput, and a cell watts. Nothing here costs money.
        in_watts = any(t.tag == "unit" for t in tokens[at:])
        return [token._replace(tag="filler" if in_watts else "unknown", value="narrows")], 1
    if token.tag == "bad":  # "how ugly did it get?"
        worst = after == "past" and tokens[at + 1].word == "did"
        idle = "filler" if any(t.tag == "metric" for t in tokens) else "unknown"
        return [token._replace(tag="top" if worst else idle, value="worst")], 1
    if token.tag == "until" and after not in ("number", "clock", "moment", "stat"):
        return ([token._replace(tag="filler")], 1) if token.word == "up" else None
    if token.tag == "who" and any(t.tag == "kind" for t in tokens):
        named = any(t.tag in ("number", "cell", "slice", "serving") for t in tokens)
        return None if named else ([token._replace(tag="which")], 1)
    if at == 0 and token.tag == "daypart" and after == "filler" and tokens[1].word in ",!.":
        return [], 1  # "Morning!"
    return None


def _amount(tokens: Sequence[Token], at: int) -> Found:
    """Read a bound after `above` or `under`, or a unit for its metric."""
    token, after = tokens[at], tag_at(tokens, at + 1)
    if (token.tag, after) == ("number", "unit") and tag_at(tokens, at + 2) == "fact":
        return [], 2  # in "its 5 ms deadline" the scenario's figure counts, and the answer gives it
    if token.tag == "unit" and (found := amounts.amount(tokens, at)):
        return found
    if token.tag not in ("than", "passes"):
        return None
    start = at + 1 + (after == "compare")
    negative = tag_at(tokens, start) == "sign" and tokens[start].value == "down"
    start += negative
    start += tag_at(tokens, start + 1) == "fraction" and tokens[start].word == "a"
    if tag_at(tokens, start) == "fraction":  # "half a percent", "a tenth of a second"
        value = 1 / int(tokens[start].value)
        while tag_at(tokens, start + 1) == "filler" and tokens[start + 1].word in ("of", "a"):
            start += 1
    elif tag_at(tokens, start + 1) == "unit" and tokens[start].word == "a":
        value = 1
    elif tag_at(tokens, start) == "number":
        value = tokens[start].value * (-1 if negative else 1)
    else:
        return None
    unit = tag_at(tokens, start + 1)
    of, size = "", "1"
    if unit in ("unit", "share", "lasting"):
        said = tokens[start + 1].value
        units = {"share": "percent 1", "lasting": f"delay {said}e3"}
        of, size = units.get(unit, said).split()
    end = start + 1 + bool(of)
    bound = joined("bound", (token.value, value * float(size), of), tokens[at:end])
    return [bound, *[bound._replace(tag="ever")] * (token.tag == "passes")], end - at
