import pytest

# Small apps with plain effects, so that these tests are about intents and not about any model.
APPS = '''
from ranloom import App, Control, Quota

class Nap(App):
    """Puts the second cell to sleep, which takes a third off the power."""
    writes, period_s = ("sleep",), 0.5

    def step(self, report):
        return Control(sleep={"gnb-2": True})

class Choke(App):
    """Saves more power, by serving hardly any eMBB."""
    writes, period_s = ("sleep", "quota"), 0.5

    def step(self, report):
        return Control(sleep={"gnb-2": True}, quota={("gnb-1", "embb"): Quota(0, 2)})

class Drowse(Choke):
    """Saves power too, and makes eMBB slower but not late."""

    def step(self, report):
        return Control(sleep={"gnb-2": True}, quota={("gnb-1", "embb"): Quota(0, 50)})

class Crash(App):
    def step(self, report):
        raise ValueError("no")
'''

LAB = """
name: lab
duration_s: 12
controller: {guard: false}
carriers:
  n78: {frequency_ghz: 3.5, bandwidth_mhz: 20, scs_khz: 15}
  n79: {frequency_ghz: 4.7, bandwidth_mhz: 20, scs_khz: 15}
cells:
  gnb-1: {carrier: n78, sites: [[-5, 0]], propagation: inh, height_m: 3, power_dbm: 20,
          energy: {idle_w: 60, slope: 4, sleep_w: 20}}
  gnb-2: {carrier: n79, sites: [[5, 0]], propagation: inh, height_m: 3, power_dbm: 23,
          energy: {idle_w: 60, slope: 4, sleep_w: 20}}
slices:
  embb: {deadline_ms: 50, downlink: {model: poisson, rate_mbps: 4, packet_bytes: 5000}}
  urllc: {deadline_ms: 10, downlink: {model: poisson, rate_mbps: 0.1, packet_bytes: 200}}
ues:
  ue: {count: 6, least_distance_m: 2, regions: [{size_m: [30, 20]}]}
radio: {prbs_per_subband: 16}
traffic: {day_s: 48}
"""


@pytest.fixture
def lab(tmp_path):
    """Two cells, either of which can carry all the traffic."""
    (tmp_path / "lab.yaml").write_text(LAB)
    return tmp_path / "lab.yaml"


@pytest.fixture
def app(tmp_path):
    """Returns the name by which one of `APPS` loads."""
    (tmp_path / "small.py").write_text(APPS)
    return lambda name: f"{tmp_path / 'small.py'}:{name}"
