"""What clauses leave unsaid because a neighbour says it: a verb, an amount, a metric or a scope."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ranloom.intents.understanding.clauses import Clause
from ranloom.intents.understanding.lexicon import (
    BOUNDS,
    DIRECTED,
    METRIC,
    NAMES,
    SCOPES,
    VERBS,
    Token,
)
from ranloom.intents.understanding.meaning import metric_of
from ranloom.intents.understanding.result import Unclear
from ranloom.network.goal import MEASURES

_PREDICATE = (*DIRECTED, *VERBS, "not", "be", "bad", "too", "refused", "although", "because")
_AMOUNT = ("by", "to", "amount", "sign", *BOUNDS)
_OF_THE_NETWORK = ("power", "energy_efficiency")  # a slice's name never spreads to these


class Scope(NamedTuple):
    """The slices, cells and spans of hours that a clause covers, and the cells that it spares."""

    slices: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    hours: tuple[tuple[float, float], ...] = ()
    spared: tuple[str, ...] = ()

    def filled(self, other: "Scope", metric: str | None) -> "Scope":
        """Return it with another's values where it has none."""
        slices = () if metric in _OF_THE_NETWORK else other.slices
        spared = tuple(dict.fromkeys(self.spared + other.spared))
        return Scope(
            self.slices or slices, self.cells or other.cells, self.hours or other.hours, spared
        )


def scope_of(clause: Clause) -> Scope:
    """Return the scope that a clause states itself."""
    slices, cells = (tuple(n for names in clause.values(kind) for n in names) for kind in NAMES)
    hours = tuple(dict.fromkeys(clause.values("hours")))
    if clause.has("except") and not cells:
        raise Unclear(f"Which cells does '{clause.text}' mean? Only cells can be left out.")
    if cells and (clause.has("except") or (clause.has("not", "same") and not metric_of(clause))):
        if metric_of(clause) or (clause.has("not") and clause.has("except")):
            raise Unclear(f"In '{clause.text}', which cells should be left alone?")
        return Scope(slices, (), hours, cells)
    return Scope(slices, cells, hours)


def completed(clauses: Sequence[Clause]) -> list[Clause]:
    """Return the clauses, each with the words that it borrows from a neighbour."""
    clauses = _rejoined(clauses)
    done = list(clauses)
    for at in range(1, len(done)):
        done[at] = _from_left(done[at], done[:at], clauses[at + 1 :])
    for at in reversed(range(len(done) - 1)):
        done[at] = _from_right(done[at], done[at + 1], clauses[at + 1])
    return done


def _rejoined(clauses: Sequence[Clause]) -> list[Clause]:
    """Join a metric to what is said of it, as in `power: no change`."""
    done: list[Clause] = []
    for clause in clauses:
        named = (
            done
            and done[-1].has(*METRIC)
            and not done[-1].has(*DIRECTED, "amount", "be", "not", "bad")
        )
        if (
            named
            and not clause.has(*METRIC, *SCOPES)
            and clause.has(*DIRECTED, "not", "amount")
            and (metric_of(clause) in (None, metric_of(done[-1])))
        ):
            left = done.pop()
            clause = Clause(left.tokens + clause.tokens, f"{left.text} {clause.text}", left.link)
        done.append(clause)
    return done


def _with(clause: Clause, before: Sequence[Token] = (), after: Sequence[Token] = ()) -> Clause:
    """Return a clause with borrowed tokens, placed where they would have been said."""
    start, end = clause.tokens[0].start, clause.tokens[-1].end
    moved = [
        t._replace(start=start - len(before) + n, end=start, borrowed=True)
        for n, t in enumerate(before)
    ]
    added = [t._replace(start=end + n, end=end, borrowed=True) for n, t in enumerate(after)]
    return replace(clause, tokens=(*moved, *clause.tokens, *added))


def _from_left(clause: Clause, earlier: Sequence[Clause], later: Sequence[Clause]) -> Clause:
    left = next((c for c in reversed(earlier) if c.has(*METRIC, "amount")), None)
    if left is None or clause.has("although", "because", "purpose", "except", "if"):
        return clause
    implied = metric_of(clause)
    asks = clause.has("amount") or (clause.has("move") and not clause.has("vague", "not"))
    if (
        not clause.has(*METRIC)
        and implied in (None, metric_of(left))
        and asks
        and not clause.reports
    ):
        # "Delay is too high, cut it by 20%". What is said of "it" must be understood whole.
        names = [t for t in left.all(*SCOPES) if not clause.has(t.tag)]
        unknown = left.all("unknown", "outside", "calendar")
        metric = left.all(*METRIC) or [
            token._replace(tag="metric", value=metric_of(left)) for token in left.all("amount")
        ]
        was = [
            t._replace(tag="baseline")
            for t in left.all("amount")
            if left.reports and t.value.of in MEASURES
        ]
        was = (
            was
            if clause.has("amount") and not clause.has("baseline") and not left.has("than")
            else []
        )
        clause = _with(clause, after=[*metric[: bool(metric_of(left))], *names, *unknown, *was])
    left = earlier[-1]
    if (
        clause.link == "or"
        and metric_of(clause)
        and left.has("not")
        and clause.has(*VERBS)
        and not clause.has("not")
    ):
        return _with(clause, left.all("not")[:1])  # "without hurting delay or raising power"
    if (
        not metric_of(clause)
        or not _continues(clause)
        or clause.has("be", "not", "want", "keep", "although")
    ):
        return clause
    anchor = min((t.start for t in left.all(*METRIC)), default=left.tokens[-1].end)
    opening = [t for t in left.tokens if t.start < anchor and t.tag in (*_PREDICATE, *_AMOUNT)]
    if clause.has(*DIRECTED, "change", "too", "bad"):
        # "Keep delay under 5 ms and loss under 1%", or "don't let ... or loss exceed 1%".
        negated = left.has("not")
        return _with(
            clause,
            [
                t
                for t in opening
                if t.tag in ("want", "allow", "keep")
                or (
                    negated
                    and t.tag == "not"
                    and (clause.link == "or" or not left.has(*DIRECTED, "change"))
                )
            ],
        )
    if clause.has("amount"):
        opening = [
            t for t in left.all(*_PREDICATE) if t.tag not in (*BOUNDS, "sign") or t.tag == "cap"
        ]
        return _with(clause, [] if left.has("not") or left.reports else opening)
    if any(c.has("be") or c.has("want") for c in later[:1] if c.link == "and") and left.has(
        "amount"
    ):
        return clause
    return _with(clause, opening)


