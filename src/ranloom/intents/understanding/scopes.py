"""Which slices, cells and hours each goal covers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ranloom.intents.understanding.clauses import Clause
from ranloom.intents.understanding.lexicon import METRIC, NAMES, SCOPES, VERBS
from ranloom.intents.understanding.meaning import metric_of
from ranloom.intents.understanding.result import Unclear

OF_THE_NETWORK = ("power", "energy_efficiency")  # a slice's name never spreads to these
_COMPARATIVES = ("less", "lesser", "fewer", "more", "higher", "better")


class Scope(NamedTuple):
    """The slices, cells and spans of hours that a clause covers, and the cells that it spares."""

    slices: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    hours: tuple[tuple[float, float], ...] = ()
    spared: tuple[str, ...] = ()

    def filled(self, other: "Scope", metric: str | None) -> "Scope":
        """Return it with another's values where it has none."""
        slices = () if metric in OF_THE_NETWORK else other.slices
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
    left = any(token.word in ("leave", "leaving") for token in clause.tokens)
    denied = any(t.tag == "not" and t.word != "nothing" for t in clause.tokens)
    negated = (left or denied or clause.has("same")) and not (metric_of(clause) or clause.reports)
    if cells and (clause.has("except") or negated):
        contrasts = len(clause.all("cell")) > 1 and clause.tokens[0].tag == "cell"  # "6, not 5"
        if metric_of(clause) or (clause.has("not") and (contrasts or clause.has("except"))):
            raise Unclear(f"In '{clause.text}', which cells should be left alone?")
        return Scope(slices, (), hours, cells)
    return Scope(slices, cells, hours)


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
        elif clause.has(*SCOPES) and (scope := _lent(clause, aimed, clauses)):
            follows = at + 1 < len(clauses) and clauses[at + 1].link != "stop"
            later = any(c in scopes for c in clauses[at + 1 :])
            if later and (not waiting or (follows and not scope.spared)):
                heading = scope.filled(heading if not waiting else Scope(hours=heading.hours), None)
            else:
                for earlier in waiting:
                    scopes[earlier] = scopes[earlier].filled(scope, None)
    return scopes


def _lent(clause: Clause, aimed: Sequence[Clause], clauses: Sequence[Clause]) -> Scope | None:
    """Return the scope that a clause without a goal gives to others."""
    if not clause.reports:
        promise = metric_of(clause) or (clause.has("not", "keep") and not clause.has("cell"))
        return None if promise else scope_of(clause)
    if clause.has("although"):
        return None
    named = clause.values(*NAMES)
    if named and any(c.has("except") and c.values("cell") == named for c in clauses):
        return None  # "cell 4 is on trial, so skip cell 4"
    if named and all(c.has(t.tag) for c in aimed for t in clause.all(*NAMES)):
        named = []  # each goal has its own
    taken_up = any(c.has("it") or set(named) <= set(c.values(*NAMES)) for c in aimed)
    if named and not taken_up and not clause.has("bad", "too", "level", "move", "amount", *METRIC):
        raise Unclear(f"Is the goal for the part named in '{clause.text}', or for all the rest?")
    return scope_of(replace(clause, tokens=tuple(clause.all(*SCOPES))))


def _fronted(clause: Clause) -> Scope:
    """Return the scope before the verb, as in `overnight cut power`."""
    opening = clause.before(*VERBS) if clause.has(*VERBS) else ()
    # In "URLLC delay must fall" the name belongs to its metric.
    kinds = ("hours",) if any(token.tag in METRIC for token in opening) else SCOPES
    early = [token for token in opening if token.tag in kinds]
    return scope_of(replace(clause, tokens=tuple(early)))


def _share_within_lists(aimed: Sequence[Clause], scopes: dict[Clause, Scope]) -> None:
    """Share scopes in `cut URLLC delay and loss` and `cut delay and loss for URLLC`."""
    for left, right in pairwise(aimed):
        # In "make URLLC snappier, say 35% less delay" the second only gives the amount.
        restates = metric_of(left) == metric_of(right) and right.link == "comma"
        restates &= right.has("amount") and not left.has("amount") and not right.has("network")
        if right.continues or right.has("it") or restates:
            scopes[right] = scopes[right].filled(scopes[left], metric_of(right))
    for left, right in reversed(list(pairwise(aimed))):
        listed = right.continues or _compares_alike(left, right)
        if listed and metric_of(left) != metric_of(right):
            early = {t.tag for t in right.before(*METRIC, "amount") if t.tag in SCOPES}
            scope = scopes[right]._replace(**{f"{tag}s": () for tag in early - {"hours"}})
            scopes[left] = scopes[left].filled(scope, metric_of(left))


def _compares_alike(left: Clause, right: Clause) -> bool:
    """Say whether they are `less delay` and `more throughput for video`, under one verb."""
    compared = all(t.word in _COMPARATIVES for c in (left, right) for t in c.all("move"))
    bare = right.tokens[0].word in _COMPARATIVES or right.tokens[0].borrowed
    return right.link == "and" and compared and bare and not left.has("amount", *SCOPES)
