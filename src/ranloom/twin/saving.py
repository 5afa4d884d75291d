"""A twin in a file: its scenario and traces, and its changing tables by field name.

Restoring builds the scenario afresh and then overwrites each saved field, so a field that a later
release adds keeps its starting value, and one that it has dropped is left out.
"""

import json
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ranloom.network.control import Grants, Outcome
from ranloom.network.errors import InputError
from ranloom.network.files import ARCHIVE_DAMAGE, replacing
from ranloom.network.scenario import Scenario
from ranloom.network.trace import Trace
from ranloom.twin.kernel.world import World

FORMAT_VERSION = 1
MOST_BYTES = 8 * 2**30

# The tables whose length the scenario does not fix.
_GROWING = ("packets", "plan")
_TRACE_FACTS = ("name", "duration_s", "span_s", "uplink", "service")


class Saved(NamedTuple):
    """What a file holds. `notes` is what the twin keeps outside its tables."""

    scenario: Scenario
    traces: Sequence[Trace]
    tables: Mapping[str, NDArray[Any]]
    notes: dict[str, Any]


def write(path: Path, saved: Saved) -> None:
    """Write a twin. An interruption leaves any earlier file as it was."""
    header = {
        "version": FORMAT_VERSION,
        "scenario": saved.scenario.model_dump(mode="json"),
        "traces": [{key: getattr(trace, key) for key in _TRACE_FACTS} for trace in saved.traces],
        "notes": saved.notes,
    }
    arrays: dict[str, Any] = {f"tables/{name}": table for name, table in saved.tables.items()}
    for n, trace in enumerate(saved.traces):
        arrays[f"traces/{n}"] = np.stack([trace.time_s, trace.size_bytes])
    text = json.dumps(header, default=lambda array: array.tolist())
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, header=np.array(text), **arrays)


def read(path: Path) -> Saved:
    """Read a twin's file."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise ValueError(f"it holds over {MOST_BYTES // 2**30} GB")
        with np.load(path) as file:
            header = json.loads(file["header"].item())
            if header["version"] > FORMAT_VERSION:
                raise ValueError("a later release of ranloom wrote it")
            traces = [
                Trace(time_s=file[f"traces/{n}"][0], size_bytes=file[f"traces/{n}"][1], **facts)
                for n, facts in enumerate(header["traces"])
            ]
            names = [name for name in file.files if name.startswith("tables/")]
            tables = {name.removeprefix("tables/"): file[name] for name in names}
        return Saved(Scenario.model_validate(header["scenario"]), traces, tables, header["notes"])
    except (OSError, KeyError, ValueError, *ARCHIVE_DAMAGE) as error:
        raise InputError(f"{path} is not a saved twin that can be opened: {error}") from None


def outcome_of(knob: str, target: Any, value: Any) -> Outcome:
    """Return a setting that was on its way, from the lists that JSON made of its parts."""
    if knob == "grants" and value:
        flows, *columns, power_dbm = value
        slot, first_prb, prbs = np.array(columns, dtype=np.int64)
        value = Grants(flows, slot, first_prb, prbs, power_dbm and np.array(power_dbm))
    elif knob == "subband_power" and value:
        value = np.array(value)
    return Outcome(knob, tuple(target) if isinstance(target, list) else target, value)


def overwrite(w: World, tables: Mapping[str, NDArray[Any]]) -> None:
    """Put saved tables into a world that was built from the same scenario."""
    for name, table in w.state().items():
        if name in tables:
            saved = tables[name]
            target = w.make(name, len(saved)) if name in _GROWING else table
            # A table of plain numbers has no fields, and is taken whole.
            kept = set(saved.dtype.names or ()) & set(target.dtype.names or ())
            for field in kept or (...,):
                target[field] = saved[field].reshape(target[field].shape)
