"""The types that every other package speaks: scenarios, reports, controls and networks."""
