import os
import subprocess
import sys
import threading
import time

import pytest

from ranloom.upkeep.worker import NICENESS, Worker, WorkFailed
from tests.upkeep.levels import is_running, until

ORPHANING = """
import os, time
from ranloom.upkeep.worker import Worker
worker = Worker()
print(worker.submit(os.getpid).result(), flush=True)
worker.submit(time.sleep, 600).result()
"""


@pytest.fixture
def worker():
    made = Worker()
    yield made
    made.close()


def test_jobs_run_elsewhere_at_low_priority_on_one_thread(worker):
    pid, niceness, threads = worker.submit(
        lambda: (os.getpid(), os.nice(0), os.environ["OMP_NUM_THREADS"])
    ).result()
    assert pid != os.getpid()
    assert (niceness, threads) == (min(os.nice(0) + NICENESS, 19), "1")


def test_a_job_past_the_time_limit_is_ended_and_the_next_one_runs(worker):
    pid, worker.time_limit_s = worker.submit(os.getpid).result(), 0.2
    with pytest.raises(WorkFailed, match=r"time limit of 0\.2 s"):
        worker.submit(time.sleep, 600).result()
    assert not is_running(pid)
    worker.time_limit_s = 600
    assert worker.submit(abs, -3).result() == 3


def test_what_cannot_be_sent_fails_only_its_own_job(worker):
    with pytest.raises(WorkFailed, match="cannot be sent"):
        worker.submit(print, threading.Lock()).result()


def test_an_interrupt_ends_a_job_that_somebody_waits_for(worker):
    worker.interrupt.set()
    assert "stopped" in str(worker.submit(time.sleep, 600).exception())


def test_closing_ends_a_job_under_way(worker):
    pid = worker.submit(os.getpid).result()
    job = worker.submit(time.sleep, 600)
    until(job.running)
    worker.close()
    assert isinstance(job.exception(), WorkFailed)
    assert not is_running(pid)


def test_a_busy_worker_dies_with_its_parent():
    with subprocess.Popen([sys.executable, "-c", ORPHANING], stdout=subprocess.PIPE) as parent:
        pid = int(parent.stdout.readline())
        assert is_running(pid)
        parent.kill()
    until(lambda: not is_running(pid))
