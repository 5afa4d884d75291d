"""Words with several senses, each settled by what stands around it."""

import re

from ranloom.intents.questions.answer import NOUNS
from ranloom.intents.questions.narrowing import narrowing
from ranloom.intents.questions.places import IDLE, NARROWS, Place, Sense
from ranloom.intents.questions.question import COMPARING, HARMLESS, VERBS, is_any

_PROMISES = ("metric:sla", "fact:deadline", "fact:target")
_MOMENTS = ("point", "time", "moment", "case")
_CARRYING = re.compile(r"(carr(y|ie)|push|shift|mov|haul|pump|handl|shovel)(ing|e?d|e?s|e)?")
_REACHING = ("top", "hit", "reach", "reached", "pass", "break", "breach", "clear", "cleared")
_USING = ("use", "using", "used", "usage", "eat", "eating", "taking", "hogging", "getting")
_NEGATED = ("isnt", "arent", "wasnt", "werent", "didnt", "doesnt", "dont", "hasnt", "havent")


def _opening(place: Place) -> Sense:
    """Settle `ok so`, `Morning!`, `isn't it over 5 ms` and `which is the delay`."""
    token, opens = place.token, not place.before.without("filler").tokens
    if not opens:
        return None
    if token.word in ("ok", "okay", "alright") and place.near(1).word not in ("on", "for", "with"):
        return IDLE
    greets = token.word in ("morning", "afternoon", "evening") and token.start == 0
    if greets and place.near(1).word in (",", "!", ".", "all", "team", "folks", "guys"):
        return IDLE
    if token.tag == "not" and token.word in _NEGATED and not place.before.says("i", "we"):
        return None if place.before.says("what", "how") else ("present", None)
    if token.word == "now" and place.near(1).word in ("what", "how", "which", "when", "why"):
        return IDLE
    rest = place.after.without(*HARMLESS).tokens
    figure = place.near(1).tag in VERBS and place.near(2).word == "the" and rest
    if token.word == "which" and figure and rest[0].tag == "metric" and not place.whole.has("top"):
        return IDLE
    return None


def _asking(place: Place) -> Sense:
    """Settle what `who` and `when` ask for, and whether they ask at all."""
    token, whole = place.token, place.whole
    asks = token.tag == "who" and place.near(-1).tag != "kind"
    if asks and whole.has("kind") and not whole.has("cell", "slice", "serving"):
        return "which", None
    if token.word == "whose" and not whole.has("kind"):
        return "who", None
    if token.word in ("when", "while", "whilst") and place.before.has("metric"):
        rest = place.after.without(*HARMLESS)
        if rest.tokens and not place.before.has("when"):  # "the power when it peaked"
            return ("when", "clause") if rest.without("top", "peak").tokens else IDLE
    if "'ll" in whole.said(token) and token.word not in ("i", "that"):
        return "elsewhen", None
    return None


def _where(place: Place) -> Sense:
    """Tell `where is delay worst` from `where was delay at noon` and `where is mid-1`."""
    whole = place.whole
    if place.token.tag != "where":
        return None
    if whole.has("cell") and not whole.has("metric", "ue", "kind:ue", "topic"):
        return "fact", "position"
    if whole.has("kind:cell", "cell", "when", "ever") or place.near(-1).word in _MOMENTS:
        return IDLE
    picks = whole.has("top", "than", "passes", "miss") or not whole.has("metric", "topic")
    return ("where", "cell") if picks else IDLE


def _numbers(place: Place) -> Sense:
    """Settle `second worst`, `the one with`, and `top 5%` as a verb."""
    token, before, after = place.token, place.near(-1), place.near(1)
    if after.tag == "top" and (token.word == "second" or token.tag == "fraction"):
        return "place", int(token.value) if token.tag == "fraction" else 2
    counts = after.tag in ("unit", "share", "lasting", "fraction")
    if token[:2] == ("number", 1) and token.word.startswith("one") and not counts:
        return None if before.tag in ("than", "passes", "compare", "topic") else IDLE
    amount = after.tag == "number" or after.word == "a"
    if token.word in _REACHING and amount and place.near(2).tag in ("unit", "share"):
        return None if place.near(3).word == "of" or not place.at else ("passes", "up")
    return None


def _resources(place: Place) -> Sense:
    """Settle whether PRBs and bandwidth are what a cell has, or what is in use."""
    token, others = place.token, place.others
    varies = others.has("period", "peak", "stat:mean", "share", "when", "than", "passes")
    used = others.says(*_USING) or others.has("metric:busy", "metric:prb_use", "metric:draw")
    if token[:2] == ("fact", "prbs") and not others.has("metric:throughput", "unknown:narrows"):
        ranked = others.has("top:best", "top:worst", "stat:now") or token.word == "prb"
        counted = others.has("count") and not used
        return ("metric", "prb_use") if (used or varies or ranked) and not counted else None
    if token[:2] == ("fact", "bandwidth") and token.word == "bandwidth":
        users = others.has("slice", "ue", "kind:slice", "kind:ue")
        return ("metric", "throughput") if users or varies or others.says(*_USING[1:]) else None
    if token.word == "capacity" and token.tag == "metric":  # what could be carried is not recorded
        return ("metric", "prb_use") if used or others.has("share", "than") else NARROWS
    return None


