"""Guidance from a slow app to fast ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Policy:
    """A statement about a scope, shaped like an A1 policy. It binds no knob: apps read it.

    A policy replaces the earlier one of the same kind and scope. An empty statement withdraws it.
    """

    kind: str
    statement: Mapping[str, Any] = field(default_factory=dict)
    cell: str | None = None
    slice: str | None = None
    ue: str | None = None

    @property
    def key(self) -> tuple[str, str | None, str | None, str | None]:
        """Its kind and scope."""
        return self.kind, self.cell, self.slice, self.ue
