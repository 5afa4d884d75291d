"""Whether the goals that the grammar drafted say what the sentence says."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from math import isclose
from typing import Any

from pydantic import ValidationError

from ranloom.intents.understanding.amounts import Amount, changes_percent
from ranloom.intents.understanding.clauses import Clause, Sentence
from ranloom.intents.understanding.ellipsis import completed
from ranloom.intents.understanding.lexicon import DIRECTED, SCOPES
from ranloom.intents.understanding.meaning import metric_of, wish_of
from ranloom.intents.understanding.result import Unclear, protecting, spoken
from ranloom.intents.understanding.scopes import Scope, scope_of
from ranloom.network.goal import MEASURES, MOST_GOALS, Direction, Goal, Intent, Metric, Protection


def checked(
    goals: Iterable[Mapping[str, Any]], protect: Iterable[Protection], sentence: Sentence
) -> Intent:
    """Return proposed goals as an intent, or raise `Unclear` with a question.

    Every metric, number, name and hour must come from the sentence, and none in it may be lost.
    A sentence that was read with a layout holds only that network's names.
    """
    check_untroubled(sentence)
    intent = valid_intent(goals, protect)
    clauses = completed(sentence.clauses)
    _metrics_match(intent, clauses)
    for goal in intent.goals:
        _direction_matches(goal, clauses)
    _amounts_match(intent.goals, clauses, sentence)
    _scopes_match(intent, clauses)
    check_consistent(intent, sentence)
    return intent


def check_untroubled(sentence: Sentence) -> None:
    """Refuse a name or span that could not be read, and a request broken off or taken back."""
    for token in sentence.all("trouble"):
        raise Unclear(token.value)
    if sentence.text.lower().rstrip(". ").endswith(" by"):
        raise Unclear("By how much?")
    for token in (t for c in sentence.clauses if not c.reports for t in c.all("cancel")):
        raise Unclear(f"Does {sentence.quote(token)} take a goal back? See `ranloom intents`.")


def valid_intent(goals: Iterable[Mapping[str, Any]], protect: Iterable[Protection]) -> Intent:
    """Return plain values as an intent, or raise `Unclear`."""
    try:
        distinct = tuple(dict.fromkeys(Goal.model_validate(dict(goal)) for goal in goals))
        if len(distinct) > MOST_GOALS:
            raise Unclear(f"Could you ask for at most {MOST_GOALS} goals at a time?")
        return protecting(distinct, protect)
    except ValidationError as error:
        fault = error.errors()[0]
        why = " ".join([*map(str, fault["loc"]), fault["msg"].removeprefix("Value error, ")])
        raise Unclear(f"That cannot be a goal: {why}. What did you mean?") from None


def _metrics_match(intent: Intent, clauses: Sequence[Clause]) -> None:
    used = [goal.metric for goal in intent.goals] + list(intent.protect)
    for metric in used:
        if metric not in map(metric_of, clauses):
            raise Unclear(f"Is this about {spoken(metric)}? The sentence does not name it.")
    for clause in clauses:
        if (named := metric_of(clause)) and named not in used and not clause.reports:
            raise Unclear(f"What should happen to {spoken(named)}?")


def _direction_matches(goal: Goal, clauses: Sequence[Clause]) -> None:
    """A goal goes the bad way only on a plain order, and the good way if nothing says otherwise."""
    about = [clause for clause in clauses if metric_of(clause) == goal.metric]
    if goal.direction not in (_direction_of(clause, goal.metric) for clause in about):
        raise Unclear(f"Should {goal.subject} go up or down?")


def _direction_of(clause: Clause, metric: Metric) -> Direction | None:
    if not clause.has(*DIRECTED, "not") or clause.reports:
        return MEASURES[metric].better
    with suppress(Unclear):
        wish = wish_of(clause, metric)
        return wish and wish.direction
    return None


def _amounts_match(goals: Sequence[Goal], clauses: Sequence[Clause], sentence: Sentence) -> None:
    asked = [(c, t) for c in clauses if not c.reports for t in c.all("amount")]
    used = set()
    for goal in goals:
        if goal.to is None and goal.by_percent is None:
            continue
        stated = {
            token.start
            for clause, token in asked
            if metric_of(clause) in (goal.metric, None)
            and _states(_with_unit(token.value, clause), goal)
        }
        if not stated:
            raise Unclear(f"How far should {goal.subject} go? '{goal}' is not in the sentence.")
        used |= stated
    for _, token in asked:
        if token.start not in used:
            raise Unclear(f"What does {sentence.quote(token)} apply to?")


def _with_unit(said: Amount, clause: Clause) -> Amount:
    return next((said.like(was) for was in clause.values("baseline")), said)


def _states(said: Amount, goal: Goal) -> bool:
    wanted = goal.by_percent if goal.to is None else goal.to
    # The tolerance lets a third be 33.3%.
    return any(isclose(value, wanted or 0, rel_tol=2e-3) for value in _readings(said, goal))


def _readings(said: Amount, goal: Goal) -> Iterator[float]:
    if goal.to is None:
        if said.of in ("percent", "times"):
            yield from (changes_percent(said, goal.direction, level) for level in (False, True))
    elif said.of == goal.metric:
        yield said.value
    elif goal.metric == "packet_loss" and said.of in ("percent", ""):
        # A percentage lost or delivered, or a bare ratio.
        yield from (said.value, 100 - said.value if said.of else 100 * said.value)


def _scopes_match(intent: Intent, clauses: Sequence[Clause]) -> None:
    said = [scope_of(clause) for clause in clauses]
    for clause, scope in zip(clauses, said, strict=True):
        # A name that stands beside a metric must be on a goal for that metric.
        metric = None if clause.reports else metric_of(clause)
        used = _covered([goal for goal in intent.goals if metric in (None, goal.metric)])
        lost = any(set(named) - set(covered) for named, covered in zip(scope, used, strict=True))
        if lost and not (_needs_no_goal(clause, intent) or _is_superseded(clause, clauses)):
            raise Unclear(f"Which goal does '{clause.text}' apply to?")
    for at, kind in enumerate(("slice", "cell", "hours", "exception of cell")):
        for value in _covered(intent.goals)[at]:
            if all(value not in scope[at] for scope in said):
                raise Unclear(f"Did you mean the {kind} {value}? The sentence does not say so.")


def _covered(goals: Sequence[Goal]) -> Scope:
    return Scope(
        tuple(goal.slice for goal in goals if goal.slice),
        tuple(goal.cell for goal in goals if goal.cell),
        tuple(goal.hours for goal in goals if goal.hours),
        tuple(cell for goal in goals for cell in goal.except_cells),
    )


def _needs_no_goal(clause: Clause, intent: Intent) -> bool:
    """Say whether a clause concedes something, or only asks that something be kept."""
    metric = metric_of(clause)
    if metric is None:
        return clause.has("although") or (
            clause.has("not", "keep") and not clause.has("cell", "hours")
        )
    return clause.has("although") or (metric in intent.protect and not clause.has("amount"))


def _is_superseded(clause: Clause, clauses: Sequence[Clause]) -> bool:
    """Say whether a report's scope gives way to the goals' own: `cell 2 is fine, help cell 6`."""
    requests = [c for c in clauses if metric_of(c) and not c.reports]
    own = all(c.has(token.tag) for c in requests for token in clause.all(*SCOPES))
    return clause.reports and bool(requests) and own and not clause.has("bad", "too", "not")


def check_consistent(intent: Intent, sentence: Sentence) -> None:
    """Refuse goals that contradict or repeat each other, a protection, or an exception."""
    once = sum(len(c.all("amount")) for c in sentence.clauses if not c.reports) == 1
    for one, other in combinations(intent.goals, 2):
        if one.subject != other.subject or not _overlap(one, other):
            continue
        same_form = (one.to is None) == (other.to is None)
        if one.direction != other.direction or (same_form and one.hours == other.hours):
            raise Unclear(f"Which do you want: {one}, or {other}?")
    for goal in intent.goals:
        if goal.cell in intent.spared:
            raise Unclear(f"Should cell {goal.cell} be changed, or left alone?")
        wide = goal.model_copy(update={"slice": None, "cell": None, "hours": None})
        if once and wide != goal and wide in intent.goals and not sentence.all("network"):
            raise Unclear(f"Which do you want: {goal}, or {wide}?")
        whole = not (goal.slice or goal.cell) and goal.to is None
        if goal.metric in intent.protect and whole:
            raise Unclear(f"Should {goal.subject} go {goal.direction}, or stay as it is?")


def _overlap(one: Goal, other: Goal) -> bool:
    return any(a.covers((b.hours or (0, 24))[0]) for a, b in ((one, other), (other, one)))
