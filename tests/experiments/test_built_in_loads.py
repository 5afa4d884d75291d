import pytest

import ranloom
from ranloom.experiments.playing import Play


def missed_percent(scenario, load):
    changes = {"traffic.load": load, "traffic.start_hour": 20}
    twins = [ranloom.make_twin(scenario, changes, seed=seed) for seed in range(4)]
    return sum(Play(twin, []).finish(5).flat["missed_percent"] for twin in twins) / len(twins)


@pytest.mark.parametrize("scenario", ["hetnet", "colosseum", "testbed", "hotspot", "relay"])
def test_half_the_load_is_light_and_half_as_much_again_is_congested(scenario):
    light, medium, congested = (missed_percent(scenario, load) for load in (0.5, 1, 1.5))
    assert light < 3 < congested
    assert medium < congested / 2
