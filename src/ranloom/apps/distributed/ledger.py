"""What each party sends, computes and keeps. A party is a node, by its id, or a central role."""

import struct
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ranloom.apps.distributed.net import Values

# No node's id has a slash.
TRAINER, DECIDER = "/training", "/inference"

Agents = NDArray[np.intp]
_NO_AGENTS = np.zeros(0, np.intp)
# The kind, a sequence number, and the counts of agents and of values
_HEADER = struct.Struct("<BHHI")


class Kind(IntEnum):
    """What a message holds. Only `MEASUREMENTS` are a node's raw data."""

    MEASUREMENTS = 1
    DECISIONS = 2
    LATENT = 3
    WEIGHTS = 4
    REWARD = 5


def encode(kind: Kind, sequence: int, values: NDArray[Any], agents: Agents) -> bytes:
    """Return a message: a header of 9 bytes, 2 bytes for each agent's id and 4 for each value."""
    header = _HEADER.pack(kind, sequence % 2**16, len(agents), values.size)
    return header + agents.astype("<u2").tobytes() + values.astype("<f4").tobytes()


def decode(message: bytes) -> Values:
    """Return a message's values, flat."""
    _, _, agents, values = _HEADER.unpack_from(message)
    return np.frombuffer(message, "<f4", values, _HEADER.size + 2 * agents)


class Ledger:
    """Carries messages, and counts them. Receivers compute on what the bytes decode to."""

    def __init__(self) -> None:
        self.sent_bytes: Counter[tuple[str, str]] = Counter()
        self.messages = 0
        self.shares_measurements = False
        self.cpu_s: defaultdict[str, float] = defaultdict(float)
        self.kept_bytes: Counter[str] = Counter()

    def send(
        self, source: str, to: str, kind: Kind, values: NDArray[Any], agents: Agents = _NO_AGENTS
    ) -> Values:
        """Return values as their receiver has them."""
        message = encode(kind, self.messages, values, agents)
        self.sent_bytes[source, to] += len(message)
        self.messages += 1
        self.shares_measurements |= kind == Kind.MEASUREMENTS
        return decode(message).reshape(values.shape)

    @contextmanager
    def working(self, party: str) -> Iterator[None]:
        """Charge the block's CPU time to a party."""
        began = time.thread_time()
        yield
        self.cpu_s[party] += time.thread_time() - began

    def plain(self) -> dict[str, Any]:
        """Return it as JSON values."""
        return {
            "sent_bytes": [[*ends, size] for ends, size in self.sent_bytes.items()],
            "messages": self.messages,
            "shares_measurements": self.shares_measurements,
            "cpu_s": {party: round(seconds, 4) for party, seconds in self.cpu_s.items()},
            "kept_bytes": dict(self.kept_bytes),
        }

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> Self:
        """Return the one that `plain` described."""
        ledger = cls()
        ledger.sent_bytes.update({(source, to): size for source, to, size in plain["sent_bytes"]})
        ledger.messages = plain["messages"]
        ledger.shares_measurements = plain["shares_measurements"]
        ledger.cpu_s.update(plain["cpu_s"])
        ledger.kept_bytes.update(plain["kept_bytes"])
        return ledger
