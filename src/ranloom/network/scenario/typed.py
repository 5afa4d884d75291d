"""Numbers and lists as people type them, where YAML sees only text."""

import re
from typing import Any, get_args, get_origin

WITH_COMMA = re.compile(r"[-+\u2212]?\d+,\d+")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_CLOCK = re.compile(r"(\d\d?):([0-5]\d)")


def as_meant(key: str, text: str, annotation: Any) -> Any:
    """Return what a text stands for in a field of a type. Raise ValueError if that is unclear."""
    if get_origin(annotation) is list and _holds(get_args(annotation)[0], str):
        return [name.strip() for name in text.split(",")]
    if _holds(annotation, str) or not _holds(annotation, float, int):
        return text
    text = text.replace("\N{MINUS SIGN}", "-")
    if _THOUSANDS.fullmatch(text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise ValueError(f"write {whole}, or {decimal} if the comma in {text} is a decimal mark")
    if key.endswith("_hour") and (clock := _CLOCK.fullmatch(text)):
        return int(clock[1]) + int(clock[2]) / 60
    return text.replace(",", ".") if WITH_COMMA.fullmatch(text) else text


def _holds(annotation: Any, *types: type) -> bool:
    """Say whether a field takes a single value of one of these types."""
    if get_origin(annotation) in (list, tuple, dict):
        return False
    return annotation in types or any(_holds(part, *types) for part in get_args(annotation))
