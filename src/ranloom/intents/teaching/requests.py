"""Lessons in reading a request: a marked sentence, and the reply that says what it asks for."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ranloom.intents.teaching.phrasing import Misfit, Slot, phrased, placed, roughened
from ranloom.intents.understanding.clauses import Sentence
from ranloom.intents.understanding.grammar import by_grammar
from ranloom.intents.understanding.labels import Case
from ranloom.intents.understanding.lexicon import Token
from ranloom.intents.understanding.marks import Marks, lettered, marked, marks_of
from ranloom.intents.understanding.replies import WORDS, reply_for, skipping
from ranloom.intents.understanding.result import Understood
from ranloom.intents.understanding.splitting import sentence_of
from ranloom.intents.understanding.vetting import vetted
from ranloom.network.goal import MEASURES

BETTER = {word: MEASURES[metric].better for metric, word in WORDS.items()}
_WORSE = {"up": "down", "down": "up"}
_KINDS = {"by": "amount", "to": "amount", "spared": "cell"}  # other slots are named for their kind
_SHARED = ("before", "after")


class Part(NamedTuple):
    """A stretch of a sentence, by its rule. `other` is the second metric that it may name."""

    rule: str
    metric: str = "power"
    other: str = "delay"

    @property
    def tags(self) -> tuple[str, ...]:
        """What its rule's choices depend on."""
        return self.metric, BETTER[self.metric], f"also_{self.other}"


def intent_lesson(rng: Random) -> tuple[str, str]:
    """Return a request for one goal or several."""
    parts = _plan(rng)
    texts = [phrased(f"{{{part.rule}}}", rng, part.tags, n) for n, part in enumerate(parts)]
    text, slots = placed(roughened(" ".join(texts), rng))
    sentence = sentence_of(text, None)
    if sentence.text != text:
        raise Misfit(text)
    marks = _with_own_names(marks_of(sentence), slots)
    reply = skipping(_reply(parts, slots, marks), [*marks])
    # Where the grammar can read a sentence, its conventions hold.
    if (known := by_grammar(sentence)).kind == "intent" and not _says(
        reply, marks, sentence, known
    ):
        raise Misfit(text)
    return marked(sentence.bare, marks), reply


def other_lesson(rng: Random, kind: str, text: str = "") -> tuple[str, str]:
    """Return a sentence of a kind that is no intent: the text, or else one of that kind's rule."""
    tags = Part(kind, *rng.sample([*BETTER], 2)).tags
    rule = "musing" if kind == "question" else kind
    opening = (
        "[{hello}/{label}/{remark}./{reason},/{everyday}./{everyday}./{aside_remark}.//////] "
        + "{lead}" * (kind != "question")
    )
    closing = "[./, please/. {bye}/. {remark}/. {everyday}/{reason}/?////////]"
    form = text or f"[{opening}//] {{{rule}}} {closing}"
    text = placed(roughened(phrased(form, rng, tags), rng))[0]
    sentence = sentence_of(text, None)
    return marked(sentence.bare, marks_of(sentence)), kind


def labelled_lesson(rng: Random, cases: Sequence[Case]) -> tuple[str, str]:
    """Return one of the user's labelled sentences, perhaps with typos and courtesies added."""
    case = rng.choice(cases)
    opening = phrased("[{hello}/{label}/{everyday}./{aside_remark}.//////]", rng)
    closing = phrased("[. {bye}/. {everyday}///////]", rng)
    sentence = sentence_of(roughened(f"{opening} {case.text}{closing}", rng), None)
    marks, label = marks_of(sentence), case.label
    if label.kind != "intent":
        return marked(sentence.bare, marks), label.kind
    reply = skipping(reply_for(label.goals, label.protect, sentence, marks), [*marks])
    return marked(sentence.bare, marks), reply


