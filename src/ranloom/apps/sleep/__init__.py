"""Puts cells to sleep."""

# Each variant, as `module:Class` in this package. The bare name is the best one.
APPS: dict[str, str] = {
    "sleep": "rule:Sleep",
    "sleep.rule": "rule:Sleep",
    "sleep.dqn": "learned:DqnSleep",
    "sleep.ppo": "learned:LearnedSleep",
}
