"""A model on disk: a folder of files, and a card that says what they are."""

import errno
import hashlib
import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints
from pydantic_core import from_json, to_jsonable_python

from ranloom.network.errors import InputError
from ranloom.network.files import naming, os_error

FORMAT_VERSION = 1
CARD = "card.json"

FileName = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$")]


class ModelError(InputError):
    """A model is missing, damaged, or built for something else."""


class Card(BaseModel):
    """What a model is for, where it came from and how well it did.

    `inputs` is what it was built for, and must equal what its user has. `settings` holds whatever
    else its user needs. `command` rebuilds it, and `parent` is the version that it started from.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    format: int = FORMAT_VERSION
    kind: str
    inputs: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    command: str = ""
    data: str = ""
    scores: dict[str, float | None] = {}
    parent: int | None = None
    created: datetime = Field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))
    sha256: dict[FileName, str] = {}


class Draft(NamedTuple):
    """A model that is not stored yet. Its files are ONNX, text or safetensors, never pickle."""

    card: Card
    files: Mapping[str, bytes]

    def save(self, folder: Path) -> None:
        """Write a new folder, whole or not at all. Raise FileExistsError if it holds anything."""
        sums = {name: hashlib.sha256(content).hexdigest() for name, content in self.files.items()}
        card = Card.model_validate(self.card.model_dump() | {"sha256": sums})
        folder.parent.mkdir(parents=True, exist_ok=True)
        with (
            naming(folder),
            tempfile.TemporaryDirectory(prefix=".draft-", dir=folder.parent) as scratch,
        ):
            staged = Path(scratch, "model")
            staged.mkdir()
            text = card.model_dump_json(indent=1) + "\n"
            for name, content in {**self.files, CARD: text.encode()}.items():
                with (staged / name).open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
            try:
                staged.rename(folder)
            except OSError as error:
                if error.errno in (errno.ENOTEMPTY, errno.ENOTDIR):
                    raise os_error(errno.EEXIST, folder) from None
                raise


@dataclass(frozen=True)
class Model:
    """A stored model. One that was opened from a folder, not from a registry, has no version."""

    name: str
    version: int | None
    folder: Path
    card: Card

    @property
    def label(self) -> str:
        """What messages call it, as in `slicing.ppo@3`."""
        return self.name if self.version is None else f"{self.name}@{self.version}"

    def read(self, file: str) -> bytes:
        """Return one of its files, checked against the card."""
        path = self.folder / file
        if file not in self.card.sha256 or not path.is_file():
            raise ModelError(
                f"model {self.label} has no file {file}. Restore it, or use another version."
            )
        content = path.read_bytes()
        if hashlib.sha256(content).hexdigest() != self.card.sha256[file]:
            raise ModelError(
                f"model {self.label} is damaged: {path} is not the file that was stored. "
                "Restore it, or use another version."
            )
        return content

    def draft(self) -> Draft:
        """Return the whole model, to store it elsewhere."""
        return Draft(self.card, {file: self.read(file) for file in self.card.sha256})

    def require(self, kind: str, inputs: Mapping[str, Any], user: str) -> None:
        """Refuse a model of another kind, or one that differs in any of these inputs."""
        if self.card.kind != kind:
            raise ModelError(f"model {self.label} is a {self.card.kind}, but {user} needs a {kind}")
        wanted: dict[str, JsonValue] = to_jsonable_python(inputs)
        for key, value in wanted.items():
            if (built := self.card.inputs.get(key)) != value:
                raise ModelError(
                    f"model {self.label} was built for other inputs: its {key} is {built}, "
                    f"but {user} has {value}"
                )


def open_model(folder: str | Path, name: str | None = None, version: int | None = None) -> Model:
    """Open a model's folder."""
    path = Path(folder) / CARD
    try:
        fields = from_json(path.read_bytes())
        if fields["format"] > FORMAT_VERSION:
            raise ModelError(f"{path} was written by a later release of ranloom")
        return Model(name or str(folder), version, Path(folder), Card.model_validate(fields))
    except ModelError:
        raise
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"{folder} is not a model's folder: cannot read {CARD} ({error}). "
            "Restore it, or use another version."
        ) from None
