"""The xApp (Algorithm 3): each UE's service, PRBs and power in every mini-slot, as grants."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from scipy.special import expit

from ranloom.apps.multiservice import features, teacher
from ranloom.apps.multiservice.forecast import GRAPH
from ranloom.apps.multiservice.network import EMBB, FRAME_S, URLLC, Network, statement
from ranloom.apps.multiservice.problem import MOST_CUT_DB, Plan, Problem, project
from ranloom.apps.multiservice.split import SLICING
from ranloom.models.card import Model
from ranloom.models.graph import Graph
from ranloom.network.control import Control, Grants
from ranloom.network.metrics import Column
from ranloom.network.report import Report
from ranloom.ric.app import App
from ranloom.ric.trained import TrainedApp

# A network's outputs, for each step: URLLC's logit, then by service a share of the part's PRBs,
# and the cut in power as a share of the deepest.
OUTPUTS, LOGIT, SHARES, CUTS = 5, 0, slice(1, 3), slice(3, 5)
FRAME_STEPS = 40  # that the frame's network plans; other numerologies stretch them
SLOT_WINDOW = 4  # steps that the mini-slot network looks back on
WORTHWHILE_CUT_DB = 2.0


class Planner(App):
    """Plans the steps of its period for the UEs with traffic. The scheduler fills what is left."""

    period_s = FRAME_S
    reads = ("flow.queued_bytes",)
    writes = ("grants",)

    def start(self) -> None:
        self.network = Network(self.layout)
        self.steps = self.network.steps_per_frame
        self._ran_s = 0.0

    @abstractmethod
    def plan(self, problem: Problem) -> Plan:
        """Decide."""

    def worth_sending(self, plan: Plan) -> Column:
        """Return which of a plan's entries become grants, [step, row]."""
        return np.asarray(plan.prbs > 0)

    def step(self, report: Report) -> Control | None:
        self._ran_s += report.period_s
        if self._ran_s < FRAME_S - 1e-9:  # the rApps have yet to run
            return None
        problem = self.pose(report)
        if not len(problem.ue):
            return None
        return Control(grants=self.grants(problem, self.plan(problem)), reason="problem 12")

    def pose(self, report: Report) -> Problem:
        """Return the problem, from the queues and the rApps' policy."""
        network, policy = self.network, statement(self.policies, SLICING, "multiservice.split")
        route, queued = np.array(policy["route"]), network.of_flows(report, "queued_bytes")
        planned = np.reshape(policy["planned_bytes"], (-1, 2))
        # A URLLC queue may be the start of a burst, so another packet is expected at least.
        planned = np.maximum(planned, (queued > 0) * [0, policy["packet_bytes"]])
        arriving = planned / network.steps_per_frame
        ues = np.flatnonzero((queued + arriving).any(axis=1) & (route >= 0))
        ues = ues[np.argsort(route[ues], kind="stable")]
        return Problem(
            network=network,
            steps=self.steps,
            latency_weight=policy["latency_weight"],
            packet_bytes=policy["packet_bytes"],
            ue=ues,
            cell=route[ues],
            prbs=network.prbs[policy["split"]][route[ues]],
            queued_bytes=queued[ues],
            arriving_bytes=arriving[ues],
            sinr_db=np.reshape(policy["sinr_db"], (-1, 2))[ues],
        )

    def grants(self, problem: Problem, plan: Plan) -> dict[str, Grants]:
        """Return a plan as each cell's grants. A service with shorter mini-slots gets several."""
        network = self.network
        slots = network.slots_per_step[plan.service] * self.worth_sending(plan)
        row, step, within = np.nonzero(slots.T[..., None] > np.arange(network.slots_per_step.max()))
        service, first_prb, prbs, power_db = (values[step, row] for values in plan)
        cell = problem.cell[row]
        columns = (
            network.flow_ids[problem.ue[row], service],
            step * network.slots_per_step[service] + within,
            first_prb,
            prbs,
            network.prb_power_dbm[cell, service] + 10 * np.log10(prbs) + power_db,
        )
        edges = np.searchsorted(cell, np.arange(len(network.cell_ids) + 1)).tolist()
        return {
            name: Grants(*(column[first:end] for column in columns))  # type: ignore[arg-type]
            for name, first, end in zip(network.cell_ids, edges, edges[1:], strict=False)
            if first < end
        }


