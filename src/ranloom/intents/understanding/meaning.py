"""What one clause says of one metric: which way, and how far."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ranloom.intents.understanding.amounts import Amount, changes_percent, rounded
from ranloom.intents.understanding.clauses import Clause
from ranloom.intents.understanding.lexicon import BOUNDS, METRIC, SCOPES, Token
from ranloom.intents.understanding.result import Unclear, spoken
from ranloom.network.goal import MEASURES, Direction, Metric

OPPOSITE: dict[str, Direction] = {"up": "down", "down": "up"}
LARGEST_BARE_RATIO = 0.005  # "loss under 0.001" is a ratio; "under 0.1" could be a percentage
_ADVERBS = ("up", "down", "off", "away")
_NO_VERBS = (*_ADVERBS, "more", "less", "fewer", "higher", "extra", "greater", "bigger", "longer")
_HANDLING = ("turn", "dial", "take", "push", "pull")
_ORDERS = ("want", "need", "needs", "must", "should", "shall", "make", "set", "bring", "please")
# All that an order to make something worse may consist of.
_PLAIN = (
    *SCOPES, "metric", "amount", "baseline", "move", "than", "limit", "cap", "keep", "want", "not",
    "by", "to", "of", "place", "it", "now", "kind", "network", "polite", "speaker", "mark",
    "proviso",
)  # fmt: skip


class Wish(NamedTuple):
    """A goal without its scope."""

    direction: Direction
    by_percent: float | None = None
    to: float | None = None


def metric_of(clause: Clause) -> Metric | None:
    """Return the metric that a clause names, or that its unit implies."""
    units = [amount.of for amount in clause.values("amount", "baseline")]
    return next((m for m in clause.values(*METRIC) + units if m in MEASURES), None)


def moved(clause: Clause, metric: Metric) -> Direction | None:
    """Return the way in which a clause's verbs, signs and adjectives move a metric."""
    ways = _ways(clause, metric)
    found = {ways[value] for value in clause.values("move", "level", "sign")}
    if len(found) > 1:
        raise _which_way(clause, metric)
    return found.pop() if found else None


def _ways(clause: Clause, metric: Metric) -> dict[str, Direction]:
    """Return what up, down, better and worse mean for the metric as this clause names it."""
    better, turned = MEASURES[metric].better, clause.has("inverse")
    plain: dict[str, Direction] = OPPOSITE if turned else {"up": "up", "down": "down"}
    return plain | {"better": better, "worse": OPPOSITE[better]}


def wish_of(clause: Clause, metric: Metric) -> Wish | None:
    """Return what a clause wants of a metric, or None if only that it gets no worse."""
    said = clause.values("amount")
    # "Drop the 5 ms limit" is about a limit, and sets none.
    lifts = clause.has("cap") and clause.tokens[0].tag == "move" and not clause.has("to")
    if lifts or (len(clause.all("not", "refused")) > 1 and said):
        raise _which_way(clause, metric)
    wish = _with_amount(clause, metric, said[0]) if said else _without_amount(clause, metric)
    if wish and wish.direction != MEASURES[metric].better and not _orders_harm(clause, metric):
        raise _which_way(clause, metric)
    return wish


def leaning(clause: Clause, metric: Metric) -> Direction | None:
    """Return the way that a clause's known words point, if they agree, whatever else it holds."""
    with suppress(Unclear):
        way, side = moved(clause, metric), _side(clause, metric)
        if clause.has("not", "refused"):
            return side or (way and OPPOSITE[way])
        return way or side
    return None


def complains(clause: Clause, metric: Metric) -> bool:
    """Say whether a report tells that a metric is bad."""
    way, better = moved(clause, metric), MEASURES[metric].better
    if clause.has("not"):
        return way == better
    return way != better if way else clause.has("bad", "too")


def _orders_harm(clause: Clause, metric: Metric) -> bool:
    """Say whether it plainly orders a metric the bad way: `delay up 20%` may be a complaint."""
    # "Take 10% away from eMBB", but never a "from" that may turn a bound round.
    said = (t for t in clause.tokens if t.tag != "from" or clause.has(*BOUNDS))
    if any(token.tag not in _PLAIN for token in said) or "worse" in clause.values("move"):
        return False
    if clause.has("not"):
        return metric == "throughput" and clause.has("than") and not clause.has("move")
    opening = clause.before(*METRIC, "amount")
    asked = clause.has("polite", "proviso") or any(t.word in _ORDERS for t in clause.all("want"))
    if _moves_something_else(opening) or clause.tokens[0].word == "they":
        return False
    for verb, after in pairwise(clause.tokens[: len(opening) + 1]):
        # Not "rising delay", "higher delay" or "an increase in delay".
        describes = verb.word.endswith(("ed", "ing")) or after.word in ("in", "of")
        if verb.tag == "move" and verb.word not in _NO_VERBS and (asked or not describes):
            return True
    if clause.tokens[0].word in _HANDLING and any(t.word in _ADVERBS for t in clause.all("move")):
        return True  # "turn throughput down"
    held = any(token.tag in ("keep", "cap") for token in opening)
    return clause.has("amount") and (held or (asked and not clause.has("proviso")))


