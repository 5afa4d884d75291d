"""Checks an installation by trying each thing that ranloom needs."""

import os
import platform
import shutil
import socket
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.metadata import version
from typing import Any, Literal, NamedTuple

from ranloom.network.errors import InputError
from ranloom.network.extras import MODULES_BY_EXTRA, require_extra
from ranloom.network.files import check_writable, workspace

LEAST_FREE_MB = 200
USES = {
    "train": "training networks",
    "llm": "a language model for sentences",
    "oran": "E2",
    "ray": "many machines",
}


class Check(NamedTuple):
    """`absent` is for what only some uses need."""

    name: str
    state: Literal["ok", "absent", "fault"]
    found: str


class _Absent(Exception):
    pass


@dataclass(frozen=True)
class Examination:
    """What `doctor` found."""

    checks: list[Check]

    @property
    def healthy(self) -> bool:
        """Whether nothing is at fault."""
        return all(check.state != "fault" for check in self.checks)

    def as_dict(self) -> dict[str, Any]:
        """Return it as plain values."""
        return {"healthy": self.healthy, "checks": [check._asdict() for check in self.checks]}


def doctor() -> Examination:
    """Try everything. One fault hides no other, and the workspace stays as it is."""
    trials: dict[str, Callable[[], str]] = {
        "ranloom": _versions,
        "workspace": _workspace,
        "libraries": _libraries,
        "compiled code": _cache,
        "twin": _twin,
        "models": _models,
        **{f"[{extra}]": partial(_extra, extra) for extra in MODULES_BY_EXTRA},
        "GPU": _gpu,
        "SCTP": _sctp,
    }
    return Examination([_tried(name, trial) for name, trial in trials.items()])


def _tried(name: str, trial: Callable[[], str]) -> Check:
    try:
        return Check(name, "ok", trial())
    except _Absent as absence:
        return Check(name, "absent", str(absence))
    except Exception as error:
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        return Check(name, "fault", f"{kind}{error}")


def _versions() -> str:
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    return f"{version('ranloom')}, on Python {platform.python_version()}, {machine}"


def _workspace() -> str:
    folder = workspace().absolute()
    existing = next(place for place in (folder, *folder.parents) if place.exists())
    advice = "Set RANLOOM_WORKSPACE to another folder."
    try:
        check_writable(existing)
    except OSError as error:
        raise InputError(f"{folder} cannot be written: {error.strerror}. {advice}") from None
    if (free_mb := shutil.disk_usage(existing).free / 1e6) < LEAST_FREE_MB:
        raise InputError(f"{folder} has only {free_mb:.0f} MB free. {advice}")
    return f"{folder}, with {free_mb / 1000:,.1f} GB free"


def _libraries() -> str:
    names = ("numpy", "numba", "polars", "onnxruntime", "lightgbm", "fastapi", "nicegui")
    for name in names:
        try:
            import_module(name)
        except (ImportError, OSError) as error:
            openmp = " It needs OpenMP: libgomp1 on Debian, libomp on macOS." * (name == "lightgbm")
            raise InputError(f"{name} does not load ({error}).{openmp}") from None
    return ", ".join(f"{name} {version(name)}" for name in names)


def _cache() -> str:
    from ranloom.twin.kernel.compiling import cache_folder

    if folder := cache_folder():
        return f"kept in {folder}"
    raise InputError("it cannot be kept, so each run compiles. Set RANLOOM_CACHE to a folder.")


def _twin() -> str:
    from ranloom.experiments.twins import make_twin

    twin, start_s = make_twin("hetnet"), time.perf_counter()
    twin.advance(2.0)
    return f"hetnet runs at {2 / (time.perf_counter() - start_s):.0f} times real time"


def _models() -> str:
    from ranloom.models.registry import Registry

    registry = Registry()
    drafts = [registry.get(name).draft() for name in registry.names()]
    return f"the active versions of all {len(drafts)} are whole"


def _extra(extra: str) -> str:
    try:
        require_extra(extra, USES[extra].capitalize())
    except InputError as error:
        raise _Absent(error) from None
    return f"for {USES[extra]}"


def _gpu() -> str:
    _extra("train")
    from ranloom.training.job import choose_device

    if (device := choose_device("auto")).type == "cpu":
        raise _Absent("PyTorch finds none, so training uses the CPU. Nothing needs one.")
    return f"training uses {device}"


def _sctp() -> str:
    try:
        socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_SCTP).close()
    except OSError:
        raise _Absent("real E2 nodes need it: try `modprobe sctp`. Twins can use tcp://.") from None
    return "for real E2 nodes"
