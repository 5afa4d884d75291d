"""Reads an intent in the form of TS 28.312, as our goals.

Releases and the specification's own examples spell names differently, so letter case, underscores
and plurals do not count. A target or a context that cannot be honoured is refused, never skipped.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ranloom.network.errors import InputError, suggest
from ranloom.network.goal import MEASURES, MOST_GOALS, Goal, Intent, Metric
from ranloom.network.layout import Layout
from ranloom.oran.identities import cells_by_number, plmn_text, plmns, slices_with

MOST_CHARACTERS = 20_000
LARGEST_VALUE = 1e12


class Kind(NamedTuple):
    """A target's metric, its unit, and how many of those make the unit of a goal."""

    metric: Metric
    unit: str
    per_goal_unit: float


# The schema states no units.
TARGETS = {
    "RANEnergyConsumption": Kind("power", "W", 1),
    "RANEnergyEfficiency": Kind("energy_efficiency", "bit/J", 1e6),
    "AveDLRANUEThpt": Kind("throughput", "kbit/s", 1000),
    "DlThptPerUE": Kind("throughput", "kbit/s", 1000),
    "DlLatency": Kind("delay", "ms", 1),
}
OBJECT_TYPES = ("RAN_SubNetwork", "Radio_Service")
CONTEXTS = ("UEGroup", "PLMN", "RAT", "TargetAssuranceTime")
_CONDITIONS = {
    "up": ("IS_GREATER_THAN", "IS_EQUAL_TO_OR_GREATER_THAN"),
    "down": ("IS_LESS_THAN", "IS_EQUAL_TO_OR_LESS_THAN"),
}
_CONTEXT_CONDITIONS = ("IS_ALL_OF", "IS_EQUAL_TO", "IS_ONE_OF")


class Expected(NamedTuple):
    """One target of one expectation."""

    expectation: str
    name: str
    goal: Goal


@dataclass(frozen=True)
class StandardIntent:
    """An intent's targets. It is `activated` only where it says so."""

    targets: tuple[Expected, ...]
    activated: bool
    observation_s: float | None

    @property
    def intent(self) -> Intent:
        """The same as goals."""
        return Intent(goals=tuple(target.goal for target in self.targets))


def is_standard(values: Any) -> bool:
    """Say whether some JSON or YAML is meant as a TS 28.312 intent."""
    return _intent_part(_Part(values, "")).find("intentExpectations") is not None


def standard_intent(values: Any, origin: str, layout: Layout | None = None) -> StandardIntent:
    """Return what a document asks for. With no layout, a slice is named as in `sst-1-sd-00000a`."""
    try:
        return _read(_intent_part(_Part(values, "")), layout)
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None


