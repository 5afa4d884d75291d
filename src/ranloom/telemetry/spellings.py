"""When two headings mean one column: they may differ in letter case, spaces and punctuation."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from ranloom.telemetry.units import key_of, split_unit


def words_of(heading: str) -> list[str]:
    """Return a heading's words in lower case, those of `camelCase` too."""
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def heading_among(headings: Collection[str], wanted: str) -> str | None:
    """Return the one heading that a user means, who may spell it otherwise or omit its unit."""
    if wanted in headings:
        return wanted
    key = key_of(wanted)
    alike = [name for name in headings if key_of(name) == key]
    alike = alike or [name for name in headings if split_unit(name)[0] == key]
    return alike[0] if len(alike) == 1 else None


def shared_keys(headings: Iterable[str]) -> set[str]:
    """Return the keys that do not tell one table's columns apart, as that of `p1.5` and `p15`."""
    return {key for key, count in Counter(map(key_of, headings)).items() if count > 1}


def first_spellings(tables: Iterable[Iterable[str]]) -> dict[str, str]:
    """Return each heading as the first table spells it. Columns of one table stay apart."""
    layouts = dict.fromkeys(map(tuple, tables))
    shared = {key for headings in layouts for key in shared_keys(headings)}
    first: dict[str, str] = {}
    return {
        name: name if key_of(name) in shared else first.setdefault(key_of(name), name)
        for headings in layouts
        for name in headings
    }
