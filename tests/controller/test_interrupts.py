import subprocess
import sys

# Python runs a handler between any two lines of the main thread, also those that hold a lock.
WHILE_WAITING = """
import faulthandler, signal
from ranloom.controller.interrupts import interruptible
faulthandler.dump_traceback_later(60, exit=True)
with interruptible() as stop:
    with stop._cond:
        signal.raise_signal(signal.SIGTERM)
        assert stop.is_set()
    assert stop.wait()
"""


def test_a_signal_that_comes_just_as_a_wait_begins_ends_it():
    done = subprocess.run([sys.executable, "-c", WHILE_WAITING], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
