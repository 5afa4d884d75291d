"""The Gymnasium ids. They are registered when Gymnasium is imported, before or after ranloom.

Importing Gymnasium here would load NumPy too, and slow the start of every command.
"""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# A version rises when the same seed and actions would give other observations or rewards.
APPS_BY_ID = {
    "ranloom/Slicing-v0": "ranloom.apps.learned_slicing:LearnedSlicing",
    "ranloom/Sleep-v0": "ranloom.apps.learned_sleep:LearnedSleep",
    "ranloom/Steering-v0": "ranloom.apps.learned_steering:LearnedSteering",
}
ANY_APP_ID = "ranloom/App-v0"


def register_environments() -> None:
    """Register the ids now if Gymnasium is loaded, and otherwise as soon as it is."""
    if "gymnasium" in sys.modules:
        _register(sys.modules["gymnasium"])
    elif _AFTER_IMPORT not in sys.meta_path:
        sys.meta_path.insert(0, _AFTER_IMPORT)


def _register(gymnasium: ModuleType) -> None:
    for name in (*APPS_BY_ID, ANY_APP_ID):
        if name not in gymnasium.registry:
            gymnasium.register(
                name,
                entry_point="ranloom.training.environment:AppEnv",
                vector_entry_point="ranloom.training.vector:AppVectorEnv",
                kwargs={"app": APPS_BY_ID[name]} if name in APPS_BY_ID else {},
            )


class _AfterImport:
    """An import hook that leaves finding and loading Gymnasium to Python, and then registers."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name != "gymnasium":
            return None
        others = (finder for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is None or spec.loader is None:
            return spec
        load = spec.loader.exec_module

        def load_and_register(module: ModuleType) -> None:
            load(module)
            # The loader of an archive serves other modules too.
            if module.__name__ == name:
                _register(module)

        spec.loader.exec_module = load_and_register  # type: ignore[method-assign]
        return spec


_AFTER_IMPORT = _AfterImport()
