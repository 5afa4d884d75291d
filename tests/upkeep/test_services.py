import json
import runpy
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl
import pytest

from ranloom import InputError, Registry, learn_services, open_model, predict_services
from ranloom.models.memory import Memory
from ranloom.upkeep.services.classifier import fit_classifier
from ranloom.upkeep.services.exemplars import choose_exemplars
from ranloom.upkeep.services.learner import Learner
from tests.cli.test_commands import ranloom
from tests.conftest import ROOT

# Each application's usual packet size and gap.
APPS = {"voice": (80, 20), "video": (1300, 2), "chat": (200, 900), "backup": (1300, 200)}


def flows(app, label=None, rows=60, seed=0):
    random = np.random.default_rng([seed, *APPS[app]])
    size, gap = np.array(APPS[app])[:, None] * random.lognormal(0, 0.1, (2, rows))
    idle = random.choice([-1.0, 0.0, 5.0, np.nan], rows)
    frame = pl.DataFrame({"size_bytes": size, "gap_ms": gap, "idle_s": idle})
    return frame.fill_nan(None).with_columns(kind=pl.lit(app if label is None else label))


@pytest.fixture
def saved(tmp_path):
    def save(*frames):
        path = tmp_path / f"flows{len(list(tmp_path.glob('*.csv')))}.csv"
        pl.concat(frames).write_csv(path)
        return path

    return save


def labels_of(path, **options):
    return predict_services(path, **options).labels.to_list()


def test_tasks_of_one_class_each_add_up_and_a_rollback_undoes_the_last(saved):
    fresh = saved(*(flows(app, rows=5, seed=1).drop("kind") for app in APPS))
    for number, app in enumerate(APPS, start=1):
        learned = learn_services(saved(flows(app)), "kind")
        assert (learned.tasks, learned.version, learned.new_classes) == (number, number, [app])
        assert labels_of(fresh)[: 5 * number] == np.repeat(list(APPS)[:number], 5).tolist()
    assert "backup" not in labels_of(fresh, model="services@3")
    Registry().rollback("services")
    assert "backup" not in labels_of(fresh)
    again = learn_services(saved(flows("voice", seed=2)), "kind")
    assert (again.tasks, again.version, again.classes) == (4, 5, ["chat", "video", "voice"])
    assert again.accuracy_before_percent == 100


def test_the_commands_learn_and_write_a_label_for_each_row_in_order(saved, tmp_path):
    task = saved(flows("voice", "URLLC"), flows("video", "eMBB"))
    learned = json.loads(ranloom("services", "learn", task, "--label", "KIND", "--json").stdout)
    assert (learned["rows"], learned["classes"]) == (120, ["URLLC", "eMBB"])
    fresh = pl.concat([flows("video", "EMBB", seed=1), flows("voice", "urllc", seed=1)])
    fresh = fresh.sample(fraction=1, shuffle=True, seed=0)
    path, out = saved(fresh.select(reversed(fresh.columns)).rename(str.upper)), tmp_path / "out"
    done = ranloom("services", "predict", path, "--out", out, "--json")
    assert json.loads(done.stdout)["accuracy_percent"] == 100
    expected = fresh["kind"].replace({"EMBB": "eMBB", "urllc": "URLLC"})
    assert pl.read_csv(out)["label"].to_list() == expected.to_list()
    with pytest.raises(InputError, match="--overwrite"):
        predict_services(path, out)


def test_learners_at_once_lose_no_task(saved):
    paths = [saved(flows(app)) for app in APPS]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda path: learn_services(path, "kind"), paths))
    assert sorted(result.tasks for result in results) == [1, 2, 3, 4]
    assert Registry().get("services").card.settings["classes"] == sorted(APPS)


def test_a_rollback_during_learning_stands(saved, monkeypatch):
    for app in "voice", "video":
        learn_services(saved(flows(app)), "kind")
    monkeypatch.setattr(Learner, "learn", lambda *_: Registry().rollback("services"))
    with pytest.raises(InputError, match="rolled back"):
        learn_services(saved(flows("chat")), "kind")
    assert (Registry().active("services"), Registry().versions("services")) == (1, [1, 2])


def test_case_and_padding_make_no_new_class_and_unlabelled_rows_are_left_out(saved):
    learn_services(saved(flows("voice", "Low latency"), flows("chat", " LOW  LATENCY ")), "kind")
    later = saved(flows("voice", "low Latency"), flows("chat", ""), flows("video"))
    learned = learn_services(later, "kind")
    assert (learned.rows, learned.classes) == (120, ["Low latency", "video"])
    assert learned.left_out == ("Left out 60 rows with no label, from row 60.",)


@pytest.mark.parametrize(
    ("given", "written"),
    [(["-1", "1"], ["-1", "1"]), (["True", "False"],) * 2, (["=1+1", "Ñ"], ["'=1+1", "Ñ"])],
)
def test_labels_come_back_as_they_were_spelled_but_never_as_formulas(
    given, written, saved, tmp_path
):
    path = saved(flows("voice", given[0], rows=4), flows("video", given[1], rows=4))
    learn_services(path, "kind")
    predict_services(path, tmp_path / "out")
    lines = (tmp_path / "out").read_text(encoding="utf-8").splitlines()
    assert lines == ["label", *np.repeat(written, 4)]


