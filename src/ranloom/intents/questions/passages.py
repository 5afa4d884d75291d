"""Passages of notes and of the scenario, ranked by TF-IDF and quoted."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ranloom.intents.questions.answer import Answer
from ranloom.intents.questions.records import Record
from ranloom.network.errors import InputError
from ranloom.network.files import workspace
from ranloom.telemetry.formats import read_text

SUFFIXES = (".md", ".markdown", ".txt")
MOST_NOTE_BYTES, MOST_NOTES = 10_000_000, 5000
MOST_QUOTED, MOST_PASSAGE_CHARACTERS = 3, 700
STEM_LETTERS = 5
# A further passage is quoted if it scores this share of the best one's score.
RUNNER_UP_SHARE = 0.75

_ASKING = re.compile(
    r"notes?|says?|said|tell|know|mentions?|wrote|written|write|does|did|doing|according|explain"
    r"|runbook|happen(s|ed)?|need|s|t"
)
# Other words for a setting, by the end of its key.
_BY_ENDING = {"w": "power watts draw", "kmh": "fast move drive walk travel", "m": "metres tall"}
# A paragraph, or one item of a list.
_BLOCK = re.compile(r"^[ \t]*\S.*(?:\n(?![ \t]*(?:$|#|[-*+] |\d+[.)] )).*)*", re.MULTILINE)
_HEADING = re.compile(r"^#+ .*", re.MULTILINE)
_PART = re.compile(
    rf"\S.{{0,{MOST_PASSAGE_CHARACTERS}}}(?:(?<=[.!?])\s|$)|\S.{{0,{MOST_PASSAGE_CHARACTERS}}}"
)


class Passage(NamedTuple):
    """Text to quote, words that are searched with it, and its source."""

    text: str
    context: str
    source: str


def note_files(notes: str | Path | None) -> list[Path]:
    """Return the notes at a path, by default those in the workspace's folder `notes`."""
    root = Path(notes) if notes else workspace() / "notes"
    if notes and not root.exists():
        raise InputError(f"--notes {root}: there is no such file or folder")
    found = (path for path in root.rglob("*") if path.suffix.lower() in SUFFIXES)
    paths = [root] if root.is_file() else sorted(path for path in found if path.is_file())
    if len(paths) > MOST_NOTES or sum(path.stat().st_size for path in paths) > MOST_NOTE_BYTES:
        raise InputError(
            f"{root}: the limit on notes is {MOST_NOTES} files and {MOST_NOTE_BYTES // 10**6} MB"
        )
    return paths


def note_passages(paths: Sequence[Path]) -> Iterator[Passage]:
    """Yield each paragraph and list item, with its file's name and its heading as context."""
    for path in paths:
        text = re.sub("\r\n?", "\n", read_text(path)) if path.stat().st_size else ""
        heading, line, counted_to = "", 1, 0
        for block in _BLOCK.finditer(text):
            line, counted_to = line + text.count("\n", counted_to, block.start()), block.start()
            body = block[0]
            if found := _HEADING.match(body):
                heading, body = found[0], body[found.end() :]
            for part in _PART.findall(" ".join(body.split())):
                yield Passage(part.strip(), f"{path.stem} {heading}", f"{path}: line {line}")


def scenario_passages(record: Record) -> Iterator[Passage]:
    """Yield each setting of a record's scenario, as `ues.vehicle.speed_kmh: 30`."""

    def settings(key: str, value: Any) -> Iterator[Passage]:
        if isinstance(value, dict):
            for name, inner in value.items():
                yield from settings(f"{key}.{name}".lstrip("."), inner)
        elif value is not None and value != []:
            text = f"{key}: {value}"[:MOST_PASSAGE_CHARACTERS]
            ending = key.rpartition(".")[2].rpartition("_")[2]
            context = f"scenario {_BY_ENDING.get(ending, '')}"
            yield Passage(text, context, record.cite("scenario", key))

    return settings("", record.scenario().model_dump(mode="json"))


def quoted(text: str, passages: Sequence[Passage], lead: str, least_share: float) -> Answer | None:
    """Quote the passages that hold every name and number of a question, and enough of its words."""
    if not passages:
        return None
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer

    def terms(words: str) -> list[str]:
        found = re.findall(r"[^\W_]+(?:-\d+)?", words.casefold())
        kept = (
            word for word in found if word not in ENGLISH_STOP_WORDS and not _ASKING.fullmatch(word)
        )
        return [w.removesuffix("s")[:STEM_LETTERS] if w.isalpha() else w for w in kept]

    asked = set(terms(text))
    names = {term for term in asked if not term.isalpha()}
    held = [terms(f"{passage.context} {passage.text}") for passage in passages]
    shared = [asked.intersection(words) for words in held]
    rows = [
        n for n, s in enumerate(shared) if s and names <= s and len(s) >= least_share * len(asked)
    ]
    if not rows:
        return None
    vectorizer = TfidfVectorizer(analyzer=list, sublinear_tf=True)
    vectors = vectorizer.fit_transform(held)[rows]
    scores = (vectors @ vectorizer.transform([asked]).T).toarray().ravel()
    # More of the question's words come first, so that a short passage cannot win on one word.
    ranked = sorted(zip(rows, scores, strict=True), key=lambda r: (-len(shared[r[0]]), -r[1]))
    first, best = ranked[0]
    found = [
        passages[row]
        for row, score in ranked[:MOST_QUOTED]
        if len(shared[row]) == len(shared[first]) and score >= RUNNER_UP_SHARE * best
    ]
    lines = [lead, *(f"> {passage.text}" for passage in found)]
    return Answer("\n".join(lines), [p.source for p in found], [p.text for p in found])
