"""Paired runs, coverage drops, and fitting a twin to logs."""
