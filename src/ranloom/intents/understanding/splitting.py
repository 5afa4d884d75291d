"""From text to a sentence of clauses, each with at most one metric and one amount."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any

from ranloom.intents.understanding import amounts, context, figures, hours, linking, verbs
from ranloom.intents.understanding.amounts import gathered
from ranloom.intents.understanding.clauses import Clause, Sentence
from ranloom.intents.understanding.descriptions import description
from ranloom.intents.understanding.framing import Framing
from ranloom.intents.understanding.lexicon import DIRECTED, METRIC, NAMES, SCOPES, Token, tag_at
from ranloom.intents.understanding.names import Names
from ranloom.intents.understanding.remarks import with_remarks
from ranloom.intents.understanding.result import Unclear
from ranloom.intents.understanding.tagging import normalised, tagged
from ranloom.network.goal import MEASURES
from ranloom.network.layout import Layout

MOST_CHARACTERS = 600

_IN_CONTEXT = (
    linking.question_mark,
    hours.other_hours,
    verbs.verbs,
    figures.beside_a_figure,
    context.senses,
    linking.links,
    linking.closing_limit,
    linking.baseline,
    linking.respectively,
    linking.name_list,
    linking.exception_last,
)
_OF_A_REQUEST = (*METRIC, *SCOPES, *DIRECTED, "amount", "not", "too", "bad", "cancel")
_OPENERS = ("because", "although", "except", "if")


def sentence_of(text: str, layout: Layout | None) -> Sentence:
    """Tag a text and split it into clauses."""
    if len(text) > MOST_CHARACTERS or len(text := normalised(text)) > MOST_CHARACTERS:
        raise Unclear(f"Could you say that in at most {MOST_CHARACTERS} characters?")
    names, frames, framing = Names(text, layout), Framing(text), list[Token]()
    tokens = tagged(text, names.phrases)
    for reader in (
        frames.read,
        context.courtesies,
        context.carried,
        amounts.number,
        context.numbered,
        linking.cell_numbers,
        names.read,
        description,
        hours.spoken_time,
        hours.span,
        amounts.amount,
        frames.correction,
    ):
        tokens = gathered(tokens, reader)
        framing += [token for token in tokens if token.tag == "framing"]
        tokens = [token for token in tokens if token.tag != "framing"]
    tokens = [t for t in hours.with_dayparts(tokens) if t.tag not in ("filler", "article")]
    for reader in _IN_CONTEXT:
        tokens = gathered(tokens, reader)
    clauses = (
        Clause(
            tuple(part),
            text[min(t.start for t in part) : max(t.end for t in part)],
            "comma" if n else link,
            ending=ending * (part[-1] == stretch[-1]),
        )
        for link, stretch, ending in _stretches(tokens)
        for n, part in enumerate(_parts(stretch))
    )
    return Sentence(text, tuple(with_remarks(list(clauses))), tuple(framing))


def _stretches(tokens: Sequence[Token]) -> Iterator[tuple[str, list[Token], str]]:
    """Yield what lies between links, with the strongest link before it and the word after it."""
    link, stretch = "stop", list[Token]()
    for token in tokens:
        opens = token.tag in _OPENERS and not (token.tag == "except" and _ends_a_name(stretch))
        if stretch and (token.tag == "link" or opens):
            yield link, stretch, token.word
            link, stretch = "comma", []
        if token.tag != "link":
            # "Power does not matter" concedes as "never mind power" does, but looks back.
            stretch.append(token._replace(tag="although") if token.tag == "immaterial" else token)
        elif link != "stop":
            link = max(link, token.value, key=("comma", "and", "or", "but", "stop").index)
    if stretch:
        yield link, stretch, ""


def _ends_a_name(stretch: Sequence[Token]) -> bool:
    """Say whether an exception here looks back, as in `leave cell 3 alone`."""
    tags = {token.tag for token in stretch}
    return bool(tags & {"cell", "it"}) and not tags & {*METRIC, "amount", "move"}


def _parts(tokens: list[Token]) -> Iterator[list[Token]]:
    """Split `cut power 20% keep delay under 5 ms` where a second metric or amount shows a join."""
    anchor, held = 0, dict[str, Any]()
    cuts = [0, *_preamble(tokens)]
    start = cuts[-1]
    for at, token in enumerate(tokens):
        slot = "metric" if token.tag in METRIC else token.tag
        if slot not in ("metric", "amount"):
            continue
        again = slot == "metric" and held.get(slot) == token.value and "amount" not in held
        # In "1 Gbps at a delay of 5 ms" a unit has named the first metric.
        implied = held["amount"].of if slot == "metric" and "amount" in held else ""
        if (slot in held and not again) or (implied in MEASURES and implied != token.value):
            start, held = _join(tokens, start, anchor, at), {}
            cuts.append(start)
        held[slot], anchor = token.value, at
    return (tokens[begin:end] for begin, end in pairwise([*cuts, len(tokens)]))


def _preamble(tokens: Sequence[Token]) -> list[int]:
    """Return where the request starts in `the city has asked us to cut power`, if not at once."""
    opening = list(takewhile(lambda token: token.tag not in _OF_A_REQUEST, tokens))
    for at in reversed(range(1, min(len(opening) + 1, len(tokens)))):
        before, token = tokens[:at], tokens[at]
        wishes = token.word in ("i", "we") and tag_at(tokens, at + 1) in ("want", "be")
        told = token.word == "to" and any(t.tag in ("want", "speaker") for t in before[1:])
        strange = [t for t in before if t.tag in ("unknown", "outside", "calendar", "ask", "topic")]
        if (wishes or told) and strange and all(t.value != "user" for t in strange):
            return [at] * (tokens[0].tag not in ("ask", "auxiliary", "outside"))
    return []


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
