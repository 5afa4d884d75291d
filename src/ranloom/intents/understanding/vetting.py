"""From a model's reply to goals, which are accepted only if the sentence bears them out.

A model is asked where the grammar has failed, so these checks rely on single words and not on the
grammar's division into goals.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, islice, product
from typing import Any

from ranloom.intents.understanding.amounts import Amount
from ranloom.intents.understanding.checks import check_consistent, check_untroubled, valid_intent
from ranloom.intents.understanding.clauses import Clause, Sentence
from ranloom.intents.understanding.context import STEPS
from ranloom.intents.understanding.ellipsis import completed
from ranloom.intents.understanding.kinds import QUESTION, refusal
from ranloom.intents.understanding.lexicon import (
    BOUNDS,
    METRIC,
    NARROWING,
    SCOPES,
)
from ranloom.intents.understanding.marks import Marks
from ranloom.intents.understanding.meaning import OPPOSITE, Wish, leaning, metric_of, wish_of
from ranloom.intents.understanding.omissions import check_marks, unused_metrics
from ranloom.intents.understanding.passing import passed_over, passing_over
from ranloom.intents.understanding.remarks import restricts
from ranloom.intents.understanding.replies import WORDS, aim_of
from ranloom.intents.understanding.result import (
    WHAT_GOAL,
    Unclear,
    Understood,
    protected_widely,
    spoken,
)
from ranloom.network.goal import MEASURES, MOST_GOALS, Goal, Intent, Metric, Protection

_METRICS = {word: metric for metric, word in WORDS.items()}
_READ = (*METRIC, *SCOPES, "amount")  # a report with one of these may have given a goal
_PAST = ("last", "so", "yesterday")  # "so far"
PLACING = re.compile(r"\b(for|in|near|around|at|over|during|[io]\w+side)( the| my| our)? $", re.I)
STEPPING = re.compile(r" (off|more|less|extra|higher|lower|faster)\b", re.I)


def vetted(reply: str, marks: Marks, sentence: Sentence) -> Understood:
    """Return what a reply of `replies.pattern_of` says, or raise `Unclear`."""
    if reply == "question":
        return QUESTION
    if reply == "unsupported":
        return refusal(sentence.all("outside"), sentence)
    check_untroubled(sentence)
    if reply == "unclear":
        return Understood("unclear", message=WHAT_GOAL)
    items = [item.split() for item in reply.split("; ")]
    listed = {words[0]: words[1:] for words in items}
    spared = [cell for letter in listed.get("spare", ()) for cell in marks[letter].value]
    goals = [
        goal | {"except_cells": spared}
        for words in items
        if words[0] in _METRICS
        for goal in _goals(words, marks)
    ]
    kept = [(_METRICS[words[1]], _scope(words, marks)) for words in items if words[0] == "keep"]
    protections = [Protection(metric, name) for metric, scope in kept for name in scope[0]]
    intent = valid_intent(goals, protections)
    clauses = completed(sentence.clauses)
    unused = unused_metrics(intent, clauses)
    _check_nothing_narrows(sentence)
    for goal in intent.goals:
        _check_direction(goal, clauses, intent)
        _check_asked(goal, clauses)
        _check_amount(goal, [c for c in clauses if metric_of(c) == goal.metric and not c.reports])
    for metric in intent.protect:
        _check_kept(metric, [clause for clause in clauses if metric_of(clause) == metric])
    _check_spared(spared, clauses)
    check_marks(reply, marks, sentence)
    check_consistent(intent, sentence)
    passed = [*(sentence.quote(marks[x]) for x in listed.get("skip", ())), *map(spoken, unused)]
    passed += [f"'{c.text}'" for c in sentence.clauses if c.reports and not c.has(*_READ)]
    notes = ["Read by a language model."]
    notes += [f"Taken as background: {', '.join(passed)}."] * bool(passed)
    notes += passed_over(sentence, "unknown", "passed", "outside", "topic")
    notes += [protected_widely(metric) for metric, (_, cells, spans) in kept if any(cells + spans)]
    return Understood.of(intent, " ".join(notes))


def _check_asked(goal: Goal, clauses: Sequence[Clause]) -> None:
    """Refuse a goal for a cell that is to be spared, and a report that is taken for an order."""
    if any(c.has("except") and goal.cell in sum(c.values("cell"), ()) for c in clauses):
        raise Unclear(f"Should cell {goal.cell} be changed, or left alone?")
    urges = any(c.has("move", "bad", "too", "unknown", "vague", "cap", "not") for c in clauses)
    if goal.by_percent is None and goal.to is None and not urges:  # "power in cell 3"
        raise Unclear(f"What should happen to {goal.subject}?")
    told = all(c.reports and c.has("be") and not c.has("want") for c in clauses)
    judged = any(c.has("bad", "too", "not", "refused", "limit", "cap", "unknown") for c in clauses)
    if told and (goal.by_percent or (goal.to and not judged)):
        raise Unclear(f"That tells how things are. What should {goal.subject} be?")


def _check_kept(metric: Metric, about: Sequence[Clause]) -> None:
    """Refuse to protect what is unnamed, only conceded, or not asked for: `not a lower delay`."""
    for clause in about:
        declined = (
            clause.has("not") and leaning(clause, metric) == OPPOSITE[MEASURES[metric].better]
        )
        if not (declined or clause.has("although")):
            return
    raise Unclear(f"What should happen to {spoken(metric)}?")


def _check_spared(spared: Sequence[str], clauses: Sequence[Clause]) -> None:
    """Refuse to leave a cell alone if no word says so."""
    if spared and not any(c.has("except", "not", "same", "keep") for c in clauses):
        raise Unclear(f"Should cell {spared[0]} be changed, or left alone?")


def _check_amount(goal: Goal, about: Sequence[Clause]) -> None:
    """Refuse an amount that its own clause makes into something else."""
    for clause in about:
        if goal.to is None:
            # A fifth less energy for each bit is a quarter more efficiency.
            wrong = bool(goal.by_percent) and clause.has("inverse") and goal.metric != "power"
            # "Keep delay under 10%" names no change.
            changes = clause.has("move", "sign", "by", "to", "inverse", "unknown", "now", "level")
            wrong |= clause.has("amount") and clause.has(*BOUNDS) and not changes
        else:
            unit = next(iter(clause.values("amount")), Amount(0, ""))
            before = [said.like(unit) for said in clause.values("baseline")]
            was = [said.value for said in before if said.of == goal.metric]
            wrong = any((value < goal.to) != (goal.direction == "up") for value in was)
            wrong |= clause.has("sign")
        # A rate is as often capped as promised, and an unknown verb may do either.
        unsaid = clause.has("unknown") and clause.has("amount") and not leaning(clause, goal.metric)
        if wrong or (goal.metric == "throughput" and unsaid):
            raise Unclear(f"In '{clause.text}', how far should {goal.subject} go?")


def _goals(words: Sequence[Any], marks: Marks) -> Iterator[dict[str, Any]]:
    metric, direction, rest = _METRICS[words[0]], words[1], words[2:]
    wish = Wish(direction)
    if rest and rest[0] in ("by", "to"):
        wish = aim_of(metric, direction, rest[0], rest[1], marks)
    for name, cell, hours in islice(product(*_scope(rest, marks)), MOST_GOALS + 1):
        yield {"metric": metric, **wish._asdict(), "slice": name, "cell": cell, "hours": hours}


def _scope(words: Sequence[str], marks: Marks) -> list[list[Any]]:
    """Return the slices, cells and spans of hours among some letters, each `[None]` if none."""
    tokens = [token for letter, token in marks.items() if letter in words]
    names = [[n for t in tokens if t.tag == kind for n in t.value] for kind in ("slice", "cell")]
    return [some or [None] for some in (*names, [t.value for t in tokens if t.tag == "hours"])]


def _check_nothing_narrows(sentence: Sentence) -> None:
    """Refuse a condition, a date, a place or a step in a unit, which a model may overlook."""
    clauses = passing_over(sentence).clauses
    for clause in (c for c in dropwhile(_is_a_preamble, clauses) if not c.reports):
        for token in clause.tokens:
            before, after = sentence.text[: token.start], sentence.text[token.end :]
            placed = token.tag == "unknown" and metric_of(clause) and PLACING.search(before)
            in_unit = token.tag == "amount" and token.value.of in ("throughput", "delay", "power")
            added = before.lower().rstrip().endswith(("by", *STEPS))
            step = in_unit and (added or STEPPING.match(after))
            listed = token.tag == "unknown" and token.value in NARROWING
            timed = token.tag in ("if", "calendar", "clock") and token.word not in _PAST
            if placed or step or listed or timed:
                raise Unclear(f"What does {sentence.quote(token)} mean here? No goal can hold it.")


def _is_a_preamble(clause: Clause) -> bool:
    """Say whether it leads up to the request, and does not open with a time or a place."""
    if clause.reports:
        return True
    first = clause.tokens[0]
    places = first.tag in ("place", "between", "from", "calendar") or first.value in NARROWING
    heading = len(clause.tokens) < 3 or clause.has("if", "clock") or restricts(clause)
    return not metric_of(clause) and not (places or heading)


def _check_direction(goal: Goal, clauses: Sequence[Clause], intent: Intent) -> None:
    """A goal goes the bad way only on a plain order, and the good way unless told otherwise."""
    about = [c for c in clauses if metric_of(c) == goal.metric and not c.reports]
    if goal.direction == MEASURES[goal.metric].better:
        ways = {leaning(clause, goal.metric) for clause in about} - {None}
        # "We no longer need the 10% cut" has no word that points the wrong way.
        denied = goal.by_percent and about and all(clause.has("not") for clause in about)
        heeded = {other.direction for other in intent.goals if other.metric == goal.metric}
        if ways > heeded:
            raise Unclear(f"Should {goal.subject} go up or down?")
        if not denied and (not ways or goal.direction in ways):
            return
    for clause in about:
        with suppress(Unclear):
            if (wish := wish_of(clause, goal.metric)) and wish.direction == goal.direction:
                return
    raise Unclear(f"Should {goal.subject} go up or down?")
