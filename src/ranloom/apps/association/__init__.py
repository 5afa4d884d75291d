"""Associates UEs with the radio units of one carrier."""

# Each variant, as `module:Class` in this package. The bare name is the best one.
APPS: dict[str, str] = {
    "association": "rule:Association",
    "association.rule": "rule:Association",
    "association.iqra": "paper:Iqra",
    "association.liqra": "paper:Liqra",
    "association.ppo": "learned:LearnedAssociation",
}