def _moves_something_else(opening: Sequence[Token]) -> bool:
    """Tell `raise our effort on delay` and `cut the drop in throughput` from plain orders."""
    verbs = sum(token.tag == "move" for token in opening)
    last = opening[-1].word if verbs else ""
    return last in ("on", "for", "with") or (verbs > 1 and last in ("in", "of"))


def _without_amount(clause: Clause, metric: Metric) -> Wish | None:
    way, better = moved(clause, metric), MEASURES[metric].better
    if clause.has("baseline"):
        raise Unclear(f"In '{clause.text}', to what value should {spoken(metric)} go?")
    if clause.has("not"):
        if way == better or len(clause.all("not")) > 1 or clause.has("cap"):
            raise _which_way(clause, metric)
        return None
    if clause.has("change"):
        raise _which_way(clause, metric)
    if clause.has("same") or (clause.has("keep") and not way and not clause.has(*BOUNDS)):
        if way:
            raise _which_way(clause, metric)
        return None
    if clause.has("than", "limit"):
        if clause.has("now") and _side(clause, metric) == better and not way:
            return None
        raise Unclear(f"In '{clause.text}', what is the limit, in {MEASURES[metric].unit}?")
    # With no number, "max" and "cap" are verbs.
    ways = {way, *(OPPOSITE[value] for value in clause.values("extreme"))} - {None}
    ways |= {"down"} if clause.has("cap") else set()
    if not ways and (clause.has("refused", "bad") or "power" in clause.values("inverse")):
        return Wish(better)
    if len(ways) != 1 or not (only := ways.pop()):
        raise _which_way(clause, metric)
    return Wish(only)


def _with_amount(clause: Clause, metric: Metric, said: Amount) -> Wish:
    way, side, unit = moved(clause, metric), _side(clause, metric), MEASURES[metric].unit
    was = next(iter(clause.values("baseline")), None)
    said = said.like(was) if was else said
    if not said.of and metric == "packet_loss" and said.value <= LARGEST_BARE_RATIO:
        said = Amount(100 * said.value, metric)
    if said.of not in (metric, "percent", "times"):
        raise Unclear(f"In '{clause.text}', is the amount of {spoken(metric)} in % or in {unit}?")
    leading = _leading(clause)
    is_change = "by" in leading or clause.has("sign") or said.of == "times"
    is_change |= _is_compared(clause)
    if metric == "packet_loss" and said.of == "percent" and not (is_change or said.is_fraction):
        # "Loss under 1%" is a level; "cut loss 10%" and "cut loss at least 10%" are changes.
        is_change = bool(way) and "to" not in leading and (not side or _side_as_said(clause) != way)
        is_change = (is_change and not was and not clause.has("inverse")) or _is_share(clause)
        said = said if is_change else Amount(said.value, metric)
    if said.of != metric:
        return _relative(clause, metric, said, way)
    if is_change or (way and not side and not was and "to" not in leading and _is_step(clause)):
        raise Unclear(f"By what percentage, or to how many {unit}, should {spoken(metric)} go?")
    return _absolute(clause, metric, said.value, way, side)


def _absolute(
    clause: Clause, metric: Metric, value: float, way: Direction | None, side: Direction | None
) -> Wish:
    better = MEASURES[metric].better
    if clause.has("not", "refused"):
        if not clause.has("than"):
            raise _which_way(clause, metric)
        # "Never drop below" negates the verb too; "cut to no more than" does not.
        way = OPPOSITE[way] if way and not _verb_before_not(clause) else way
    ways = {way, side} - {None}
    for was in (given.like(clause.values("amount")[0]) for given in clause.values("baseline")):
        if was.of == metric or (was.of, metric) == ("percent", "packet_loss"):
            ways.add("down" if value < was.value else "up")
    if clause.has("inverse"):
        if metric != "packet_loss":
            raise Unclear(f"In '{clause.text}', what percentage should be saved?")
        value = 100 - value
    if len(ways) > 1:
        raise _which_way(clause, metric)
    # An unknown verb may point either way, as in "strangle it to 100 Mbps".
    if (
        not ways
        and value
        and (clause.has("passed") or not clause.has("keep", "want", "polite", "to"))
    ):
        raise Unclear(f"Is '{clause.text}' a limit? Say 'under' or 'at least'.")
    return Wish((ways and ways.pop()) or better, to=rounded(value))


