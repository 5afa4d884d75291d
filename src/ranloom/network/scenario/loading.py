"""Finds a scenario by name or path, changes keys in it, and explains what is wrong with it."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ranloom.network.errors import InputError, suggest
from ranloom.network.scenario import document
from ranloom.network.scenario.model import Scenario
from ranloom.network.scenario.section import FieldError
from ranloom.network.scenario.typed import WITH_COMMA

BUILT_IN = Path(__file__).parent / "built_in"
SHOWN_ERRORS = 5

Changes = Mapping[str, Any] | Iterable[str]
Checked = TypeVar("Checked", bound=BaseModel)


@cache
def built_in_names() -> tuple[str, ...]:
    """Return the names of the scenarios that come with ranloom."""
    return tuple(sorted(path.stem for path in BUILT_IN.glob("*.yaml")))


def scenario_text(name: str) -> str:
    """Return a built-in scenario's commented YAML."""
    if name.lower() not in built_in_names():
        raise InputError(f"no scenario or file '{name}'. {suggest(name, built_in_names())}")
    return (BUILT_IN / f"{name.lower()}.yaml").read_text(encoding="utf-8")


def load_scenario(source: str | Path | Scenario, changes: Changes = (), **keys: Any) -> Scenario:
    """Return a built-in scenario, a file's, or a copy of one, with changes.

    `changes` maps dotted keys to values, or lists them as "key=value". `keys` sets top-level keys
    such as `seed`, and leaves those given as None alone.
    """
    settings = dict(changes) if isinstance(changes, Mapping) else dict(map(parse_setting, changes))
    settings |= {key: value for key, value in keys.items() if value is not None}
    if isinstance(source, Scenario):
        if not settings:
            return source
        values, origin = source.model_dump(mode="json", exclude_unset=True), source.name
    else:
        values, origin = _read(source), str(source)
    for key, value in settings.items():
        values = _with(values, key.split("."), value, key)
    scenario = validated(Scenario, values, origin)
    if isinstance(source, Scenario) or not Path(source).is_file():
        return scenario
    paths = _beside(scenario, Path(source).resolve().parent)
    return load_scenario(scenario, {key: paths[key] for key in paths if key not in settings})


def _read(source: str | Path) -> dict[str, Any]:
    path = Path(source)
    if not path.is_file():
        return dict(document.parse(scenario_text(str(source)), str(source)))
    values = document.read(path)
    if not isinstance(values, dict):
        raise InputError(
            f"{path}: a scenario is a YAML mapping, as `ranloom scenario hetnet` prints"
        )
    if "name" not in (str(key).lower() for key in values):
        values["name"] = Path(path.name.removesuffix(".gz")).stem
    return values


def _beside(scenario: Scenario, folder: Path) -> dict[str, Any]:
    """Return the changes that make a file's own paths count from its folder."""
    apps = [str(folder / app) if ".py:" in app else app for app in scenario.apps]
    paths = {"traffic.files": scenario.traffic.files, "planning.history": scenario.planning.history}
    return {"apps": apps} | {k: str((folder / path).resolve()) for k, path in paths.items() if path}


def parse_setting(text: str) -> tuple[str, Any]:
    """Return the key and the value of a text such as traffic.load=1.5."""
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise InputError(f"--set '{text}': write key=value, as in traffic.load=1.5")
    if WITH_COMMA.fullmatch(value.strip()):  # other flags take lists in this way
        raise InputError(f"--set '{text}': give one value, with a point as its decimal mark")
    return key.strip(), document.parse(value, f"--set {key}")


def _with(values: Any, path: list[str], value: Any, key: str) -> Any:
    """Return a copy with one value replaced. A YAML alias's other uses stay as they are."""
    if not path:
        return value
    step, *rest = path
    if isinstance(values, list):
        if not step.isdecimal() or int(step) >= len(values):
            raise InputError(f"{key}: '{step}' must be a position from 0 to {len(values) - 1}")
        return [_with(v, rest, value, key) if n == int(step) else v for n, v in enumerate(values)]
    if values is not None and not isinstance(values, dict):
        raise InputError(f"{key}: there are no keys below the one before '{step}'")
    values = values or {}
    found = step if step in values else {str(k).lower(): k for k in values}.get(step.lower(), step)
    by_name = key.split(".")[: -len(path)] in (["carriers"], ["cells"], ["slices"], ["ues"])
    if by_name and rest and found not in values:
        raise InputError(f"{key}: unknown name '{step}'. {suggest(step, map(str, values))}")
    return values | {found: _with(values.get(found), rest, value, key)}


def validated(kind: type[Checked], values: Any, origin: object) -> Checked:
    """Return a document's values as a model, or refuse them with their first few faults."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        faults = [explain(fault) for fault in error.errors()[:SHOWN_ERRORS]]
        raise InputError(f"{origin}: " + "\n  ".join(faults)) from None


def explain(fault: Mapping[str, Any]) -> str:
    """Return one of pydantic's errors as its field and a plain sentence."""
    path = [str(step) for step in fault["loc"]]
    cause = fault.get("ctx", {}).get("error")
    if isinstance(cause, FieldError):
        return f"{'.'.join([*path, cause.field])}: {cause}"
    message = fault["msg"][0].lower() + fault["msg"][1:]
    if fault["input"] is None:
        message = "has no value; give one, or leave the key out"
    elif fault["type"] != "missing" and not isinstance(fault["input"], dict | list):
        message += f", not {str(fault['input'])[:60]!r}"
    return f"{'.'.join(path)}: {message}"
