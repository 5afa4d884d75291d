"""An app whose decisions come from a policy, and which says how such a policy is trained."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import ArrayLike, NDArray

from ranloom.models.card import Model, ModelError
from ranloom.models.policy import KIND, ActionSpace, OnnxPolicy, describe_spaces
from ranloom.models.registry import Registry
from ranloom.network.control import Control
from ranloom.network.errors import InputError, unknown
from ranloom.network.layout import Layout
from ranloom.network.report import Report
from ranloom.ric.app import Decision, name_of
from ranloom.ric.trained import TrainedApp

Rows = NDArray[Any]
Terms = Mapping[str, ArrayLike]


class LearnedApp(TrainedApp):
    """`observe`, `act` and `reward`, with a row for each agent.

    The two spaces describe one agent, so that agents can share a policy's weights. Set them in the
    class, or in `start` where they depend on the layout. In the live loop `policy` maps the
    observation's rows to the actions' rows: by default the active model of the app's name. In an
    environment the learner takes its place.
    """

    agent_per: str = "network"
    recipe = "ppo"
    model_kind = KIND
    features: Sequence[str] = ()  # names for an observation's last axis, which a model must match
    observation_space: Box
    action_space: ActionSpace
    policy: Callable[[Rows], ArrayLike] | None = None

    # The last observation, and its mask.
    seen: Rows
    present: Rows
    _counted: Layout | None = None

    def __init__(self, policy: Callable[[Rows], ArrayLike] | None = None) -> None:
        if policy is not None:
            self.policy = policy

    @abstractmethod
    def observe(self, report: Report) -> ArrayLike:
        """Return [agent, *observation_space.shape], from what the profile offers."""

    @abstractmethod
    def act(self, actions: Rows, report: Report) -> Control | None:
        """Turn [agent, *action_space.shape] into a control. `report` is the one just observed."""

    @abstractmethod
    def reward(self, truth: Report) -> Terms:
        """Score the period after an action, from every metric of the twin. Only training calls it.

        The reward is the sum of the named terms. Each is [agent], or one number that all share.
        """

    @property
    def agents(self) -> Sequence[str]:
        """The id of each row: by default those of the report's level `agent_per`."""
        layout = self.layout
        ids = {
            "network": ["network"],
            "cell": layout.cell_index,
            "slice": layout.slice_index,
            "cell_slice": (f"{c}/{s}" for c in layout.cell_index for s in layout.slice_index),
            "ue": layout.ues,
            "flow": layout.flow_index,
        }
        if self.agent_per not in ids:
            raise unknown(f"agent_per of app '{name_of(self)}',", self.agent_per, ids)
        return tuple(ids[self.agent_per])

    def mask(self, report: Report) -> ArrayLike:
        """Return which agents are there: [agent], or True for all. A UE that has left is not."""
        return report.table(self.agent_per).active if self.agent_per in ("ue", "flow") else True

    def inputs(self) -> Mapping[str, Any]:
        return describe_spaces(self.observation_space, self.action_space, self.features)

    def find_model(self) -> Model | None:
        untrained = self.version is None and not Registry().versions(self.model_name)
        return self.model or (None if self.policy or untrained else super().find_model())

    def use(self, model: Model) -> None:
        agents = len(self.agents)
        if (built := model.card.settings.get("agents", agents)) != agents:
            raise ModelError(
                f"model {model.label} was built for other inputs: it takes {built} agents at once, "
                f"but app '{name_of(self)}' has {agents} here"
            )
        self.policy = OnnxPolicy(model.draft(), self.action_space)

    def step(self, report: Report) -> Decision:
        """Observe, ask the policy, and act."""
        if self.policy is None:
            raise InputError(
                f"it has no policy: use `ranloom train`, or make {type(self).__name__}(policy)"
            )
        return self.act(self.checked_actions(self.policy(self.observation(report))), report)

    def observation(self, report: Report) -> Rows:
        """Return what a policy sees: `observe` within its bounds, and zeros for absent agents."""
        if self._counted is not self.layout:
            self._counted, self._count = self.layout, len(self.agents)
        space = self.observation_space
        rows = self._rows(self.observe(report), "observation", space.shape).astype(space.dtype)
        mask = self.mask(report)
        if mask is True:
            self.present = np.ones(self._count, dtype=bool)
        else:
            self.present = self._rows(mask, "mask", ()) > 0
            rows[~self.present] = 0
        self._refuse(np.isnan(rows), "observation", "holds NaN")
        self.seen = np.minimum(np.maximum(rows, space.low), space.high)
        return self.seen

    def checked_actions(self, actions: ArrayLike) -> Rows:
        """Return actions, in rows or flat, as `act` takes them. Those of a `Box` are clipped."""
        space = self.action_space
        rows = self._rows(actions, "action", space.shape or ())
        self._refuse(~np.isfinite(rows), "action", "is NaN or infinite")
        if isinstance(space, Box):
            return np.asarray(np.minimum(np.maximum(rows, space.low), space.high), space.dtype)
        end = space.start + (space.n if isinstance(space, Discrete) else space.nvec)
        outside = (rows < space.start) | (rows >= end) | (rows != np.floor(rows))
        self._refuse(outside, "action", "is not a whole number of the action space")
        return rows.astype(np.int64)

    def _rows(self, values: ArrayLike, what: str, one: tuple[int, ...]) -> Rows:
        shape = (self._count, *one)
        try:
            array = np.asarray(values, dtype=np.float64)
            # Reshaping a transposed table would hand out values to the wrong agents.
            if array.ndim > 1 and array.squeeze().shape != tuple(n for n in shape if n != 1):
                raise ValueError(f"its shape is {array.shape}")
            return array.reshape(shape)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"app '{name_of(self)}': the {what} must be numbers of shape {shape}, "
                f"or the same flat: {error}"
            ) from None

    def _refuse(self, faulty: Rows, what: str, why: str) -> None:
        if np.count_nonzero(faulty):
            agent = self.agents[np.nonzero(faulty)[0][0]]
            raise InputError(f"app '{name_of(self)}': the {what} of agent '{agent}' {why}")
