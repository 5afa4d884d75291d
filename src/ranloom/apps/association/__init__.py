"""Associates UEs with radio units, slice by slice."""

# Each variant, as `module:Class` in this package. The bare name is the best one.
APPS: dict[str, str] = {}