def _metrics(place: Place) -> Sense:
    """Settle words that name a metric only in some company."""
    token, others = place.token, place.others
    if token.word.startswith(("mov", "walk", "driv", "travel")) and "how fast" in place.whole.text:
        return NARROWS if others.has("ue", "kind:ue") else None  # a speed, but no throughput
    if _CARRYING.fullmatch(token.word) and not others.has("metric", "fact", "topic", "serving"):
        return ("metric", "traffic") if others.says("much") or others.has("top") else None
    if token.word == "asking" and place.after.has("metric"):  # the boss, and no UE, is asking
        return IDLE
    if token.word == "loaded" and others.has("topic:apps", "topic:models"):
        return None if others.has("cell", "kind") else IDLE
    if token.word == "full" and others.has("metric") and place.near(-1).word != "how":
        return IDLE if place.near(1).tag in ("which", "each", "filler", "topic") else None
    if token.word in ("gig", "gigs") and others.has("metric:throughput"):
        return "unit", "throughput 1000"
    if token.word == "signal" and others.has("metric:sinr", "metric:cqi"):
        return IDLE if place.whole.said(token).lower() == "signal" else None
    waits = others.says("packet", "packets") and not others.has("metric", "fact")
    return ("metric", "delay") if token.tag == "how_long" and waits else None


def _changes(place: Place) -> Sense:
    """Settle `dropped`, `cost`, `saved` and `against`."""
    token, whole, before = place.token, place.whole, place.near(-1)
    falls = before.tag == "metric" and before.value not in ("volume", "traffic")
    if token.word.startswith("drop") and falls:  # "has it dropped?", "how low did it drop?"
        return IDLE if whole.has("top:min") else ("change", None)
    if token.word.startswith("cost") and not whole.has("topic", "app"):
        # Apps may cost throughput, and a cell watts. Nothing here costs money.
        in_kind = place.after.has("unit", "metric") or place.before.has("count")
        return IDLE if in_kind else NARROWS
    if token.word == "saved" and whole.has("topic:runs", "topic:models", "topic:intents"):
        return None if whole.has("metric") else IDLE
    if token.word in ("break", "broken") and place.after.says("down", "out"):
        return "each", "apart"
    if token.tag == "compare" and is_any(place.following, _PROMISES):
        return ("meet", None) if whole.wants_yes_or_no else IDLE
    return None


def _particles(place: Place) -> Sense:
    """Settle `up`, `down`, `off` and `over`, which mostly just belong to a verb."""
    token, others = place.token, place.others
    last = place.whole.said(token).lower().split()[-1:]
    of_cells = place.before.without("filler", *VERBS, "not", "always", "stat:now").tokens[-1:]
    state = bool(of_cells) and is_any(of_cells[0], ("cell", "kind:cell"))
    if last == [token.word] and token.word in ("up", "down"):
        bare = place.near(-1).tag != "filler" or place.near(-1).word in ("back", "it")
        if state and bare and not others.without("metric:asleep").has("metric", "fact", "serving"):
            return ("awake", None) if token.word == "up" else ("metric", "asleep")
        verb = is_any(place.near(-1), ("filler", "unknown", "metric:draw", "metric:busy"))
        idle = verb or others.has("top", "each") or others.says("break")
        return IDLE if idle else ("change", None)
    if token.tag == "until" and token.word == "up":  # "what is it up to?"
        return IDLE
    if last == [token.word] == ["off"] and others.has("metric") and not state:
        return None if others.has("metric:asleep") else IDLE
    if token.word == "sleep" and others.says("can", "cant", "cannot", "may"):
        return None if others.says("you", "u", "i", "we", "when") else ("fact", "may_sleep")
    if token.word == "parked" and others.has("ue"):
        return "serving", None
    onto = place.following.tag in (*NOUNS, "period", "hours", "daypart", "kind", "whole", "each")
    placing = last in (["over"], ["inside"], ["within"]) and place.near(1).tag != "number"
    return IDLE if token.tag in ("than", "passes") and placing and onto else None


def _qualifiers(place: Place) -> Sense:
    """Settle complaints, `still`, vague times and the slash of `power/cell`."""
    token, whole, after = place.token, place.whole, place.near(1)
    if token.tag == "bad":
        if after.word == "did":  # "how ugly did it get?"
            return "top", "worst"
        leading = whole.keeping("which", "who", "metric").tokens[:1]
        picks = any(t.word in ("which", "who") for t in leading) and not whole.has("top", "than")
        if whole.has("metric:sla") and not whole.has("miss") and (picks or whole.wants_yes_or_no):
            return "miss", None
        if picks and whole.has("metric"):
            return "top", "worst"
        return IDLE if whole.has("metric") else ("unknown", None)
    if token.word == "still" and token.tag == "stat" and whole.has("which", "top"):
        return IDLE
    if token.tag == "roughly_when":  # "around lunchtime, say 13:00"
        return IDLE if whole.has("period", "hours") else NARROWS
    if token.tag == "daypart" and whole.has("period") and not whole.has(*COMPARING):
        return None if whole.says("and", "or") else IDLE  # "this morning at 7am"
    if token.tag == "daypart" and whole.said(token).endswith("'s"):  # "this morning's call"
        return None if place.after.has("metric", "topic") else IDLE
    if token.tag == "lasting" and after.tag == "hours":  # "the hours between 1 and 5am"
        return IDLE
    if token.word == "/" and after.tag == "kind":
        return "each", "apart"
    return None


RULES = (
    *(_opening, _particles, _metrics, _resources, _numbers, _asking, _where, _changes),
    *(_qualifiers, narrowing),
)
