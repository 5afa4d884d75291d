"""The simulator."""

from ranloom.twin.twin import Twin

__all__ = ["Twin"]