def standard_text(values: Any, origin: str) -> str:
    """Check a document, and return it as one line of JSON."""
    standard_intent(values, origin)
    try:
        text = json.dumps(values, default=str, allow_nan=False, ensure_ascii=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{origin}: it cannot be written as JSON: {error}") from None
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{origin}: an intent is at most {MOST_CHARACTERS:,} characters")
    return text


def _key(name: object) -> str:
    return re.sub(r"[_ -]", "", str(name)).lower().removesuffix("s")


@dataclass(frozen=True)
class _Part:
    """A value in the document, which knows its place for the sake of messages."""

    value: Any
    path: str

    def fault(self, message: str) -> InputError:
        return InputError(f"{self.path.lstrip('.') or 'the intent'}: {message}"[:500])

    def find(self, name: str) -> "_Part | None":
        for key, value in self.value.items() if isinstance(self.value, Mapping) else ():
            if _key(key) == _key(name) and value is not None:
                return _Part(value, f"{self.path}.{key}")
        return None

    def need(self, name: str) -> "_Part":
        if found := self.find(name):
            return found
        raise self.fault(f"it needs {name}")

    def entries(self) -> list["_Part"]:
        """A single value passes for a list of one."""
        if not isinstance(self.value, list):
            return [self]
        return [_Part(value, f"{self.path}[{n}]") for n, value in enumerate(self.value)]

    def each(self, name: str) -> list["_Part"]:
        return found.entries() if (found := self.find(name)) else []

    def only(self, what: str) -> "_Part":
        if len(entries := self.entries()) != 1:
            raise self.fault(f"it must hold one {what}")
        return entries[0]

    def among(self, choices: Mapping[str, Any] | tuple[str, ...]) -> str:
        for choice in choices:
            if _key(self.value) in (_key(choice), _key(choice + "Target")):
                return choice
        shown = str(self.value)[:60]
        raise self.fault(f"'{shown}' is not supported here. {suggest(shown, choices)}")

    def number(self) -> float:
        is_number = re.fullmatch(r"\d+\.?\d*([eE][-+]?\d+)?", str(self.value))
        if not (is_number and float(str(self.value)) <= LARGEST_VALUE):
            raise self.fault(f"it must be a number from 0 to {LARGEST_VALUE:g}")
        return float(self.value)


def _intent_part(part: _Part) -> _Part:
    """Examples wrap an intent in `Intent`, and TS 28.532 puts its fields in `attributes`."""
    for wrapper in ("Intent", "attributes"):
        if len(inside := part.each(wrapper)) == 1:
            part = inside[0]
    return part


def _read(intent: _Part, layout: Layout | None) -> StandardIntent:
    targets = tuple(_targets(intent, layout))
    if not 1 <= len(targets) <= MOST_GOALS:
        raise intent.fault(f"it has {len(targets)} targets, and may have 1 to {MOST_GOALS}")
    state, period = intent.find("intentAdminState"), intent.find("observationPeriod")
    activated = state is not None and state.among(("ACTIVATED", "DEACTIVATED")) == "ACTIVATED"
    return StandardIntent(targets, activated, period.number() if period else None)


def _targets(intent: _Part, layout: Layout | None) -> Iterator[Expected]:
    for expectation in intent.need("intentExpectations").entries():
        name, contexts = str(expectation.need("expectationId").value), []
        scope: dict[str, Any] = {}
        if given := expectation.find("expectationObject"):
            subject = given.only("object")
            if object_type := subject.find("objectType"):
                object_type.among(OBJECT_TYPES)
            if instance := subject.find("objectInstance"):
                scope |= _instance(instance, layout)
            contexts = _contexts(subject, "objectContexts")
        contexts += _contexts(intent, "intentContexts")
        contexts += _contexts(expectation, "expectationContexts")
        for target in expectation.need("expectationTargets").entries():
            own = _scope([*contexts, *_contexts(target, "targetContexts")], layout)
            yield _expected(name, target, scope | own)


def _expected(expectation: str, target: _Part, scope: dict[str, Any]) -> Expected:
    name = target.need("targetName").among(TARGETS)
    kind, amount = TARGETS[name], target.need("targetValueRange").only("number")
    direction = MEASURES[kind.metric].better
    target.need("targetCondition").among(_CONDITIONS[direction])
    if amount.find("maxThpt"):
        raise amount.fault("maxThpt is not supported. An A1 policy can set such a limit.")
    to = (amount.find("guaThpt") or amount).number() / kind.per_goal_unit
    per_ue = kind.metric == "throughput"  # the standard has no target for a total
    goal = Goal(metric=kind.metric, direction=direction, to=to, per_ue=per_ue, **scope)
    return Expected(expectation, name, goal)


def _instance(instance: _Part, layout: Layout | None) -> dict[str, str]:
    """A distinguished name stands for the whole network, unless it ends in a cell."""
    found = re.search(r"Cell\w*=\s*([^,]*)$", str(instance.value).strip(), re.IGNORECASE)
    if not found:
        return {}
    if layout is None:
        if not re.fullmatch(r"[^/.=\x00-\x1f]{1,64}", found[1]):
            raise instance.fault("this is not the name of a cell")
        return {"cell": found[1]}
    numbered = {str(number): cell for number, cell in cells_by_number(layout).items()}
    if (cell := found[1] if found[1] in layout.cell_index else numbered.get(found[1])) is None:
        raise instance.fault(f"there is no such cell. {suggest(found[1], layout.cell_index)}")
    return {"cell": cell}


def _contexts(part: _Part, name: str) -> list[_Part]:
    contexts = part.each(name)
    if len(contexts) > 1 and (selectivity := part.find("contextSelectivity")):
        selectivity.among(("ALL_OF",))
    return contexts


def _scope(contexts: list[_Part], layout: Layout | None) -> dict[str, Any]:
    """`PLMN` and `RAT` only say which network is meant, and ranloom has one."""
    scope: dict[str, Any] = {}
    for context in contexts:
        attribute = context.need("contextAttribute").among(CONTEXTS)
        context.need("contextCondition").among(_CONTEXT_CONDITIONS)
        values = context.need("contextValueRange")
        if attribute == "PLMN" and layout and not _names_plmn(values, layout):
            raise values.fault(f"this network's PLMN is {' and '.join(plmns(layout))}")
        narrowed: dict[str, Any] = {}
        if attribute == "UEGroup":
            narrowed = {"slice": _slice(values.only("group"), layout)}
        elif attribute == "TargetAssuranceTime":
            narrowed = {"hours": _hours(values.only("window"))}
        if any(scope.setdefault(key, value) != value for key, value in narrowed.items()):
            raise context.fault(f"another {attribute} says otherwise")
    return scope


def _names_plmn(values: _Part, layout: Layout) -> bool:
    given = [e.value for e in values.entries()]
    whole = [v for v in given if isinstance(v, Mapping) and {"mcc", "mnc"} <= v.keys()]
    return not {*map(plmn_text, whole), *map(str, given)}.isdisjoint(plmns(layout))


def _slice(group: _Part, layout: Layout | None) -> str:
    nssai = group.need("sNssai")
    sst, given = int(nssai.need("sst").number()), nssai.find("sd")
    sd = None if given is None else str(given.value).lower()
    if sd is not None and not re.fullmatch(r"[0-9a-f]{6}", sd):
        raise nssai.fault("sd must be six hexadecimal digits")
    if layout is None:
        return f"sst-{sst}" + (f"-sd-{sd}" if sd else "")
    if len(found := slices_with(layout, sst, sd)) != 1:
        raise nssai.fault(f"{len(found)} slices have this S-NSSAI, and it must name one")
    return found[0]


def _hours(window: _Part) -> tuple[float, float]:
    start, end = (_hour(window.need(name)) for name in ("startTime", "endTime"))
    if start == end:
        raise window.fault("it is empty")
    return start, end


def _hour(time: _Part) -> float:
    if not (found := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)(:[0-5]\d)?", str(time.value))):
        raise time.fault("goals recur every day, so give a time of day with no date, as in 22:00")
    return int(found[1]) + int(found[2]) / 60
