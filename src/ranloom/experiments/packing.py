"""Makes work fit to be sent to a process that has ranloom, but none of this one's files."""

import hashlib
import io
import site
import sys
import sysconfig
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import cloudpickle

from ranloom.models.card import Model

PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class _CarriedModel(Model):
    files: Mapping[str, bytes]

    def read(self, file: str) -> bytes:
        return self.files[file] if file in self.files else super().read(file)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if type(value) is Model:
            return _CarriedModel, (*vars(value).values(), value.draft().files)
        if type(value) is cached_property:
            # Before Python 3.12 it holds a lock, which cannot be sent.
            return cached_property, (value.func,), {"attrname": value.attrname}
        return super().reducer_override(value)


def packed(value: Any) -> bytes:
    """Return a pickle that holds the user's own code, and the files of any model."""
    installed = (
        *(str(PACKAGE), sysconfig.get_path("stdlib")),
        *(*site.getsitepackages(), site.getusersitepackages()),
    )
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and Path(file).is_absolute() and not file.startswith(installed):
            cloudpickle.register_pickle_by_value(module)
    _Packer(buffer := io.BytesIO()).dump(value)
    return buffer.getvalue()


@cache
def source_digest() -> str:
    """Return what differs between any two releases of ranloom that could give other results."""
    digest = hashlib.sha256()
    for path in sorted(PACKAGE.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
