import faulthandler
import sys

import pytest

STUCK_AFTER_S = 240


@pytest.fixture(autouse=True)
def watchdog():
    """End the run if the kernel loops for ever: no signal can interrupt compiled code."""
    faulthandler.dump_traceback_later(STUCK_AFTER_S, exit=True, file=sys.__stderr__)
    yield
    faulthandler.cancel_dump_traceback_later()
