"""Slices and cells: found in a sentence, and resolved to a network's ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ranloom.intents.understanding.amounts import Found
from ranloom.intents.understanding.lexicon import METRIC, Phrases, Token, joined, tag_at
from ranloom.intents.understanding.neighbours import retagged, tags_of, tokens_from
from ranloom.intents.understanding.tagging import normalised, pieces
from ranloom.network.errors import suggest
from ranloom.network.layout import Layout

_SST = {"embb": 1, "urllc": 2, "mmtc": 3, "v2x": 4}  # TS 23.501, table 5.15.2.2-1
_NAMELIKE = ("unknown", "number", "family", "service", "slice", "cell", "topic", "outside")
_NO_SECOND_NAME = ("unknown", "article", "speaker")
# Known words that also name slices, as in "the safety slice".
_SLICE_WORDS = ("purpose", "outside", "ticket", "office")
_LISTING = (",", "and", "&", "or", "/", "+", "nor")
LONGEST_RANGE = 64


def _words(name: str) -> tuple[str, ...]:
    found = (piece.word for piece in pieces(normalised(name)))
    return tuple(str(int(w)) if w.isdecimal() else w for w in found if w[0].isalnum())


def _lists(token: Token) -> bool:
    return token.word in _LISTING or token[:2] == ("link", "and")  # which may be misspelt


def _is_an_amount(tokens: Sequence[Token], at: int) -> bool:
    """Tell `3 watts` from `cell 3 watts under 380`."""
    tags = [tag_at(tokens, at + n) for n in range(-1, 4)]
    bounded = tags[0] == "kind" and tags[3] in ("than", "limit", "move") and tags[4] == "number"
    return tags[1] == "number" and tags[2] in ("unit", "fraction") and not bounded


def _is_told_of(tokens: Sequence[Token], at: int) -> bool:
    """Tell `uploads crawl, so raise throughput` from `raise upload throughput`."""
    own = tokens_from(tokens, at)
    aimed = tags_of([*tokens[:at], *own]) & {*METRIC, "unit", "loss"}
    return tokens[at].word.startswith("upload") and len(own) > 1 and not aimed


def _names_a_slice(tokens: Sequence[Token], at: int) -> bool:
    """Tell `the safety slice` and `safety slice:` from `delete slice 3` and `a new slice`."""
    placed = tag_at(tokens, at - 1) in ("", "link") or tokens[at - 1].word == "the"
    opens = tag_at(tokens, at + 2) in ("link", "want", "be", *METRIC) or at > 0
    return tokens[at].tag in _SLICE_WORDS and tokens[at].value != "equipment" and placed and opens


@dataclass(frozen=True)
class Names:
    """The names in one sentence. With no layout they stay as written."""

    text: str
    layout: Layout | None

    @cached_property
    def ids(self) -> dict[str, dict[tuple[str, ...], str]]:
        """Each slice's and cell's id, by its words."""
        layout = self.layout or Layout(())
        known = {"slice": layout.slice_index, "cell": layout.cell_index}
        return {kind: {_words(name): name for name in names} for kind, names in known.items()}

    @cached_property
    def phrases(self) -> Phrases:
        """The ids that are recognised wherever they stand. A bare number never is."""
        phrases = Phrases()
        for kind, ids in self.ids.items():
            for words, name in ids.items():
                if words and not words[0].isdecimal():
                    phrases.add((piece.word for piece in pieces(normalised(name))), (kind, (name,)))
        return phrases

    def read(self, tokens: Sequence[Token], at: int) -> Found:
        """Read `cell 3`, `cells 1-4`, `mid 2`, `the macro`, `slice gold` or `VoIP`."""
        token, after = tokens[at], tag_at(tokens, at + 1)
        family = token.tag == "family" or (token.word,) in self._families
        # In "the voice slice deserves more", the name came first.
        named = tag_at(tokens, at - 1) in ("service", "slice") and after in _NO_SECOND_NAME
        if (
            token.tag == "kind"
            and not named
            and (listed := self._listed(tokens, at + 1, token.value))
        ):
            return self._found(token.value, listed[0], tokens[at : listed[1]])
        if token.tag == "cell":
            return self._with_more(tokens, at)
        if family and after == "number" and (listed := self._listed(tokens, at, "cell")):
            return self._found("cell", listed[0], tokens[at : listed[1]])
        if token.tag == "traffic":
            return retagged(token, "unknown") if _is_told_of(tokens, at) else self._traffic(token)
        if token.tag == "service":
            return self._found("slice", [self._service(token)], [token])
        kind = tokens[at + 1].value if after == "kind" else None
        definite = tag_at(tokens, at - 1) == "article" and tag_at(tokens, at + 2) == "unknown"
        followed = kind and not definite and self._listed(tokens, at + 2, kind)
        if kind == "cell" and token.tag == "unknown" and (own := self._apposed(tokens, at)):
            return own
        nameless = token.tag == "unknown" or (kind == "slice" and _names_a_slice(tokens, at))
        if kind and not followed and (family or nameless or (token.word,) in self.ids[kind]):
            several = tokens[at + 1].word.endswith("s")
            return self._found(kind, self._family(token, several), tokens[at : at + 2])
        if token.tag == "family" and token.value == "alone":
            return self._found("cell", self._family(token, token.word.endswith("s")), [token])
        if token.tag == "kind" and (again := self._named_before(tokens, at)):
            return self._found(token.value, again, [token])
        if token.tag == "kind" and not self._needs_no_name(tokens, at):
            return [joined("trouble", self._which(token.value, "do you mean"), [token])], 1
        return None

    def _apposed(self, tokens: Sequence[Token], at: int) -> Found:
        """Read `harbour cell (cell 8)` or `harbour cell, number 8,` as the one cell that it is."""
        words = [token.word for token in tokens[at + 2 : at + 4]]
        if words[1:] not in (["cell"], ["number"]) or words[0] not in (",", "("):
            return None
        listed = self._listed(tokens, at + 4, "cell")
        closing = tokens[listed[1]].word if listed and listed[1] < len(tokens) else "."
        if not listed or listed[0][1:] or closing not in (",", ")", "."):
            return None
        return self._found("cell", listed[0], tokens[at : listed[1] + (closing != ".")])

    def _named_before(self, tokens: Sequence[Token], at: int) -> list[str]:
        """Return what `that cell` means, if only one cell has come up."""
        if not at or tokens[at - 1].word not in ("that", "this", "same", "their"):
            return []
        earlier = (self.read(tokens[n:at], 0) for n in range(at))
        names = [found[0][0] for found in earlier if found and found[0]]
        ids = {token.value for token in names if token.tag == tokens[at].value}
        return list(*ids) if len(ids) == 1 else []

    def _traffic(self, token: Token) -> Found:
        """Pass over `downlink` or `uplink` where that is all the traffic there is."""
        uplinks = {flow.uplink for flow in self.layout.flows} if self.layout else set()
        if (uplinks or {False}) == {token.value == "uplink"}:
            return [], 1
        question = (
            f"A goal covers all of a slice's traffic. Is that meant, or only the {token.value}?"
        )
        return [joined("trouble", question, [token])], 1

    def _needs_no_name(self, tokens: Sequence[Token], at: int) -> bool:
        """Pass `all cells`, `the cells` and `cell throughput`, but not `the small cells`."""
        before = tag_at(tokens, at - 1)
        whole = (
            before in ("article", "place", "speaker", "number") and tag_at(tokens, at - 2) != "of"
        )
        named = before in ("network", "slice", "cell", "service", "family")
        return named or tag_at(tokens, at + 1) == "metric" or (whole and tokens[at].word[-1] == "s")

    def _which(self, kind: str, asked: str, name: str = "") -> str:
        there = suggest(name, self.ids[kind].values()) if self.layout else "Give its id."
        return f"Which {kind} {asked}? {there}"

    @cached_property
    def _families(self) -> set[tuple[str, ...]]:
        return {words[:1] for words in self.ids["cell"] if words[1:] and words[1].isdecimal()}

    def _family(self, token: Token, several: bool) -> list[str]:
        """Return the cells of a plural such as `the mid cells`, or else the name as written."""
        stems = (token.word, token.word.removesuffix("s"))
        members = [name for words, name in self.ids["cell"].items() if words and words[0] in stems]
        if members and (several or len(members) == 1):
            return members
        return [f"{token.word} cells" if several else token.word]

    def _with_more(self, tokens: Sequence[Token], at: int) -> Found:
        listed = self._listed(tokens, at, "cell")
        return listed and self._found("cell", listed[0], tokens[at : listed[1]])

    def _listed(self, tokens: Sequence[Token], at: int, kind: str) -> tuple[list[str], int] | None:
        """Return the names in `3`, `mid-1, 2 and 4` or `1 to 4`, and where they end."""
        if not (first := self._name(tokens, at, kind)):
            return None
        names, end = [first[0]], first[1]
        while end + 1 < len(tokens):
            link = tokens[end].word
            skip = 1 + (link == "," and _lists(tokens[end + 1]))
            more = self._name(tokens, end + skip, kind)
            # "Cells A and B", but not "cell 5 and I need".
            lettered = more and len(more[0]) == len(names[-1]) == 1 and names[-1].isalpha()
            if not more or not (more[0][-1].isdigit() or lettered):
                break
            stem = names[-1].rstrip("0123456789")
            if _lists(tokens[end]):
                names.append(stem + more[0] if more[0].isdecimal() else more[0])
            elif link in ("-", "to", "through") and more[0].isdecimal() and stem != names[-1]:
                low, high = int(names[-1].removeprefix(stem)), int(more[0])
                if not 0 < high - low < LONGEST_RANGE:
                    break
                names += [f"{stem}{n}" for n in range(low + 1, high + 1)]
            else:
                break
            end = more[1]
        return names, end

    def _name(self, tokens: Sequence[Token], at: int, kind: str) -> tuple[str, int] | None:
        if tag_at(tokens, at) in ("", "kind") or _is_an_amount(tokens, at):
            return None
        token, end = tokens[at], at + 1
        if token.tag in ("slice", "cell", "service"):
            name = self._service(token) if token.tag == "service" else token.value[0]
            return (name, end) if (token.tag == "cell") == (kind == "cell") else None
        numbered = tag_at(tokens, end) == "number" and tag_at(tokens, end + 1) != "unit"
        glued = numbered and self.text[token.end : tokens[end].start] in ("", "-", "_")
        letter = token.end - token.start == 1 and token.word.isalpha()
        own = (token.word,) in self.ids[kind] or (token.word,) in self._families
        if not (
            token.tag in _NAMELIKE or glued or letter or own or token.word == "high" * numbered
        ):
            return None
        if token.tag == "number":
            return f"{token.value:.15g}", end
        if numbered and not glued:
            return f"{self._written(token)}-{tokens[end].value:.15g}", end + 1
        while tag_at(tokens, end) in ("number", "unknown") and self.text[
            tokens[end - 1].end : tokens[end].start
        ] in ("", "-", "_"):
            end += 1
        return self._written(joined("", None, tokens[at:end])), end

    def _written(self, token: Token) -> str:
        return self.text[token.start : token.end]

    def _service(self, token: Token) -> str:
        """Return the slice that a service stands for: its namesake, or the only one of its type."""
        if self.layout is None or (token.value,) in self.ids["slice"]:
            return str(token.value)
        typed = [entry.id for entry in self.layout.slices if entry.sst == _SST.get(token.value)]
        return typed[0] if len(typed) == 1 else self._written(token)

    def _found(self, kind: str, names: Iterable[str], tokens: Sequence[Token]) -> Found:
        ids = []
        for name in names:
            if (found := self._resolved(kind, name)) is None:
                question = self._which(kind, f"is '{name}'", name)
                return [joined("trouble", question, tokens)], len(tokens)
            ids.append(found)
        return [joined(kind, tuple(ids), tokens)], len(tokens)

    def _resolved(self, kind: str, name: str) -> str | None:
        if self.layout is None:
            return None if " " in name else name.lower() if kind == "slice" else name
        ids, words = self.ids[kind], _words(name)
        if name in ids.values():
            return name
        # "cell 3" is the only cell whose id ends in 3, and never the third of a list.
        ending = [id_ for own, id_ in ids.items() if own[-len(words) :] == words]
        return ids.get(words) or (ending[0] if len(ending) == 1 else None)
