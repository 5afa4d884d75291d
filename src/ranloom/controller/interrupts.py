"""Ends a run or a service between two steps."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# By name, as not every system has all three.
_ENDINGS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class _Stop(threading.Event):
    """An event that a signal's handler can set, even while the thread under it holds its lock."""

    _signalled = False

    def signal(self) -> None:
        self._signalled = True
        with suppress(RuntimeError):  # with no thread to be had, a wait sees it when it ends
            _thread.start_new_thread(self.set, ())  # `threading.Thread` would take locks too

    def is_set(self) -> bool:
        return self._signalled or super().is_set()

    def wait(self, timeout: float | None = None) -> bool:
        return self._signalled or super().wait(timeout) or self._signalled


@contextmanager
def interruptible() -> Iterator[threading.Event]:
    """Turn Ctrl-C, SIGTERM or a closed terminal into an event, so that no step is cut in half.

    A second Ctrl-C or SIGTERM acts as usual. A hang-up often comes twice, and nohup ignores it.
    """
    stop = _Stop()
    is_main = threading.current_thread() is threading.main_thread()
    usual = {number: signal.getsignal(number) for number in _ENDINGS if is_main}

    def handle(*_: object) -> None:
        stop.signal()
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
