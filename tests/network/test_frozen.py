import hashlib
import json

import pytest
import yaml

from ranloom.network.scenario import scenario_text

# Published results rest on these values. A variant gets a new name; comments may change.
FROZEN = {
    "calibration-inh": "1a6c1ac67e94",
    "calibration-uma": "0bc623c0da0d",
    "calibration-umi": "85ee48b1b3b0",
    "colosseum": "94f2a9338def",
    "colosseum-20mhz": "168603f362db",
    "hetnet": "04fac0eb8b91",
    "hotspot": "6e2f7402f8c5",
    "relay": "5eb5a2771ba3",
    "testbed": "88a43920f68a",
    "urban-macro": "dc58700becad",
}


@pytest.mark.parametrize(("name", "digest"), FROZEN.items())
def test_a_built_in_scenario_keeps_its_values(name, digest):
    values = json.dumps(yaml.safe_load(scenario_text(name)))
    assert hashlib.sha256(values.encode()).hexdigest()[:12] == digest
