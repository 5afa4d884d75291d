"""QLoRA: low-rank adapters, trained on a base model that is frozen in 4-bit NormalFloat."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import bitsandbytes
import torch
from peft import LoraConfig, get_peft_model
from peft.helpers import disable_input_dtype_casting
from pydantic import Field
from safetensors.torch import save
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM, BitsAndBytesConfig

from ranloom.network.errors import InputError
from ranloom.training.job import Job
from ranloom.training.language.writing import ADAPTER_SCALE, tokenizer_of
from ranloom.training.request import Options
from ranloom.training.supervised import MOST_GRADIENT_NORM

WARM_UP_STEPS = 30
COOL_DOWN_SHARE = 0.5
BATCHES_SORTED_TOGETHER = 24  # by length, to save padding
_UNSCORED = -100


class Tuning(Options):
    """`steps` counts batches."""

    steps: int = Field(1500, ge=1)
    batch_size: int = Field(192, ge=1, le=4096)
    learning_rate: float = Field(1.5e-3, gt=0)
    rank: int = Field(16, ge=1, le=256)


class Lesson(NamedTuple):
    """A prompt, and the reply to learn."""

    prompt: str
    reply: str


def tune(
    base: Path, lessons: Sequence[Lesson], tuning: Tuning, seed: int, job: Job
) -> tuple[bytes, float]:
    """Learn each lesson once. Return the adapter as safetensors, and its last batches' loss."""
    torch.manual_seed(seed)
    network = _adaptable(base, tuning.rank, job.device)
    adapter = {name: p for name, p in network.named_parameters() if p.requires_grad}
    # Paging moves the optimiser's state between a GPU and main memory.
    kind = bitsandbytes.optim.PagedAdamW32bit if job.device.type == "cuda" else torch.optim.AdamW
    optimiser = kind(adapter.values(), weight_decay=0.01)
    parts = {"adapter": torch.nn.ParameterList(adapter.values())}
    losses: list[float] = (job.resume("qlora", parts) or {"losses": []})["losses"]
    batches = _batches(base, lessons, tuning.batch_size, seed)
    for ids, targets in islice(batches, len(losses), tuning.steps):
        for group in optimiser.param_groups:
            group["lr"] = tuning.learning_rate * _pace(len(losses), tuning.steps)
        loss = _loss(network, ids.to(job.device), targets.to(job.device))
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(adapter.values(), MOST_GRADIENT_NORM)
        optimiser.step()
        losses.append(loss.item())
        if not math.isfinite(losses[-1]):
            raise InputError(f"training failed: the loss is {losses[-1]}")
        job.keep("qlora", parts, {"losses": losses})
        job.note("qlora", len(losses), tuning.steps, loss=losses[-1])
    weights = {
        name.replace(".default.weight", ""): p.detach().half().cpu() for name, p in adapter.items()
    }
    return save(weights), sum(losses[-50:]) / len(losses[-50:])


def _adaptable(base: Path, rank: int, device: torch.device) -> Any:
    """Return the base model in NF4 with double quantisation, with adapters on its linear layers."""
    halves = device.type == "cuda" or torch.ops.mkldnn._is_mkldnn_bf16_supported()
    dtype = torch.bfloat16 if halves else torch.float32
    quantised = BitsAndBytesConfig(  # type: ignore[no-untyped-call]
        load_in_4bit=True,
        bnb_4bit_quant_type="nf4",
        bnb_4bit_use_double_quant=True,
        bnb_4bit_compute_dtype=dtype,
    )
    network = AutoModelForCausalLM.from_pretrained(
        base, quantization_config=quantised, dtype=dtype, device_map=device, use_safetensors=True
    )
    if device.type == "cpu":
        # The same weights, unpacked once and not at every step: a CPU has memory but no time.
        network = network.dequantize(dtype).requires_grad_(False)  # type: ignore[no-untyped-call]
        network.set_attn_implementation("eager")  # quicker on short texts
    lora = LoraConfig(r=rank, lora_alpha=ADAPTER_SCALE * rank, target_modules="all-linear")
    return get_peft_model(network, lora).get_base_model().train()


def _pace(step: int, steps: int) -> float:
    """Return the share of the learning rate: up along a line, level, and down along a line."""
    return min((step + 1) / WARM_UP_STEPS, 1.0, (steps - step) / (steps * COOL_DOWN_SHARE))


def _batches(
    base: Path, lessons: Sequence[Lesson], size: int, seed: int
) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    """Yield tokens and, for each, the next one if that belongs to the reply."""
    tokenizer, shuffling = tokenizer_of(base), torch.Generator().manual_seed(seed)
    together = size * BATCHES_SORTED_TOGETHER
    for start in range(0, len(lessons), together):
        prompts, replies = (
            tokenizer(list(texts), split_special_tokens=True)["input_ids"]
            for texts in zip(*lessons[start : start + together], strict=True)
        )
        pairs = sorted(zip(prompts, replies, strict=True), key=lambda p: len(p[0] + p[1]))
        for at in torch.randperm(math.ceil(len(pairs) / size), generator=shuffling).tolist():
            rows = pairs[at * size : (at + 1) * size]
            ids = [torch.tensor(prompt + reply) for prompt, reply in rows]
            targets = [
                torch.tensor([_UNSCORED] * (len(prompt) - 1) + reply + [tokenizer.eos_token_id])
                for prompt, reply in rows
            ]
            yield pad_sequence(ids, True), pad_sequence(targets, True, _UNSCORED)


def _loss(network: Any, ids: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    # Padding comes last, where no earlier token can attend to it, so it needs no mask.
    halves = torch.autocast(ids.device.type, torch.bfloat16, network.dtype == torch.bfloat16)
    with halves, disable_input_dtype_casting(network):
        states = network.base_model(input_ids=ids, use_cache=False).last_hidden_state
        scored = targets != _UNSCORED
        logits = network.get_output_embeddings()(states[scored])
    return torch.nn.functional.cross_entropy(logits.float(), targets[scored])
