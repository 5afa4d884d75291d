"""Settles conflicts between apps.

Direct: an app holds each setting (a knob of one target) from when it writes it until its next step
is due. Meanwhile only an app of higher rank may change it: one of higher priority or, at equal
priority, one listed earlier.

Indirect: no app may move traffic onto a cell that is about to sleep. And of two apps that are kept
`apart`, the second leaves alone every cell that the first holds a setting on.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from ranloom.network.policy import Policy
from ranloom.ric.app import App, name_of

DRAIN = "drain"

Rank = tuple[int, int]  # minus the priority, and the order of starting


class Hold(NamedTuple):
    """Who last wrote a setting. The least rank is the highest."""

    app: str
    rank: Rank
    until_s: float


def direct_conflicts(apps: Sequence[App]) -> dict[tuple[str, str], list[str]]:
    """Return the knobs that each pair of apps both declare, for the pairs that share any."""
    knobs = {name_of(app): {*app.writes, *app.may_write} for app in apps}
    shared = {pair: sorted(knobs[pair[0]] & knobs[pair[1]]) for pair in combinations(knobs, 2)}
    return {pair: names for pair, names in shared.items() if names}


def _cells_of(knob: str, target: Any, value: Any) -> list[Any]:
    """Return the cells that a setting changes, or sends traffic to."""
    if knob == "handover":
        return [value] if isinstance(value, str) else []
    if knob == "split":
        return [c for c, share in value.items() if share] if isinstance(value, Mapping) else []
    return list(target[knob == "beam" :][:1]) if isinstance(target, tuple) else [target]


class Arbiter:
    """Remembers who holds each setting. `policies` are those in force, by their key."""

    def __init__(
        self, policies: Mapping[object, Policy], apart: Iterable[Sequence[str]] = ()
    ) -> None:
        self._policies = policies
        self.spared: frozenset[str] = frozenset()  # cells whose settings no app may change
        self._holds: dict[tuple[str, Any], Hold] = {}
        self._yields_to: dict[str, list[str]] = {}
        for first, second in apart:
            self._yields_to.setdefault(second, []).append(first)
        self._cells_until_s: dict[tuple[str, Any], float] = {}

    def objection(self, asking: Hold, knob: str, target: Any, value: Any, time_s: float) -> str:
        """Return why an app is overruled, if it is."""
        hold = self._holds.get((knob, target))
        if hold and hold.rank < asking.rank and time_s < hold.until_s - 1e-9:
            return f"held by {hold.app}"
        moves, firsts = knob in ("handover", "split"), self._yields_to.get(asking.app, ())
        for cell in _cells_of(knob, target, value) if moves or firsts or self.spared else ():
            if not moves and cell in self.spared:
                return f"cell '{cell}' is to be left alone"
            if moves and Policy(DRAIN, cell=cell).key in self._policies:
                return f"cell '{cell}' is about to sleep"
            for first in firsts:
                if time_s < self._cells_until_s.get((first, cell), 0.0) - 1e-9:
                    return f"kept apart from {first}, which is changing cell '{cell}'"
        return ""

    def grant(self, hold: Hold, knob: str, target: Any, value: Any) -> None:
        """Note that an app wrote a setting."""
        self._holds[knob, target] = hold
        for cell in _cells_of(knob, target, value) if self._yields_to else ():
            self._cells_until_s[hold.app, cell] = hold.until_s

    def release(self, app: str) -> list[tuple[str, Any]]:
        """Forget the settings that an app was the last to write, and return them."""
        settings = [setting for setting, hold in self._holds.items() if hold.app == app]
        for setting in settings:
            del self._holds[setting]
        return settings
