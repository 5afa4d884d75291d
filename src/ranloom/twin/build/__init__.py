"""Turns a scenario into the kernel's tables."""
