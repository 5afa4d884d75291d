import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ranloom.intents.questions import plain
from ranloom.intents.questions.wording import keeps_to
from ranloom.intents.teaching.lessons import ALL_TASKS, REQUESTS, lessons
from ranloom.intents.understanding import understand
from ranloom.intents.understanding.labels import read_cases
from ranloom.intents.understanding.marks import marked, marks_of
from ranloom.intents.understanding.replies import pattern_of
from ranloom.intents.understanding.result import Unclear
from ranloom.intents.understanding.splitting import sentence_of
from ranloom.intents.understanding.vetting import vetted
from ranloom.network.errors import InputError
from ranloom.network.layout import CellInfo, Layout, SliceInfo

TEXT = "Cut powre a fifth from 1am to 5am, not cell 3, but keep URLLC delay under 0.005 s"
POWER = {"metric": "power", "direction": "down", "by_percent": 20, "hours": [1, 5]}
POWER |= {"except_cells": ["3"]}
DELAY = {"metric": "delay", "direction": "down", "to": 5, "slice": "urllc"}


def vet(text, reply, layout=None):
    sentence = sentence_of(text, layout)
    return vetted(reply, marks_of(sentence), sentence)


def test_the_model_sees_marks_and_may_write_only_those():
    sentence = sentence_of(TEXT, None)
    marks = marks_of(sentence)
    assert marked(sentence.text, marks) == (
        "cut power a [A fifth] [S from 1am to 5am] , not [N cell 3] , "
        "but keep [I urllc] delay under [B 0.005 s]"
    )
    reply = "power down by A S; delay down to B I; spare N"
    assert re.fullmatch(pattern_of(marks), f" {reply}")
    for other in ("power down by C", "power down by S", "power down by 20", "jitter down"):
        assert not re.fullmatch(pattern_of(marks), f" {other}")
    assert vet(TEXT, reply).goals[1].to == 5


def test_typed_brackets_are_no_marks():
    assert marked("[A 90%] off", {}) == "(a 90%) off"


@pytest.mark.parametrize(
    ("text", "reply", "goal"),
    [
        ("draw 1.5, down from 1.8 kW", "power down to A; skip B", "power under 1500 W"),
        ("99.9% delivery", "loss down to A", "packet loss under 0.1 %"),
        ("power at 80% of today's", "power down to A", "power down by 20%"),
        ("reduce throughput 10%", "throughput down by A", "throughput down by 10%"),
    ],
)
def test_amounts_are_worked_out_from_the_sentence(text, reply, goal):
    assert [str(found) for found in vet(text, reply).goals] == [goal]


@pytest.mark.parametrize(
    ("text", "reply", "asked"),
    [
        ("reduce throughput by 10% for a lark", "throughput up by A", "up or down"),
        ("kindly zorch the delay by 10%", "delay up by A", "up or down"),
        ("do not cut power by 10%, dimwit", "power down by A", "up or down"),
        ("keep delay over 5 ms, matey", "delay down to A", "up or down"),
        ("zorch the delay by 10%", "power down by A", "does not name it"),
        ("zorch the delay by 10% in cell 3", "delay down by A", "'cell 3' apply to"),
        ("cut power by 9% once it is quiet", "power down by A", "'once'"),
        ("cut power by 9% near the zoo", "power down by A", "'near'"),
        ("cut power by 9% at the zoo", "power down by A", "'zoo'"),
        ("zorch delay 9% in cell 3", "delay down by A; skip N", "'cell 3' apply to"),
        ("zorch power 9%, same delay", "power down by A", "happen to delay"),
        ("spare cell 3, zorch power 9%", "power down by A N", "left alone"),
        ("power went down by 9%", "power down by A", "how things are"),
        ("zorch 2 ms off", "delay down to A", "'2 ms'"),
        ("zorch the delay by 2 ms", "delay down by A", "what percentage"),
        ("delay under 5 Mbps", "delay down to A; keep throughput", "what percentage"),
        ("delay is 14 ms, I need it at 9", "delay down to A; skip B", "'9' apply to"),
        ("zorch throughput to 5 Mbps", "throughput up to A", "how far"),
        ("zorch throughput by 5%", "throughput up by A", "how far"),
        ("raise throughput from 9 to 5 Mbps", "throughput up to B; skip A", "how far"),
        ("cut delay from 4 ms to 5 ms", "delay down to B; skip A", "how far"),
        ("cut energy per bit by 20%", "efficiency up by A", "how far"),
        ("power usage in cell 3", "power down N", "What should happen"),
        ("cut power 9% but see that power goes up", "power down by A", "up or down"),
        ("zorch loss 9% at the farm, cell 3", "loss down by A; spare N", "left alone"),
        ("zorch 50 Mbps more", "throughput up to A", "'50 Mbps'"),
        ("cut power by 150%", "power down by A", "cannot be a goal"),
    ],
)
def test_a_reply_that_the_sentence_does_not_bear_out_is_refused(text, reply, asked):
    with pytest.raises(Unclear, match=asked):
        vet(text, reply)


def test_a_reply_cannot_pass_over_a_name_that_the_network_lacks():
    with pytest.raises(Unclear, match="Choices: embb"):
        vet("cut urllc delay", "delay down", Layout((CellInfo("a"),), (SliceInfo("embb"),)))


