"""Time the twin beside Sionna SYS, on one thread each, and through the ways that users call it.

    python benchmarks/twin.py --peer ../shared/peers/sionna_sys.py

The peer needs `pip install sionna-no-rt==2.2.0` and a C++ compiler. Without `--peer`, only the twin
is timed. Each case runs in a process of its own, and takes turns with the peer, so that both meet
the same conditions. A figure is the median of the rounds.
"""

import argparse
import compileall
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import ranloom

SITES, UES = "cells.site.hexagons.sites", "ues.ue.count"
# name: changes to urban-macro, and the peer's cells and UEs
CASES = {
    "urban-macro": ({}, (21, 210)),
    "the same, per PRB": ({"radio.prbs_per_subband": 1}, (21, 210)),
    "3 cells, 24 UEs": ({SITES: 1, UES: 24}, (3, 24)),
    "210 cells, 2,100 UEs": (
        {SITES: 70, UES: 2100, "cells.site.hexagons.wrap_around": False},
        None,
    ),
}
REPORT_S = 0.1
TIMED_CPU_S = 2.0


def peak_mb():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def time_case(name, seed):
    """Step one case with a report every 100 ms, which is read."""
    twin = ranloom.make_twin("urban-macro", CASES[name][0], seed=seed)
    twin.advance(0.2)
    ticks, start_s = twin.ticks, time.process_time()
    while time.process_time() - start_s < TIMED_CPU_S:
        report = twin.advance(REPORT_S)
        assert report.cell["throughput_mbps"].any()
        assert report.ue["throughput_mbps"].any()
    rate = (twin.ticks - ticks) / (time.process_time() - start_s)
    return {"slots_per_cpu_s": rate, "peak_rss_mb": peak_mb()}


def hour_of_hetnet():
    """Return the peak memory after six minutes and after an hour of the default run."""
    marks = {}

    def note(done_s, total_s):
        marks.setdefault(int(done_s // 360), peak_mb())

    with tempfile.TemporaryDirectory() as folder:
        ranloom.run("hetnet", seconds=3600, out=folder, baseline=False, progress=note)
    return {"early_mb": marks[1], "late_mb": marks[10]}


def child(*arguments, **environment):
    single = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(
        command, env=os.environ | single | environment, capture_output=True, text=True, check=True
    )
    return json.loads(done.stdout.splitlines()[-1])


def side_by_side(peer, rounds):
    rates, peers, memory = {name: [] for name in CASES}, {}, {}
    for seed in range(100, 100 + rounds):
        for size in dict.fromkeys(size for _, size in CASES.values()):
            if peer and size:
                found = child(peer, "--cells", size[0], "--ues", size[1], "--threads", 1)
                peers.setdefault(size, []).append(found["slots_per_cpu_s"])
            for name in (name for name, case in CASES.items() if case[1] == size):
                found = child(__file__, "--case", name, "--seed", seed)
                rates[name].append(found["slots_per_cpu_s"])
                memory[name] = found["peak_rss_mb"]
    print("case                    twin slots/s  us/slot  peer slots/s  ratio  peak MB")
    for name, (_, size) in CASES.items():
        rate, theirs = median(rates[name]), median(peers[size]) if size in peers else None
        against = f"{theirs:14,.0f}{rate / theirs:7.1f}" if theirs else f"{'-':>14}{'-':>7}"
        print(f"{name:22}{rate:14,.0f}{1e6 / rate:9.2f}{against}{memory[name]:9.0f}")


def best_s(action, calls):
    """Return the least mean time of a call, over five batches."""
    batches = []
    for _ in range(5):
        start_s = time.perf_counter()
        for _ in range(calls):
            action()
        batches.append((time.perf_counter() - start_s) / calls)
    return min(batches)


def one_slot_steps(name):
    twin = ranloom.make_twin(name)
    twin.advance(1.0)
    target = twin.layout.cells[0].id, twin.layout.slices[0].id
    looped = twin.copy()

    def step():
        twin.apply(ranloom.Control(quota={target: ranloom.Quota(min_percent=20)}))
        return twin.advance(twin.tick_s).flow["delivered_bytes"]

    step_s = best_s(step, 2000)
    kernel_s = best_s(lambda: looped.advance(2000 * twin.tick_s), 1) / 2000
    over_us, kernel_us = 1e6 * (step_s - kernel_s), 1e6 * kernel_s
    print(f"one-slot step of {name}: {over_us:.1f} us over the kernel's {kernel_us:.1f}")


def library():
    for name in ("testbed", "hetnet", "urban-macro"):
        one_slot_steps(name)
    twin = ranloom.make_twin("hetnet")
    twin.advance(5.0)
    print(f"copying hetnet: {1e3 * best_s(twin.copy, 100):.2f} ms")
    unread = [twin.advance(twin.tick_s).link for _ in range(5 * 20)]
    beams_s = best_s(lambda: unread.pop()["beam_rsrp_dbm"], 20)
    print(f"reading hetnet's RSRP by beam: {1e3 * beams_s:.2f} ms")
    print(f"building hetnet: {1e3 * best_s(lambda: ranloom.make_twin('hetnet'), 5):.1f} ms")

    def many_s(threads):
        twins = [twin.fork(seed) for seed in range(8)]
        start_s = time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda one: [one.advance(REPORT_S) for _ in range(100)], twins))
        return time.perf_counter() - start_s

    gain = median(many_s(1) / many_s(2) for _ in range(5))
    print(f"two threads, eight twins: {gain:.2f} times one thread")


def command_line(traffic):
    """What `python -m benchmarks runs` leaves out: real traffic, and the first compilation."""
    # pip does this on installing, but not for a checkout.
    compileall.compile_dir(ranloom.__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as folder:

        def wall_s(command, **environment):
            start_s = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "ranloom", *command.split()],
                env=os.environ | {"RANLOOM_WORKSPACE": folder} | environment,
                capture_output=True,
                check=True,
            )
            return time.perf_counter() - start_s

        if traffic:
            command = f"run colosseum --traffic {traffic} --seconds 120"
            print(f"ranloom {command}: {min(wall_s(command) for _ in range(2)):.2f} s")
        first_s = wall_s("run testbed --seconds 1", RANLOOM_CACHE=folder)
        print(f"first run, which compiles: {first_s:.0f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", help="the path of sionna_sys.py")
    parser.add_argument("--traffic", help="packet lists to time `run --traffic` with")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--hour", action="store_true", help="also watch memory over an hour of hetnet"
    )
    parser.add_argument("--case", help=argparse.SUPPRESS)
    parser.add_argument("--seed", type=int, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.case:
        print(
            json.dumps(hour_of_hetnet() if args.case == "hour" else time_case(args.case, args.seed))
        )
        return
    side_by_side(args.peer, args.rounds)
    library()
    command_line(args.traffic)
    if args.hour:
        found = child(__file__, "--case", "hour")
        print("hetnet: {early_mb:.0f} MB after 6 minutes, {late_mb:.0f} after 60".format(**found))


if __name__ == "__main__":
    main()
