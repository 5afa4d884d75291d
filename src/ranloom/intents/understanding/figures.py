"""The reader for small words that take their sense from an amount."""

from collections.abc import Sequence

from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.lexicon import ASKING, METRIC, Token, tag_at
from ranloom.intents.understanding.meaning import OPPOSITE
from ranloom.intents.understanding.neighbours import retagged, tags_of, tokens_before, tokens_from


def beside_a_figure(tokens: Sequence[Token], at: int) -> Found:
    """Choose between such a word's senses."""
    token, after = tokens[at], tag_at(tokens, at + 1)
    if token.tag == "now" and after == "amount" and not tokens_before(tokens, at):
        return retagged(token, "be")  # "(currently 1500 W)"
    if _tells_a_figure(tokens, at):
        return [token._replace(tag="link", value="comma"), token, token._replace(tag="be")], 2
    if token.word == "+" and at and tokens[at - 1].end == token.start and _is_a_level(tokens, at):
        return retagged(token, "limit", "up")  # "100 Mbps+"
    if (token.tag, after) == ("by", "same") and (said := _last_amount(tokens[:at])):
        return [token, said], 2  # "by the same amount"
    if (token.tag, token.word, after) == ("limit", "or", "amount"):  # "or above 20 ms"
        return [token._replace(tag="link", value="or"), token._replace(tag="than")], 1
    if (token.word, after) == ("up", "to") and tag_at(tokens, at - 1) == "allow":
        return [token._replace(tag="limit", value="down")], 2
    if (token.word, after) == ("twice", "it") and _last_amount(tokens[:at]):
        return retagged(token, "trouble", "How much is that, in % of today's value?")
    if token.word in ("twice", "twofold") and after in ("", "link", "now"):
        aimed = tags_of(tokens_before(tokens, at)) & {*METRIC, "move", "by"}
        return None if aimed else retagged(token, "unknown")  # "they have asked twice"
    if token.word == "hit" and after == "amount":
        behind = tags_of(tokens_before(tokens, at))  # "delay hit 8 ms" only tells
        return retagged(token, "be" if behind & {*METRIC} and not behind & {*ASKING} else "to")
    if token.tag == "too" and after == "amount":
        return retagged(token, "to")
    if token.word == "up" and after == "to" and "by" in tags_of(tokens_before(tokens, at)[:1]):
        return [], 2  # "by up to 20%" is an aim of 20%
    if (token.word, after) == ("buy", "amount") and tag_at(tokens, at - 1) in (*METRIC, "move"):
        return retagged(token, "by")  # as dictated
    two = token.tag == "amount" and token.value[:2] == (2, "")  # "to", as dictated or texted
    if two and after == "amount" and tag_at(tokens, at - 1) in (*METRIC, "move"):
        return retagged(token, "to")
    if token.word == "at" and after == "amount" and _is_a_share(tokens_from(tokens, at + 1)):
        return retagged(token, "to")  # "at 80% of today's"
    if token.word in ("maximal", "minimal") and after == "amount":
        return retagged(token, "limit", OPPOSITE[token.value])
    return None


def _tells_a_figure(tokens: Sequence[Token], at: int) -> bool:
    """Tell `it's at 40 ms` and `it's like 4%` from `keep it at 40 ms`."""
    token, words = tokens[at], [t.word for t in tokens[at + 1 : at + 2]]
    contracted = token.word in ("it", "its") and token.end - token.start > len("it")
    return contracted and words in (["at"], ["like"]) and tag_at(tokens, at + 2) == "amount"


def _is_a_level(tokens: Sequence[Token], at: int) -> bool:
    """Tell `1 Gbps+ throughput` from `5 ms+loss 1%`, where the sign joins two goals."""
    spaced = at + 1 == len(tokens) or tokens[at + 1].start > tokens[at].end
    return spaced and tokens[at - 1].tag == "amount"


def _is_a_share(ahead: Sequence[Token]) -> bool:
    return ahead[0].value.of == "percent" and tags_of(ahead[1:]) - {"now", "it"} == {"of"}


def _last_amount(tokens: Sequence[Token]) -> Token | None:
    return next((token for token in reversed(tokens) if token.tag == "amount"), None)
