"""Sentences, proposals, rehearsals and questions, on `hetnet`."""

from functools import partial

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import SEED, fresh
from benchmarks.inputs.networks import as_file, with_ues
from benchmarks.tables import duration, head, row
from benchmarks.timing import RANLOOM, best, once, python
from ranloom.apps.orchestrator.sets import APPS
from ranloom.intents.proposing import propose

topic = Topic()

SENTENCE = "cut power by 20% but keep URLLC delay under 5 ms"
QUESTION = "which cell had the highest delay?"
POWER = ranloom.Goal(metric="power", direction="down", by_percent=20)
DELAY = ranloom.Goal(metric="delay", direction="down", to=5, slice="urllc")


def proposal(ues, *goals):
    twin = ranloom.make_twin(with_ues("hetnet", ues))
    reports = [twin.advance(0.1) for _ in range(20)]
    return partial(propose, ranloom.Intent(goals=goals), reports, twin.layout, APPS)


@topic.command("`intent --file --parse-only`", 20, "sentences")
def _(count):
    path = fresh("sentences.txt")
    path.write_text("".join(SENTENCE.replace("5", str(5 + n)) + "\n" for n in range(count)))
    return ["intent", "--file", path, "--parse-only"]


@topic.call("proposing sets of apps", 60, "UEs")
def _(ues):
    return proposal(ues, POWER, DELAY)


@topic.command("`intent --hours 1` (target 5 s for 60 UEs)", 60, "UEs")
def _(ues):
    return ["intent", SENTENCE, "--scenario", as_file(with_ues("hetnet", ues)), "--hours", 1]


@topic.command("`ask` about a run of `testbed`", 30, "s")
def _(seconds):
    folder = ranloom.run("testbed", seconds=seconds, seed=SEED, baseline=False).out
    return ["ask", QUESTION, "--run", folder]


@topic.detail
def verdicts():
    """The whole process. The targets are 5 s for an hour and 30 s for a day."""
    head("Sentence", "Flags", "Time", words=2)
    for text, *flags in (
        (SENTENCE, "--parse-only"),
        (SENTENCE, "--hours", "1"),
        (SENTENCE,),
        ("reduce delay", "--hours", "1"),
        ("reduce delay",),
    ):
        row(text, " ".join(flags), duration(python(*RANLOOM, "intent", text, *flags).wall_s))


@topic.detail
def proposals():
    head("A proposal", "CPU time")
    one, two = proposal(60, POWER), proposal(60, POWER, DELAY)
    row("the first", duration(once(one).cpu_s))
    row("for one goal", duration(best(one).cpu_s))
    row("for two, one a bound", duration(best(two).cpu_s))
