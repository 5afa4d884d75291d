import numpy as np
from gymnasium.spaces import Box, Discrete

import ranloom
from ranloom import Control, LearnedApp, make_twin
from ranloom.experiments.playing import Play
from ranloom.experiments.search import Oracle


class Volume(LearnedApp):
    """Full power (1) delivers more than 30 dB less (0)."""

    scenario, agent_per, writes = "testbed", "cell", ("power_dbm",)
    observation_space, action_space = Box(0, 1, (1,)), Discrete(2)

    def observe(self, report):
        return report.cell["prb_use_percent"] / 100

    def act(self, actions, report):
        return Control(power_dbm={"gnb": 5.0 if actions[0] else -25.0})

    def reward(self, truth):
        return {"rate": truth.cell["throughput_mbps"]}


def always_quiet(app, report):
    return np.zeros(1)


BUSY = {"traffic.load": 3, "controller.guard": False}


def test_a_search_on_copies_mends_a_bad_policy_and_leaves_the_twin_as_it_was():
    def throughput_mbps(action, searched):
        twin, app = make_twin("testbed", BUSY), Volume(lambda rows: [action])
        play = Play(twin, [Oracle(twin, app, tries=1, periods=1) if searched else app])
        score = play.finish(1)
        assert not play.ric.set_aside
        return score.kpi["throughput_mbps"]

    assert throughput_mbps(0, True) == throughput_mbps(1, False) > 1.5 * throughput_mbps(0, False)


def test_a_policy_learns_its_teacher_or_what_a_search_makes_of_it():
    def choice(search):
        options = {"teacher": f"{__name__}:always_quiet", "imitate": 80, "episode_s": 1}
        result = ranloom.train(Volume, steps=0, changes=BUSY, options=options | {"search": search})
        app = Volume()
        app.version = result.trainings[0].model.version
        ranloom.Ric(make_twin("testbed"), [app])
        return app.policy(np.ones((1, 1))).item()

    assert (choice(search=0), choice(search=1)) == (0, 1)
