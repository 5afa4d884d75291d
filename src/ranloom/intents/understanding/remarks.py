"""Clauses that stand beside a request: `the robots keep stalling`, `Step 3.`, `much obliged`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ranloom.intents.understanding.clauses import Clause
from ranloom.intents.understanding.lexicon import (
    ASKING,
    DIRECTED,
    METRIC,
    NAMES,
    NARROWING,
    SCOPES,
    joined,
)
from ranloom.intents.understanding.meaning import metric_of, wish_of
from ranloom.intents.understanding.passing import governor
from ranloom.intents.understanding.result import Unclear

_STRANGE = ("unknown", "outside", "calendar", "vague", "topic", "ask")
_BINDING = ("if", "except", "proviso", "trouble", "cancel", "ditto", "clock", "oclock", "moment")
_SUBJECTS = ("speaker", "people", "it", "network", *NAMES)
_NO_SUBJECT = ("place", "of", "between", "not", "cap", "change", "than", "limit", *ASKING)
_WHERE = ("in", "at", "on", "for", "across", "throughout")
_RESTRICTING = (
    "apply", "applies", "applicable", "valid", "limited", "restricted", "expires", "until",
    "starting", "starts", "begins", "deadline", "due", "date", "duration", "location", "schedule",
)  # fmt: skip
LONGEST_HEADING = SHORTEST_PROSE = 3


def with_remarks(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """Yield the clauses, with the remarks among them marked."""
    asked = [at for at, clause in enumerate(clauses) if _may_ask(clause)]
    for at, clause in enumerate(clauses):
        later = [clauses[n] for n in asked if n > at]
        follows = any(n < at for n in asked)
        bound = clause.has(*_BINDING) or clause.tokens[0].tag in ("ask", "auxiliary")
        bound |= clause.link == "or" and clause.has("amount")
        bound |= _is_an_order(clause) and not _is_a_heading(clause)
        if follows and _confines(clause):
            question = f"A goal cannot hold '{clause.text}'. Should it apply without that?"
            yield replace(clause, tokens=(joined("trouble", question, clause.tokens),))
        elif not (later or follows) or bound or restricts(clause) or _is_listed(clauses, at):
            yield clause
        elif _is_small_talk(clauses, at, follows) or (follows and _contrasts(clauses, at)):
            yield replace(clause, remark=True)
        elif _measures(clause):
            yield replace(clause, remark=_leads_up(clause, later) or _mentions(clause, follows))
        else:
            shares_verb = clause.has("move") and at + 1 in asked and clauses[at + 1].link == "and"
            yield replace(clause, remark=not shares_verb and _is_idle(clause, follows))


def _may_ask(clause: Clause) -> bool:
    aimed = clause.has(*DIRECTED, *ASKING, "bad", "too")
    return aimed and (_measures(clause) or (clause.has("it") and clause.has(*DIRECTED)))


def _measures(clause: Clause) -> bool:
    return bool(metric_of(clause)) or any(said.of for said in clause.values("amount"))


def _is_an_order(clause: Clause) -> bool:
    """Say whether it asks for something out of reach, as `then reboot the router` does."""
    first = next((t for t in clause.tokens if t.tag not in (*ASKING, "speaker", "to")), None)
    if first is None or first.tag != "outside":
        return False
    describes = first.word.endswith(("ed", "ing")) or first.value in ("user", "measure", "chat")
    asked = any(token.tag in ASKING for token in clause.before("outside"))
    # In "the contract says" it is the subject.
    acts = any(t.tag in ASKING and t.word.endswith(("s", "ed")) for t in clause.tokens[1:3])
    return asked or not (describes or acts or clause.has("be"))


def _is_listed(clauses: Sequence[Clause], at: int) -> bool:
    """Say whether it is a bare metric in a list, as in `delay and loss must not rise`."""
    bare = [token.tag for token in clauses[at].tokens] == ["metric"]
    listed = clauses[at].ending in (",", "and") and at + 1 < len(clauses)
    return bare and listed and clauses[at + 1].tokens[0].tag == "metric"


def _is_a_heading(clause: Clause) -> bool:
    return clause.ending == ":" and len(clause.tokens) <= LONGEST_HEADING


def restricts(clause: Clause) -> bool:
    """Say whether it tells when or where the request holds: `valid on weekends`."""
    return _narrows(clause) and any(token.word in _RESTRICTING for token in clause.tokens)


def _confines(clause: Clause) -> bool:
    """Say whether it takes up the request to narrow it: `this is only for weekends`."""
    cued = {"only", "just", "applies"} & {*clause.text.lower().split()}
    return clause.tokens[0].tag == "it" and bool(cued) and _narrows(clause)


def _sentence_around(clauses: Sequence[Clause], at: int) -> Sequence[Clause]:
    start = max(n for n in range(at + 1) if not n or clauses[n].link == "stop")
    ends = (n for n in range(at + 1, len(clauses)) if clauses[n].link == "stop")
    return clauses[start : next(ends, len(clauses))]


def _is_small_talk(clauses: Sequence[Clause], at: int, follows: bool) -> bool:
    """Say whether it is prose that is set off from the request, and names nothing of a goal."""
    clause, sentence = clauses[at], _sentence_around(clauses, at)
    if _measures(clause) or clause.has(*SCOPES, "same", "keep", "cap"):
        return False
    if follows and clause.has("not", "it", "change", *DIRECTED):
        return False
    if not follows and clause.ending == "so":
        return True
    places = clause.tokens[0].word in _WHERE or clause.tokens[0].tag == "calendar"
    prose = len(clause.text.split()) >= SHORTEST_PROSE and not places
    apart = not any(_measures(c) or c.has("amount") for c in sentence)
    personal = not follows and clause.tokens[0].word in ("i", "im", "ive") and not _narrows(clause)
    return personal or (apart and prose) or (_is_a_heading(clause) and clause.has("outside"))


def _contrasts(clauses: Sequence[Clause], at: int) -> bool:
    """Say whether it only rules out a mishearing: `by 5%, not by 50%` or `lower, not higher`."""
    last, clause = clauses[at - 1 : at + 1]
    tags = [token.tag for token in clause.tokens if token.tag not in ("by", "to")]
    if clause.tokens[0].word != "not" or tags not in (["not", "amount"], ["not", "move"]):
        return False
    return last.has(tags[1]) and clause.values(tags[1])[0] not in last.values(tags[1])


def _leads_up(clause: Clause, later: Sequence[Clause]) -> bool:
    """Say whether it only brings up what a later clause is about: `delay exceeds its target`."""
    metric = metric_of(clause)
    own = (metric,) if clause.has("amount") else (metric, None)
    taken_up = [c for c in later if metric_of(c) in own or (c.has("it") and not c.has(*METRIC))]
    if not metric or not taken_up or clause.has("not", "same", "refused"):
        return False
    if clause.has("amount") and not any(c.has("amount") for c in taken_up):
        return False
    try:
        wish_of(clause, metric)
    except Unclear:
        if all(c.link == "and" and not c.has("amount", "it") for c in taken_up):
            return False  # "more power and less power"
        return not (clause.has("amount") and clause.has(*ASKING, "by", "to"))
    return False


def _mentions(clause: Clause, follows: bool) -> bool:
    """Say whether a metric or an amount is only told of: `a customer called about lag`."""
    if not clause.has(*_STRANGE) or clause.has(*ASKING, "same", "not", "it", "mark"):
        return False
    opens = clause.tokens[0].tag in (*_NO_SUBJECT, *METRIC, "move", "amount")
    return _tells(clause) and not opens and not (follows and clause.has("amount"))


def _is_idle(clause: Clause, follows: bool) -> bool:
    """Say whether a clause with no metric has no bearing on a goal."""
    if clause.has("same") or (clause.has("not") and (follows or clause.has("it", *SCOPES))):
        return False
    if clause.has("amount") and (follows or clause.has(*DIRECTED, "to", "by")):
        return _tells(clause) and not clause.has(*DIRECTED, *ASKING)
    if _tells(clause):
        return clause.has(*_STRANGE, "bad") and not (clause.has("keep") and clause.has(*NAMES))
    if _narrows(clause) or clause.has("not", "outside", "keep", "cap", "change"):
        return False
    if follows:  # a courtesy; after "and" or with a verb it would be another request
        return clause.has("unknown", "ask") and clause.link != "and" and not clause.has(*DIRECTED)
    if clause.has(*SCOPES):
        return clause.has(*_STRANGE, "bad") and clause.has("move", "bad")  # "SLA breach on video"
    return not (clause.has("it") and clause.has(*DIRECTED))  # a heading


def _tells(clause: Clause) -> bool:
    """Say whether it has a subject and a verb."""
    head = clause.tokens[0]
    if head.tag in (*_NO_SUBJECT, "move") and not head.word.endswith("s"):
        return False
    for before, token in pairwise(clause.tokens):
        if token.tag in ("be", "bad", "not", *ASKING):
            return True
        if token.tag in ("unknown", "move", "outside", "ask") and before.tag != "place":
            agrees = before.word.endswith("s") != token.word.endswith("s")
            if agrees or before.tag in _SUBJECTS or token.word.endswith(("ed", "ing")):
                return True
    return head.tag == "be"


def _narrows(clause: Clause) -> bool:
    """Say whether it may name a place or a time."""
    return clause.has("calendar") or any(
        token.value in NARROWING or governor(clause.tokens, at) in _WHERE
        for at, token in enumerate(clause.tokens)
        if token.tag == "unknown"
    )
