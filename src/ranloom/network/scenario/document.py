"""The one reader of the YAML and JSON that users type: to plain values, within limits."""

import gzip
import re
import zlib
from pathlib import Path
from typing import Any

import yaml

from ranloom.network.errors import InputError
from ranloom.network.text import as_utf8

MOST_BYTES = 4_000_000
MOST_VALUES = 1_000_000
MOST_DEPTH = 16


class _Loader(yaml.CSafeLoader):
    """Reads `00101` as text and `010` as ten, where YAML 1.1 would see octal numbers."""


def _integer(loader: _Loader, node: yaml.ScalarNode) -> int | str:
    padded = re.fullmatch(r"[-+]?0\d+", node.value)
    return node.value if padded or ":" in node.value else loader.construct_yaml_int(node)


_Loader.add_constructor("tag:yaml.org,2002:int", _integer)


def read(path: Path) -> Any:
    """Return a file's values. It may be gzipped, and in any of the usual encodings."""
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"{path}: cannot be read ({getattr(error, 'strerror', None) or error})"
        ) from None
    _check_size(content, str(path))
    return parse(as_utf8(content, path), str(path))


def parse(text: bytes | str, origin: str) -> Any:
    """Return a YAML document's values. `origin` names it in errors."""
    _check_size(text, origin)
    try:
        _check_shape(text, origin)
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = " (indent with spaces, not tabs)" if "start any token" in str(error.problem) else ""
        raise InputError(f"{origin}{line}: not valid YAML: {error.problem}{hint}") from None
    except InputError:
        raise
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{origin}: not valid YAML: {str(error).splitlines()[0]}") from None


def _check_size(text: bytes | str, origin: str) -> None:
    if len(text) > MOST_BYTES:
        raise InputError(f"{origin}: YAML or JSON is at most {MOST_BYTES // 10**6} MB")


def _check_shape(text: bytes | str, origin: str) -> None:
    """Refuse deep nesting, aliases that multiply and repeated keys, before anything is built."""
    values = 0
    anchored: dict[str | None, int] = {}
    # For each open collection: its anchor, the count at its start, and a mapping's keys and values.
    opened: list[tuple[str | None, int, list[Any] | None]] = []
    for event in yaml.parse(text, _Loader):
        entries = opened[-1][2] if opened else None
        if isinstance(event, yaml.NodeEvent) and entries is not None:
            entries.append(getattr(event, "value", None))
        if isinstance(event, yaml.CollectionStartEvent):
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            anchored[event.anchor] = MOST_VALUES  # an alias inside its own anchor never ends
            opened.append((event.anchor, values, [] if is_mapping else None))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before, _ = opened.pop()
            anchored[anchor] = values - before
            _check_keys((entries or [])[::2], origin)
        values += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if values > MOST_VALUES or len(opened) > MOST_DEPTH:
            limits = f"{MOST_VALUES:,} values, aliases expanded, and {MOST_DEPTH} levels"
            raise InputError(f"{origin}: YAML or JSON has at most {limits}")


def _check_keys(keys: list[Any], origin: str) -> None:
    seen = set()
    for key in keys:
        if key is not None and key in seen:
            raise InputError(f"{origin}: the key '{key}' is given twice")
        seen.add(key)
