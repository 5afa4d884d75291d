"""From clauses to goals: what neighbours share is filled in, and every word is accounted for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Any

from ranloom.intents.understanding.checks import check_untroubled
from ranloom.intents.understanding.clauses import Clause, Sentence
from ranloom.intents.understanding.ellipsis import completed
from ranloom.intents.understanding.lexicon import BOUNDS, DIRECTED, METRIC, SCOPES, VERBS
from ranloom.intents.understanding.meaning import Wish, complains, metric_of, wish_of
from ranloom.intents.understanding.passing import passed_over
from ranloom.intents.understanding.result import (
    EXAMPLE,
    METRICS,
    WHAT_GOAL,
    Unclear,
    protected_widely,
    spoken,
)
from ranloom.intents.understanding.scopes import Scope, scope_of, shared_scopes
from ranloom.network.goal import MEASURES, MOST_GOALS, Metric, Protection

# Tags that ask for nothing by themselves, and all that a request may hold.
_IDLE = {
    "want", "allow", "keep", "proviso", "be", "it", "now", "network", "people", "speaker", "kind",
    "polite", "mark", "place", "to", "of", "ticket", "passed",
}  # fmt: skip
_EXPLAINED = {
    *_IDLE, *METRIC, *SCOPES, *DIRECTED, *VERBS, "amount", "baseline", "not", "refused", "by",
    "bad", "too", "except", "because", "purpose", "vague", "packets",
}  # fmt: skip


@dataclass
class Draft:
    """Goals as plain values, the protected metrics, and notes on words that became neither."""

    goals: list[dict[str, Any]] = field(default_factory=list)
    protect: list[Protection] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def drafted(sentence: Sentence) -> Draft:
    """Return what a sentence asks for."""
    draft = Draft()
    said = [c for c in sentence.clauses if c.remark or any(t.tag not in _IDLE for t in c.tokens)]
    clauses = completed(said)
    check_untroubled(sentence)
    requests = [c for c in clauses if not c.reports and metric_of(c)]
    for clause in clauses:
        if not clause.reports:
            _all_explained(clause, sentence)
    wishes = {clause: _wish(clause, requests) for clause in requests}
    for clause in clauses:
        if clause.reports:
            _take_report(clause, sentence, wishes, draft)
        elif clause not in wishes:
            _take_aside(clause, draft)
    aimed = [clause for clause in clauses if wishes.get(clause)]
    for clause in aimed[1:]:
        if clause.link == "or" and not clause.has("not"):
            raise Unclear(f"Do you want '{clause.text}' as well, or instead?")
    scopes = shared_scopes(clauses, aimed)
    for clause in clauses:
        if (metric := metric_of(clause)) and (wish := wishes.get(clause)):
            draft.goals += _goals(metric, wish, scopes[clause])
        elif metric and clause in wishes:
            _take_protection(clause, metric, draft)
    draft.goals = [goal for goal in draft.goals if not _is_implied(goal, draft.goals)]
    if not draft.goals:
        raise Unclear(WHAT_GOAL)
    draft.notes += passed_over(sentence, "passed")
    return draft


def _wish(clause: Clause, requests: Sequence[Clause]) -> Wish | None:
    metric = metric_of(clause)
    assert metric
    wish = wish_of(clause, metric)
    # Beside another request, "keeping delay low" asks for no gain.
    holds = clause.has("keep") and not clause.has("amount", *BOUNDS)
    holds &= any(c.has("amount") or not c.has("keep") for c in requests)
    holds &= clause.has("level") or {t.word for t in clause.all("move")} <= {"up", "down"}
    holds &= clause.link != "stop" or any(c.has("proviso") and c.has("move") for c in requests[1:])
    return None if holds and wish == Wish(MEASURES[metric].better) else wish


def _all_explained(clause: Clause, sentence: Sentence) -> None:
    promise = clause.has("not", "keep") and not metric_of(clause)
    for token in clause.tokens:
        quoted = sentence.quote(token)
        if token.tag == "if":
            raise Unclear(f"A goal cannot depend on '{clause.text}'. Should it hold in set hours?")
        if token.tag in ("calendar", "clock", "moment", "oclock", "between"):
            raise Unclear(
                f"What does {quoted} mean here? A goal has one bound, and holds always or in "
                "daily hours such as 01:00 to 05:00."
            )
        # "Take 7% from the bill", but never a "from" that may turn a verb round.
        source = token.tag == "from" and (clause.has("except") or not clause.has(*BOUNDS))
        if token.tag not in _EXPLAINED and not source:
            raise Unclear(f"What does {quoted} mean here? A request looks like {EXAMPLE}.")
        if token.tag == "vague" and not promise and not metric_of(clause):
            raise Unclear(f"Does {quoted} mean {METRICS}?")


def _take_report(
    clause: Clause, sentence: Sentence, wishes: dict[Clause, Wish | None], draft: Draft
) -> None:
    """Take a complaint as a goal if nothing else is asked, and any other report as background."""
    metric = metric_of(clause)
    asked = [c for c, wish in wishes.items() if wish and not c.reports]
    moves = [c for c in asked if not c.has("keep", *BOUNDS) or metric_of(c) == metric]
    stands = clause.has("too") and all(metric_of(c) != metric for c in asked)
    if (
        metric
        and (stands or not moves)
        and not clause.has("although")
        and complains(clause, metric)
    ):
        _all_explained(clause, sentence)
        if clause.has("amount") and not asked and not clause.has("too", "bad"):
            raise Unclear(f"'{clause.text}' tells how things are. What should {spoken(metric)} be?")
        wishes[clause] = Wish(MEASURES[metric].better)
    elif clause.link == "or" and clause.has("amount"):
        raise Unclear(f"Do you want '{clause.text}' instead?")
    elif clause.has("although") and len(clause.tokens) == 1 and not metric:
        raise Unclear(f"What does '{clause.text}' refer to?")
    elif clause.has("although") and clause.has("amount"):
        raise Unclear(f"'{clause.text}' limits a change. What is the bound, in the metric's unit?")
    else:
        draft.notes.append(f"Taken as background: '{clause.text}'.")


def _take_aside(clause: Clause, draft: Draft) -> None:
    """Accept a clause with no metric if it is a scope, or asks what every verdict ensures."""
    tags = {token.tag for token in clause.tokens} - _IDLE
    if tags <= set(SCOPES) and not clause.has("keep"):
        return
    if tags == {"than"} and clause.tokens[-1].tag == "it":  # "stay below that"
        return
    if scope_of(clause).spared and tags <= {"cell", "except", "not", "change", "same", "from"}:
        return
    harmless = clause.has("not") and (clause.has("change") or "worse" in clause.values("move"))
    # "Keep it as it is" would take back the goal before it.
    takes_back = clause.has("it") and clause.has("same") and clause.link == "but"
    kept = clause.has("keep") and not clause.has("not", "move") and not takes_back
    if (harmless or kept) and tags <= {"not", "change", "move", "same", "vague", "slice"}:
        draft.notes.append(f"'{clause.text}' adds no goal: every verdict keeps each slice's SLA.")
        return
    raise Unclear(f"Is '{clause.text}' about {METRICS}?")


def _take_protection(clause: Clause, metric: Metric, draft: Draft) -> None:
    slices = [name for names in clause.values("slice") for name in names]
    draft.protect += [Protection(metric, name) for name in slices or [None]]
    if clause.has("cell", "hours"):
        draft.notes.append(protected_widely(metric))


def _goals(metric: Metric, wish: Wish, scope: Scope) -> Iterator[dict[str, Any]]:
    values = {"metric": metric, **wish._asdict(), "except_cells": scope.spared}
    parts = product(*(given or (None,) for given in scope[:3]))
    for name, cell, hours in islice(parts, MOST_GOALS + 1):  # one too many is enough to refuse
        yield values | {"slice": name, "cell": cell, "hours": hours}


def _is_implied(goal: dict[str, Any], goals: Sequence[dict[str, Any]]) -> bool:
    """Say whether a goal only announces another: `save energy: cut power by 20%`."""
    vague = goal["by_percent"] is None and goal["to"] is None
    stated = [key for key, value in goal.items() if value]
    return vague and any(
        (other["by_percent"] or other["to"] is not None or (other["hours"] and not goal["hours"]))
        and all(other[k] == goal[k] for k in stated)
        for other in goals
    )