def _from_right(clause: Clause, right: Clause, as_said: Clause) -> Clause:
    if right.link in ("stop", "but") or not clause.has(*METRIC) or clause.has("amount"):
        return clause
    if not metric_of(right):
        return clause
    anchor = min((t.start for t in as_said.all(*METRIC)), default=-1)
    closing = [t for t in right.tokens if t.start > anchor and t.tag in (*_PREDICATE, *_AMOUNT)]
    if not clause.has(*DIRECTED, "be", "bad", "too", "change", "refused"):
        # "Delay and loss must not rise". In "keep delay and cut power" nothing is shared.
        bare = not clause.has("keep", "not") or metric_of(right) == metric_of(clause)
        own_verb = any(t.start < anchor for t in as_said.all(*VERBS, "not"))
        fits = all(a.of in ("percent", "times", metric_of(clause)) for a in right.values("amount"))
        shares = not own_verb and fits and (bare or not right.has("amount") or right.has("by"))
        return _with(clause, after=closing) if shares else clause
    # "Cut delay and loss by 10%".
    relative = all(a.of in ("percent", "times") for a in right.values("amount"))
    if relative and not as_said.has(*VERBS, "not", "sign") and not clause.reports:
        level = (
            metric_of(right) == "packet_loss" and right.has("to", *BOUNDS) and not right.has("by")
        )
        return clause if level else _with(clause, after=[t for t in closing if t.tag in _AMOUNT])
    return clause


def shared_scopes(clauses: Sequence[Clause], aimed: Sequence[Clause]) -> dict[Clause, Scope]:
    """Return the scope of each clause that became a goal.

    A scope that opens the request, or stands by itself, covers every goal without its own.
    """
    scopes = {clause: scope_of(clause) for clause in aimed}
    _share_within_lists(aimed, scopes)
    heading, waiting = Scope(), list[Clause]()
    for at, clause in enumerate(clauses):
        if clause in scopes:
            if not waiting:
                heading = _fronted(clause).filled(heading, None)
            scopes[clause] = scopes[clause].filled(heading, metric_of(clause))
            waiting.append(clause)
        elif clause.has(*SCOPES) and (scope := _lent(clause)):
            follows = at + 1 < len(clauses) and clauses[at + 1].link != "stop"
            later = any(c in scopes for c in clauses[at + 1 :])
            if later and (not waiting or (follows and not scope.spared)):
                heading = scope.filled(heading if not waiting else Scope(hours=heading.hours), None)
            else:
                for earlier in waiting:
                    scopes[earlier] = scopes[earlier].filled(scope, None)
    return scopes


def _lent(clause: Clause) -> Scope | None:
    """Return the scope that a clause without a goal gives to others."""
    if not clause.reports:
        promise = metric_of(clause) or (clause.has("not", "keep") and not clause.has("cell"))
        return None if promise else scope_of(clause)
    if clause.has("although"):
        return None
    if clause.has(*NAMES) and not clause.has("bad", "too", "level", "move", "amount"):
        raise Unclear(f"Is the goal for the part named in '{clause.text}', or for all the rest?")
    return scope_of(replace(clause, tokens=tuple(clause.all(*SCOPES))))


def _fronted(clause: Clause) -> Scope:
    """Return the scope before the verb, as in `overnight cut power`."""
    verb = min((token.start for token in clause.all(*VERBS)), default=0)
    early = [token for token in clause.all(*SCOPES) if token.start < verb]
    before_metric = all(token.start > verb for token in clause.all(*METRIC))
    early = [token for token in early if before_metric or token.tag == "hours"]
    return scope_of(replace(clause, tokens=tuple(early)))


def _share_within_lists(aimed: Sequence[Clause], scopes: dict[Clause, Scope]) -> None:
    """Share scopes in `cut URLLC delay and loss` and `cut delay and loss for URLLC`."""
    for left, right in zip(aimed, aimed[1:], strict=False):
        if _continues(right) or right.has("it"):
            scopes[right] = scopes[right].filled(scopes[left], metric_of(right))
    for left, right in reversed(list(zip(aimed, aimed[1:], strict=False))):
        if _continues(right) and metric_of(left) != metric_of(right):
            named = right.all(*METRIC, "amount")[0].start
            early = {t.tag for t in right.all(*SCOPES) if t.start < named}
            scope = scopes[right]._replace(**{f"{tag}s": () for tag in early - {"hours"}})
            scopes[left] = scopes[left].filled(scope, metric_of(left))


def _continues(clause: Clause) -> bool:
    """Say whether a clause goes on from the one before, with no verb of its own in front."""
    named = min((token.start for token in clause.all(*METRIC, "amount")), default=0)
    own = [t for t in clause.all(*VERBS) if t.start < named and not t.borrowed]
    return clause.link in ("and", "or", "comma") and not own
