import json
import re

import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

import ranloom
from ranloom.intents.teaching.lessons import REQUESTS, lessons
from ranloom.intents.understanding import choosing, understand
from ranloom.intents.understanding.small import small_reply
from ranloom.models.graph import Graph
from ranloom.models.registry import Registry
from ranloom.network.errors import InputError
from ranloom.training.export import to_onnx
from ranloom.training.job import Job
from ranloom.training.language.reader import Reader, exported
from ranloom.training.language.tuning import Lesson, Tuning, tune
from ranloom.training.language.weights import model_folder
from ranloom.training.language.writing import Writer, as_nf4

LESSONS = [Lesson("a=", " up"), Lesson("b=", " down")]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """The folder of an untrained instruction model, with a token for each byte."""
    folder, bytewise = tmp_path_factory.mktemp("tiny"), ByteLevelBPETokenizer()
    bytewise.train_from_iterator([], special_tokens=["<end>"], show_progress=False)
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=bytewise._tokenizer, eos_token="<end>")
    tokenizer.chat_template = "{{ messages[-1].content }}"
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_attention_heads": 2}
    config = LlamaConfig(vocab_size=257, num_hidden_layers=1, initializer_range=0.2, **sizes)
    LlamaForCausalLM(config).save_pretrained(folder)
    return folder


def test_weights_are_rounded_as_in_training():
    from bitsandbytes.functional import dequantize_4bit, quantize_4bit

    weight = torch.randn(96, 128, generator=torch.Generator().manual_seed(0))
    trained_on = dequantize_4bit(*quantize_4bit(weight, quant_type="nf4", compress_statistics=True))
    assert (as_nf4(weight) - trained_on).norm() < 0.15 * (weight - trained_on).norm()


def test_an_adapter_learns_and_loads_into_another_copy(tiny):
    tuning = Tuning(steps=120, batch_size=2, learning_rate=0.005)
    adapter, loss = tune(tiny, LESSONS * tuning.steps, tuning, 0, Job())
    before, after = Writer(tiny), Writer(tiny, adapter)
    for prompt, reply in LESSONS:
        written = after.complete(prompt, " (up|down)")
        assert written.text == reply
        assert written.confidence > 0.7 > before.complete(prompt, " (up|down)").confidence
    assert loss < 1


def test_even_an_untrained_model_keeps_to_the_form(tiny):
    writer, asked = Writer(tiny), [{"role": "user", "content": "<end> hello"}]
    assert re.fullmatch("[AB]{3}", writer.chat(asked, "[AB]{3}").text)
    assert json.loads(writer.chat(asked, {"enum": ["up", "down"]}).text) in ("up", "down")
    assert understand("cut power by 10%", None, str(tiny)).goals == ()


def test_training_registers_a_version_that_reads(tiny):
    options = {"base": str(tiny), "batch_size": 2}
    (trained,) = ranloom.train("language", steps=2, options=options, device="cpu").trainings
    model = Registry().get("language", trained.model.version)
    assert model.card.command.startswith("ranloom train language --steps 2")
    assert understand("zorch the power", None, model.label).kind == "unclear"


def test_a_reader_learns_and_runs_without_pytorch():
    (trained,) = ranloom.train("reader", steps=300, options={"lessons": 1600}).trainings
    label, unseen = f"reader@{trained.model.version}", lessons(REQUESTS, 100, [], seed=99)
    replies = [small_reply(text, ".*", label)[0].strip() for _, text, _ in unseen]
    opened = [a.split()[:1] == b.reply.split()[:1] for a, b in zip(replies, unseen, strict=True)]
    assert sum(opened) > 45  # always writing the commonest word gets under 30


class LastState(torch.nn.LSTM):
    def forward(self, rows):
        return super().forward(rows)[0][:, -1]


def test_a_reader_is_exported_after_another_lstm():
    to_onnx(LastState(2, 4, batch_first=True), {"rows": torch.ones(4, 5, 2)})
    graph = Graph(exported(Reader(9, 5, 0), [[1] * 4] * 6, [1] * 4), "reader")
    assert graph([[1] * 4] * 9, [1] * 7)[0].shape == (7, 5)


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="lacks config"):
        model_folder(str(tmp_path))
    with pytest.raises(InputError, match="neither a folder"):
        model_folder(str(tmp_path / "absent"))


def test_without_its_base_model_the_grammar_answers(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("RANLOOM_BASE_MODEL", str(tmp_path))
    monkeypatch.setattr(choosing, "tuned_is_ready", choosing.tuned_is_ready.__wrapped__)
    assert "zorch" in understand("cut power by 10% at the zorch", None, "auto").message
    assert "without the language model" in capsys.readouterr().err


@pytest.mark.parametrize("model", ["small", "language"])
def test_a_shipped_model_reads_what_the_grammar_cannot(model):
    text = "deprive the network of 12% of its power without hurting throughput"
    assert understand(text, None, "grammar").kind == "unclear"
    found = understand(text, None, model)
    assert (*map(str, found.goals), *found.protect) == ("power down by 12%", "throughput")
    assert "language model" in found.message
    assert understand("cut power by 12% for the zoo", None, model).kind == "unclear"


def test_the_shipped_model_restates_a_question_and_words_an_answer():
    plain = ranloom.ask("current throughput", scenario="testbed", model="grammar")
    text = "what does the throughput amount to at the last reckoning"
    found = ranloom.ask(text, scenario="testbed", model="auto")
    assert (found.answer, found.value) == (
        f"Read as 'current throughput'.\n{plain.answer}",
        plain.value,
    )
    assert (
        ranloom.ask(
            "how is the silver slice doing on throughput", scenario="testbed", model="auto"
        ).value
        is None
    )
    plain = ranloom.ask("what is the throughput", scenario="testbed", model="grammar")
    short = ranloom.ask("what is the throughput", scenario="testbed", word=True)
    assert len(short.answer) < len(plain.answer)
    assert f"{plain.value:.4g} Mbit/s" in short.answer
