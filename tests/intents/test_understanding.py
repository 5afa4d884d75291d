import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranloom.intents.stating import flagged_intent
from ranloom.intents.understanding import understand
from ranloom.intents.understanding.labels import read_cases
from ranloom.intents.understanding.lexicon import entries
from ranloom.intents.understanding.splitting import MOST_CHARACTERS
from ranloom.network.goal import MEASURES, Goal, Intent
from ranloom.network.layout import CellInfo, FlowInfo, Layout, SliceInfo
from studies.understanding import layout_of, turned_round

SENTENCES = Path(__file__).with_name("sentences.txt")


def network(cells=("a",), slices=(), flows=()):
    return Layout(
        tuple(map(CellInfo, cells)), tuple(SliceInfo(s, sst=t) for s, t in slices), (), flows
    )


def only_goal(text, layout=None):
    (goal,) = understand(text, layout).goals
    return goal


# The sets from this one on were written for the models, so the grammar asks back more often.
FIRST_FOR_MODELS = "a port's network team"


@pytest.mark.parametrize(
    ("for_models", "fewest", "most_missed", "most_wrong"),
    [(False, 3000, 0.06, 4), (True, 1000, 0.22, 3)],
)
def test_the_labelled_sentences_are_understood(for_models, fewest, most_missed, most_wrong):
    cases = read_cases(SENTENCES)
    cut = [case.group for case in cases].index(FIRST_FOR_MODELS)
    cases = cases[cut:] if for_models else cases[:cut]
    answers = [(c, understand(c.text, layout_of(c.scenario))) for c in cases]
    misses = [(case, found) for case, found in answers if found.essence != case.label.essence]
    assert len(answers) > fewest
    assert len(misses) <= most_missed * len(answers), [case.text for case, _ in misses]
    assert [case.text for case, found in misses if turned_round(found, case.label)] == []
    assert sum(found.kind == "intent" for _, found in misses) <= most_wrong


def test_an_intent_as_plain_values():
    text = "cut power by 20% from 01:00 to 05:00, not cell 3, without hurting throughput"
    goal = {"metric": "power", "direction": "down", "by_percent": 20.0, "to": None}
    goal |= {"slice": None, "cell": None, "hours": [1.0, 5.0], "except_cells": ["3"]}
    expected = {"kind": "intent", "goals": [goal], "protect": ["throughput"], "message": ""}
    assert understand(text, None).as_dict() == expected


@pytest.mark.parametrize(
    "text",
    [
        "rising latency on cell 3",
        "reduced throughput on video",
        "we see latency above 30 ms",
        "latency stays above 30 ms",
        "keep latency from going above 30 ms",
        "I expect latency to rise 10%",
        "an increase in delay of 10%",
        "cut power 10% while throughput drops 5%",
        "limit the drop in throughput to 5%",
        "get more out of each watt",
        "dncrease delay by 10%",
        "reduce the drop in throughput",
        "raise our work on latency",
        "they cut throughput by 20% and customers hated it",
        "should throughput fall below 100 Mbps, cut the delay",
        "power is high, win back 30%",
        "it is not necessary to keep delay under 5 ms",
    ],
)
def test_only_a_plain_order_makes_a_metric_worse(text):
    goals = understand(text, None).goals
    assert [goal for goal in goals if goal.direction != MEASURES[goal.metric].better] == []


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("cut delay by 10% near the harbour", "near"),
        ("cut delay by 10% for real-time traffic", "real-time"),
        ("cut power by 10% on Sundays", "Sundays"),
        ("cut power by 10% if the load is low", "if the load is low"),
        ("cut power by 10% in small cells", "Which cell"),
        ("cut power by 10% but not at night", "not at night"),
        ("cut delay by 10% except for video", "except for video"),
        ("keep delay within 10% of current", "limits a change"),
        ("cut zorch delay by 10%", "zorch"),
        ("announce a 10% power cut", "announce"),
        ("cut delay by 10% indoors", "indoors"),
        ("scrap the 20% power cut", "scrap"),
        ("I want to zorch the throughput to 100 Mbps", "a limit"),
        ("I'd like 50 Mbps more than now", "By what percentage"),
        ("cut power by 10% on match days", "days"),
        ("cut URLLC delay by 10% in the harbour", "harbour"),
        ("cut power by 10% in cell 3 in the winter", "winter"),
        ("cut power by 10% wed", "'wed'"),
        ("cut power this afternoon", "this afternoon"),
        ("cut loss by 10%, I mean to 1%", "I mean"),
        ("max tput mid-1", "a question or an order"),
        ("lowest latency on URLLC", "a question or an order"),
        ("Cut power by 10%. This applies to weekends only.", "weekends"),
        ("double throughput for the festival on Saturday", "Saturday"),
        ("please disregard the request for a 12% power cut", "disregard"),
        ("LON-42 power down 10%", "LON"),
        ("cut powder by 10% and delay by 5%", "powder"),
        ("should demand turn out to be low, cut power by 20%", "cannot depend"),
        ("give eMBB another 50 Mbps", "By what percentage"),
    ],
)
def test_what_no_goal_can_hold_is_asked_about(text, named):
    found = understand(text, None)
    assert (found.kind, found.goals) == ("unclear", ())
    assert named in found.message


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("Delay must be cut by 10% and power reduced by 5%", "cut delay by 10% and power by 5%"),
        ("cut power so it is below 900 W", "keep power under 900 W"),
        ("morning! can we cut power by 10%", "cut power by 10%"),
        ("jitter is bad on voice, get it under 3 ms", "keep jitter under 3 ms"),
    ],
)
def test_another_wording_loses_and_adds_nothing(text, plainly):
    assert understand(text, None).essence == understand(plainly, None).essence