def test_columns_that_give_the_answer_away_are_not_needed_later(saved):
    plain = pl.concat([flows("voice"), flows("video")])
    code = (pl.col("kind") == "voice").cast(int)
    leaky = plain.with_row_index("n").with_columns(
        program="kind", AppCode=code, flow_id=code * 7, Timestamp=code + 1.7e9, urgent=code
    )
    learned = learn_services(saved(leaky), "kind", ignore=["Urgent"])
    assert learned.features == ["size_bytes", "gap_ms", "idle_s"]
    assert "'n' (a row number), 'program' (not numbers)" in learned.left_out[0]
    assert labels_of(saved(plain.drop("kind"))) == plain["kind"].to_list()


def test_a_feature_can_be_given_up_in_a_later_task(saved):
    learn_services(saved(flows("voice")), "kind")
    later = saved(flows("video").drop("size_bytes"))
    with pytest.raises(InputError, match=r"lacks 1 column .*'size_bytes'"):
        learn_services(later, "kind")
    assert learn_services(later, "kind", ignore=["size_bytes"]).features == ["gap_ms", "idle_s"]
    assert set(labels_of(saved(flows("voice", seed=1).drop("size_bytes")))) == {"voice"}


def test_bad_input_is_named_and_stores_nothing(saved):
    good = flows("voice", rows=101)
    with pytest.raises(InputError, match="services learn"):
        predict_services(saved(good))
    garbled = good.with_columns(good["gap_ms"].cast(str).scatter(70, "slow"))
    for frame, label, message in (
        (good, "knid", "Did you mean 'kind'"),
        (good, "gap_ms", "101 classes"),
        (good.with_columns(kind=None), "kind", "holds no label"),
        (good.with_columns(kind=pl.lit("x" * 201)), "kind", "row 0 is over 200"),
        (good.select("kind", id=1), "kind", "no column of measurements"),
        (garbled, "kind", "'slow' in row 70"),
    ):
        with pytest.raises(InputError, match=message):
            learn_services(saved(frame), label)
    assert Registry().versions("services") == []


@pytest.mark.parametrize("value", [None, 0.0, -3.0, 1e308])
def test_features_that_say_nothing_give_the_commoner_class(value):
    values, labels = np.full((9, 2), value, float), np.repeat(["a", "b"], [3, 6])
    assert set(fit_classifier(values, labels, np.ones(9), 0).predict(values)) == {"b"}


def test_the_same_files_and_seed_give_the_same_bounded_model(saved):
    path = saved(flows("voice", rows=1500), flows("video", rows=8))
    results = [learn_services(path, "kind", model=name, seed=3) for name in "ab"]
    assert [result.memory_rows for result in results] == [1000, 1000]
    assert Registry().get("a").card.sha256 == Registry().get("b").card.sha256
    learn_services(saved(flows("chat", rows=500)), "kind", model="a")
    assert set(labels_of(saved(flows("video", seed=1)), model="a")) == {"video"}


def test_a_task_that_leaves_a_full_memory_takes_its_class_along():
    learner = Learner([], memory=Memory(most_tasks=1))
    for app in "voice", "video", "chat":
        learner.learn(flows(app).drop("kind").to_numpy(), np.full(60, app))
    assert learner.classifier.classes == ["chat", "video"]


def test_exemplars_cover_rare_flows_and_carry_the_weight_of_the_rest():
    random = np.random.default_rng(0)
    modes = np.repeat(np.arange(20), [1981] + [1] * 19)
    values = 10.0 ** (modes[:, None] * [1, -1] % 20) * random.normal(1, 1e-3, (2000, 2))
    rows, weights = choose_exemplars(values, np.full(2000, "a"), np.ones(2000), 200, random)
    assert len(set(rows)) == len(rows) <= 200
    assert len(set(modes[rows])) >= 15  # a random sample would hold three
    assert weights.sum() == 2000


def test_a_proportion_is_learned_at_sizes_never_seen_among_many_features():
    random = np.random.default_rng(0)
    values = random.lognormal(0, 2, (800, 30))
    labels = random.choice(["even", "skewed"], 800)
    values[:, 29] = values[:, 7] * np.where(labels == "even", 1, 8)
    values[400:] *= 1e6
    classifier = fit_classifier(values[:400], labels[:400], np.ones(400), 0)
    assert classifier.ratios[0] in [(7, 29), (29, 7)]
    assert np.mean(classifier.predict(values[400:]) == labels[400:]) > 0.95


def test_a_model_stored_by_the_first_release_predicts_and_learns_on(saved):
    Registry().add("services", open_model(ROOT / "tests/stored/version_1/services").draft())
    fresh = saved(flows("voice", rows=2, seed=1), flows("video", rows=2, seed=1))
    assert labels_of(fresh) == ["voice", "voice", "video", "video"]
    assert learn_services(saved(flows("chat", rows=8)), "kind").memory_rows == 24
    assert labels_of(fresh) == ["voice", "voice", "video", "video"]


@pytest.fixture(scope="module")
def study():
    return runpy.run_path(str(ROOT / "studies/continual.py"))


def test_the_studys_metrics_count_a_loss_as_forgetting(study):
    found = study["metrics"](np.array([[90, 60, 0], [94, 80, 70], [88, 79, 97]]))
    assert found["TSF"].tolist() == [6, 1]
    assert [found[key] for key in ("AA", "AF", "CF", "BWT", "FWT")] == [88, 3.5, 6, -1.5, 15]


def test_seven_tasks_of_real_flows_are_learned_and_kept(study, shared):
    values, apps, labels = study["read"](shared / "data/iscx")
    assert values.shape == (18_758 - 684, 23)
    tasks = study["make_tasks"](apps, 5, ordered=False)
    found = study["metrics"](study["accuracies"](study["ours"], values, labels, tasks, 5))
    assert found["AA"] > 95
    assert found["AF"] < 2.5
