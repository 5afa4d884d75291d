"""Passages of notes and of the scenario, ranked by TF-IDF and quoted."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ranloom.intents.questions.answer import MOST_LISTED, Answer, listed
from ranloom.intents.questions.asides import SUBJECTS
from ranloom.intents.questions.question import HARMLESS, Question
from ranloom.intents.questions.records import Record
from ranloom.network.errors import InputError
from ranloom.network.files import workspace
from ranloom.telemetry.formats import read_text

SUFFIXES = (".md", ".markdown", ".txt")
MOST_NOTE_BYTES, MOST_NOTES = 10_000_000, 5000
MOST_QUOTED, MOST_PASSAGE_CHARACTERS = 3, 700
STEM_LETTERS = 5
# The share of a question's words that a passage must hold.
NOTE_SHARE, SETTING_SHARE = 0.51, 1.0
# A further passage is quoted if it scores this share of the best one's score.
RUNNER_UP_SHARE = 0.75

_ASKING = re.compile(
    r"notes?|says?|said|tell|know|mentions?|wrote|written|write|does|did|doing|according|explain"
    r"|runbook|happen(s|ed)?|need|s|t"
)
# Other words for a part of a setting's key.
_ALSO = {"w": "power watts draw", "kmh": "fast move drive walk travel users", "ms": "long time"}
_ALSO |= {"height": "tall", "bytes": "size", "downlink": "traffic", "uplink": "traffic"}
_ALSO |= {"propagation": "model", "tdd": "pattern", "load": "setting"}
_NO_SETTING = ("top", "most", "least", "should", "can", "could")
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


def listed_notes(paths: Sequence[Path]) -> Answer:
    """Name the files of notes."""
    names = [path.name for path in paths]
    return Answer(f"Your notes are in: {listed(names)}.", [*map(str, paths[:MOST_LISTED])], names)


def notes_quoted(text: str, paths: Sequence[Path]) -> Answer | None:
    """Quote the notes that bear on a question."""
    return _quoted(text, list(_note_passages(paths)), "Your notes say:", NOTE_SHARE)


def settings_quoted(question: Question, record: Record) -> Answer | None:
    """Quote the scenario's settings that a question names."""
    # A setting has no time, no peak and no bound.
    unfit = question.has("period", "bound", "peak", "stat", "when", "why", "who")
    if unfit or question.has("not", "except") or question.says(*_NO_SETTING):
        return None
    if not question.has("unknown", *SUBJECTS):
        return None
    text = " ".join(map(question.said, question.without(*HARMLESS, "count").tokens))
    return _quoted(text, list(_scenario_passages(record)), "The scenario has:", SETTING_SHARE)


def _note_passages(paths: Sequence[Path]) -> Iterator[Passage]:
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


def _scenario_passages(record: Record) -> Iterator[Passage]:
    """Yield each setting of a record's scenario, as `ues.vehicle.speed_kmh: 30`."""
    cells = record.layout.cell_index  # mid-1 has the settings of the group `mid`

    def settings(key: str, value: Any) -> Iterator[Passage]:
        if isinstance(value, dict):
            for name, inner in value.items():
                yield from settings(f"{key}.{name}".lstrip("."), inner)
        elif value is not None and value != []:
            text = f"{key}: {value}"[:MOST_PASSAGE_CHARACTERS]
            words = [_ALSO.get(word, "") for word in re.split("[._]", key)]
            words += [c for c in cells if key.startswith(f"cells.{c.rpartition('-')[0]}.")]
            yield Passage(text, " ".join(["scenario", *words]), record.cite("scenario", key))

    return settings("", record.scenario().model_dump(mode="json"))


def _quoted(text: str, passages: Sequence[Passage], lead: str, least_share: float) -> Answer | None:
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
