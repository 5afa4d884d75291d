"""How a topic declares what it times.

A case is a row of the main table: one feature, through one interface, at a size and at ten times
that size. A detail is a table of the topic's own.
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from benchmarks.timing import RANLOOM, Cost, best, least, python

MANY = 10


@dataclass(frozen=True)
class Case:
    """`size` counts `unit`. With no size, a feature has no input that could grow."""

    through: str
    what: str
    size: int | None
    unit: str
    slow: bool
    measure: Callable[[int | None], Cost]

    def costs(self):
        sizes = [self.size, MANY * self.size] if self.size else [None]
        return [self.measure(size) for size in sizes]


class Topic:
    """Each decorator takes a function of the size, which makes the input without being timed."""

    def __init__(self):
        self.cases, self.details = [], {}
        self.stack, self._kept = ExitStack(), {}

    def measured(self, through, what, size=None, unit="", *, slow=False):
        """The function times the feature itself, and returns its `Cost`."""
        return lambda measure: self.cases.append(Case(through, what, size, unit, slow, measure))

    def call(self, what, size=None, unit="", *, through="library", slow=False):
        """The function returns an action. A first call, which imports and loads, is not timed."""

        def measure(prepare, own_size):
            action = prepare(own_size)
            if own_size == size or through == "REST":  # each size has a server of its own
                action()
            cost = best(action)
            # A request's work is another process's.
            return Cost(cost.wall_s, cost.wall_s) if through == "REST" else cost

        add = self.measured(through, what, size, unit, slow=slow)
        return lambda prepare: add(partial(measure, prepare))

    def command(self, what, size=None, unit="", *, slow=False):
        """The function returns the words after `ranloom`."""
        add = self.measured("command", what, size, unit, slow=slow)
        return lambda words: add(lambda size: least(lambda: python(*RANLOOM, *words(size)), 1.0))

    def detail(self, print_table):
        self.details[print_table.__name__.replace("_", "-")] = print_table
        return print_table

    def kept(self, start, *arguments):
        """Return a server or the like, which the topic's cases share until the last has run."""
        if (start, arguments) not in self._kept:
            self._kept[start, arguments] = self.stack.enter_context(start(*arguments))
        return self._kept[start, arguments]
