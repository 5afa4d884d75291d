"""From a user's flow files to the registry's service classifier, and back."""

import re
import shlex
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from ranloom.models.card import Draft, Model, ModelError
from ranloom.models.registry import Registry, model_name, split_version
from ranloom.network.errors import InputError
from ranloom.network.files import check_free, locked
from ranloom.telemetry.findings import counted, quoted
from ranloom.telemetry.flows import Flows, read_flows
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.writing import write_csv
from ranloom.upkeep.services.classifier import Labels
from ranloom.upkeep.services.learner import Learner

MODEL = "services"
MOST_CLASSES = 100


@dataclass(frozen=True)
class Learned:
    """One more task. `accuracy_before_percent` is the previous version's, on this task's rows."""

    model: str
    version: int | None
    tasks: int
    rows: int
    classes: list[str]
    new_classes: list[str]
    features: list[str]
    memory_rows: int
    accuracy_before_percent: float | None
    left_out: tuple[str, ...]

    def as_dict(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        return asdict(self)


@dataclass(frozen=True, eq=False)
class Predicted:
    """A label for each row. `accuracy_percent` is on the rows that came with one of their own."""

    model: str
    version: int | None
    labels: pl.Series
    accuracy_percent: float | None
    out: Path | None
    left_out: tuple[str, ...]

    @property
    def counts(self) -> dict[str, int]:
        """How many rows got each label, the commonest first."""
        counts = self.labels.value_counts().sort("count", "label", descending=[True, False])
        return dict(counts.iter_rows())

    def as_dict(self) -> dict[str, Any]:
        """Return what `--json` prints."""
        return {
            "model": self.model,
            "version": self.version,
            "rows": len(self.labels),
            "counts": self.counts,
            "accuracy_percent": self.accuracy_percent,
            "out": self.out and str(self.out),
            "left_out": self.left_out,
        }


def learn_services(
    path: str | Path,
    label: str,
    *,
    model: str = MODEL,
    ignore: Sequence[str] = (),
    seed: int = 0,
    read_options: ReadOptions | None = None,
) -> Learned:
    """Teach the classifier one more task, from labelled flows, and promote the new version."""
    registry, name = Registry(), model.lower()
    if name != model_name(name):
        raise InputError(f"--model {quoted(model)}: use letters, digits, '.', '_' and '-'")
    if seed < 0:
        raise InputError(f"--seed must be 0 or more, not {seed}")
    # Learners of one model take turns, so that each builds on the one before.
    with locked(registry.folder / f".{name}.lock"):
        parent = registry.get(name) if registry.versions(name) else None
        learner = Learner.from_model(parent) if parent else Learner([])
        flows = read_flows(
            path, label, learner.features or None, ignore=ignore, options=read_options
        )
        known = learner.classifier.classes
        labels = _spelled_as(known, flows.labels)
        _check_classes(f"{path}: column {quoted(label)}", labels, known)
        values, given = flows.values[labels.is_not_null()], _texts(labels)
        before = None
        if flows.features == learner.features:
            before = _accuracy_percent(learner.classifier.predict(values), given)
        elif parent:
            learner.narrow(flows.features)
        learner.features, learner.label = flows.features, label
        learner.learn(values, given, seed)
        command = ["ranloom", "services", "learn", str(path), "--label", label, "--model", name]
        command += ["--seed", str(seed), *(word for c in ignore for word in ("--ignore", c))]
        draft = learner.draft(
            command=shlex.join(command),
            data=f"{counted(len(given), 'row')} of {Path(path).name}, and the replay memory",
            parent=parent and parent.version,
        )
        stored = _store(registry, name, draft, parent, f"learned task {learner.tasks}")
    classes = learner.classifier.classes
    return Learned(
        model=name,
        version=stored.version,
        tasks=learner.tasks,
        rows=len(given),
        classes=classes,
        new_classes=[found for found in classes if found not in known],
        features=learner.features,
        memory_rows=len(learner.memory),
        accuracy_before_percent=before,
        left_out=_notes(flows, learner),
    )


def predict_services(
    path: str | Path,
    out: str | Path | None = None,
    *,
    model: str = MODEL,
    overwrite: bool = False,
    read_options: ReadOptions | None = None,
) -> Predicted:
    """Label each flow of a file or folder, and write the labels to the CSV file `out`, in order."""
    registry = Registry()
    if not registry.versions(split_version(model.lower())[0]):
        raise ModelError(
            f"{registry.folder} has no model {quoted(model)}. Teach one with "
            "`ranloom services learn PATH --label COLUMN`."
        )
    stored = registry.get(model)
    learner = Learner.from_model(stored)
    out = Path(out) if out else None
    if out:
        check_free(out, overwrite)
    flows = read_flows(path, learner.label, learner.features, labelled=False, options=read_options)
    classes = learner.classifier.classes
    predicted = learner.classifier.predict(flows.values)
    given = _spelled_as(classes, flows.labels)
    accuracy = _accuracy_percent(predicted[given.is_not_null()], _texts(given))
    labels = pl.Series("label", predicted)
    if out:
        # As text, a class of -1 would be guarded like a formula.
        numbered = all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name) for name in classes)
        write_csv((labels.cast(pl.Int64) if numbered else labels).to_frame(), out)
    return Predicted(stored.name, stored.version, labels, accuracy, out, flows.notes)


def _store(registry: Registry, name: str, draft: Draft, parent: Model | None, why: str) -> Model:
    if parent and registry.active(name) != parent.version:
        raise ModelError(
            f"model {name} was rolled back or promoted while this task was being learned on "
            f"{parent.label}, so nothing was stored. Run the command again."
        )
    return registry.promote(registry.add(name, draft).label, why)


def _spelled_as(classes: Sequence[str], labels: pl.Series) -> pl.Series:
    """Spell each label as the class that it means, and a new class as its first row does."""
    spellings = labels.drop_nulls().unique(maintain_order=True).to_list()
    by_key = {_key(name): name for name in reversed([*classes, *spellings])}
    return labels.replace({spelling: by_key[_key(spelling)] for spelling in spellings})


def _key(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split())


def _texts(labels: pl.Series) -> Labels:
    return labels.drop_nulls().to_numpy().astype(np.str_)


def _check_classes(where: str, labels: pl.Series, known: Sequence[str]) -> None:
    found = set(labels.drop_nulls().unique())
    if not found:
        raise InputError(f"{where} holds no label")
    if len(total := found | set(known)) > MOST_CLASSES:
        raise InputError(
            f"{where} would make {len(total):,} classes, over the limit of {MOST_CLASSES}. "
            "Does --label name the right column?"
        )


def _accuracy_percent(predicted: Labels, given: Labels) -> float | None:
    return 100 * float(np.mean(predicted == given)) if len(given) else None


def _notes(flows: Flows, learner: Learner) -> tuple[str, ...]:
    notes = list(flows.notes)
    if len(rows := flows.labels.is_null().arg_true()):
        notes.append(f"Left out {counted(len(rows), 'row')} with no label, from row {rows[0]}.")
    if (gone := learner.tasks - learner.memory.most_tasks) > 0:
        notes.append(f"The memory is full, so task {gone} left it, and will be forgotten.")
    return tuple(notes)
