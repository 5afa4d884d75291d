import io

import numpy as np
import pytest

from ranloom.models.card import ModelError
from ranloom.models.memory import Memory


def test_a_task_is_cut_to_the_bound_and_its_arrays_stay_aligned():
    memory, rows = Memory(), np.arange(5000)
    memory.remember("a", {"x": rows[:, None, None] * np.ones((1, 3, 2)), "y": rows})
    arrays, weights = memory.recall()
    assert len(memory) == 1000
    assert (arrays["x"][:, 2, 1] == arrays["y"]).all()
    assert (np.diff(arrays["y"]) > 0).all()
    assert arrays["y"].mean() == pytest.approx(2500, rel=0.1)
    assert weights == pytest.approx(5)


def test_classes_share_the_room_and_weights_restore_their_sizes():
    classes = np.repeat(["rare", "usual", "common"], [10, 300, 900])
    memory = Memory(per_task=100)
    memory.remember("a", {"y": classes}, classes=classes)
    arrays, weights = memory.recall()
    for name, kept, size in ("rare", 10, 10), ("usual", 45, 300), ("common", 45, 900):
        assert (arrays["y"] == name).sum() == kept
        assert weights[arrays["y"] == name].sum() == pytest.approx(size)


def test_the_callers_own_choice_is_kept_as_given():
    memory = Memory(per_task=3)
    memory.remember("a", {"x": [7, 8, 9]}, weights=[1, 20, 3])
    assert memory.recall().arrays["x"].tolist() == [7, 8, 9]
    assert memory.recall().weights.tolist() == [1, 20, 3]


def test_the_oldest_task_leaves_and_a_repeated_one_is_replaced():
    memory = Memory(most_tasks=2)
    for value, task in enumerate("abac"):
        memory.remember(task, {"x": [value]})
    assert list(memory.tasks) == ["a", "c"]
    assert memory.recall().arrays["x"].tolist() == [2, 3]


def test_a_reopened_memory_goes_on_as_the_original_does():
    def grown(memory, task):
        memory.remember(task, {"x": np.arange(50), "name": np.arange(50).astype(str)})
        return memory

    original = grown(Memory(per_task=5, seed=3), "a")
    reopened = Memory.from_bytes(original.to_bytes())
    assert grown(reopened, "b").to_bytes() == grown(original, "b").to_bytes()
    other = grown(grown(Memory(per_task=5, seed=4), "a"), "b")
    assert other.recall().arrays["x"].tolist() != original.recall().arrays["x"].tolist()
    assert len(Memory.from_bytes(Memory().to_bytes()).recall().weights) == 0


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"x": np.ones((2, 3)), "y": [1]}, "same length"),
        ({"x": np.ones((0, 3))}, "an example or more"),
        ({"x": np.ones((2, 4))}, "shapes"),
        ({"x": np.full((2, 3), None)}, "not objects"),
    ],
)
def test_examples_that_do_not_fit_are_refused(arrays, message):
    memory = Memory()
    memory.remember("a", {"x": np.ones((2, 3))})
    with pytest.raises(ValueError, match=message):
        memory.remember("b", arrays)
    assert list(memory.tasks) == ["a"]


def test_a_damaged_or_later_file_is_refused():
    later = io.BytesIO()
    np.savez(later, head=np.frombuffer(b'{"format": 2}', np.uint8))
    with pytest.raises(ModelError, match="later release"):
        Memory.from_bytes(later.getvalue())
    for content in b"", b"text", Memory().to_bytes()[:-30]:
        with pytest.raises(ModelError, match="replay memory"):
            Memory.from_bytes(content)
