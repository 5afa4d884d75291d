"""Units as headings spell them, and the factors between them."""

import re
import unicodedata
from functools import lru_cache

_PREFIXES = {"": 1.0, "k": 1e3, "M": 1e6, "G": 1e9}

SECONDS = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9, "min": 60.0, "h": 3600.0, "days": 86400.0}
BYTES = {
    **{f"{prefix}bit": factor / 8 for prefix, factor in _PREFIXES.items()},
    **{f"{prefix}B": factor for prefix, factor in _PREFIXES.items()},
    **{"KiB": 2.0**10, "MiB": 2.0**20, "GiB": 2.0**30},
}
BYTES_PER_S = {f"{unit}/s": factor for unit, factor in BYTES.items()}
RATE_UNITS = {**BYTES_PER_S, **BYTES}

_KINDS = (
    {**SECONDS, "0.1 ms": 1e-4},
    BYTES,
    BYTES_PER_S,
    {"%": 1e-2, "fraction": 1.0, "ppm": 1e-6},
    {"J": 1.0, "kJ": 1e3, "Wh": 3600.0, "kWh": 3.6e6, "MWh": 3.6e9},
    {"W": 1.0, "kW": 1e3},
    {"Hz": 1.0, "kHz": 1e3, "MHz": 1e6, "GHz": 1e9},
    {"m": 1.0, "km": 1e3, "ft": 0.3048},
    {"deg": 1.0},
    {"dB": 1.0},
    {"dBm": 1.0},
)

# Letter case is lost in headings, so "mb" is not here: it may be megabits or megabytes.
_SPELLINGS = {
    **{unit.lower(): unit for kind in _KINDS for unit in kind if not re.match("[kMG]?B", unit)},
    **{f"{p.lower()}{end}": f"{p}bit/s" for p in _PREFIXES for end in ("bps", "bits/s", "bitps")},
    **{f"{p.lower()}bits": f"{p}bit" for p in _PREFIXES},
    **{f"{p.lower()}{end}": f"{p}B" for p in _PREFIXES for end in ("byte", "bytes", "octets")},
    **{f"{p.lower()}{end}": f"{p}B/s" for p in _PREFIXES for end in ("byte/s", "bytes/s")},
    **dict.fromkeys(("sec", "secs", "second", "seconds"), "s"),
    **dict.fromkeys(("msec", "millis", "milliseconds"), "ms"),
    **dict.fromkeys(("usec", "\u03bcs", "microseconds"), "us"),
    **dict.fromkeys(("percent", "pct"), "%"),
    **{"nanoseconds": "ns", "minutes": "min", "hours": "h", "watts": "W"},
    **dict.fromkeys(("degree", "degrees", "\u00b0"), "deg"),
}
_CASED = {
    **{unit: unit for unit in RATE_UNITS},
    **{f"{p}b{end}": f"{p}bit{end}" for p in "kMG" for end in ("", "/s")},
    **{f"{p}Bps": f"{p}B/s" for p in "kMG"},
    **{"KBps": "kB/s", "KB": "kB", "KB/s": "kB/s", "Kb/s": "kbit/s"},
}
_UNCLEAR = ("Bps", "mWh")  # as written, or else bps and MWh in another letter case
_BRACKETED = re.compile(r"(.*?)[(\[]([^()\[\]]*)[)\]]\s*")
_SUFFIXED = re.compile(r"(.*)[_ ]([^_ ]+)")
_PERCENT_SIGN = re.compile(r"^%|(?<!\d)%$")  # but the 95% of a percentile is no unit


def unit_named(text: str) -> str | None:
    """Return our spelling of a unit, or None if the text is not one."""
    text = unicodedata.normalize("NFKC", text).strip(" ()[]")
    if text in _UNCLEAR:
        return None
    return (
        _CASED.get(text)
        or _SPELLINGS.get(text.lower())
        or _SPELLINGS.get(text.lower().replace(" ", ""))
    )


def factor(unit: str, target: str) -> float | None:
    """Return how many of `target` make one `unit`, or None if they measure different things."""
    if unit == target:
        return 1.0
    return next((k[unit] / k[target] for k in _KINDS if unit in k and target in k), None)


def without_remark(heading: str) -> str:
    """Return a heading without what stands in brackets at its end."""
    return found[1] if (found := _BRACKETED.fullmatch(heading)) else heading


@lru_cache(maxsize=16_384)
def key_of(heading: str) -> str:
    """Return a heading without its letter case, spaces and punctuation but for %, < and >."""
    return re.sub(r"[^\w%<>]+|_", "", unicodedata.normalize("NFKC", heading).casefold())


@lru_cache(maxsize=16_384)
def split_unit(heading: str) -> tuple[str, str | None]:
    """Return the key of a heading without its unit, and that unit if there is one."""
    found = _BRACKETED.fullmatch(heading) or _SUFFIXED.fullmatch(heading)
    unit = unit_named(found[2]) if found else None
    if found and unit:
        return key_of(found[1]), unit
    bare, signs = _PERCENT_SIGN.subn("", heading)
    return key_of(bare), "%" if signs else None
