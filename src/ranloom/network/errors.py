"""The error that bad input raises."""

from collections.abc import Iterable
from difflib import get_close_matches

LISTED_CHOICES = 20


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the file, row or field."""


def suggest(name: object, choices: Iterable[str]) -> str:
    """Return a sentence that names the nearest valid choice, and lists the others."""
    by_lower = {choice.lower(): choice for choice in choices}
    if not by_lower:
        return "There is none to choose from."
    listed = ", ".join(list(by_lower.values())[:LISTED_CHOICES])
    if len(by_lower) > LISTED_CHOICES:
        listed += ", ..."
    near = get_close_matches(str(name).lower()[:200], by_lower, n=1, cutoff=0.5)
    return (f"Did you mean '{by_lower[near[0]]}'? " if near else "") + f"Choices: {listed}."


def unknown(kind: str, name: object, choices: Iterable[str]) -> InputError:
    """Return the error for a name that is not among the choices."""
    return InputError(f"unknown {kind} '{name}'. {suggest(name, choices)}")
