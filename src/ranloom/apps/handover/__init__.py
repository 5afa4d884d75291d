"""Hands UEs over to the cells that serve them with the least energy."""

# Each variant, as `module:Class` in this package. The bare name is the best one.
APPS: dict[str, str] = {
    "handover": "rule:Handover",
    "handover.rule": "rule:Handover",
    "handover.dqn": "learned:DqnHandover",
    "handover.ppo": "learned:LearnedHandover",
}
