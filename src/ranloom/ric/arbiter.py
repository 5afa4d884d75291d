"""Settles two apps that write the same thing.

An app holds each setting (a knob of one target) from when it writes it until its next step is
due. Meanwhile only an app of higher rank may change it: one of higher priority or, at equal
priority, one listed earlier.
"""

from typing import Any, NamedTuple


class Hold(NamedTuple):
    """Who last wrote a setting. Rank 0 is the highest."""

    app: str
    rank: int
    until_s: float


class Arbiter:
    """Remembers who holds each setting."""

    def __init__(self) -> None:
        self._holds: dict[tuple[str, Any], Hold] = {}

    def rival(self, knob: str, target: Any, rank: int, time_s: float) -> str | None:
        """Return the app that overrules one of this rank, if any does."""
        hold = self._holds.get((knob, target))
        return hold.app if hold and hold.rank < rank and time_s < hold.until_s - 1e-9 else None

    def grant(self, knob: str, target: Any, hold: Hold) -> None:
        """Note that an app wrote a setting."""
        self._holds[knob, target] = hold

    def release(self, app: str) -> list[tuple[str, Any]]:
        """Forget the settings that an app was the last to write, and return them."""
        settings = [setting for setting, hold in self._holds.items() if hold.app == app]
        for setting in settings:
            del self._holds[setting]
        return settings
