"""Fits a network to examples. Every network that learns from a loss goes through this loop."""

import copy
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from numpy.typing import NDArray

from ranloom.network.errors import InputError
from ranloom.training.job import Job

MOST_GRADIENT_NORM = 1.0
JUDGED_AT_ONCE = 4096

# Arrays with a row for each example. A loss takes one batch of each, and returns its mean.
Examples = Sequence[NDArray[Any] | torch.Tensor]
Loss = Callable[..., torch.Tensor]


@dataclass(frozen=True)
class Schedule:
    """Adam, with a rate that falls along a cosine.

    An epoch ends after `most_batches`. After `patience` epochs with no lower loss, so does the fit.
    """

    epochs: int = 30
    batch_size: int = 128
    learning_rate: float = 1e-3
    weight_decay: float = 0.0
    most_batches: int = 1_000_000
    patience: int = 8
    seed: int = 0

    def lasting(self, steps: int, examples: int) -> "Schedule":
        """Return it as about so many batches in all, with no early end.

        It gets more epochs where the examples are too few to fill its own.
        """
        batches = min(math.ceil(steps / self.epochs), math.ceil(examples / self.batch_size))
        epochs = math.ceil(steps / batches)
        return replace(self, epochs=epochs, most_batches=batches, patience=epochs)


def fit(
    module: torch.nn.Module,
    loss: Loss,
    train: Examples,
    held_out: Examples | None = None,
    schedule: Schedule = Schedule(),
    job: Job | None = None,
    stage: str = "fit",
) -> list[float]:
    """Train, and return each epoch's loss: on `held_out` if there is any, else on `train`.

    The module is left on the CPU, in evaluation mode, with the weights of its best epoch.
    """
    job = job or Job()
    module.to(job.device)
    best = copy.deepcopy(module)
    optimiser = torch.optim.AdamW(module.parameters(), weight_decay=schedule.weight_decay)
    parts: dict[str, Any] = {"module": module, "best": best, "optimiser": optimiser}
    losses: list[float] = (job.resume(stage, parts) or {"losses": []})["losses"]
    tensors = [torch.as_tensor(array) for array in train]
    while not _is_over(losses, schedule):
        # Seeded by the epoch, so that a resumed fit ends where an unbroken one does.
        torch.manual_seed(schedule.seed * 100_003 + len(losses))
        fall = (1 + math.cos(math.pi * len(losses) / schedule.epochs)) / 2
        for group in optimiser.param_groups:
            group["lr"] = schedule.learning_rate * fall
        metrics = {"loss": _epoch(module, loss, tensors, optimiser, schedule, job.device)}
        if held_out is not None:
            metrics["held_out_loss"] = judge(module, loss, held_out)
        latest = metrics.get("held_out_loss", metrics["loss"])
        if not math.isfinite(latest):
            raise InputError(f"training failed: the loss of '{stage}' is {latest}")
        if latest < min(losses, default=math.inf):
            best.load_state_dict(module.state_dict())
        losses.append(latest)
        over = _is_over(losses, schedule)
        job.keep(stage, parts, {"losses": losses}, last=over)
        job.note(stage, len(losses), len(losses) if over else schedule.epochs, **metrics)
    module.load_state_dict(best.state_dict())
    module.cpu().eval()
    return losses


def judge(module: torch.nn.Module, loss: Loss, examples: Examples) -> float:
    """Return the mean loss on some examples, with dropout off."""
    module.eval()
    device = next(module.parameters()).device
    batches = zip(*(torch.split(torch.as_tensor(a), JUDGED_AT_ONCE) for a in examples), strict=True)
    with torch.no_grad():
        total = sum(len(b[0]) * float(loss(*(part.to(device) for part in b))) for b in batches)
    return total / len(examples[0])


def _is_over(losses: list[float], schedule: Schedule) -> bool:
    stale = len(losses) - 1 - losses.index(min(losses)) if losses else 0
    return len(losses) >= schedule.epochs or stale >= schedule.patience


def _epoch(
    module: torch.nn.Module,
    loss: Loss,
    tensors: list[torch.Tensor],
    optimiser: torch.optim.Optimizer,
    schedule: Schedule,
    device: torch.device,
) -> float:
    module.train()
    order = torch.randperm(len(tensors[0]))[: schedule.most_batches * schedule.batch_size]
    total = torch.zeros((), device=device)
    for rows in torch.split(order, schedule.batch_size):
        value = loss(*(tensor[rows].to(device) for tensor in tensors))
        optimiser.zero_grad()
        value.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(module.parameters(), MOST_GRADIENT_NORM)
        optimiser.step()
        total += value.detach() * len(rows)
    return float(total) / len(order)
