"""From text to a question: its words, times, names and bounds."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from ranloom.intents.questions.periods import period
from ranloom.intents.questions.places import settled
from ranloom.intents.questions.question import Question
from ranloom.intents.questions.records import Record
from ranloom.intents.questions.senses import RULES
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

_PICKING = ("which", "each", "count", "top", "present")
_TAG_QUESTION = re.compile(
    r", *(did|do|does|is|are|was|were|has|have) (we|it|they|there)\W*$", re.I
)


def read(text: str, record: Record | None, apps: Collection[str]) -> Question:
    """Return a question about a record. `apps` are the names of apps and of models."""
    text = re.sub(r"#(?= ?[a-zA-Z])", "number of ", normalised(text))
    layout = record.layout if record else None
    tokens = tokens_of(text, phrases_of(_names(text, record, apps)))
    for reader in (amounts.number, spoken_time, period, partial(_name, Names(text, layout))):
        tokens = gathered(tokens, reader)
    tokens = list(settled(Question(text, tuple(tokens)), RULES).tokens)
    tokens = with_dayparts(gathered(gathered(tokens, _amount), _implied))
    question = Question(text, tuple(map(_as_period, tokens)))
    if _TAG_QUESTION.search(text):  # "it never slept, did it?" asks whether it did
        ever = question.says("never")
        question = question.without("not").plus("whether")
        question = question.plus("ever") if ever else question
    return question


def _as_period(token: Token) -> Token:
    hours = token.tag == "hours"
    return token._replace(tag="period", value=("hours", *token.value)) if hours else token


def _implied(tokens: Sequence[Token], at: int) -> Found:
    """Spell out `where` as `which cell`, `no traffic` as `not above 0`, and an unsaid metric."""
    token, after = tokens[at], tokens[at + 1 : at + 2]
    of = token.value[2] if token.tag == "bound" else ""  # "over 50 W" needs no word for power
    of = of or "throughput" * (token.word in ("faster", "slower"))
    if of in MEASURES and all(t.tag != "metric" for t in tokens):
        return [token._replace(tag="metric", value=of), token], 1
    if token.tag == "where":
        return [token._replace(tag="which", value=None), token._replace(tag="kind")], 1
    amount = after and (after[0].tag == "metric" or after[0][:2] == ("kind", "ue"))
    if token.word == "no" and amount and after[0].value not in ("sla", "asleep"):
        picks = any(t.tag in ("which", "count") for t in tokens[:at])
        return ([token, token._replace(tag="bound", value=("up", 0.0, ""))], 1) if picks else None
    return None


def _names(
    text: str, record: Record | None, apps: Collection[str]
) -> Iterator[tuple[str, Meaning]]:
    for app in (*apps, *(record.summary.get("apps", ()) if record else ())):
        for form in ("{}", "{} app", "{} xapp", "{} rapp", "app {}", "does {} do", "did {} do"):
            yield form.format(app), ("app", app)
        yield from ((form.format(app), ("model", app)) for form in ("{} model", "model {}"))
    if record:
        layout = record.layout
        yield record.summary["scenario"], ("filler", None)
        # The speed of the vehicles is the scenario's, and no throughput.
        if not re.search("speed|fast", text, re.IGNORECASE):
            yield from _groups(layout)
        for carrier in {cell.carrier for cell in layout.cells if cell.carrier}:
            yield carrier, ("cell", tuple(c.id for c in layout.cells if c.carrier == carrier))
        ids = {"ue": layout.ues, "slice": layout.slice_index, "cell": layout.cell_index}
        yield from ((name, (kind, (name,))) for kind in ids for name in ids[kind])


def _groups(layout: Layout) -> Iterator[tuple[str, Meaning]]:
    """Yield `vehicles` for the slice of vehicle-1 to vehicle-15, if they alone use only that."""
    pairs = {(flow.ue.rpartition("-")[0], flow.slice) for flow in layout.flows}
    for group, name in pairs:
        if group not in ("", "ue") and sum(g == group or s == name for g, s in pairs) == 1:
            yield f"{group}s", ("slice", (name,))


def _name(names: Names, tokens: Sequence[Token], at: int) -> Found:
    token, after = tokens[at], tag_at(tokens, at + 1)
    if token.tag == "cell" and len(token.value) > 1:  # a carrier
        return None
    if token[:2] == ("kind", "ue"):
        return _numbered_ue(names.layout, tokens, at)
    lead = [word.word for word in tokens[max(at - 2, 0) : at]]
    if (token.tag, after) == ("number", "kind") and lead in (["of", "the"], [*lead[:-1], "all"]):
        return [], 1  # "all four slices", "of the nine cells"
    if after == "kind" and tokens[at + 1].value == "ue":
        return names.read(tokens[: at + 1], at)
    # To an intent, a kind with no name is a fault. Here it asks for a list or a ranking.
    picked = at and (tokens[at - 1].word == "what" or tokens[at - 1].tag in _PICKING)
    if token.tag == "kind" and after == "unknown" and tokens[at + 1].value is None:
        verb = tokens[at + 1].word.endswith(("ed", "ing")) or token.word.endswith("s")
        if picked or verb:
            return None  # "which cell slurps the most"
    if token.tag == "kind" and after not in ("number", "unknown", "family"):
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
    start += tag_at(tokens, start + 1) == "number" and tokens[start].word in ("the", "about")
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