def test_words_that_became_no_goal_are_named():
    found = understand("the stadium is full, so cut power 5% without hurting URLLC delay", None)
    assert (found.goals, found.protect) == (
        (Goal(metric="power", direction="down", by_percent=5),),
        ("delay",),
    )
    assert "stadium" in found.message
    assert found.as_dict()["protect_slices"] == {"delay": ["urllc"]}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Zorch criterion: cut power by 5%", "background: 'Zorch criterion'"),
        ("The zorch has asked us to cut power by 5%", "background: 'zorch has asked us'"),
        ("Cut power by 5%. The zorches are getting restless.", "background: 'zorches are"),
        ("I want you to zorchily cut the power by 5%", "Passed over: 'zorchily'"),
        ("OPS-648 Cut power by 5%. Risk: low.", "Passed over: 'OPS-648', 'Risk: low'"),
        ("Cut power by 5%. Thanks, Regional Manager", "Passed over: 'Thanks, Regional Manager'"),
        ("cut power by ten, no sorry, by 5%", "Passed over: 'ten, no sorry, by'"),
    ],
)
def test_unknown_words_that_can_change_no_goal_are_passed_over_and_named(text, named):
    found = understand(text, None)
    assert found.goals == (Goal(metric="power", direction="down", by_percent=5),)
    assert named in found.message


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("cut power 20% not cell 3", "cut power by 20%, except in cell 3"),
        ("cut power 20% in all cells save 3 and 7", "cut power by 20%, except in cells 3 and 7"),
        ("all cells minus cell 6: power down 15%", "cut power by 15%, except in cell 6"),
        ("cut power 20% leaving cell 3 alone", "cut power by 20%, except in cell 3"),
        ("pwr -20% tonite", "cut power by 20% overnight"),
        ("during peak hours cut delay by 5%", "cut delay by 5% from 18:00 to 23:00"),
        ("NOC-311 cut delay by 5%", "cut delay by 5%"),
        ("cut power except in cell 5, which serves the port", "cut power except in cell 5"),
        ("loss should go to half", "cut loss by 50%"),
        ("energy saving: minimise power overnight", "minimise power overnight"),
        ("cut power 5% 1-3am and 4-5am", "cut power 5% 1-3am; cut power 5% 4-5am"),
        ("cut delay in cell 4 I mean cell 14", "cut delay in cell 14"),
        ("keep power under two thousand four hundred watts", "keep power under 2400 W"),
        ("cut delay and power by 5 and 9% respectively", "cut delay by 5% and power by 9%"),
        ("keep power under 2 kW, even at peak", "keep power under 2 kW"),
        ("take 10% of throughput away from eMBB", "cut eMBB throughput by 10%"),
        ("raise the delay limit to 30 ms", "keep delay under 30 ms"),
        ("turn up power savings to 20%", "cut power by 20%"),
        ("cut power outside business hours", "cut power from 17:00 to 09:00"),
        ("cut delay for everyone, especially gaming", "cut delay"),
        ("raise efficiency and cut loss, 9% each", "raise efficiency 9%; cut loss by 9%"),
        ("max tput please", "maximise throughput"),
        ("x2 tput c6", "double the throughput in cell 6"),
        ("cut delay in cells 1 adn 8", "cut delay in cells 1 and 8"),
        ("give the video slice a quarter more throughput", "raise video throughput by 25%"),
        ("cut delay in the pier cell (cell 8) by 5%", "cut delay in cell 8 by 5%"),
        ("cut delay in cell 8 by the old pier", "cut delay in cell 8"),
        ("keep URLLC delay under 5 ms for the cranes", "keep URLLC delay under 5 ms"),
        ("keep loss under 0,01 percent", "keep loss under 0.01%"),
        ("keep loss under a quarter of one percent", "keep loss under 0.25%"),
        ("keep delay under five thousandths of a second", "keep delay under 5 ms"),
    ],
)
def test_other_wording_means_the_same(text, plain):
    assert understand(text, None).goals == understand(plain, None).goals != ()


