import pickle
from functools import cached_property

from ranloom.experiments.packing import packed


def test_a_users_class_with_a_cached_property_travels():
    class Mine:
        @cached_property
        def cells(self):
            return ["gnb"]

    arrived = pickle.loads(packed(Mine()))
    assert arrived.cells is arrived.cells
    assert arrived.cells == ["gnb"]
