"""A twin of a running network, from its scenario and its recent reports."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ranloom.experiments.fitting import channel, demand, shadowing
from ranloom.experiments.fitting.history import History
from ranloom.experiments.fitting.placing import Clues, headings_rad, place, signals_dbm, speeds_kmh
from ranloom.experiments.fitting.roster import Roster, rows_by_name
from ranloom.experiments.twins import make_twin
from ranloom.network.control import Control
from ranloom.network.errors import InputError
from ranloom.network.layout import flow_id
from ranloom.network.metrics import UPLINK_PREFIX, Column, ratio
from ranloom.network.report import Report
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.network.scenario.traffic import MOST_PACKETS_PER_S, Source
from ranloom.twin import Twin
from ranloom.twin.matching import Start, start_as

MEASURES = ("rsrp_dbm", "sinr_db", "cqi", channel.EFFICIENCY)
REACH_DB = {"rsrp_dbm": 60.0}
USUAL_REACH_DB = 20.0
# A probe simulates about this many slots of one UE, within the bounds on its length.
UE_SLOTS = 100_000
PROBE_S = (0.2, 4.0)
PROBE_STEPS = 10

Flow = tuple[int, str, bool, Source]


@dataclass(frozen=True, eq=False)
class Estimate:
    """A network as its reports show it. Its time 0 is the end of the last report.

    `scenario` has a group for each UE. `start` says which of them are there and what they hear,
    and `control` holds the reported settings.
    """

    scenario: Scenario
    start: Start
    control: Control
    assumed: list[str]

    def twin(self) -> Twin:
        """Return a twin in this state, with empty queues."""
        return _twin(self.scenario, self.start, self.control)


def twin_from_reports(scenario: Scenario, reports: Sequence[Report], seed: int) -> Twin:
    """Return a twin of the network that gave these reports. `estimate` says what it assumes."""
    return estimate(scenario, reports, seed).twin()


def estimate(scenario: Scenario, reports: Sequence[Report], seed: int) -> Estimate:
    """Return the scenario with the load, places and channels of consecutive reports.

    All that is random in it, shadowing included, follows from `seed`, and differs from a twin's
    that has the same seed.
    """
    if not reports:
        raise InputError("a twin from reports needs at least one report")
    own_seed = int(np.random.SeedSequence([seed, 3]).generate_state(1, np.uint64)[0]) >> 1
    scenario = load_scenario(scenario, seed=own_seed)
    roster = Roster.of(scenario, History.of(reports, "ue"), reports[-1].time_s)
    values, assumed = roster.values(), roster.assumed()
    assumed += _set_rates(values, roster, reports)
    measure = channel.best_measure(roster.history, MEASURES)
    clues = _clues(scenario, roster, reports[-1], measure)
    control = _settings(scenario, reports[-1])
    groups = list(values["ues"].values())
    for group, speed_kmh in zip(groups, speeds_kmh(roster.history).tolist(), strict=True):
        if not np.isnan(speed_kmh):
            group["speed_kmh"] = speed_kmh
    if roster.history.active.any():
        for group, spot_m in zip(groups, place(values, clues, own_seed).tolist(), strict=True):
            if not np.isnan(spot_m).any():
                group["positions"] = [spot_m]
    usual_maps = np.zeros(clues.rsrp_dbm.shape, dtype=int)
    start = Start(roster.present, usual_maps, headings_rad(roster.history))
    if clues.heard.any():
        twin = _twin(Scenario.model_validate(values), start, control)
        maps, loss_db = shadowing.match(twin, clues.rsrp_dbm)
        start = start._replace(maps=maps)
        _set_losses(groups, _losses_db(groups) + loss_db)
    elif measure:
        _tune_losses(values, roster.history, start, control, measure)
    assumed += _assumed(clues, measure, reports[-1])
    return Estimate(Scenario.model_validate(values), start, control, assumed)


def _twin(scenario: Scenario, start: Start, control: Control) -> Twin:
    twin = make_twin(scenario)
    start_as(twin, start)
    twin.apply(control)
    return twin


def _set_rates(values: dict[str, Any], roster: Roster, reports: Sequence[Report]) -> list[str]:
    """Scale each flow's source to the traffic that was reported."""
    scenario = roster.scenario
    if scenario.traffic.files:
        return ["The scenario's recorded traffic plays unchanged, whatever load was reported."]
    flows = [
        (u, name, uplink, source)
        for u, group in enumerate(roster.groups)
        for name, uplink, source in scenario.sources_of(scenario.ues[group])
        if source.model not in ("full_buffer", "trace")
    ]
    factors, seconds, assumed = _load_factors(flows, roster, reports)
    alike: dict[tuple[str, str, bool], list[int]] = defaultdict(list)
    for f, (u, name, uplink, _) in enumerate(flows):
        alike[roster.groups[u], name, uplink].append(f)
    noise = np.empty(len(flows))
    for members in alike.values():
        noise[members] = demand.sampling_variance(flows[members[0]][3], seconds[members])
    usual = demand.overall(factors, noise)
    for (_, name, uplink), members in alike.items():
        source, key = flows[members[0]][3], "uplink" if uplink else "downlink"
        shrunk = demand.shrunk(factors[members], noise[members], usual)
        for f, factor in zip(members, shrunk, strict=True):
            packets_per_s = min(source.packets_per_s * float(factor), 0.99 * MOST_PACKETS_PER_S)
            scaled = source.model_dump(exclude_unset=True, exclude={"interval_ms"})
            scaled["rate_mbps"] = packets_per_s * source.packet_bytes * 8e-6
            group = values["ues"][roster.names[flows[f][0]]]
            group[key] = {**group.get(key, {}), name: scaled}
    return assumed


