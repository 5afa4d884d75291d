"""What a clause leaves unsaid because a neighbour says it: a metric, a verb or an amount."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ranloom.intents.understanding.clauses import Clause
from ranloom.intents.understanding.lexicon import BOUNDS, DIRECTED, METRIC, SCOPES, VERBS, Token
from ranloom.intents.understanding.meaning import metric_of
from ranloom.network.goal import MEASURES

_JUDGED = ("be", "bad", "too", "refused")
_PREDICATE = (*DIRECTED, *VERBS, *_JUDGED, "not", "although", "because")
_AMOUNT = ("by", "to", "amount", "sign", *BOUNDS)


def completed(clauses: Sequence[Clause]) -> list[Clause]:
    """Return the clauses, each with the words that it borrows from a neighbour."""
    said = _with_amount_for_each(_rejoined(clauses))
    done = list(said)
    for at in range(1, len(done)):
        last = next((c for c in reversed(done[:at]) if metric_of(c)), None)
        apart = done[at].remark or done[at].has("although", "because", "purpose", "except", "if")
        if last and not apart:
            done[at] = _with_subject(done[at], last)
            done[at] = _with(done[at], before=_verb_from(done[at - 1], done[at], said[at + 1 :]))
    for at in reversed(range(len(done) - 1)):
        done[at] = _with(done[at], after=_ending_from(done[at + 1], said[at + 1], done[at]))
    return done


def _with_amount_for_each(clauses: list[Clause]) -> list[Clause]:
    """Share the amount in `raise efficiency and cut loss, 10% each`."""
    ending = clauses[-1].tokens[-2:] if clauses else ()
    if [token.tag for token in ending] != ["amount", "network"] or ending[1].word != "each":
        return clauses
    lacking = [c for c in clauses if c.has(*METRIC) and not (c.reports or c.has("amount", "not"))]
    shared = [_with(c, after=ending[:1]) if c in lacking else c for c in clauses]
    return shared[:-1] if lacking and len(clauses[-1].tokens) == len(ending) else shared


def _rejoined(clauses: Sequence[Clause]) -> list[Clause]:
    """Join a metric to what is said of it, as in `power: no change`."""
    done: list[Clause] = []
    for clause in clauses:
        if done and _is_predicate_of(done[-1], clause):
            left = done.pop()
            done.append(
                Clause(left.tokens + clause.tokens, f"{left.text} {clause.text}", left.link)
            )
        elif done and _spares_the_cell_of(done[-1], clause):
            left = done.pop()
            done.append(Clause((*left.all("cell"), *clause.tokens), clause.text, left.link))
        else:
            done.append(clause)
    return done


def _is_predicate_of(left: Clause, clause: Clause) -> bool:
    return (
        left.has(*METRIC)
        and not (left.remark and left.has("unknown", "outside", "calendar", "ask"))
        and not clause.remark
        and not left.has(*DIRECTED, *_JUDGED, "amount", "not", "because")
        and clause.has(*DIRECTED, "not", "amount")
        and not clause.has(*METRIC, *SCOPES, "be")
        and metric_of(clause) in (None, metric_of(left))
    )


def _spares_the_cell_of(left: Clause, clause: Clause) -> bool:
    """Say whether they are `cell 4 serves the hospital` and `so leave it alone`."""
    spares = clause.has("except", "same") or (clause.has("not") and clause.has("change"))
    spares |= clause.tokens[0].word == "leave" and clause.has("it")
    about = left.has("cell") and not metric_of(left) and not left.has("except", "not")
    return about and spares and not clause.has(*METRIC, *SCOPES, "amount", "vague")


def _with(clause: Clause, before: Sequence[Token] = (), after: Sequence[Token] = ()) -> Clause:
    """Return a clause with borrowed tokens in front and behind."""
    first, last = ([token._replace(borrowed=True) for token in side] for side in (before, after))
    return replace(clause, tokens=(*first, *clause.tokens, *last))


def _with_subject(clause: Clause, last: Clause) -> Clause:
    """Complete `delay is too high, cut it by 20%` and `cut delay by 10%, same for loss`."""
    if clause.has("ditto"):
        own = [t._replace(tag="want") if t.tag == "ditto" else t for t in clause.tokens]
        rest = [t for t in last.tokens if not (t.tag in (*METRIC, *SCOPES) and clause.has(t.tag))]
        return _with(replace(clause, tokens=tuple(own)), after=rest)
    points_back = clause.has(*BOUNDS) and clause.tokens[-1].tag == "it"
    if points_back and last.reports and not clause.has("amount", *METRIC):
        # "10 ms is our limit, so stay under it".
        return _with(clause, after=last.all(*METRIC, *SCOPES, "amount"))
    asks = clause.has("amount") or (clause.has("move") and not clause.has("vague", "not"))
    fits = not clause.has(*METRIC) and metric_of(clause) in (None, metric_of(last))
    if clause.reports or not (asks and fits):
        return clause
    subject = last.all(*METRIC) or [last.tokens[0]._replace(tag="metric", value=metric_of(last))]
    scopes = [token for token in last.all(*SCOPES) if not clause.has(token.tag)]
    # What "it" stands for must be understood whole, though a report need not be.
    tokens = [subject[0], *scopes, *last.all("unknown", "outside", "calendar")]
    if (
        last.reports
        and not last.has("than")
        and clause.has("amount")
        and not clause.has("baseline")
    ):
        tokens += [t._replace(tag="baseline") for t in last.all("amount") if t.value.of in MEASURES]
    return _with(clause, after=tokens)


def _verb_from(left: Clause, clause: Clause, later: Sequence[Clause]) -> list[Token]:
    """Return what a clause takes from the opening of the one before."""
    if not metric_of(clause) or clause.has("not"):
        return []
    opening = [t for t in left.before(*METRIC) if t.tag in (*_PREDICATE, *_AMOUNT)]
    # "Without hurting delay or raising power".
    negation = left.all("not")[:1] if clause.link == "or" else []
    if not clause.continues or clause.has("be", "want", "keep"):
        return negation
    if clause.has(*DIRECTED, "change", "too", "bad"):
        # "Keep delay under 5 ms and loss under 1%".
        return negation + [token for token in opening if token.tag in ("want", "allow", "keep")]
    if clause.has("amount"):
        # "Cut delay by 10% and loss by 20%".
        shared = [
            t for t in left.all(*_PREDICATE) if t.tag not in ("than", "limit", "extreme", "sign")
        ]
        return [] if left.has("not") or left.reports else shared
    # In "cut power by 10%, delay and loss must not rise" the list belongs to what follows.
    starts_list = left.has("amount") and later and later[0].link == "and"
    return [] if starts_list and later[0].has("be", "want") else opening


def _ending_from(right: Clause, as_said: Clause, clause: Clause) -> list[Token]:
    """Return what a clause takes from the end of the one after."""
    if right.link in ("stop", "but") or not metric_of(right):
        return []
    if not clause.has(*METRIC) or clause.has("amount"):
        return []
    opening = as_said.before(*METRIC) if as_said.has(*METRIC) else ()
    lent = len(list(takewhile(lambda token: token.borrowed, right.tokens)))
    ending = [t for t in right.tokens[lent + len(opening) :] if t.tag in (*_PREDICATE, *_AMOUNT)]
    relative = all(said.of in ("percent", "times") for said in right.values("amount"))
    if not clause.has(*DIRECTED, *_JUDGED, "change"):
        # "Delay and loss must not rise". In "keep delay and cut power" nothing is shared.
        own_verb = any(token.tag in (*VERBS, "not") for token in opening)
        same = metric_of(right) == metric_of(clause)
        bound = right.has("amount") and not right.has("by") and clause.has("keep", "not")
        return ending if not own_verb and (same or (relative and not bound)) else []
    # "Cut delay and loss by 10%", but not "cut delay and loss to 1%".
    level = metric_of(right) == "packet_loss" and right.has("to", *BOUNDS) and not right.has("by")
    if relative and not (level or clause.reports or as_said.has(*VERBS, "not", "sign")):
        return [token for token in ending if token.tag in _AMOUNT]
    return []
