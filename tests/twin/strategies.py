"""Random scenarios and random controls, which between them use every feature and knob."""

import numpy as np
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from ranloom import Control, Grants, Quota, Scenario
from ranloom.network.control import KNOBS, SCHEDULERS

SLICES = ("one", "two")
MODELS = ("constant", "poisson", "pareto", "uniform")


class Dice:
    """Choices from a seed. Hypothesis's own lean towards the plainest scenario."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)

    def __call__(self, *choices):
        return choices[self.rng.integers(len(choices))]


def _source(pick, models):
    return {
        "model": pick(*models),
        "rate_mbps": pick(0.1, 1, 4, 20),
        "packet_bytes": pick(200, 1500, 20_000),
    } | pick({}, {}, {"on_s": 0.02, "off_s": 0.03})


def _carrier(pick):
    scs_khz = pick(15, 30)
    parts = [
        {"scs_khz": pick(scs_khz, 60), "symbols": pick(7, 14), "slices": ["one"]},
        {"scs_khz": pick(scs_khz, 30)},
    ]
    return {
        "frequency_ghz": pick(0.9, 3.5),
        "bandwidth_mhz": pick(5, 10, 20),
        "scs_khz": scs_khz,
        "tdd": pick(None, None, "DDDSU", "DSUU"),
        "mcs_table": pick(1, 2, 3),
        "layers": pick(1, 1, 2, 4),
        "parts": pick([], [], parts, parts[:1]),
    }


def _cells(pick, relays):
    def group(carrier, **keys):
        return {
            "carrier": carrier,
            "propagation": pick("uma", "umi", "inh", "rma"),
            "height_m": 12,
            "power_dbm": pick(10, 30, 43),
            "antenna": {"beams": pick((1, 1), (1, 1), (4, 2))},
            "energy": {"wake_ms": pick(0, 15)},
        } | keys

    grid = {"sites": pick(1, 1, 7), "spacing_m": 200, "wrap_around": pick(False, True)}
    cells = {
        "anchor": group("low", sites=[(-60, 20)]),
        "grid": group(pick("low", "high"), hexagons=grid, azimuths_deg=pick([], [0, 120, 240])),
        "spot": group("high", sites=[(70, 10)]),
    }
    for n, donor in enumerate(("anchor", "relay0")[:relays]):
        cells[f"relay{n}"] = group(pick("low", "high"), sites=[(20, 50 * n - 40)], donor=donor)
    return cells


def _slice(pick, models, uplink):
    return {
        "downlink": _source(pick, models),
        "uplink": _source(pick, models) if uplink else None,
        "deadline_ms": pick(2, 15, 300),
        "buffer_kb": pick(25, 4000),
        "bler_target": pick(0.001, 0.1, 0.5),
        "quota": pick({}, {}, {"min_percent": 30}, {"dedicated_percent": 10, "max_percent": 60}),
    }


def _ues(pick):
    return {
        "count": pick(1, 3, 5),
        "slices": pick([], ["one"], ["two"]),
        "speed_kmh": pick(0, 3, 500),
        "indoor_percent": pick(0, 50),
        "loss_db": pick(0, 0, 35),
    } | pick({}, {"stay_s": 0.06, "away_s": 0.03})


def _radio(pick):
    return {
        "prbs_per_subband": pick(1, 4, 8),
        "scheduler": pick(*SCHEDULERS[:3]),
        "csi_period_ms": pick(2, 5, 20),
        "harq_transmissions": pick(1, 2, 4),
        "harq_round_trip_slots": pick(1, 8, 40),
        "interferers": pick(0, 2, 6),
        "neighbours": pick(0, 4),
        "measurement_ms": pick(3, 20),
        "report_subbands": pick(False, True),
        "shadowing": pick("correlated", "independent"),
        "fading": pick({}, {"nlos": "CDL-A", "los": "CDL-D"}, {"nlos": "none", "los": "none"}),
        "handover": {
            "time_to_trigger_ms": pick(0, 20),
            "interruption_ms": pick(0, 5),
            "hold_ms": 30,
            "failure_ms": 15,
            "recovery_ms": 10,
        },
    }


def random_scenario(seed):
    pick = Dice(seed)
    relays, uplink = pick(0, 0, 1, 2), pick(False, True)
    models = MODELS if relays else (*MODELS, "full_buffer")
    events = [
        {"kind": "crowd", "ues": "some", "at_s": 0.02, "until_s": 0.09},
        {"kind": "outage", "cell": pick("anchor", "spot"), "at_s": 0.04, "until_s": 0.08},
        {"kind": "traffic", "load": pick(0, 3), "at_s": 0.03, "until_s": 0.07},
        {"kind": "traffic", "downlink": _source(pick, MODELS), "at_s": 0.05, "until_s": 0.1},
    ]
    hops = ({}, {"delay_ms": 1.5}, {"capacity_mbps": 5}, {"packets_per_s": 50})
    return Scenario.model_validate(
        {
            "seed": seed,
            "carriers": {"low": _carrier(pick), "high": _carrier(pick)},
            "cells": _cells(pick, relays),
            "connections": pick([], [], [["low"], ["high"]], [["low", "high"]] * 3),
            "slices": {name: _slice(pick, models, uplink) for name in SLICES},
            "ues": {"most": _ues(pick), "some": _ues(pick)},
            "radio": _radio(pick),
            "transport": pick({}, {name: pick(*hops) for name in ("cu", "midhaul", "fronthaul")}),
            "traffic": pick({}, {"curve": [1, 0, 2], "day_s": 0.1}),
            "events": [event for event in events if pick(False, False, True)],
        }
    )


def _setting(pick, knob, layout, report):
    """Return a target and a value. Most are aimed at a flow's own cell, so that they take hold."""
    rng, f = pick.rng, pick.rng.integers(len(layout.flows))
    flow, other = layout.flows[f], pick(*layout.cells)
    cell = layout.cells[report.flow["cell_index"][f]]
    flows = [
        layout.flows[n].id
        for n in np.flatnonzero(report.flow["cell_index"] == report.flow["cell_index"][f])
    ]
    slots, lanes = np.divmod(np.arange(60), 2)
    grants = Grants(
        [pick(*flows) for _ in slots],
        slots,
        2 * lanes,
        rng.integers(0, 3, len(slots)),
        pick(None, rng.uniform(-10, 50, len(slots))),
    )
    links = report.link["cell_index"][
        report.link["connected"] & (report.link["ue_index"] == layout.ue_index[flow.ue])
    ]
    return {
        "handover": (flow.ue, other.id),
        "split": (flow.id, {layout.cells[c].id: rng.random() for c in links}),
        "quota": ((cell.id, flow.slice), Quota(*rng.uniform(-10, 110, 3))),
        "bandwidth_split": (cell.id, pick(0, 1, rng.random(), rng.random())),
        "scheduler": (cell.id, pick(*SCHEDULERS)),
        "power_dbm": (cell.id, rng.uniform(-20, 60)),
        "subband_power": (cell.id, rng.uniform(-1, 4, cell.subbands)),
        "beam": ((flow.ue, cell.id), int(rng.integers(10))),
        "cell_offset_db": (other.id, rng.uniform(-30, 30)),
        "sleep": (pick(cell, other).id, pick(False, True)),
        "grants": (cell.id, grants),
    }[knob]


def random_control(pick, layout, report):
    settings = [
        (knob, *_setting(pick, knob, layout, report)) for knob in KNOBS if pick(False, True)
    ]
    return Control.of((knob, target, pick(*[value] * 5, None)) for knob, target, value in settings)


def for_seeds(count):
    """Run a test on this many seeds. A smaller seed is no simpler a case, so none is sought."""
    quick = settings(max_examples=count, phases=[Phase.generate])
    return lambda test: quick(given(st.integers(0, 2**32))(test))
