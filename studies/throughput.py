"""Check the twin's throughput against TS 38.306's peak rate, and against Sionna SYS.

    python studies/throughput.py ../shared/peers/sionna_sys.py

The peer gets the twin's own mean link gains, and the twin the peer's simplifications: a report
every slot with no delay, no HARQ, per-PRB scheduling and the same fairness memory. Each keeps its
own fading, scheduler, link adaptation and BLER curves. The peer has no fading on interfering links,
so the matched twin has none either; the twin as it usually is, with that fading, is shown too.
"""

import contextlib
import io
import json
import runpy
import sys

import numpy as np
import torch

import ranloom
from ranloom.radio.numerology import peak_rate_mbps

CELLS, UES_PER_CELL, SECONDS = 21, 10, 2.0
MATCHED = {
    "carriers.n78": {"frequency_ghz": 3.5, "bandwidth_mhz": 40, "scs_khz": 30, "prbs": 100},
    "ues.ue.speed_kmh": 0,
    "radio": {
        "prbs_per_subband": 1,
        "csi_period_ms": 0.5,
        "csi_delay_ms": 0,
        "harq_transmissions": 1,
        "fairness_window_ms": 25,
        "line_of_sight": "never",
        "fading": {"nlos": "TDL-A", "los": "none", "least_doppler_hz": 10},
    },
}


def peak_rate():
    alone = {"ues": {"phone": {"count": 1, "positions": [[1, 0]], "slices": ["embb"]}}}
    twin = ranloom.make_twin("testbed", alone | {"slices.embb.downlink": {"model": "full_buffer"}})
    carrier = twin.scenario.carriers["n78"]
    share = (carrier.tdd.count("D") + carrier.tdd.count("S") * carrier.special_symbols / 14) / len(
        carrier.tdd
    )
    formula = share * peak_rate_mbps(carrier.prb_count, carrier.scs_khz, 1, 8, 0.14)
    measured = twin.advance(2.0).cell["throughput_mbps"][0]
    gap = 100 * (measured / formula - 1)
    print(f"testbed peak: {measured:.1f} Mbit/s; TS 38.306 {formula:.1f} ({gap:+.1f}%)")


def matched_twin(seed):
    """Return a twin with ten UEs in every cell, in the order of the cells."""
    drop = ranloom.coverage("urban-macro", 3000, seed=seed, changes=MATCHED).ues
    chosen = drop.group_by("cell").head(UES_PER_CELL).sort("cell")
    return ranloom.make_twin(
        "urban-macro", MATCHED | {"ues.ue.positions": chosen.select("x_m", "y_m").rows()}, seed=seed
    )


def peer_mbps(path, twin):
    w = twin.world
    assert (w.connections["cell"] == np.repeat(np.arange(CELLS), UES_PER_CELL)).all()
    snr = w.paths["gain"] * w.cells["mw_per_mhz"] / w.rules["noise_mw_per_mhz"]
    main = runpy.run_path(path)["main"].__wrapped__
    main.__globals__["link_snr"] = lambda *_: torch.tensor(snr, dtype=torch.float32).reshape(
        CELLS, UES_PER_CELL, CELLS
    )
    sys.argv = [path, "--slots", str(round(SECONDS / twin.tick_s)), "--no-compile"]
    with contextlib.redirect_stdout(io.StringIO()) as printed, torch.inference_mode():
        main()
    return json.loads(printed.getvalue())["mean_cell_mbps"]


def main(path):
    peak_rate()
    for seed in (100, 101, 102):
        twin = matched_twin(seed)
        theirs = peer_mbps(path, twin)
        matched = twin.copy()
        # No UE has line of sight, so that bank is free, and flat.
        w = matched.world
        w.links["fading"][:, 1:] = w.carriers["los_bank"][0] * w.rules["row_floats"]
        line = f"seed {seed}: Sionna SYS {theirs:.1f} Mbit/s a cell"
        for label, one in (("matched", matched), ("interferers fading", twin)):
            one.advance(0.1)
            ours = one.advance(SECONDS).cell["throughput_mbps"].mean()
            line += f"; {label} {ours:.1f} ({100 * (ours / theirs - 1):+.1f}%)"
        print(line)


if __name__ == "__main__":
    main(sys.argv[1])
