"""Ends a run or a service between two steps."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# By name, as not every system has all three.
_ENDINGS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def interruptible() -> Iterator[threading.Event]:
    """Turn Ctrl-C, SIGTERM or a closed terminal into an event, so that no step is cut in half.

    A second Ctrl-C or SIGTERM acts as usual. A hang-up often comes twice, and nohup ignores it.
    """
    stop = threading.Event()
    is_main = threading.current_thread() is threading.main_thread()
    usual = {number: signal.getsignal(number) for number in _ENDINGS if is_main}

    def handle(*_: object) -> None:
        stop.set()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, usual[number])

    for number, handler in usual.items():
        if (number.name, handler) != ("SIGHUP", signal.SIG_IGN):
            signal.signal(number, handle)
    try:
        yield stop
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