def _relative(clause: Clause, metric: Metric, said: Amount, way: Direction | None) -> Wish:
    leading, side = _leading(clause), _side(clause, metric)
    # In "get it to use 25% less" the word "to" leads to no level.
    compared = any(token.tag == "move" for token in _after_amount(clause)[:1])
    is_level = "to" in leading and "by" not in leading and not compared
    is_level &= not clause.has("inverse")  # savings that go to 20% are a cut by 20%
    is_level |= _is_share(clause) and bool(side or not way) and "by" not in leading
    # "Within 10%" and "limit the drop to 5%" bound a change, and are no share of today's value.
    if is_level and side and (not _is_share(clause) or "within" in clause.text.lower()):
        raise _limits_a_change(clause, metric)
    after = [token for token in _after_amount(clause) if token.tag == "than"]
    if after and way in (None, _ways(clause, metric)[after[0].value]):  # "20% below today's"
        way, side, is_level = _ways(clause, metric)[after[0].value], None, False
    if not way and (is_level or said.of == "times"):
        way = "up" if said.value > (100 if said.of == "percent" else 1) else "down"
    if not way and clause.has("inverse"):
        way = MEASURES[metric].better
    # "Cut by -20%" and "cut by 0.2x" can each be read in two ways.
    two_ways = "by" in leading and clause.values("sign") == ["down"] and clause.has("move")
    two_ways |= said.of == "times" and said.value < 1 and not is_level and "by" in leading
    two_ways |= is_level and any(was.of == "percent" for was in clause.values("baseline"))
    if not way or two_ways or (clause.has("inverse") and metric != "power"):
        raise _which_way(clause, metric)
    # A goal is the least change that will do, so a largest change cannot be one.
    side = OPPOSITE[side] if side and clause.has("inverse") else side
    at_least = any((a.tag, b.tag) == ("not", "than") for a, b in pairwise(clause.tokens))
    negated = clause.has("not") and not (side and (at_least or _verb_before_not(clause)))
    if negated or side not in (None, way if is_level else "up"):
        raise _limits_a_change(clause, metric)
    if (percent := changes_percent(said, way, is_level)) <= 0:
        raise Unclear(f"In '{clause.text}', by what percentage should {spoken(metric)} go {way}?")
    return Wish(way, by_percent=percent)


def _verb_before_not(clause: Clause) -> bool:
    return clause.has("not") and any(token.tag == "move" for token in clause.before("not"))


def _after_amount(clause: Clause) -> tuple[Token, ...]:
    return clause.tokens[len(clause.before("amount")) + 1 :]


def _side(clause: Clause, metric: Metric) -> Direction | None:
    """Return the side of its bound on which the metric must stay."""
    negated = clause.has("not", "refused")
    ways = _ways(clause, metric)
    sides = {OPPOSITE[ways[v]] if negated else ways[v] for v in clause.values("than")}
    sides |= {ways[value] for value in clause.values("limit", "extreme", "cap")}
    if len(sides) > 1 or (negated and sides and not clause.has("than")):
        raise _which_way(clause, metric)
    return sides.pop() if sides else None


def _side_as_said(clause: Clause) -> str:
    """Return the side of a bound, with a negation applied only if it stands right before it."""
    tokens = clause.tokens
    at = next(n for n, token in enumerate(tokens) if token.tag in BOUNDS)
    value: str = tokens[at].value
    return OPPOSITE.get(value, "") if at and tokens[at - 1].tag == "not" else value


def _leading(clause: Clause) -> set[str]:
    """Return the tags of the small words that lead up to the amount."""
    tags = set()
    for token in reversed(clause.before("amount")):
        if token.tag not in ("by", "to", "not", "sign", *BOUNDS) and token.word not in _ADVERBS:
            break
        tags.add(token.tag)
    return tags


def _is_share(clause: Clause) -> bool:
    """Say whether the amount is `80% of today's`."""
    tags = [t.tag for t in _after_amount(clause) if t.tag not in ("it", "speaker")]
    return tags[:2] == ["of", "now"] or (tags == ["of", "metric", "now"] and not clause.has("move"))


def _is_compared(clause: Clause) -> bool:
    """Say whether the amount is a difference, as in `50 Mbps more than now`."""
    return [token.tag for token in _after_amount(clause)[:2]] == ["than", "now"]


def _is_step(clause: Clause) -> bool:
    """Say whether an amount with no preposition is a step, as in `shave 2 ms off`."""
    return any(value != "better" for value in clause.values("move")) or not clause.has("keep")


def _which_way(clause: Clause, metric: Metric) -> Unclear:
    return Unclear(f"In '{clause.text}', should {spoken(metric)} go up or down, and how far?")


def _limits_a_change(clause: Clause, metric: Metric) -> Unclear:
    return Unclear(
        f"'{clause.text}' limits a change. What is the bound on {spoken(metric)} in "
        f"{MEASURES[metric].unit}, or should it simply get no worse?"
    )