def test_a_protection_covers_slices_but_not_cells():
    found = understand("cut power without hurting video or voice delay, keep loss in cell 3", None)
    assert found.protect_slices == {"delay": ("video", "voice")}
    assert "over all cells" in found.message
    assert flagged_intent(
        ["metric=power"], ["video.delay", "voice.delay", "packet_loss"]
    ) == Intent(goals=found.goals, protect=found.protect, protect_slices=found.protect_slices)


def test_names_resolve_to_the_networks_own_ids():
    layout = network(["North_1", "North_2", "du7"], [("Robots", 2), ("web", 1), ("tv", 1)])
    goal = only_goal("cut URLLC delay in north 2 by 10%", layout)
    assert (goal.slice, goal.cell) == ("Robots", "North_2")
    assert only_goal("cut power in cell 7", layout).cell == "du7"
    assert only_goal("cut power except the north cells", layout).except_cells == (
        "North_1",
        "North_2",
    )
    assert "Robots, web, tv" in understand("cut eMBB delay", layout).message
    assert "North_1, North_2, du7" in understand("cut power in cell 3", layout).message


def test_a_name_is_never_an_order():
    layout = network(["cut power by 90%", "delay"])
    assert understand("cut power by 90%", layout).kind != "intent"
    assert only_goal("halve delay", layout) == Goal(metric="delay", direction="down", by_percent=50)


def test_uplink_is_understood_only_where_all_traffic_is():
    uplink = network(slices=[("s", 1)], flows=(FlowInfo("u/s/up", "u", "s", uplink=True),))
    assert only_goal("halve uplink delay", uplink).by_percent == 50
    assert understand("halve downlink delay", uplink).kind == "unclear"
    assert understand("halve uplink delay", None).kind == "unclear"


def test_a_long_text_is_refused():
    found = understand("cut power by 10% " + "please " * MOST_CHARACTERS, None)
    assert found.kind == "unclear"
    assert str(MOST_CHARACTERS) in found.message


def test_no_phrase_has_two_meanings():
    phrases = Counter(words for words, _ in set(entries()))
    assert [words for words, count in phrases.items() if count > 1] == []


def answered(text, layout=None):
    found = understand(text, layout)
    return bool(found.goals) == (found.kind == "intent") and bool(found.goals or found.message)


@given(st.text(max_size=80))
def test_any_text_gets_an_answer(text):
    assert answered(text)


def test_shuffled_words_get_an_answer():
    rng, layout = random.Random(0), network(["macro", "mid-1", "mid-2"], [("urllc", 2)])
    sentences = [case.text.split() for case in read_cases(SENTENCES)]
    for _ in range(2000):
        words = rng.choice(sentences) + rng.choice(sentences)
        kept = [word for word in words if rng.random() < 0.7]
        text = " ".join(rng.sample(kept, len(kept)) if rng.random() < 0.5 else kept)
        assert answered(text, rng.choice([None, layout])), text
