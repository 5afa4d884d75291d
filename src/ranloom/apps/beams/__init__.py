"""Chooses beams, and the power that goes with them."""

# Each variant, as `module:Class` in this package. The bare name is the best one.
APPS: dict[str, str] = {
    "beams": "rule:Beams",
    "beams.rule": "rule:Beams",
    "beams.dqn": "learned:DqnBeams",
    "beams.ppo": "learned:LearnedBeams",
}
