"""Small SQLite files that several processes share, each with the version of its format."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ranloom.network.errors import InputError

WAIT_S = 30  # for another process's write


def now_text() -> str:
    """Return the time as it is stored."""
    return datetime.now(UTC).isoformat("T", "seconds")


@dataclass(frozen=True)
class Database:
    """The file and its `tables` come into being at the first write, so reading changes nothing."""

    path: Path
    format_version: int
    tables: Sequence[str]

    def read(self, query: str, *values: Any) -> list[tuple[Any, ...]]:
        """Return a query's rows."""
        if not self.path.exists():
            return []
        with self._open("BEGIN") as (connection, is_new):
            return [] if is_new else connection.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Yield a transaction, in which no other process can write."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._open("BEGIN IMMEDIATE") as (connection, is_new):
            for statement in (
                *self.tables,
                f"PRAGMA user_version = {self.format_version}",
            ) * is_new:
                connection.execute(statement)
            yield connection

    @contextmanager
    def _open(self, begin: str) -> Iterator[tuple[sqlite3.Connection, bool]]:
        try:
            connection = sqlite3.connect(self.path, WAIT_S, isolation_level=None)
            with closing(connection), connection:
                connection.execute(begin)
                (found,) = connection.execute("PRAGMA user_version").fetchone()
                if found > self.format_version:
                    raise InputError(f"{self.path} was written by a later release of ranloom")
                yield connection, not found
        except sqlite3.Error as error:
            raise OSError(f"cannot use {self.path}: {error}") from None
