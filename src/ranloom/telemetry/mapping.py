"""A user's file that says what a vendor's headings mean."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from ranloom.network.errors import InputError, unknown
from ranloom.network.metrics import METRICS
from ranloom.network.scenario import document
from ranloom.telemetry.findings import quoted
from ranloom.telemetry.known import SITE_NAMES
from ranloom.telemetry.spellings import shared_keys
from ranloom.telemetry.units import RATE_UNITS, factor, key_of, split_unit, unit_named

IGNORED = "ignore"
ROLES = ("time", "end_time", "cell", "station", "ue", "slice", "suspect", IGNORED)
TARGETS = (*ROLES, *SITE_NAMES, *METRICS)

_ENTRY = re.compile(r"(?P<name>\w+)?? *(?:\[(?P<unit>[^\]]*)\])? *(?P<kind>running|per period)?")


@dataclass(frozen=True)
class Mapped:
    """What a column is, its unit, and whether it is a running total. Each may be left open."""

    heading: str = ""
    name: str | None = None
    unit: str | None = None
    running: bool | None = None


def read_mapping(path: Path) -> dict[str, Mapped]:
    """Return the entries of a file of lines like `pmVolDl: delivered_bytes [kbit]`."""
    entries = document.read(path)
    if not isinstance(entries, dict):
        raise InputError(f"{path}: give a line for each heading, like `pmVolDl: delivered_bytes`")
    headings = (" ".join(str(heading).split()) for heading in entries)
    return {h: _entry(path, h, value) for h, value in zip(headings, entries.values(), strict=True)}


def entries_for(mapping: Mapping[str, Mapped], headings: Collection[str]) -> dict[str, Mapped]:
    """Return the entries for one table's columns. None serves two columns."""
    if not mapping:
        return {}
    spare = {key_of(name): entry for name, entry in mapping.items() if name not in headings}
    keys, shared = set(map(key_of, headings)), shared_keys(headings)

    def entry_for(name: str) -> Mapped | None:
        if name in mapping or key_of(name) in shared:
            return mapping.get(name)
        bare, unit = split_unit(name)
        if unit == "%" and bare not in keys and key_of(name) not in spare:
            return spare.get(bare)
        return spare.get(key_of(name))

    return {name: entry for name in headings if (entry := entry_for(name))}


def _entry(path: Path, heading: str, value: object) -> Mapped:
    where = f"{path}: {quoted(heading)}"
    # YAML reads a unit that stands alone as a list.
    text = f"[{value[0]}]" if isinstance(value, list) and len(value) == 1 else value
    if not (isinstance(text, str) and (found := _ENTRY.fullmatch(" ".join(text.split())))):
        raise InputError(f"{where} needs a name, a unit or both, like `delivered_bytes [kbit]`")
    name, stated = found["name"] and found["name"].lower(), found["unit"]
    if name and name not in TARGETS:
        raise InputError(f"{where}: {unknown('name', name, TARGETS)}")
    unit = unit_named(stated) if stated else None
    if stated and not (unit and _fits(unit, name)):
        raise InputError(f"{where}: {quoted(stated)} is not a unit of {name or 'anything known'}")
    return Mapped(heading, name, unit, found["kind"] == "running" if found["kind"] else None)


def _fits(unit: str, name: str | None) -> bool:
    if name is None or name in ROLES or (name == "tx_power_dbm" and factor(unit, "W")):
        return True
    own = METRICS[name].unit if name in METRICS else split_unit(name)[1] or "deg"
    return factor(unit, own) is not None or (own in RATE_UNITS and unit in RATE_UNITS)