class TeacherPlanner(Planner):
    """Plans each frame with the optimiser that the networks learn from."""

    name = "multiservice.optimiser"

    def plan(self, problem: Problem) -> Plan:
        return teacher.solve(problem)


class WholeFramePlanner(Planner, TrainedApp):
    """Plans a frame in one call of a network that all UEs share, and sends the whole plan."""

    name = "multiservice.framer"
    scenario = "colosseum-20mhz"
    recipe = "ranloom.training.multiservice.planner:train"
    model_kind = "multiservice frame planner"
    planned_steps = FRAME_STEPS

    @property
    def model_name(self) -> str:
        return "multiservice.planner"

    def inputs(self) -> Mapping[str, Any]:
        return {"features": features.VERSION}

    def use(self, model: Model) -> None:
        self._graph = Graph(model.read(GRAPH), f"model {model.label}")

    def observe(self, problem: Problem) -> Column:
        """Return the network's input."""
        return features.features(problem)

    def note(self, problem: Problem, plan: Plan) -> None:
        """Learn of the plan that was made."""

    def plan(self, problem: Problem) -> Plan:
        plan = decode(problem, self._graph(self.observe(problem))[0])
        self.note(problem, plan)
        return plan


class FramePlanner(WholeFramePlanner):
    """Sends only the grants that save power.

    For the rest the cell's scheduler does better, as it sees each packet and each subband.
    """

    name = "multiservice.planner"

    def worth_sending(self, plan: Plan) -> Column:
        return np.asarray((plan.prbs > 0) & (plan.power_db <= -WORTHWHILE_CUT_DB))


class SlotPlanner(WholeFramePlanner):
    """Plans one step at a time, as the paper does, from the last few and what they were given."""

    name = "multiservice.stepper"
    period_s = 0.00025
    model_kind = "multiservice mini-slot planner"
    planned_steps = 1
    training: ClassVar[Mapping[str, Any]] = {
        "network": "lstm",
        "width": 32,
        "layers": 2,
        "steps": 3000,
    }

    @property
    def model_name(self) -> str:
        return self.name

    def start(self) -> None:
        super().start()
        self.steps = max(round(self.period_s / self.network.step_s), 1)
        shape = len(self.layout.ues), SLOT_WINDOW, features.FEATURES + OUTPUTS
        self._past, self._given = np.zeros(shape, np.float32), np.zeros((shape[0], OUTPUTS))

    def observe(self, problem: Problem) -> Column:
        latest = np.column_stack([features.features(problem), self._given[problem.ue]])
        windows = np.concatenate([self._past[problem.ue, 1:], latest[:, None]], 1, dtype=np.float32)
        self._past[:], self._given[:] = 0, 0
        self._past[problem.ue] = windows
        return windows

    def note(self, problem: Problem, plan: Plan) -> None:
        self._given[problem.ue] = np.nan_to_num(encode(problem, plan, 1)[:, 0])


def decode(problem: Problem, outputs: Column) -> Plan:
    """Return the feasible plan nearest to a network's outputs, [row, step, OUTPUTS]."""
    steps = np.arange(problem.steps) * outputs.shape[1] // problem.steps
    wishes = outputs.transpose(1, 0, 2)[steps]
    prbs, power_db = wishes[..., SHARES] * problem.prbs, wishes[..., CUTS] * -MOST_CUT_DB
    return project(problem, expit(wishes[..., LOGIT]), prbs, power_db)


def encode(problem: Problem, plan: Plan, steps: int) -> Column:
    """Return a plan as targets for such outputs, with NaN for those that it says nothing of."""
    served = (plan.prbs > 0)[..., None]
    chosen = served & (plan.service[..., None] == (EMBB, URLLC))
    targets = np.empty((*plan.prbs.shape, OUTPUTS))
    targets[..., LOGIT] = np.where(plan.prbs > 0, plan.service, np.nan)
    shares = plan.prbs[..., None] / problem.prbs
    targets[..., SHARES] = np.where(chosen | (~served & problem.wants), shares, np.nan)
    targets[..., CUTS] = np.where(chosen, plan.power_db[..., None] / -MOST_CUT_DB, np.nan)
    return targets[np.arange(steps) * problem.steps // steps].transpose(1, 0, 2)
