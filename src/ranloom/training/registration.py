"""The Gymnasium ids. They name their code as text, so that registering them loads none of it."""

import gymnasium

# A version rises when the same seed and actions would give other observations or rewards.
APPS_BY_ID = {
    "ranloom/Slicing-v0": "ranloom.apps.slicing.learned:LearnedSlicing",
    "ranloom/Sleep-v0": "ranloom.apps.sleep.learned:LearnedSleep",
    "ranloom/Steering-v0": "ranloom.apps.steering.learned:LearnedSteering",
}
ANY_APP_ID = "ranloom/App-v0"


def register_environments() -> None:
    """Make the ids known to `gymnasium.make` and `gymnasium.make_vec`."""
    for name in (*APPS_BY_ID, ANY_APP_ID):
        # A notebook that reloads ranloom comes here twice.
        if name not in gymnasium.registry:
            gymnasium.register(
                name,
                entry_point="ranloom.training.environment:AppEnv",
                vector_entry_point="ranloom.training.vector:AppVectorEnv",
                kwargs={"app": APPS_BY_ID[name]} if name in APPS_BY_ID else {},
            )
