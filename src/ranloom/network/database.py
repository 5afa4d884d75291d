"""Small SQLite files that several processes share, each with the version of its format."""

import errno
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ranloom.network.errors import InputError
from ranloom.network.files import os_error

WAIT_S = 30  # for another process's write

_ERRNOS = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_IOERR: errno.EIO,
    sqlite3.SQLITE_READONLY: errno.EACCES,
    sqlite3.SQLITE_CANTOPEN: errno.EACCES,
}


def now_text() -> str:
    """Return the time as it is stored."""
    return datetime.now(UTC).isoformat("T", "seconds")


@dataclass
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
            if is_new:
                self._create(connection)
            yield connection

    def _create(self, connection: sqlite3.Connection) -> None:
        for statement in (*self.tables, f"PRAGMA user_version = {self.format_version}"):
            connection.execute(statement)

    def _connect(self) -> AbstractContextManager[sqlite3.Connection]:
        return closing(sqlite3.connect(self.path, WAIT_S, isolation_level=None))

    @contextmanager
    def _open(self, begin: str) -> Iterator[tuple[sqlite3.Connection, bool]]:
        try:
            with self._connect() as connection, connection:
                connection.execute(begin)
                (found,) = connection.execute("PRAGMA user_version").fetchone()
                if found > self.format_version:
                    raise InputError(f"{self.path} was written by a later release of ranloom")
                yield connection, not found
        except sqlite3.Error as error:
            raise self._explained(error) from None

    def _explained(self, error: sqlite3.Error) -> OSError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the rest is its sub-code
        if code in _ERRNOS:
            return os_error(_ERRNOS[code], self.path)
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return OSError(
                f"{self.path} is damaged ({error}). Restore it from a copy, or move it away to "
                "go on without what it held."
            )
        if code == sqlite3.SQLITE_BUSY:
            return OSError(f"another program has held {self.path} for {WAIT_S} s. Try again.")
        return OSError(f"cannot use {self.path}: {error}")


class OpenDatabase(Database):
    """One that a process writes to all the time, and so keeps open, for any of its threads.

    A transaction survives the process's death, though not always the machine's.
    """

    def __init__(self, path: Path, format_version: int, tables: Sequence[str]) -> None:
        super().__init__(path, format_version, tables)
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        with self.writing():  # a damaged or later file is refused now
            pass

    def close(self) -> None:
        """Close the file."""
        with self._lock:
            if self._connection:
                self._connection.close()

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if self._connection is None:
                self._connection = sqlite3.connect(
                    self.path, WAIT_S, isolation_level=None, check_same_thread=False
                )
                self._connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL")
            yield self._connection
