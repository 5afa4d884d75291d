"""Puts a running system together."""
