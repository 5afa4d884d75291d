"""Spreads calls over this machine's cores, or over a Ray cluster's."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

from ranloom.network.errors import InputError
from ranloom.network.extras import require_extra

Entry = TypeVar("Entry")
Result = TypeVar("Result")

_on_ray = ContextVar("on_ray", default=False)


@contextmanager
def cluster(address: str | None) -> Iterator[None]:
    """Within the block, runs and training rollouts go to this Ray cluster. None changes nothing."""
    if address is None:
        yield
        return
    require_extra("ray", "--ray")
    from ranloom.experiments.on_ray import connected

    with connected(address):
        token = _on_ray.set(True)
        try:
            yield
        finally:
            _on_ray.reset(token)


def on_cluster() -> bool:
    """Say whether this is within `cluster`."""
    return _on_ray.get()


def cores() -> int:
    """Return how many of this machine's cores the process may use, as in a container or a job."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def each_done(
    call: Callable[[Entry], Result],
    entries: Sequence[Entry],
    workers: int | None = None,
    processes: bool = False,
    stop: Event | None = None,
) -> Iterator[tuple[int, Result]]:
    """Yield each entry's number and result, as soon as that is there.

    Locally the calls run on threads, as the twin releases Python's lock. Work that is mostly
    Python is better off with `processes`. `stop` is set on the way out, to end calls early.
    """
    if on_cluster():
        from ranloom.experiments.on_ray import each_on_ray

        yield from each_on_ray(call, entries)
        return
    if workers is not None and workers < 0:
        raise InputError(f"workers must be a number from 1, or None for one a core, not {workers}")
    executor = ProcessPoolExecutor if processes else ThreadPoolExecutor
    with executor(workers or cores()) as pool:
        try:
            numbers = {pool.submit(call, entry): n for n, entry in enumerate(entries)}
            for future in as_completed(numbers):
                yield numbers.pop(future), future.result()
        finally:
            if stop:
                stop.set()
            pool.shutdown(cancel_futures=True)


def each(
    call: Callable[[Entry], Result],
    entries: Sequence[Entry],
    workers: int | None = None,
    processes: bool = False,
) -> list[Result]:
    """Return the results of `each_done`, in the entries' order."""
    results = dict(each_done(call, entries, workers, processes))
    return [results[number] for number in range(len(entries))]
