"""The description of a network and its traffic, as users write it in YAML."""

from ranloom.network.scenario.loading import built_in_names, load_scenario, scenario_text
from ranloom.network.scenario.model import Scenario

__all__ = ["Scenario", "built_in_names", "load_scenario", "scenario_text"]
