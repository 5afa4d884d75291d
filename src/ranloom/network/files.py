"""Where ranloom writes, and how, so that no file is lost or seen half written."""

import os
import re
import tempfile
import threading
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ranloom.network.errors import InputError

# What reading a damaged zip file raises. The last is for a flag or a method that it does not know.
ARCHIVE_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)


def workspace() -> Path:
    """Return the folder that holds ranloom's state."""
    return Path(os.environ.get("RANLOOM_WORKSPACE") or ".ranloom")


def os_error(number: int, path: Path) -> OSError:
    """Return the error that the system would raise for a path."""
    return OSError(number, os.strerror(number), str(path))


def check_writable(folder: Path) -> None:
    """Make a folder, and refuse one that cannot be written, before any work is spent on it."""
    folder.mkdir(parents=True, exist_ok=True)
    with naming(folder):
        tempfile.TemporaryFile(dir=folder).close()


def check_free(path: Path, overwrite: bool, flag: str = "--out") -> None:
    """Make the folder of a file that is to be written. Refuse to replace one unasked."""
    if path.exists() and not path.is_file():
        kind = "a folder" if path.is_dir() else "a device or a pipe"
        raise InputError(f"{path} is {kind}. Name a file with {flag}.")
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists already. Choose another {flag}, or add --overwrite.")
    check_writable(path.parent)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Make a fault of the disk within the block an OSError that has its number and this path."""
    try:
        yield
    except Exception as error:
        # Polars and other Rust libraries give the number only in words, in errors of their own.
        in_words = re.search(r"\(os error (\d+)\)", str(error))
        number = int(in_words[1]) if in_words else getattr(error, "errno", None)
        if number is None:
            raise
        raise os_error(number, path) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to. It takes the place of `path` only if the block completes."""
    with replacing_all([path]) as (draft,), naming(path):
        yield draft


@contextmanager
def replacing_all(paths: Iterable[Path]) -> Iterator[list[Path]]:
    """Do as `replacing` for files that belong together: a fault in one leaves all as they were."""
    writer = f"{os.getpid()}-{threading.get_native_id()}"
    drafts = {
        path: path.with_name(f".{path.name[:50]}.{writer}-{n}.draft")
        for n, path in enumerate(paths)
    }
    try:
        yield list(drafts.values())
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        for path, draft in drafts.items():
            if error.filename == str(draft):
                error.filename = str(path)
        raise
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


@contextmanager
def locked(path: Path, refusal: str | None = None) -> Iterator[None]:
    """Hold a lock file, which the system releases however the process ends.

    If another holds it, raise the `refusal`, or with none wait for it.
    """
    from filelock import FileLock, Timeout

    check_writable(path.parent)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path, timeout=0 if refusal else -1))
        except Timeout:
            raise InputError(refusal) from None
        yield
