"""The one reader of the YAML and JSON that users type: to plain values, within limits."""

import gzip
import json
import re
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from ranloom.network.errors import InputError
from ranloom.network.scenario.typed import WITH_COMMA
from ranloom.network.text import as_utf8

MOST_BYTES = 4_000_000
MOST_VALUES = 1_000_000
MOST_DEPTH = 16
SHOWN_CHARACTERS = 60

_Pair = tuple[yaml.Node, yaml.Node]

# JSON writes a character beyond 16 bits as two escapes, which YAML does not know.
_SURROGATES = re.compile(r"\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)


class _Loader(yaml.CSafeLoader):
    """Reads `00101` as text and `010` as ten, where YAML 1.1 would see octal numbers."""

    def __init__(self, text: str, origin: str) -> None:
        super().__init__(text)
        self._origin = origin
        self._checked: set[yaml.MappingNode] = set()

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        """Refuse repeated keys, before `<<` adds those of other mappings."""
        if node not in self._checked:
            self._checked.add(node)
            node.value = _with_decimal_commas(node.value)
            _check_keys(node.value, self._origin)
        super().flatten_mapping(node)


def _with_decimal_commas(pairs: list[_Pair]) -> list[_Pair]:
    """Keep the number in `{load: 1,5}` whole, where YAML sees a key `5` with no value."""
    kept = pairs[:1]
    for key, value in pairs[1:]:
        name, before = kept[-1]
        end, start = before.end_mark, key.start_mark
        follows = (start.line, start.column) == (end.line, end.column + 1)
        if follows and value.value == "" and WITH_COMMA.fullmatch(text := _joined(before, key)):
            kept[-1] = name, yaml.ScalarNode(_Loader.DEFAULT_SCALAR_TAG, text, end, key.end_mark)
        else:
            kept.append((key, value))
    return kept


def _joined(*nodes: yaml.Node) -> str:
    return ",".join(node.value if isinstance(node, yaml.ScalarNode) else "" for node in nodes)


def _check_keys(pairs: list[_Pair], origin: str) -> None:
    seen = set()
    for key in (key.value for key, _ in pairs if isinstance(key, yaml.ScalarNode)):
        if key in seen:
            raise InputError(f"{origin}: the key '{key}' is given twice")
        seen.add(key)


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
    return parse(as_utf8(content, path).decode("utf-8-sig"), str(path))


def parse(text: str, origin: str) -> Any:
    """Return a YAML document's values. `origin` names it in errors."""
    _check_size(text, origin)
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as copied from a web page
    text = _SURROGATES.sub(lambda pair: json.loads(f'"{pair[0]}"'), text)
    try:
        _check_shape(text, origin)
        return _Loader(text, origin).get_single_data()
    except yaml.MarkedYAMLError as error:
        raise InputError(_located(error, text, origin)) from None
    except InputError:
        raise
    except (LookupError, AttributeError):  # as PyYAML fails on `!!bool x`
        raise InputError(f"{origin}: not valid YAML: a value does not fit its !!tag") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{origin}: not valid YAML: {str(error).splitlines()[0]}") from None


def _located(error: yaml.MarkedYAMLError, text: str, origin: str) -> str:
    """Return a fault of syntax with its line, in which a character that does not show is spelt."""
    number = error.problem_mark.line if error.problem_mark else 0
    line = "".join(text.splitlines()[number : number + 1])[:SHOWN_CHARACTERS]
    message = f"{origin}, line {number + 1}: not valid YAML: {error.problem}"
    if line.lstrip(" ").startswith("\t"):
        return f"{message} (indent with spaces, not tabs)"
    return f"{message}, in {line!r}" if line else message


def _check_size(text: bytes | str, origin: str) -> None:
    if len(text) > MOST_BYTES:
        raise InputError(f"{origin}: YAML or JSON is at most {MOST_BYTES // 10**6} MB")


class _Extent(NamedTuple):
    """How much a node holds, with its aliases expanded."""

    values: int
    characters: int
    depth: int


class _Collection:
    """A list or a mapping that has begun, with the counts at its start."""

    def __init__(self, start: yaml.CollectionStartEvent, values: int, characters: int) -> None:
        self.start, self.values, self.characters = start, values, characters
        self.depth = 1


def _check_shape(text: str, origin: str) -> None:
    """Refuse deep nesting and aliases that multiply, before anything is built."""
    values = characters = 0
    anchored: dict[str | None, _Extent] = {}
    opened: list[_Collection] = []
    for event in yaml.parse(text, yaml.CSafeLoader):
        depth = 0  # of the node that this event completes
        if isinstance(event, yaml.CollectionStartEvent):
            # An alias inside its own anchor never ends.
            anchored[event.anchor] = _Extent(MOST_VALUES, 0, 0)
            opened.append(_Collection(event, values, characters))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            ended = opened.pop()
            depth = ended.depth
            extent = _Extent(values - ended.values, characters - ended.characters, depth)
            anchored[ended.start.anchor] = extent
        elif isinstance(event, yaml.ScalarEvent):
            values, characters = values + 1, characters + len(event.value)
            if event.anchor:
                anchored[event.anchor] = _Extent(1, len(event.value), 0)
        elif isinstance(event, yaml.AliasEvent) and event.anchor in anchored:
            more_values, more_characters, depth = anchored[event.anchor]
            values, characters = values + more_values, characters + more_characters
        if opened:
            opened[-1].depth = max(opened[-1].depth, depth + 1)
        if values > MOST_VALUES or characters > MOST_BYTES or len(opened) + depth > MOST_DEPTH:
            raise InputError(
                f"{origin}: with its aliases expanded, YAML or JSON has at most {MOST_VALUES:,} "
                f"values, {MOST_BYTES // 10**6} MB and {MOST_DEPTH} levels"
            )
