"""Sets the power of each group of resource blocks."""

# Each variant, as `module:Class` in this package. The bare name is the best one.
APPS: dict[str, str] = {}
