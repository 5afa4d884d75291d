"""What comes of reading a sentence."""

from dataclasses import dataclass
from typing import Any, Literal

from ranloom.network.goal import Goal, Metric

EXAMPLE = "'cut power by 20% but keep delay under 10 ms'"
METRICS = "throughput, delay, packet loss, power or energy efficiency"


@dataclass(frozen=True)
class Understood:
    """A sentence's kind and, for an intent, its goals and the metrics that must not get worse.

    `message` asks back, or says why not. With an intent it names any words that became no goal.
    """

    kind: Literal["intent", "question", "unsupported", "unclear"]
    goals: tuple[Goal, ...] = ()
    protect: tuple[Metric, ...] = ()
    message: str = ""

    def as_dict(self) -> dict[str, Any]:
        """Return it as plain values."""
        return {
            "kind": self.kind,
            "goals": [goal.as_dict() for goal in self.goals],
            "protect": list(self.protect),
            "message": self.message,
        }


class Unclear(Exception):
    """A sentence cannot be read with confidence. The message is the question to ask back."""


def spoken(metric: Metric) -> str:
    """Return a metric's name in words."""
    return metric.replace("_", " ")
