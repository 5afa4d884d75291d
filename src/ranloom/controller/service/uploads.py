"""Files that users have sent to the service, which requests name by id and never by path."""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ranloom.controller.refusals import Conflict, Unknown
from ranloom.network.files import replacing

MOST_BYTES = 256 * 2**20
MOST_UPLOADS = 32
ID = r"[0-9a-f]{16}"
MOST_NAME_BYTES = 100


@dataclass(frozen=True)
class Upload:
    """A file. `at_s` is when it came, in Unix time."""

    id: str
    name: str
    size_bytes: int
    at_s: float


class Uploads:
    """A folder for each upload, so that the file keeps its name, which tells its kind."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        for upload in folder.glob("*/"):
            if not any(upload.glob("[!.]*")):  # a kill cut it short
                shutil.rmtree(upload)

    @contextmanager
    def receiving(self, name: str) -> Iterator[tuple[str, BinaryIO]]:
        """Yield a new id and the file to write. The upload exists only if the block completes."""
        if len(list(self._folder.glob("*/"))) >= MOST_UPLOADS:  # those under way count too
            raise Conflict(f"there are {MOST_UPLOADS} uploads, which is the limit. Delete one.")
        folder = self._folder / secrets.token_hex(8)
        plain = re.sub(r"[^\w.+ -]", "_", name).encode()[-MOST_NAME_BYTES:].decode(errors="ignore")
        folder.mkdir(parents=True)
        try:
            with (
                replacing(folder / (plain.lstrip(". ") or "log")) as draft,
                draft.open("wb") as file,
            ):
                yield folder.name, file
        except BaseException:
            shutil.rmtree(folder)
            raise

    def all(self) -> list[Upload]:
        """Return every upload, oldest first."""
        return sorted(map(_described, self._folder.glob("*/[!.]*")), key=lambda one: one.at_s)

    def get(self, upload_id: str) -> Upload:
        """Return one upload."""
        return _described(self.path(upload_id))

    def path(self, upload_id: str) -> Path:
        """Return where an upload lies."""
        for path in self._folder.glob(f"{upload_id}/[!.]*") if re.fullmatch(ID, upload_id) else ():
            return path.resolve()
        raise Unknown(f"there is no upload {upload_id}")

    def delete(self, upload_id: str) -> None:
        """Delete an upload."""
        shutil.rmtree(self.path(upload_id).parent)


def _described(path: Path) -> Upload:
    facts = path.stat()
    return Upload(path.parent.name, path.name, facts.st_size, facts.st_mtime)
