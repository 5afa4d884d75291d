"""What every training shares: its device, who hears of its progress, and its checkpoints."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from ranloom.network.errors import InputError
from ranloom.network.files import replacing
from ranloom.training.request import Listener

CHECKPOINT_EVERY_S = 5.0


def choose_device(name: str = "auto") -> torch.device:
    """Return the device for `auto`, `cpu`, `cuda` or `cuda:1`. `auto` takes a GPU if it can."""
    if name.lower() == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    devices = ["cpu", *(f"cuda:{n}" for n in range(torch.cuda.device_count()))]
    if name.lower() not in devices and f"{name.lower()}:0" not in devices:
        raise InputError(f"--device {name}: this machine has auto, {', '.join(devices)}")
    return torch.device(name.lower())


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep PyTorch to the caller's thread. On small networks, more threads only spin."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def weights_of(module: torch.nn.Module) -> bytes:
    """Return a module's weights as a safetensors file, for a later training to start from."""
    return save(_flat("", module.state_dict()))


@dataclass
class Job:
    """One training, in named stages. With a `folder`, a stage that was interrupted resumes."""

    device: torch.device = field(default_factory=lambda: torch.device("cpu"))
    folder: Path | None = None
    listener: Listener | None = None
    _kept_at: float = field(default_factory=time.monotonic)

    def note(self, stage: str, done: int, total: int, **metrics: float) -> None:
        """Tell how far a stage is, and how well it does."""
        if self.listener:
            self.listener(stage, done, total, metrics)

    @property
    def checkpoint_due(self) -> bool:
        """Whether `keep` would write now."""
        return self.folder is not None and time.monotonic() - self._kept_at >= CHECKPOINT_EVERY_S

    def keep(
        self,
        stage: str,
        parts: Mapping[str, torch.nn.Module | torch.optim.Optimizer],
        state: Mapping[str, Any],
        last: bool = False,
    ) -> None:
        """Write a stage's checkpoint if one is due, or if this is its last. `state` is JSON."""
        if self.folder is None or not (last or self.checkpoint_due):
            return
        tensors: dict[str, torch.Tensor] = {}
        for name, part in parts.items():
            if isinstance(part, torch.nn.Module):
                tensors |= _flat(f"{name}/", part.state_dict())
            else:
                for index, moments in part.state_dict()["state"].items():
                    tensors |= _flat(f"{name}/{index}/", moments)
        self.folder.mkdir(parents=True, exist_ok=True)
        with replacing(self.folder / f"{stage}.safetensors") as draft:
            draft.write_bytes(save(tensors, {"state": json.dumps(state)}))
        self._kept_at = time.monotonic()

    def resume(
        self, stage: str, parts: Mapping[str, torch.nn.Module | torch.optim.Optimizer]
    ) -> dict[str, Any] | None:
        """Load a stage's checkpoint into its parts, and return its state. None if it has none."""
        if self.folder is None or not (path := self.folder / f"{stage}.safetensors").exists():
            return None
        try:
            with safe_open(path, "pt") as file:
                tensors = {key: file.get_tensor(key) for key in file.offset_keys()}
                state: dict[str, Any] = json.loads(file.metadata()["state"])
            for name, part in parts.items():
                _load(part, _under(name, tensors))
        except (SafetensorError, RuntimeError) as error:
            raise InputError(f"cannot resume from {path} ({error}). Add --restart.") from None
        return state


def _flat(prefix: str, tensors: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    # Cloned, because safetensors refuses tensors that share memory.
    return {prefix + key: t.detach().cpu().contiguous().clone() for key, t in tensors.items()}


def _under(prefix: str, tensors: Mapping[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    return {k.partition("/")[2]: t for k, t in tensors.items() if k.partition("/")[0] == prefix}


def _load(part: torch.nn.Module | torch.optim.Optimizer, tensors: dict[str, torch.Tensor]) -> None:
    if isinstance(part, torch.nn.Module):
        part.load_state_dict(tensors)
    else:
        indices = {key.partition("/")[0] for key in tensors}
        moments = {int(index): _under(index, tensors) for index in indices}
        part.load_state_dict(part.state_dict() | {"state": moments})
