"""Sets the slices' quotas."""

# Each variant, as `module:Class` in this package. The bare name is the best one.
APPS: dict[str, str] = {
    "slicing": "rule:Slicing",
    "slicing.rule": "rule:Slicing",
    "slicing.dqn": "learned:DqnSlicing",
    "slicing.ppo": "learned:LearnedSlicing",
}
