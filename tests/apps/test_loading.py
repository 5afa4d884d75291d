import pytest

from ranloom import InputError
from ranloom.apps.loading import app_specs, load_apps

SOURCE = (
    "from ranloom import App\nclass Mine(App):\n"
    "    def step(self, report): pass\nclass Plain: pass\n"
)


def test_a_class_in_a_file_loads_and_is_recorded_by_its_full_path(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(SOURCE)
    monkeypatch.chdir(tmp_path)
    assert app_specs(load_apps("Sleep.rule, mine.py:Mine")) == [
        "sleep.rule",
        f"{tmp_path}/mine.py:Mine",
    ]


def test_an_installed_package_offers_apps_through_an_entry_point(tmp_path, monkeypatch):
    (tmp_path / "their_apps.py").write_text(SOURCE)
    (tmp_path / "theirs-1.dist-info").mkdir()
    (tmp_path / "theirs-1.dist-info/METADATA").write_text("Name: theirs\nVersion: 1\n")
    (tmp_path / "theirs-1.dist-info/entry_points.txt").write_text(
        "[ranloom.apps]\nmine = their_apps:Mine\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert [type(app).__module__ for app in load_apps("mine")] == ["their_apps"]


@pytest.mark.parametrize(
    ("source", "spec", "expected"),
    [
        (SOURCE, "slcing", "Did you mean 'slicing'"),
        (SOURCE, "mine.py:Mien", "Did you mean 'Mine'"),
        (SOURCE, "mine.py:Plain", "subclass of ranloom.App"),
        (SOURCE, "mine.py", "name the class too"),
        (SOURCE, "other.py:Mine", "no file other.py"),
        ("class Mine(:", "mine.py:Mine", "SyntaxError"),
        (SOURCE.replace("step", "stop"), "mine.py:Mine", "step"),
    ],
    ids=range(7),
)
def test_an_app_that_cannot_load_says_why(source, spec, expected, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=expected):
        load_apps(spec)
