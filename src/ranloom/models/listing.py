"""What a registry holds, as plain values for the command line and for REST."""

from dataclasses import asdict, dataclass
from typing import Any

from ranloom.models.card import Model, ModelError
from ranloom.models.registry import Registry


@dataclass(frozen=True)
class Version:
    """One version of a model, with its card and the model's promotions and rollbacks."""

    name: str
    version: int | None
    active: bool
    folder: str
    size_bytes: int
    card: dict[str, Any]
    history: list[dict[str, Any]]

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain values."""
        return asdict(self)


@dataclass(frozen=True)
class Entry:
    """One model, with its active version's kind and scores, or else that version's `fault`."""

    name: str
    active: int
    versions: list[int]
    kind: str | None
    scores: dict[str, float | None]
    fault: str | None = None


@dataclass(frozen=True)
class Listing:
    """Every model."""

    models: list[Entry]

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain values."""
        return asdict(self)


def describe(registry: Registry, model: Model) -> Version:
    """Return what is known of one version."""
    return Version(
        model.name,
        model.version,
        model.version == registry.active(model.name),
        str(model.folder),
        sum(path.stat().st_size for path in model.folder.iterdir()),
        model.card.model_dump(mode="json"),
        [change._asdict() for change in registry.history(model.name)],
    )


def list_models(registry: Registry | None = None) -> Listing:
    """Return every model. A damaged one is listed with its fault, and hides no other."""
    registry, entries = registry or Registry(), []
    for name in registry.names():
        active, versions = registry.active(name), registry.versions(name)
        try:
            card = registry.get(name).card
        except ModelError as error:
            entries.append(Entry(name, active, versions, None, {}, str(error)))
        else:
            scores = card.model_dump(mode="json")["scores"]
            entries.append(Entry(name, active, versions, card.kind, scores))
    return Listing(entries)