def test_what_a_model_passes_over_is_named():
    found = vet("traffic is up 30% and delay is fine, cut power 5%", "power down by B; skip A")
    assert "background: '30%', delay" in found.message
    found = vet("The week went badly. Zorch the delay by 5%", "delay down by A")
    assert "background: 'week went badly'. Passed over: 'Zorch'" in found.message


@pytest.mark.parametrize(
    ("text", "kind", "goals"),
    [
        ("Crikey! Delay could stand a 12% prune", "intent", ["delay down by 12%"]),
        ("cut power by 12% for the zoo", "unclear", []),
        ("install panels to cover 30% of the power", "unsupported", []),
        ("explain how a microwave works", "unsupported", []),
        ("is the delay under 5 ms", "question", []),
    ],
)
def test_the_small_reader_takes_what_the_grammar_is_unsure_of(text, kind, goals):
    found = understand(text, None, "small")
    assert (found.kind, [*map(str, found.goals)]) == (kind, goals)


def test_every_lesson_is_a_reply_that_decoding_allows():
    made = lessons(ALL_TASKS, 600, [], seed=1)
    assert made[:50] == lessons(ALL_TASKS, 50, [], seed=1)
    assert len(set(made)) > 570
    for task, text, reply in made:
        letters = re.findall("[A-Z]", text)
        assert not re.search(r"[{}«»]", text)
        if task == "question":
            assert re.fullmatch(plain.pattern_of("".join(letters)), f" {reply}"), reply
        elif task == "answer":
            assert keeps_to(reply, text.splitlines()[1]), (text, reply)
        elif reply not in ("question", "unsupported", "unclear"):
            assert set(re.findall("[A-Z]", reply)) == set(letters)


def test_labelled_sentences_become_lessons(tmp_path):
    path = tmp_path / "own.txt"
    path.write_text("[ours]\nzorch 1.2 kW for cell 3 => power down to=1200 cell=3\n")
    made = lessons(REQUESTS, 100, read_cases(path), seed=0)
    assert "power down to A N" in [reply for _, text, reply in made if "zorch" in text]
    path.write_text("fine => question\ncut it => power sideways\n")
    with pytest.raises(InputError, match="line 2"):
        read_cases(path)


@pytest.mark.parametrize(
    ("wording", "holds"),
    [
        ("Yes, mid-1 drew 19.22 W, which is below 20 W.", True),
        ("Yes, mid-1 drew 19.2 W.", False),
        ("Yes, mid-1 drew 19.22 kW.", False),
        ("Yes, mid-2 drew 19.22 W.", False),
        ("No, mid-1 drew 19.22 W.", False),
        ("mid-1 drew 19.22 W.", False),
        ("Yes, mid-1 was above 20 W.", False),
    ],
)
def test_a_wording_keeps_to_the_facts(wording, holds):
    facts = "Yes. The mean power of cell mid-1: 19.22 W. It was below 20 W in 9 of 9 periods."
    assert keeps_to(wording, facts) is holds


@pytest.fixture
def endpoint():
    """A chat completions server on loopback. It answers `status` and `body`, and keeps `heard`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.heard.append((self.path, self.headers["Authorization"], request))
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(server.body.encode())

        def log_message(self, *_):
            pass

    def says(kind, goals=(), protect=()):
        content = json.dumps({"kind": kind, "goals": goals, "protect": protect})
        server.body = json.dumps({"choices": [{"message": {"content": content}}]})

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard, server.status, server.says = [], 200, says
        server.url = f"http://127.0.0.1:{server.server_port}/v1#tiny"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_an_endpoint_reads_a_sentence(endpoint, monkeypatch):
    monkeypatch.setenv("RANLOOM_LANGUAGE_MODEL", endpoint.url)
    monkeypatch.setenv("RANLOOM_LANGUAGE_KEY", "made-up")
    endpoint.says("intent", [POWER, DELAY])
    assert understand(TEXT, None).essence == understand(TEXT, None, "grammar").essence
    ((path, key, request),) = endpoint.heard
    assert (path, key, request["model"]) == ("/v1/chat/completions", "Bearer made-up", "tiny")
    assert "by_percent" in json.dumps(request["response_format"])


@pytest.mark.parametrize(
    "goals",
    [
        [POWER | {"by_percent": 25}, DELAY],
        [POWER | {"direction": "up"}, DELAY],
        [POWER, DELAY | {"slice": "video"}],
        [POWER, DELAY | {"slice": None}],
        [POWER | {"hours": [2, 5]}, DELAY],
        [POWER | {"except_cells": []}, DELAY],
        [POWER | {"metric": "jitter"}],
        [POWER],
        [],
    ],
)
def test_an_endpoints_mistakes_are_not_accepted(endpoint, goals):
    endpoint.says("intent", goals)
    assert understand(TEXT, None, endpoint.url).kind == "unclear"


@pytest.mark.parametrize(
    ("status", "body", "why"),
    [(401, "", "401"), (200, "<html>", "chat completion"), (200, " " * 2_000_000, "sent over")],
    ids=["refused", "no JSON", "endless"],
)
def test_a_broken_endpoint_is_named(endpoint, status, body, why):
    endpoint.status, endpoint.body = status, body
    with pytest.raises(InputError, match=why):
        understand(TEXT, None, endpoint.url)
