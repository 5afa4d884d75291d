import pytest

from ranloom.intents.understanding.checks import checked
from ranloom.intents.understanding.result import Unclear
from ranloom.intents.understanding.splitting import sentence_of
from ranloom.network.layout import CellInfo, Layout, SliceInfo

TEXT = "cut power by a fifth from 1am to 5am, not cell 3, but keep URLLC delay under 0.005 s"
POWER = {"metric": "power", "direction": "down", "by_percent": 20}
POWER |= {"hours": (1, 5), "except_cells": ("3",)}
DELAY = {"metric": "delay", "direction": "down", "to": 5, "slice": "urllc"}


def test_goals_that_say_what_the_sentence_says_pass():
    intent = checked([POWER, DELAY], [], sentence_of(TEXT, None))
    assert [goal.metric for goal in intent.goals] == ["power", "delay"]


@pytest.mark.parametrize(
    ("goals", "asked"),
    [
        ([POWER], "What should happen to delay"),
        ([POWER | {"direction": "up"}, DELAY], "up or down"),
        ([POWER, DELAY | {"direction": "up"}], "up or down"),
        ([POWER | {"by_percent": 5}, DELAY], "not in the sentence"),
        ([POWER, DELAY | {"to": 0.005}], "not in the sentence"),
        ([POWER | {"by_percent": None}, DELAY], "'fifth' apply to"),
        ([POWER, DELAY | {"slice": None}], "Which goal"),
        ([POWER | {"slice": "video"}, DELAY], "slice video"),
        ([POWER | {"slice": "urllc"}, DELAY | {"slice": None}], "Which goal"),
        ([POWER | {"hours": (13, 17)}, DELAY], "Which goal"),
        ([POWER | {"except_cells": ()}, DELAY], "Which goal"),
        ([POWER | {"except_cells": (), "cell": "3"}, DELAY], "Which goal"),
        ([POWER, DELAY, {"metric": "throughput", "direction": "up"}], "does not name it"),
        ([POWER | {"metric": "jitter"}, DELAY], "cannot be a goal"),
        ([], "cannot be a goal"),
    ],
)
def test_a_wrong_proposal_is_refused(goals, asked):
    with pytest.raises(Unclear, match=asked):
        checked(goals, [], sentence_of(TEXT, None))


def test_a_name_that_the_network_lacks_is_refused():
    layout = Layout((CellInfo("3"),), (SliceInfo("embb"),))
    with pytest.raises(Unclear, match="Choices: embb"):
        checked([POWER, DELAY], [], sentence_of(TEXT, layout))


def test_goals_that_contradict_each_other_are_refused():
    goals = [{"metric": "power", "direction": way, "by_percent": 5} for way in ("up", "down")]
    with pytest.raises(Unclear, match="Which do you want"):
        checked(goals, [], sentence_of("raise power by 5% and cut power by 5%", None))
