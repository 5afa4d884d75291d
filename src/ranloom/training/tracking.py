"""Logs a training to MLflow: to SQLite in the workspace, or to the user's server."""

import logging
import os
import re
import time
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from ranloom.models.card import CARD, Model
from ranloom.network.errors import InputError
from ranloom.network.files import locked, workspace

# MLflow reads these when it is imported. By default it reports its use to its makers, retries a
# server that is down for minutes, and logs a traceback beside each error that it raises.
os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "1")
os.environ.setdefault("MLFLOW_HTTP_REQUEST_TIMEOUT", "10")
os.environ.setdefault("MLFLOW_LOGGING_LEVEL", "CRITICAL")

from mlflow import MlflowClient
from mlflow.entities import Metric, Param
from mlflow.exceptions import MlflowException
from sqlalchemy.exc import SQLAlchemyError

_log = logging.getLogger(__name__)


class Tracker:
    """One MLflow run, in the experiment of the model's name. A resumed training goes on in its run.

    A store that cannot be reached at the start is an error. One that fails later costs the log of
    the training, never the training.
    """

    def __init__(self, uri: str | None, name: str, key: str, settings: Mapping[str, Any]) -> None:
        uri, artifacts = uri or os.environ.get("MLFLOW_TRACKING_URI"), None
        if not uri:
            folder = workspace().resolve() / "mlflow"
            uri, artifacts = f"sqlite:///{folder / 'mlflow.db'}", (folder / name).as_uri()
        self.store = re.sub(r"//[^/]*@", "//", uri)  # without its password
        self._failed = False
        try:
            # Two first trainings would both create the workspace's tables.
            with locked(workspace() / "mlflow" / ".lock") if artifacts else nullcontext():
                self._client = MlflowClient(uri)
                self.run_id = self._open_run(name, key, artifacts)
            params = [Param(k, str(value)[:500]) for k, value in settings.items()]
            self._client.log_batch(self.run_id, params=params)
        except (MlflowException, SQLAlchemyError) as error:
            why = " ".join(str(error).partition("[SQL:")[0].replace(uri, self.store).split())
            advice = " Free some space, or move that file away." if artifacts else ""
            raise InputError(f"cannot log to MLflow at {self.store}: {why:.300}.{advice}") from None

    def _open_run(self, name: str, key: str, artifacts: str | None) -> str:
        client = self._client
        known = client.get_experiment_by_name(name)
        experiment = known.experiment_id if known else client.create_experiment(name, artifacts)
        unfinished = f"tags.`ranloom.request` = '{key}' and attributes.status != 'FINISHED'"
        runs = client.search_runs([experiment], unfinished, max_results=1)
        run = runs[0] if runs else client.create_run(experiment, tags={"ranloom.request": key})
        client.update_run(run.info.run_id, "RUNNING")
        return str(run.info.run_id)

    def note(self, stage: str, step: int, metrics: Mapping[str, float | None]) -> None:
        """Log metrics, as `stage.name`."""
        now_ms = int(time.time() * 1000)
        entries = [
            Metric(re.sub(r"[^\w./ -]", "_", f"{stage}.{name}"), value, now_ms, step)
            for name, value in metrics.items()
            if value is not None
        ]
        self._call("log_batch", entries)

    def finish(self, model: Model) -> None:
        """End the run with the model's scores and card."""
        self.note("score", 0, model.card.scores)
        self._call("set_tag", "ranloom.model", model.label)
        self._call("log_artifact", str(Path(model.folder, CARD)))
        self.end("FINISHED")

    def end(self, status: str) -> None:
        """End the run as FINISHED, KILLED or FAILED."""
        self._call("set_terminated", status)

    def _call(self, method: str, *arguments: Any) -> None:
        if not self._failed:
            try:
                getattr(self._client, method)(self.run_id, *arguments)
            except (MlflowException, SQLAlchemyError, OSError):
                self._failed = True
                _log.warning("MLflow at %s has failed. The training goes on unlogged.", self.store)
