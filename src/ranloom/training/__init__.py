"""Environments that train learned apps on the twin."""
