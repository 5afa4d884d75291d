"""Sets the power of each group of resource blocks."""

# Each variant, as `module:Class` in this package. The bare name is the best one.
APPS: dict[str, str] = {
    "power": "rule:Power",
    "power.rule": "rule:Power",
    "power.dqn": "learned:DqnPower",
    "power.ppo": "learned:LearnedPower",
}