def _load_factors(
    flows: Sequence[Flow], roster: Roster, reports: Sequence[Report]
) -> tuple[Column, Column, list[str]]:
    """Return each flow's reported traffic over the scenario's, and for how long it was seen."""
    traffic, by_ue = roster.scenario.traffic, roster.history
    middles_s = by_ue.time_s - by_ue.period_s / 2
    days = traffic.start_hour / 24 + middles_s / traffic.day_s
    load = traffic.load * demand.curve_at(traffic.curve, days)[:, None]
    ues, uplink = (np.array([flow[n] for flow in flows], dtype=int) for n in (0, 2))
    usual_mbps = np.array([s.packets_per_s * s.packet_bytes * 8e-6 for *_, s in flows])

    by_flow = History.of(reports, "flow")
    ids = [flow_id(roster.names[u], name, up) for u, name, up, _ in flows]
    rates = demand.offered_mbps(by_flow.of_rows(rows_by_name(ids, by_flow.ids)))
    source, assumed = by_flow, []
    if np.isnan(rates).all():
        source, owners = by_ue, ues
        assumed = ["A UE's traffic is shared among its slices as in the scenario."]
        if not by_ue.active.any():
            source, owners = History.of(reports, "cell"), np.zeros_like(ues)
            assumed = ["The reported traffic is shared among UEs and slices as in the scenario."]
        totals = np.stack([demand.offered_mbps(source, p) for p in ("", UPLINK_PREFIX)])
        if source is not by_ue:
            unknown = np.isnan(totals).all(axis=2, keepdims=True)
            totals = np.where(unknown, np.nan, np.nansum(totals, axis=2, keepdims=True))
        pool = 2 * owners + uplink
        share = ratio(usual_mbps, np.bincount(pool, usual_mbps)[pool])
        rates = totals[uplink, :, owners].T * share
    if np.isnan(rates).all():
        assumed = ["Traffic is the scenario's, as the reports give no rate to scale it by."]
    elif "offered_mbps" not in source:
        assumed.append(
            "Offered traffic is what was delivered or lost. Demand still queued is not seen."
        )
    factors = ratio(by_ue.mean(rates), by_ue.mean(load * usual_mbps + 0 * rates))
    return factors, by_ue.mean(load + 0 * rates) * by_ue.seconds(rates), assumed


def _clues(scenario: Scenario, roster: Roster, last: Report, measure: str | None) -> Clues:
    history, cells = roster.history, scenario.cell_ids
    cell_rows = rows_by_name(last.cell.ids, cells)
    reported = np.nan_to_num(history.last("cell_index"), nan=-1).astype(int)
    signals = np.vstack([signals_dbm(last, cell_rows, len(cells)), np.full(len(cells), np.nan)])
    return Clues(
        np.stack([history.last("x_m"), history.last("y_m")], axis=1),
        np.append(cell_rows, -1)[np.minimum(reported, len(cell_rows))],
        signals[rows_by_name(history.ids, last.ue.ids)],
        channel.quality_db(history, measure or MEASURES[0]),
    )


def _settings(scenario: Scenario, last: Report) -> Control:
    """Return the settings that a report shows."""
    cell, known = last.cell, set(scenario.cell_ids)
    asleep = cell.by_id("asleep") if "asleep" in cell else {}
    power_dbm = cell.by_id("tx_power_dbm") if "tx_power_dbm" in cell else {}
    return Control(
        sleep={c: True for c, value in asleep.items() if c in known and value > 0},
        power_dbm={c: dbm for c, dbm in power_dbm.items() if c in known and np.isfinite(dbm)},
    )


def _losses_db(groups: Sequence[dict[str, Any]]) -> Column:
    return np.array([group.get("loss_db", 0.0) for group in groups])


def _set_losses(groups: Sequence[dict[str, Any]], losses_db: Column) -> None:
    for group, loss_db in zip(groups, np.clip(losses_db, -100, 200).tolist(), strict=True):
        group["loss_db"] = loss_db


def _tune_losses(
    values: dict[str, Any], history: History, start: Start, control: Control, measure: str
) -> None:
    """Give each UE the loss at which the twin reports its channel quality."""
    groups = list(values["ues"].values())
    usual_db = _losses_db(groups)

    def probe(gain_db: Column) -> History:
        _set_losses(groups, usual_db - gain_db)
        twin = _twin(Scenario.model_validate({**values, "profile": "full"}), start, control)
        if measure == "rsrp_dbm":
            return History.of([twin.advance(twin.tick_s)], "ue")
        step_s = np.clip(UE_SLOTS * twin.tick_s / len(groups), *PROBE_S) / PROBE_STEPS
        return History.of([twin.advance(float(step_s)) for _ in range(PROBE_STEPS)], "ue")

    reach_db = REACH_DB.get(measure, USUAL_REACH_DB)
    _set_losses(groups, usual_db - channel.tune_db(history, measure, probe, reach_db))


def _assumed(clues: Clues, measure: str | None, last: Report) -> list[str]:
    located, heard = clues.located.any(), clues.heard.any()
    sentences = {
        "UEs start at or near their reported positions, and turn as in the scenario.": located,
        "Positions are not reported, so each UE stands where its cell serves it.": not located,
        "Signals are as reported, and shadowing elsewhere is unknown.": heard,
        f"Each UE has one more loss on all its paths, which gives its reported {measure}.": (
            measure and not heard
        ),
        "Channel quality is not reported, so path losses are the scenario's.": not (
            measure or heard
        ),
        "Cells are awake and at the scenario's power.": "tx_power_dbm" not in last.cell,
        "Quotas, schedulers and routes are the scenario's, and queues start empty.": True,
    }
    return [sentence for sentence, applies in sentences.items() if applies]
