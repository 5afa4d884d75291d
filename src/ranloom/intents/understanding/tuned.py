"""The tuned model: a small base model, with an adapter from the registry."""

from functools import lru_cache
from typing import TYPE_CHECKING

from ranloom.models.card import open_model
from ranloom.models.registry import Registry
from ranloom.network.extras import require_extra

if TYPE_CHECKING:
    from pathlib import Path

    from ranloom.training.language.writing import Writer, Written

NAME, KIND, ADAPTER = "language", "language adapter", "adapter.safetensors"
INPUTS = {"prompts": 1}  # the version of the prompts and replies that an adapter has learned


def prompt_of(task: str, text: str) -> str:
    """Return the prompt for a task: `request`, `question` or `answer`."""
    return f"{task}: {text}\n="


def tuned_reply(task: str, text: str, pattern: str, label: str = NAME) -> "Written":
    """Return what a version of the tuned model writes for a task, under a regular expression."""
    return tuned_writer(label).complete(prompt_of(task, text), pattern)


def tuned_writer(label: str = NAME) -> "Writer":
    """Return a version of the tuned model, which is loaded once."""
    require_extra("llm", "The language model")
    from ranloom.training.language.weights import base_folder

    model = Registry().get(label)
    model.require(KIND, INPUTS, "ranloom")
    return _loaded(base_folder(model.card.settings["base"]), model.folder)


@lru_cache(maxsize=2)
def _loaded(base: "Path", folder: "Path") -> "Writer":
    from ranloom.training.language.writing import Writer

    return Writer(base, open_model(folder).read(ADAPTER))
