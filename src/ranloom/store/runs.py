"""A run's folder: `run.json`, the resolved scenario, and a Parquet file for each table.

While a run goes on, each table grows in numbered pieces (`cell.0001.parquet`) that are joined at
its end. Every file appears whole or not at all, so a killed run still opens.
"""

import json
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import polars as pl

from ranloom.network.errors import InputError
from ranloom.network.files import locked, replacing, workspace

FORMAT_VERSION = 1
SUMMARY, SCENARIO, REPORT = "run.json", "scenario.yaml", "report.html"
TABLES = ("kpi", "cell", "cell_slice", "ue", "flow", "delays", "actions")
# What a run with upkeep has besides: two tables, and a registry of its own.
UPKEEP_TABLES, MODELS = ("upkeep", "predictions"), "upkeep-models"
# Hidden in a run's folder: its writer's lock, and the run that it is replacing.
LOCK, REPLACED = ".ranloom-lock", ".ranloom-replaced"

_ALL_TABLES = TABLES + UPKEEP_TABLES
_OURS = re.compile(
    rf"({'|'.join(_ALL_TABLES)})(\.\d+)?\.parquet|run\.json|scenario\.yaml|report\.html|{MODELS}"
)


@contextmanager
def claimed_folder(out: Path | None, name: str, overwrite: bool = False) -> Iterator[Path]:
    """Yield a folder for one run: a new one in the workspace, or `out` if it holds no other.

    If the block fails, a run that was to be overwritten comes back.
    """
    folder = out or _new_folder(name)
    if folder.is_file():
        raise InputError(f"--out {folder} is a file; it must be a folder")
    with locked(folder / LOCK, f"another run is writing to {folder}. Choose another --out."):
        earlier = _files_of_a_run(folder)
        if earlier and not overwrite:
            raise InputError(
                f"--out {folder} already holds {earlier[0].name}, which this run would replace. "
                "Choose another folder, or add --overwrite."
            )
        # What a killed run had set aside is older than what that run left, and whole.
        aside = folder / REPLACED
        if earlier and not aside.exists():
            aside.mkdir()
            _move(earlier, aside)
        _clear(folder)
        try:
            yield folder
        except BaseException:
            if aside.exists() or not (folder / SUMMARY).exists():
                _clear(folder)
            if aside.exists():
                _move(_files_of_a_run(aside), folder)
                aside.rmdir()
            raise
        shutil.rmtree(aside, ignore_errors=True)


def _new_folder(name: str) -> Path:
    stem = f"{datetime.now():%Y%m%d-%H%M%S}-" + re.sub(r"[^\w-]+", "-", name)[:60]
    runs = workspace() / "runs"
    runs.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        folder = runs / (stem if number == 1 else f"{stem}-{number}")
        with suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


def _files_of_a_run(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if _OURS.fullmatch(path.name))


def _move(paths: list[Path], folder: Path) -> None:
    for path in paths:
        path.rename(folder / path.name)


def _clear(folder: Path) -> None:
    for path in _files_of_a_run(folder):
        (shutil.rmtree if path.name == MODELS else Path.unlink)(path)


def _pieces(folder: Path, table: str) -> list[Path]:
    return sorted(
        folder.glob(f"{table}.[0-9]*.parquet"), key=lambda path: int(path.suffixes[0][1:])
    )


class RunWriter:
    """Writes one run into a claimed folder."""

    def __init__(self, folder: Path, scenario_yaml: str) -> None:
        self.folder = folder
        self._held: dict[str, list[pl.DataFrame]] = defaultdict(list)
        self._flushes = count(1)
        with replacing(folder / SCENARIO) as draft:
            draft.write_text(scenario_yaml, encoding="utf-8")

    def append(self, table: str, rows: pl.DataFrame) -> None:
        """Add rows to a table. They reach the disk at the next `flush`."""
        self._held[table].append(rows)

    def flush(self, summary: Mapping[str, Any]) -> None:
        """Write the rows held, and the summary so far."""
        number = next(self._flushes)
        for table in list(self._held):
            self.put(f"{table}.{number:04d}", pl.concat(self._held[table]))
            del self._held[table]
        with replacing(self.folder / SUMMARY) as draft:
            text = json.dumps({"version": FORMAT_VERSION, **summary}, indent=1, allow_nan=False)
            draft.write_text(text, encoding="utf-8")

    def put(self, table: str, rows: pl.DataFrame) -> None:
        """Write a whole table."""
        with replacing(self.folder / f"{table}.parquet") as draft:
            rows.write_parquet(draft)

    def join(self) -> None:
        """Make one file of each table's pieces."""
        for table in _ALL_TABLES:
            pieces, whole = _pieces(self.folder, table), self.folder / f"{table}.parquet"
            if len(pieces) == 1:
                pieces[0].replace(whole)
            elif pieces:
                with replacing(whole) as draft:
                    pl.scan_parquet(pieces, glob=False).sink_parquet(draft)
                for piece in pieces:
                    piece.unlink()


@dataclass(frozen=True)
class StoredRun:
    """A run on disk, whole or interrupted. `summary` is its `run.json`."""

    folder: Path
    summary: dict[str, Any]

    def scan(self, table: str) -> pl.LazyFrame:
        """Return one of `TABLES` or `UPKEEP_TABLES`, lazily."""
        whole = self.folder / f"{table}.parquet"
        files = [whole] if whole.exists() else _pieces(self.folder, table)
        if not files:
            tables = _ALL_TABLES if self.summary.get("upkeep") else TABLES
            raise InputError(f"{self.folder} has no table '{table}'. It has {', '.join(tables)}.")
        rows = pl.scan_parquet(files, glob=False)
        try:
            rows.collect_schema()
        except pl.exceptions.PolarsError:
            raise OSError(
                f"{files[0]} is damaged or cut short. Restore it, or move {self.folder} away and "
                "run its scenario.yaml again."
            ) from None
        return rows

    def table(self, table: str) -> pl.DataFrame:
        """Return a whole table."""
        return self.scan(table).collect()


def open_run(folder: str | Path) -> StoredRun:
    """Open the folder that a run wrote."""
    path = Path(folder) / SUMMARY
    try:
        summary = json.loads(path.read_bytes())
        newer = summary["version"] > FORMAT_VERSION
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{folder} is not a run's folder: cannot read {SUMMARY} ({error})"
        ) from None
    if newer:
        raise InputError(f"{path} was written by a later release of ranloom")
    return StoredRun(Path(folder), summary)


def stored_runs(scenario: str | None = None) -> list[StoredRun]:
    """Return the workspace's runs that open, of one scenario or of all, oldest first."""
    runs = []
    # A folder's name starts with its time to the second.
    paths = (workspace() / "runs").glob(f"*/{SUMMARY}")
    for path in sorted(paths, key=lambda p: (p.parent.name[:15], p.stat().st_mtime_ns)):
        with suppress(InputError):
            runs.append(open_run(path.parent))
    return [run for run in runs if scenario in (None, run.summary.get("scenario"))]
