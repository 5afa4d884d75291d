"""An AI controller for radio access networks, with a very fast digital twin built in.

The names below load on first use, so that importing ranloom is quick.
"""

from importlib import import_module
from typing import Any

from ranloom.training.registration import register_environments

_NAMES_BY_MODULE = {
    "network.control": "Control Grants Quota Receipt",
    "network.errors": "InputError",
    "network.goal": "Goal Intent",
    "network.layout": "Layout flow_id",
    "network.metrics": "METRICS",
    "network.policy": "Policy",
    "network.ran": "NetworkChanged Profile Ran",
    "network.report": "Report Table",
    "network.scenario": "Scenario load_scenario",
    "network.trace": "Trace",
    "twin": "Twin",
    "telemetry.exports": "read_exports",
    "telemetry.inspection": "inspect",
    "telemetry.logs": "read_log",
    "telemetry.options": "ReadOptions",
    "telemetry.replay": "Replay",
    "telemetry.series": "read_series",
    "telemetry.traffic": "read_traces",
    "oran.e2.explaining": "decode_e2",
    "oran.e2.ran": "E2",
    "store.intents": "IntentStore",
    "store.runs": "open_run",
    "models.card": "Card Draft Model ModelError open_model",
    "models.listing": "list_models",
    "models.registry": "Registry",
    "ric.app": "App",
    "ric.learned": "LearnedApp",
    "ric.loop": "Ric",
    "ric.trained": "TrainedApp",
    "forecasting.forecaster": "Forecaster",
    "forecasting.storing": "open_forecaster",
    "experiments.benchmarking": "benchmark",
    "experiments.comparing": "compare",
    "experiments.conflicts": "conflicts",
    "experiments.coverage": "coverage",
    "experiments.fitting": "fit twin_from_reports",
    "experiments.fitting.counters.exporting": "write_exports",
    "experiments.pool": "cluster",
    "experiments.sweeping": "sweep",
    "experiments.tasks": "benchmark_tasks",
    "experiments.twins": "make_twin",
    "apps.forecast": "Forecast",
    "apps.association.learned": "LearnedAssociation",
    "apps.beams.learned": "LearnedBeams",
    "apps.handover.learned": "LearnedHandover",
    "apps.power.learned": "LearnedPower",
    "apps.sleep.learned": "LearnedSleep",
    "apps.slicing.learned": "LearnedSlicing",
    "apps.steering.learned": "LearnedSteering",
    "training.environment": "AppEnv",
    "training.forecasters": "fit_forecaster",
    "training.importing": "import_model",
    "training.parallel": "AppParallelEnv",
    "training.trainer": "train",
    "training.trajectories": "read_trajectories",
    "training.vector": "AppVectorEnv",
    "intents.questions": "Answer ask",
    "upkeep.detectors": "Alarm Detector make_detector",
    "upkeep.loop": "Upkeep",
    "upkeep.plan": "Plan",
    "upkeep.watching": "drift",
    "upkeep.services": "learn_services predict_services",
    "placement.comparing": "compare_placements",
    "placement.sites": "compare_forecast_placements",
    "controller.doctor": "doctor",
    "controller.e2_nodes": "offer_twin twin_config",
    "controller.energy_planning": "plan_energy",
    "controller.following": "follow_drift follow_forecasts",
    "controller.forecasting": "forecast",
    "controller.intending": "intent",
    "controller.replaying": "replay",
    "controller.running": "run",
    "server.serving": "serve",
}
_MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}

__all__ = sorted(_MODULES)

register_environments()


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'ranloom' has no attribute '{name}'")
    # Kept, since an app may write `ranloom.Control` in every step.
    return globals().setdefault(name, getattr(import_module(f"ranloom.{_MODULES[name]}"), name))


def __dir__() -> list[str]:
    return list({*globals(), *__all__})