def _plan(rng: Random) -> list[Part]:
    free = rng.sample([*BETTER], len(BETTER))
    free.sort(key=lambda metric: metric in ("loss", "efficiency") and rng.random() < 0.4)
    first, aside = free[0], free[-1]
    parts = [Part("before", first, aside), *[Part("preface", first)] * (rng.random() < 0.08)]
    kept = rng.choices(["keeping", "keep_first", ""], [22, 4, 74])[0]
    spared = rng.choices(["sparing", "spare_first", ""], [10, 3, 87])[0]
    parts += [Part(kept, free[3], free[2])] * (kept == "keep_first")
    parts += [Part(spared)] * (spared == "spare_first") + [Part("lead")]
    for number in range(rng.choices([1, 2, 3], [68, 27, 5])[0]):
        metric = first if number and rng.random() < 0.15 else free[number]
        alike = [m for m in free[::-1] if m != metric and BETTER[m] == BETTER[metric]]
        follows = number and BETTER[metric] == BETTER[parts[-1].metric] and rng.random() < 0.4
        harms = rng.random() < 0.07 and all(part.rule != "preface" for part in parts)
        rule = "follow" if follows else "harm" if harms else "goal"
        if number and rule == "goal" and rng.random() < 0.3:
            parts.append(Part("proviso", metric))
        else:
            parts += [Part("join")] * bool(number) + [Part(rule, metric, alike[0])]
    endings = [Part(kept, free[3], free[2])] * (kept == "keeping")
    endings += [Part(spared)] * (spared == "sparing")
    return [*parts, *rng.sample(endings, len(endings)), Part("after", first, aside)]


def _with_own_names(marks: Marks, slots: Sequence[Slot]) -> Marks:
    """Mark slices such as `robots`, which only a network that has them makes known."""
    own = [
        Token("slice", (f"own-{slot.start}",), slot.start, slot.end)
        for slot in slots
        if slot.name == "slice" and not _letters(slot, marks)
    ]
    return lettered([*marks.values(), *own])


def _letters(slot: Slot, marks: Marks) -> list[str]:
    return [x for x, token in marks.items() if token.start < slot.end and slot.start < token.end]


def _said(number: int, slots: Sequence[Slot], marks: Marks) -> dict[str, str]:
    """Return the letter of each slot of a part."""
    said = {}
    for slot in (slot for slot in slots if slot.part == number and slot.name != "other"):
        letters = _letters(slot, marks)
        kind = _KINDS.get(slot.name, slot.name)
        if slot.name in said or [marks[letter].tag for letter in letters] != [kind]:
            raise Misfit(slot)
        said[slot.name] = letters[0]
    return said


def _reply(parts: Sequence[Part], slots: Sequence[Slot], marks: Marks) -> str:
    said = [_said(number, slots, marks) for number in range(len(parts))]
    shared = {
        k: x for p, s in zip(parts, said, strict=True) if p.rule in _SHARED for k, x in s.items()
    }
    goals, rest, last = dict[tuple[str, ...], str](), [], dict[str, str]()
    asked: set[str] = set()
    for number, (part, own) in enumerate(zip(parts, said, strict=True)):
        both = any(slot[:2] == ("other", number) for slot in slots)
        metrics = [part.metric, part.other][: 1 + both]
        if part.rule in ("goal", "harm", "follow", "proviso"):
            if shared.keys() & own.keys() or (
                part.rule == "follow" and parts[number - 2].rule == "harm"
            ):
                raise Misfit(part)
            lent = shared | (last if part.rule == "follow" else {})
            for metric in metrics:
                words = _scope(metric, lent, own)
                way = _WORSE[BETTER[metric]] if part.rule == "harm" else BETTER[metric]
                amount = [f"{form} {own[form]}" for form in ("by", "to") if form in own]
                if (metric in asked and not words) or (metric, *words) in goals:
                    raise Misfit(part)
                goals[metric, *words] = " ".join([metric, way, *amount, *words])
            last, asked = own, asked | {*metrics}
        elif part.rule in ("keeping", "keep_first"):
            rest += [" ".join(["keep", metric, *_scope(metric, {}, own)]) for metric in metrics]
    if any(item.split()[1] in asked for item in rest):
        raise Misfit(rest)
    spared = [f"spare {own['spared']}" for own in said if "spared" in own]
    return "; ".join([*goals.values(), *rest, *spared])


def _scope(metric: str, lent: dict[str, str], own: dict[str, str]) -> list[str]:
    """Return the letters of a goal's slice, cell and hours. A slice is never lent to power."""
    if metric in ("power", "efficiency"):
        lent = {kind: letter for kind, letter in lent.items() if kind != "slice"}
    return [(lent | own)[kind] for kind in ("slice", "cell", "hours") if kind in lent | own]


def _says(reply: str, marks: Marks, sentence: Sentence, known: Understood) -> bool:
    return vetted(reply, marks, sentence).essence == known.essence
