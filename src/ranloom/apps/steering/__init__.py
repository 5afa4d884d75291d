"""Steers traffic between a UE's connections."""

# Each variant, as `module:Class` in this package. The bare name is the best one.
APPS: dict[str, str] = {
    "steering": "learned:BestSteering",
    "steering.rule": "rule:Steering",
    "steering.dqn": "learned:DqnSteering",
    "steering.ppo": "learned:LearnedSteering",
}
