"""Files of labelled sentences, on which a parser is scored or the model is tuned.

A line is `sentence => label`. A label is `question`, `unsupported`, `unclear`, or goals and
protections separated by `;`, as in `delay down to=5 slice=urllc hours=1-5 except=3; protect power`.
A line `[name]` starts a set, and `[name: scenario]` one that is read with that scenario's names.
"""

from pathlib import Path
from typing import Any, NamedTuple

from ranloom.intents.understanding.checks import valid_intent
from ranloom.intents.understanding.replies import OTHER_KINDS
from ranloom.intents.understanding.result import Unclear, Understood
from ranloom.network.errors import InputError
from ranloom.network.goal import Protection
from ranloom.telemetry.formats import read_text


class Case(NamedTuple):
    """A labelled sentence."""

    group: str
    scenario: str
    text: str
    label: Understood


def read_cases(path: Path) -> list[Case]:
    """Return the labelled sentences of a file."""
    cases, group, scenario = [], path.stem, ""
    for number, line in enumerate(map(str.strip, read_text(path).splitlines()), 1):
        text, arrow, label = line.rpartition("=>")
        if not line or line.startswith("# "):
            continue
        if not arrow and line.startswith("["):
            group, _, scenario = line.strip("[]").partition(": ")
            continue
        try:
            cases.append(Case(group, scenario, text.strip(), _label(label.strip())))
        except (Unclear, TypeError, ValueError, IndexError):
            wanted = "'cut power 20% => power down by=20'"
            raise InputError(f"{path}, line {number}: write it as in {wanted}") from None
    return cases


def _label(text: Any) -> Understood:
    if text in OTHER_KINDS:
        return Understood(text)
    parts: list[Any] = [part.split() for part in text.split(";")]
    protect = [Protection(m, None) for words in parts if words[0] == "protect" for m in words[1:]]
    intent = valid_intent([_goal(*words) for words in parts if words[0] != "protect"], protect)
    return Understood.of(intent)


def _goal(metric: str, direction: str, *pairs: str) -> dict[str, Any]:
    values = dict(pair.split("=") for pair in pairs)
    return {
        "metric": metric,
        "direction": direction,
        "by_percent": values.pop("by", None),
        "hours": values.pop("hours").split("-") if "hours" in values else None,
        "except_cells": values.pop("except").split(",") if "except" in values else (),
        **values,
    }
