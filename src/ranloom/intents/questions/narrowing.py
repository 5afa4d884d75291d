"""Known words that make a figure another one, which is not recorded."""

from ranloom.intents.questions.answer import NOUNS
from ranloom.intents.questions.places import NARROWS, Place, Sense
from ranloom.intents.questions.question import COMPARING, is_any

_GOODS = ("metric:sinr", "metric:rsrp", "metric:cqi", "metric:sla", "metric:throughput")
_PARTS = ("topic:scenario", "topic:decisions", "topic:apps")
_SWEARING = ("freaking", "effing", "going", "flipping", "frigging", "fucking", "blooming")
_OUGHT = ("should", "supposed", "required", "needed")
_COPING = ("handle", "carry", "support", "take", "be", "reach")
_CONDITIONS = ("at", "with", "during", "for", "of")


def narrowing(place: Place) -> Sense:
    """Mark such a word, so that the question is declined."""
    token, whole, before, after = place.token, place.whole, place.near(-1), place.near(1)
    if token.word == "without" and place.following.tag in NOUNS:
        return "except", None
    if not whole.has("metric"):
        return None
    part = token.word in ("controller", "ric") or is_any(token, _PARTS)
    idle = token.tag == "filler" and before.word == "the" and token.word not in _SWEARING
    part |= idle and token.word.endswith("ing")
    narrows = (
        # The setup delay, the processing delay, the power of the controller
        (part and after.tag == "metric" and not whole.has(*COMPARING, "why", "app", "which"))
        or (part and token.tag == "filler" and place.near(-2).word == "of")
        # The load setting
        or (token.word == "setting" and before.tag == "metric" and before.value != "tx_power")
        # Energy per GB
        or (token.tag == "each" and token.word == "per" and after.tag in ("metric", "lasting"))
        # Delay under load
        or (token[:2] == ("metric", "busy") and _is_condition(place))
        # The throughput that it should get, or can handle
        or (token.word in _OUGHT and after.word != "i" and not whole.has("fact", "why"))
        or (whole.said(token) in ("can", "could") and _is_coping(place))
        # The delay of users that move
        or (token.word in ("that", "who") and before.tag == "kind" and _is_condition(place))
        # Shafted the most on SINR: at which end?
        or (token.tag == "unknown" and place.near(2).word == "most" and whole.has(*_GOODS))
    )
    return NARROWS if narrows else None


def _is_coping(place: Place) -> bool:
    return place.after.says(*_COPING) and not place.after.says("you", "i")


def _is_condition(place: Place) -> bool:
    said = place.whole.said(place.token).startswith("under") or place.before.says(*_CONDITIONS)
    return said and place.before.has("metric") and not place.whole.has("top", "peak", "which")
