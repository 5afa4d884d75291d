"""Every model's versions, and which of them is active.

A version is a folder that appears whole and never changes. Version 0 ships with ranloom; the rest
are in the workspace. Promotions and rollbacks are rows of one SQLite table, so a process that is
killed at any point leaves the old version or the new one active.
"""

import re
import sqlite3
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ranloom.models.card import Draft, Model, ModelError, open_model
from ranloom.network.database import Database, now_text
from ranloom.network.errors import suggest
from ranloom.network.files import workspace

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "shipped"
HISTORY = "history.sqlite"
MOST_NAME_CHARACTERS = 100

_NAME = re.compile(rf"[a-z0-9][a-z0-9_.-]{{0,{MOST_NAME_CHARACTERS - 1}}}")
_TABLE = "CREATE TABLE changes (name TEXT, time TEXT, action TEXT, version INTEGER, reason TEXT)"
_CHANGES = "SELECT time, action, version, reason FROM changes WHERE name = ? ORDER BY rowid"


class Change(NamedTuple):
    """A `promote` or a `rollback`, and the version that it made active."""

    time: str
    action: str
    version: int
    reason: str


def model_name(text: str) -> str:
    """Return the name under which the model of an app or a column is kept."""
    name = re.sub(r"[^a-z0-9_.-]+", "-", text.lower()).strip("_.-")
    return name[:MOST_NAME_CHARACTERS] or "model"


def split_version(text: str) -> tuple[str, int | None]:
    """Return the two parts of `name@3`."""
    found = re.fullmatch(r"(.+)@v?([0-9]{1,9})", text.strip())
    return (found[1], int(found[2])) if found else (text.strip(), None)


class Registry:
    """The models of a workspace. Until a version is promoted, a model's first one is active."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = Path(folder) if folder else workspace() / "models"
        self._database = Database(self.folder / HISTORY, FORMAT_VERSION, [_TABLE])

    def names(self) -> list[str]:
        """Return the name of every model."""
        found = {path.name for root in (SHIPPED, self.folder) for path in root.glob("*/")}
        return sorted(name for name in found if self.versions(name))

    def versions(self, name: str) -> list[int]:
        """Return a model's versions, oldest first: none for a name that is not known."""
        if not _NAME.fullmatch(name):
            return []
        own = [int(path.name) for path in (self.folder / name).glob("*/") if path.name.isdecimal()]
        return [0] * (SHIPPED / name).is_dir() + sorted(own)

    def get(self, label: str, version: int | None = None) -> Model:
        """Return `name@3`, or for a bare name the given version or else the active one."""
        name, stated = split_version(label.lower())
        versions = self._known(name)
        if stated is not None:
            version = stated
        elif version is None:
            version = self.active(name)
        if version not in versions:
            raise ModelError(
                f"model {name} has no version {version}. It has {', '.join(map(str, versions))}."
            )
        folder = self.folder / name / str(version) if version else SHIPPED / name
        return open_model(folder, name, version)

    def add(self, name: str, draft: Draft) -> Model:
        """Store a model's next version. That does not promote it."""
        if not _NAME.fullmatch(name) or name.startswith(HISTORY):
            raise ModelError(f"'{name}' cannot name a model: use a-z, 0-9, '.', '_' and '-'")
        (self.folder / name).mkdir(parents=True, exist_ok=True)  # fails here, not in the loop
        for version in count(max(self.versions(name), default=0) + 1):
            with suppress(FileExistsError):  # another process took this number
                draft.save(self.folder / name / str(version))
                break
        if self.versions(name) == [version]:
            # Recorded, so that a later release which ships this name does not take its place.
            self.promote(f"{name}@{version}", "the first version")
        return self.get(name, version)

    def active(self, name: str) -> int:
        """Return the version that a bare name means."""
        return self._standing(name, self.history(name))[-1]

    def history(self, name: str) -> list[Change]:
        """Return a model's promotions and rollbacks, oldest first."""
        return [Change(*row) for row in self._database.read(_CHANGES, name)]

    def promote(self, label: str, reason: str = "") -> Model:
        """Make `name@3` active, or for a bare name its latest version. A damaged one is refused."""
        model = self.get(label, self._known(split_version(label.lower())[0])[-1])
        model.draft()
        with self._database.writing() as database:
            changes = _changes(database, model.name)
            if not changes or changes[-1].version != model.version:
                _record(database, model, "promote", reason)
        return model

    def rollback(self, name: str, reason: str = "") -> Model:
        """Undo a model's last promotion that still stands, and return the version now active."""
        name = name.lower()
        self._known(name)
        with self._database.writing() as database:
            standing = self._standing(name, _changes(database, name))
            if len(standing) < 2:
                raise ModelError(f"no version of {name} was active before version {standing[0]}")
            model = self.get(name, standing[-2])
            model.draft()
            _record(database, model, "rollback", reason)
        return model

    def _known(self, name: str) -> list[int]:
        if versions := self.versions(name):
            return versions
        raise ModelError(f"there is no model '{name}'. {suggest(name, self.names())}")

    def _standing(self, name: str, changes: list[Change]) -> list[int]:
        """Return the versions that rollbacks would go through, ending with the active one."""
        standing = self._known(name)[:1]
        for change in changes:
            if change.action == "rollback":
                standing.pop()
            elif change.version != standing[-1]:
                standing.append(change.version)
        return standing


def _changes(database: sqlite3.Connection, name: str) -> list[Change]:
    return [Change(*row) for row in database.execute(_CHANGES, [name])]


def _record(database: sqlite3.Connection, model: Model, action: str, reason: str) -> None:
    row = model.name, now_text(), action, model.version, reason
    database.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", row)
