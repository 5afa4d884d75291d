import json
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from ranloom import Card, Draft, InputError, ModelError, Registry, list_models, open_model
from tests.conftest import ROOT


def draft(text, **fields):
    return Draft(Card(kind="note", **fields), {"model.txt": text.encode()})


@pytest.fixture
def registry():
    """Three versions of the model `m`."""
    registry = Registry()
    for text in "abc":
        registry.add("m", draft(text))
    return registry


def active_text(registry):
    return registry.get("m").read("model.txt").decode()


def test_a_new_version_is_active_only_if_it_is_the_first(registry):
    assert (registry.versions("m"), active_text(registry)) == ([1, 2, 3], "a")
    assert registry.get("M@3").read("model.txt") == b"c"


def test_rollbacks_undo_promotions_in_reverse(registry):
    for label in ("m@3", "m@3", "m@2"):
        registry.promote(label, "better")
    assert [registry.rollback("m").version for _ in range(2)] == [3, 1]
    with pytest.raises(ModelError, match="before version 1"):
        registry.rollback("m")
    assert [(c.action, c.version) for c in registry.history("m")[1:]] == [
        *(("promote", 3), ("promote", 2), ("rollback", 3), ("rollback", 1))
    ]


def test_promoting_a_bare_name_takes_the_latest(registry):
    assert registry.promote("m").version == 3


def test_a_shipped_model_is_version_0_until_another_is_promoted(tmp_path, monkeypatch):
    monkeypatch.setattr("ranloom.models.registry.SHIPPED", tmp_path / "shipped")
    draft("shipped").save(tmp_path / "shipped" / "m")
    registry = Registry()
    assert (active_text(registry), registry.folder.exists()) == ("shipped", False)
    assert (registry.add("m", draft("mine")).version, active_text(registry)) == (1, "shipped")
    registry.promote("m@1")
    assert (active_text(registry), registry.rollback("m").version) == ("mine", 0)


def test_a_release_that_ships_a_name_does_not_displace_the_users_model(
    registry, tmp_path, monkeypatch
):
    monkeypatch.setattr("ranloom.models.registry.SHIPPED", tmp_path / "shipped")
    draft("shipped").save(tmp_path / "shipped" / "m")
    assert active_text(registry) == "a"


def test_writers_at_once_lose_no_version():
    with ThreadPoolExecutor(8) as pool:
        models = list(pool.map(lambda n: Registry().add("m", draft(str(n))), range(24)))
    assert sorted(model.version for model in models) == list(range(1, 25))
    assert [model.read("model.txt") for model in models] == [b"%d" % n for n in range(24)]


def test_a_damaged_version_is_named_and_never_made_active(registry):
    (registry.get("m@2").folder / "model.txt").write_bytes(b"")
    with pytest.raises(ModelError, match="m@2 is damaged"):
        registry.promote("m@2")
    assert active_text(registry) == "a"


def test_a_damaged_card_hides_no_other_model(registry):
    registry.add("other", draft("x"))
    (registry.get("m").folder / "card.json").write_text("{")
    entries = {entry.name: entry for entry in list_models().models}
    assert "cannot read card.json" in entries["m"].fault
    assert entries["other"].kind == "note"


@pytest.mark.parametrize("name", ["../m", "a/b", "", ".hidden", "history.sqlite", "x" * 101])
def test_a_name_cannot_leave_the_registry(name):
    with pytest.raises(ModelError, match="cannot name a model"):
        Registry().add(name, draft("x"))


def test_a_card_cannot_name_a_file_outside_its_folder(registry):
    path = registry.get("m").folder / "card.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"sha256": {"../2/model.txt": ""}}))
    with pytest.raises(ModelError, match="not a model's folder"):
        registry.get("m")


def test_unknown_names_and_versions_list_those_there_are(registry):
    with pytest.raises(ModelError, match="It has 1, 2, 3"):
        registry.get("m@7")
    with pytest.raises(ModelError, match="Did you mean 'm'"):
        registry.get("mm")


def test_a_model_built_for_other_inputs_is_refused_by_name():
    model = Registry().add("m", draft("x", inputs={"columns": ["a", "b"]}))
    model.require("note", {"columns": ("a", "b")}, "the app")
    with pytest.raises(ModelError, match=r"m@1 was built for other inputs: its columns .* the app"):
        model.require("note", {"columns": ["a"]}, "the app")
    with pytest.raises(ModelError, match="is a note, but the app needs a policy"):
        model.require("policy", {}, "the app")


def test_files_of_a_later_release_are_refused(registry):
    folder = registry.get("m").folder
    (folder / "card.json").write_text('{"format": 2}')
    with pytest.raises(ModelError, match="later release"):
        open_model(folder)
    sqlite3.connect(registry.folder / "history.sqlite").execute("PRAGMA user_version = 2")
    with pytest.raises(InputError, match="later release"):
        registry.active("m")


def test_a_registry_of_format_1_opens(tmp_path):
    registry = Registry(
        shutil.copytree(ROOT / "tests/stored/version_1/models", tmp_path / "models")
    )
    assert (active_text(registry), registry.get("m@2").card.scores) == ("a", {"error": 0.5})
    assert [change.action for change in registry.history("m")] == ["promote", "promote", "rollback"]


WRITER = """
from ranloom.models.card import Card, Draft
from ranloom.models.registry import Registry
while True:
    model = Registry().add("m", Draft(Card(kind="note"), {"model.txt": b"x" * 100_000}))
    Registry().promote(model.label)
    print(flush=True)
"""


@pytest.mark.parametrize("delay_s", [0, 0.003, 0.011])
def test_a_writer_killed_at_any_point_leaves_whole_versions(delay_s):
    with subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        time.sleep(delay_s)
        process.kill()
    registry = Registry()
    assert len(active_text(registry)) == 100_000
    assert all(registry.get("m", version).draft() for version in registry.versions("m"))
    assert registry.promote(registry.add("m", draft("after")).label).read("model.txt") == b"after"


def test_shipped_models_are_small_whole_and_can_be_rebuilt():
    models = [Registry().get(name) for name in Registry().names()]
    assert sum(len(file) for model in models for file in model.draft().files.values()) < 20e6
    for model in models:
        assert all((model.card.command, model.card.data, model.card.scores)), model.label


def test_a_file_in_the_place_of_a_model_s_folder_is_an_error(registry):
    (registry.folder / "stray").touch()
    with pytest.raises(FileExistsError):
        registry.add("stray", draft("a"))
