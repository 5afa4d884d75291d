"""Which files hold tables, their bytes, and the limits on both."""

import gzip
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from ranloom.network.errors import InputError

MOST_FILE_BYTES = 4 * 2**30
MOST_EXPANDED_BYTES = 2 * 2**30
MOST_EXPANSION = 200  # logs shrink up to some 50 times; a file of one byte, 1,000 times
FREE_EXPANDED_BYTES = 64 * 2**20
MOST_FILES = 200_000
MOST_ROWS = 100_000_000
MOST_COLUMNS = 10_000
MOST_CELLS = 1_000_000_000
FREE_CELLS = 20_000_000  # that a file of any size may have
CHUNK_BYTES = 2**20

FILE_TYPES = {
    **dict.fromkeys((".csv", ".tsv", ".txt"), "csv"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".xlsx", ".xlsm"), "xlsx"),
    **dict.fromkeys((".pcap", ".pcapng", ".cap"), "pcap"),
    ".xml": "xml",
}
# Files that may hold tables, and what makes them readable.
UNREAD_TYPES = {
    **dict.fromkeys((".zip", ".tar", ".tgz", ".7z", ".rar", ".bz2", ".xz", ".zst"), "unpack it"),
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), "save it as CSV or .xlsx"),
    **dict.fromkeys((".jsonl", ".ndjson"), "convert it to CSV or Parquet"),
}
# Hidden files, and the lock files and resource forks that Excel and macOS leave behind.
HIDDEN = (".", "~$", "__MACOSX")


class NoTable(InputError):
    """The file is empty, or holds something other than a table."""


def is_gzip(path: Path) -> bool:
    """Say whether the name is that of a gzipped file."""
    return path.suffix.lower() == ".gz"


def plain_name(path: Path) -> Path:
    """Return the file's name without `.gz`."""
    return Path(path.stem if is_gzip(path) else path.name)


def file_type(path: Path) -> str | None:
    """Return one of `FILE_TYPES` by the file's name, or None for another extension."""
    return FILE_TYPES.get(plain_name(path).suffix.lower())


def remedy(path: Path) -> str | None:
    """Return what the user can do with a file of one of `UNREAD_TYPES`."""
    return UNREAD_TYPES.get(plain_name(path).suffix.lower())


def natural_order(name: str) -> list[tuple[int, str]]:
    """Return a sort key that puts `cell2` before `cell10`."""
    return [(len(part) if part.isdigit() else 0, part) for part in re.split(r"(\d+)", name)]


def table_files(path: Path) -> list[Path]:
    """Return the file itself, or the tables in a folder and below it, in a fixed order."""
    return folder_files(path)[0]


def folder_files(path: Path) -> tuple[list[Path], list[Path]]:
    """Return the tables at a path, and the files that may hold some but cannot be read."""
    if not path.is_dir():
        return [path], []
    found, unread, seen = [], [], 0
    for folder, inner, names in os.walk(path):
        if (seen := seen + len(inner) + len(names)) > MOST_FILES:
            raise InputError(f"{path}: holds over {MOST_FILES:,} files; name a folder within it")
        inner[:] = [name for name in inner if not name.startswith(HIDDEN)]
        for file in (Path(folder, name) for name in names if not name.startswith(HIDDEN)):
            if file_type(file) and file.is_file():
                found.append(file)
            elif remedy(file):
                unread.append(file)
    if not found:
        raise InputError(f"{path}: the folder holds no table ({', '.join(FILE_TYPES)})")
    return sorted(found, key=lambda file: natural_order(file.as_posix())), sorted(unread)


def check_file(path: Path) -> None:
    """Refuse what is not a file of a readable size."""
    if not path.is_file():
        raise InputError(f"{path}: {'is not a file' if path.exists() else 'no such file'}")
    size_bytes = path.stat().st_size
    if size_bytes == 0:
        raise NoTable(f"{path}: the file is empty")
    if size_bytes > MOST_FILE_BYTES:
        raise InputError(f"{path}: is over {MOST_FILE_BYTES >> 30} GiB; split it into a folder")


def most_rows(path: Path, columns: int, room: int = MOST_CELLS) -> int:
    """Return how many rows a table of this width may have, given `room` for so many cells."""
    if columns > MOST_COLUMNS:
        raise InputError(f"{path}: has {columns:,} columns, over the limit of {MOST_COLUMNS:,}")
    return min(MOST_ROWS, min(max(room, FREE_CELLS), MOST_CELLS) // max(columns, 1))


def check_shape(path: Path, rows: int, columns: int, room: int = MOST_CELLS) -> None:
    """Refuse a table with too many rows or columns, or with far more cells than its file holds."""
    if rows > (most := most_rows(path, columns, room)):
        why = " in a file of its size" if most < most_rows(path, columns) else ""
        raise InputError(f"{path}: is over the limit of {most:,} rows for {columns} columns{why}")


def check_expansion(path: Path, packed_bytes: int, expanded_bytes: int) -> None:
    """Refuse an archive that expands more than any log does."""
    allowed = max(FREE_EXPANDED_BYTES, MOST_EXPANSION * packed_bytes)
    if expanded_bytes > (most := min(allowed, MOST_EXPANDED_BYTES)):
        raise InputError(f"{path}: expands to over {most >> 20:,} MiB, the limit for its size")


def read_bytes(path: Path) -> bytes:
    """Return a file's content, unpacked if it is gzipped."""
    return b"".join(read_chunks(path)) if is_gzip(path) else path.read_bytes()


def read_chunks(path: Path) -> Iterator[bytes]:
    """Yield the same in pieces."""
    size_bytes = 0
    try:
        with path.open("rb") as packed, gzip.open(packed) if is_gzip(path) else packed as stream:
            while chunk := stream.read(CHUNK_BYTES):
                size_bytes += len(chunk)
                if is_gzip(path):
                    check_expansion(path, packed.tell(), size_bytes)
                yield chunk
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path}: the gzip file is damaged or cut short ({error})") from error
