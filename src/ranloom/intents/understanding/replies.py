"""The short form in which a model says what a sentence asks for, in the letters of its marks.

A reply is a kind other than `intent`, or items such as these, joined by `; `:

    power down by A S     a goal: metric, direction, any amount, and its slices, cells and hours
    keep delay I          a protection
    spare N               cells to leave alone
    skip B                marks that belong to no goal
"""

from collections.abc import Sequence
from contextlib import suppress
from math import isclose

from ranloom.intents.understanding.amounts import Amount, changes_percent, rounded
from ranloom.intents.understanding.clauses import Sentence
from ranloom.intents.understanding.marks import Marks
from ranloom.intents.understanding.meaning import LARGEST_BARE_RATIO, Wish, metric_of
from ranloom.intents.understanding.result import Unclear, spoken
from ranloom.network.goal import MEASURES, MOST_GOALS, Direction, Goal, Metric

OTHER_KINDS = ("question", "unsupported", "unclear")
WORDS: dict[Metric, str] = {metric: metric.rpartition("_")[2] for metric in MEASURES}
LEAST_DELIVERED_PERCENT = 50  # a level of loss above this is the share that arrives


def pattern_of(marks: Marks) -> str:
    """Return a regular expression for every reply that fits the goal's schema and these marks."""

    def any_of(*kinds: str) -> str:
        return "".join(letter for letter, token in marks.items() if token.tag in kinds)

    def optional(form: str, letters: str) -> str:
        return form.replace("X", f"[{letters}]") if letters else ""

    metric = f"({'|'.join(WORDS.values())})"
    scope = optional("( X){0,4}", any_of("slice", "cell", "hours"))
    goal = f"{metric} (up|down){optional('( (by|to) X)?', any_of('amount'))}{scope}"
    intent = f"{goal}(; {goal}){{0,{MOST_GOALS - 1}}}(; keep {metric}{scope}){{0,4}}"
    intent += optional("(; spare( X){1,5})?", any_of("cell"))
    intent += optional("(; skip( X){1,12})?", "".join(marks))
    return f" ({'|'.join(OTHER_KINDS)}|{intent})"


def aim_of(metric: Metric, direction: Direction, form: str, letter: str, marks: Marks) -> Wish:
    """Return what going `by` or `to` a marked amount means, in the metric's unit."""
    said: Amount = marks[letter].value
    for other in marks.values():
        if other.tag == "amount" and other.value.of == metric:  # "from 1.8 kW to 1.5"
            said = said.like(other.value)
    if form == "to" and said.of == metric:
        return Wish(direction, to=rounded(said.value))
    if form == "to" and metric == "packet_loss" and said.of == "percent" and not said.is_fraction:
        lost = said.value if said.value <= LEAST_DELIVERED_PERCENT else 100 - said.value
        return Wish(direction, to=rounded(lost))
    if (
        form == "to"
        and metric == "packet_loss"
        and not said.of
        and said.value <= LARGEST_BARE_RATIO
    ):
        return Wish(direction, to=rounded(100 * said.value))
    relative = said.of in ("percent", "times")
    if relative and (percent := changes_percent(said, direction, form == "to")) > 0:
        return Wish(direction, by_percent=percent)
    unit = MEASURES[metric].unit
    raise Unclear(f"By what percentage, or to how many {unit}, should {spoken(metric)} go?")


def reply_for(
    goals: Sequence[Goal], protect: Sequence[Metric], sentence: Sentence, marks: Marks
) -> str:
    """Return the reply that states these goals, less `skip`. Refuse what the sentence lacks."""
    amounts: dict[tuple[object, ...], list[str]] = {}
    items = []
    for goal in goals:
        aim = (goal.metric, goal.direction, goal.by_percent, goal.to)
        taken = [words[1] for words in amounts.values() if words]
        amount = amounts.setdefault(aim, _amount(goal, marks, taken))
        near = marks[amount[1]].start if amount else 0
        named = {"slice": goal.slice, "cell": goal.cell, "hours": goal.hours}
        scope = [_letter(kind, value, marks, near) for kind, value in named.items() if value]
        items.append(" ".join([WORDS[goal.metric], goal.direction, *amount, *scope]))
    for metric in protect:
        # A protection covers the slices in its clause that no goal has taken.
        beside = [t for c in sentence.clauses if metric_of(c) == metric for t in c.all("slice")]
        slices = [x for x, token in marks.items() if token in beside and x not in "".join(items)]
        items.append(" ".join(["keep", WORDS[metric], *slices]))
    if spared := {_letter("cell", cell, marks, 0) for goal in goals for cell in goal.except_cells}:
        items.append(" ".join(["spare", *sorted(spared)]))
    return "; ".join(dict.fromkeys(items))


def skipping(reply: str, letters: Sequence[str]) -> str:
    """Return a reply that skips those of the letters which it does not use."""
    unused = [letter for letter in letters if letter not in reply]
    return f"{reply}; skip {' '.join(unused)}" if unused else reply


def _amount(goal: Goal, marks: Marks, taken: Sequence[str]) -> list[str]:
    if goal.by_percent is None and goal.to is None:
        return []
    letters = [letter for letter, token in marks.items() if token.tag == "amount"]
    for letter in sorted(letters, key=lambda letter: letter in taken):
        for form in ("by", "to"):
            with suppress(Unclear):
                aim = aim_of(goal.metric, goal.direction, form, letter, marks)
                # The tolerance lets a third be 33.3%.
                pairs = ((aim.by_percent, goal.by_percent), (aim.to, goal.to))
                if all(a == b or (a and b and isclose(a, b, rel_tol=2e-3)) for a, b in pairs):
                    return [form, letter]
    raise Unclear(f"How far should {goal.subject} go? '{goal}' is not in the sentence.")


def _letter(kind: str, value: object, marks: Marks, near: int) -> str:
    found = [
        letter
        for letter, token in marks.items()
        if token.tag == kind and (value == token.value or value in token.value)
    ]
    if not found:
        raise Unclear(f"Did you mean the {kind} {value}? The sentence does not say so.")
    return min(found, key=lambda letter: abs(marks[letter].start - near))
