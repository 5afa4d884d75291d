"""Write `docs/reference.md` from the scenario's schema and the metric table.

python docs/make_reference.py
"""

import json
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

from ranloom import METRICS, Scenario, make_twin
from ranloom.network.metrics import DIRECTIONAL, UPLINK_PREFIX
from ranloom.network.ran import E2_PROFILE

PAGE = Path(__file__).with_name("reference.md")
INTRODUCTION = """# Reference: scenario keys and metrics

`docs/make_reference.py` writes this page from the code.
"""
METRICS_INTRODUCTION = """
## Metrics

A metric marked ↕ describes the downlink, and has an uplink twin with the prefix `ul_` in networks
that have an uplink. The flow table uses the plain name for both. The levels are the twin's; those
in bold are also in the profile `e2`. Subband metrics need `radio.report_subbands`. A metric with
no level comes only from logs.

| Metric | Unit | Merges by | Meaning | TS 28.552 | Levels |
|---|---|---|---|---|---|"""


def section_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(section_in, get_args(annotation))), None)


def choices(annotation):
    is_literal = getattr(annotation, "__name__", "") == "Literal"
    return " (" + ", ".join(map(str, get_args(annotation))) + ")" if is_literal else ""


def sections(model, seen):
    """Yield the lines for a section, and then for each one below it."""
    seen.add(model)
    yield from ("", f"### {model.__name__}", "", model.__doc__, "")
    yield from ("| Key | Default | Meaning |", "|---|---|---|")
    below = [section_in(field.annotation) for field in model.model_fields.values()]
    for (key, field), inner in zip(model.model_fields.items(), below, strict=True):
        default = "required" if field.is_required() else ""
        if not default and not isinstance(field.default, BaseModel):
            default = f"`{json.dumps(field.default)}`"
        link = inner and f"[{inner.__name__}](#{inner.__name__.lower()})"
        meaning = ": ".join(filter(None, (link, field.description)))
        yield f"| `{key}` | {default} | {meaning}{choices(field.annotation)} |"
    for inner in filter(None, below):
        if inner not in seen:
            yield from sections(inner, seen)


def metrics():
    offered = make_twin("relay", {"radio.report_subbands": True}).profile.metrics
    for name, metric in METRICS.items():
        if name.removeprefix(UPLINK_PREFIX) in DIRECTIONAL and name not in DIRECTIONAL:
            continue
        levels = [
            f"**{level}**" if E2_PROFILE.offers(f"{level}.{name}") else level
            for level in offered
            if name in offered[level]
        ]
        label = f"`{name}`" + " ↕" * (name in DIRECTIONAL)
        cells = label, metric.unit, metric.merge, metric.meaning, metric.standard or ""
        yield "| " + " | ".join((*cells, ", ".join(levels))) + " |"


def page():
    keys = sections(Scenario, set())
    return "\n".join(
        (INTRODUCTION, "## Scenario keys", *keys, METRICS_INTRODUCTION, *metrics(), "")
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
