"""rApp 1 (Algorithm 2): each UE's demand for both services in the next frame, and its route."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ranloom.apps.multiservice.network import FRAME_S, Network
from ranloom.models.card import Model
from ranloom.models.graph import Graph
from ranloom.network.metrics import Column
from ranloom.network.policy import Policy
from ranloom.network.report import Report
from ranloom.ric.app import App
from ranloom.ric.trained import TrainedApp

DEMAND = "demand"
GRAPH = "model.onnx"
WINDOW = 12  # frames
ROUTES = 4  # a UE has no more connections
LEVEL_MEMORY = 200  # frames
# Reports saturate, and assume mean interference. Of two equal ones, the stronger signal is safer.
RSRP_WEIGHT = 0.1
MOST_BEHIND_DB = 15.0
NO_LINK_DB = -1000.0


class History:
    """The last frames of every UE, as the model reads them."""

    def __init__(self, ues: int) -> None:
        self.demand = np.zeros((ues, WINDOW, 2))
        self.cells = np.full((ues, ROUTES), -1)  # best first
        self.level = np.ones(2)
        self._quality_db = np.full((ues, WINDOW, ROUTES), NO_LINK_DB)
        self._square, self._frames = np.zeros(2), 0

    def add(self, demand: Column, cells: Column, quality_db: Column) -> None:
        """Take a frame's demand [UE, service], and each connection's cell and quality."""
        self._frames += 1
        self._square += ((demand**2).mean(axis=0) - self._square) / min(self._frames, LEVEL_MEMORY)
        self.level = np.maximum(np.sqrt(self._square), 1e-6)
        self.demand = np.concatenate([self.demand[:, 1:], demand[:, None]], axis=1)
        ues = np.arange(len(cells))[:, None]
        latest, order = np.full(self.cells.shape, NO_LINK_DB), np.full(self.cells.shape, -1)
        known = ~np.isnan(quality_db)
        latest[:, : cells.shape[1]] = np.where(known, quality_db, NO_LINK_DB)
        order[:, : cells.shape[1]] = np.where(known, cells, -1)
        ranks = np.argsort(-latest, axis=1, kind="stable")
        latest, order = latest[ues, ranks], order[ues, ranks]
        same = order[:, :, None] == self.cells[:, None, :]
        past = self._quality_db[ues, 1:, same.argmax(axis=2)]
        # A new connection's past is taken to be like its present.
        past = np.where(same.any(axis=2)[..., None], past, latest[..., None])
        self._quality_db = np.concatenate([past, latest[..., None]], axis=2).transpose(0, 2, 1)
        self.cells = order

    def windows(self) -> Column:
        """Return [UE, WINDOW, 2 + ROUTES]: demand over its usual level, and each route's lag."""
        behind_db = self._quality_db.max(axis=2, keepdims=True) - self._quality_db
        behind = np.minimum(behind_db, MOST_BEHIND_DB) * (3 / MOST_BEHIND_DB)
        return np.concatenate([self.demand / self.level, behind], axis=2, dtype=np.float32)


class Persistence(App):
    """Publishes the policy `demand`, and expects the next frame to be like the last."""

    name = "multiservice.persistence"
    period_s = FRAME_S
    reads = ("flow.offered_mbps", "link.cell_index", "link.sinr_db", "link.rsrp_dbm")

    def start(self) -> None:
        self.network = Network(self.layout)
        self.history = History(len(self.layout.ues))

    def predict(self, windows: Column) -> tuple[Column, Column]:
        """Return demand [UE, service] on the windows' scale, and a score for each route."""
        return windows[:, -1, :2], np.eye(ROUTES)[np.zeros(len(windows), int)]

    def step(self, report: Report) -> Policy:
        network, history = self.network, self.history
        sinr_db, rsrp_dbm = (network.of_links(report, m) for m in ("sinr_db", "rsrp_dbm"))
        history.add(
            network.of_flows(report, "offered_mbps"),
            network.of_links(report, "cell_index"),
            (1 - RSRP_WEIGHT) * sinr_db + RSRP_WEIGHT * rsrp_dbm,
        )
        demand, scores = self.predict(history.windows())
        demand_mbps = np.maximum(demand, 0) * history.level * (network.flows >= 0)
        likeliest = np.where(history.cells >= 0, scores, -np.inf).argmax(axis=1)
        route = history.cells[np.arange(len(scores)), likeliest]
        embb_mbps, urllc_mbps = demand_mbps.round(3).T.tolist()
        return Policy(
            DEMAND,
            {"embb_mbps": embb_mbps, "urllc_mbps": urllc_mbps, "route": route.tolist()},
        )


class DemandForecast(Persistence, TrainedApp):
    """Forecasts with one network for all UEs. The shipped one is a RevIN Transformer."""

    name = "multiservice.forecast"
    scenario = "colosseum-20mhz"
    recipe = "ranloom.training.multiservice.forecast:train"
    model_kind = "multiservice forecaster"

    def inputs(self) -> Mapping[str, Any]:
        return {"frames": WINDOW, "routes": ROUTES}

    def use(self, model: Model) -> None:
        self._graph = Graph(model.read(GRAPH), f"model {model.label}")

    def predict(self, windows: Column) -> tuple[Column, Column]:
        demand, scores = self._graph(windows)
        return demand, scores
