"""Where ranloom writes, and how, so that no file is lost or seen half written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ranloom.network.errors import InputError


def workspace() -> Path:
    """Return the folder that holds ranloom's state."""
    return Path(os.environ.get("RANLOOM_WORKSPACE") or ".ranloom")


def check_free(path: Path, overwrite: bool) -> None:
    """Make the folder of a file that is to be written. Refuse to replace one unasked."""
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists. Choose another --out, or add --overwrite.")
    path.parent.mkdir(parents=True, exist_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to. It takes the place of `path` only if the block completes."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
