"""The Gymnasium ids. They name their code as text, so that registering them loads none of it."""

import gymnasium

# A version rises when the same seed and actions would give other observations or rewards.
APPS_BY_ID = {
    "ranloom/Slicing-v0": "slicing.ppo",
    "ranloom/Sleep-v0": "sleep.ppo",
    "ranloom/Steering-v0": "steering.ppo",
    "ranloom/Power-v0": "power.ppo",
    "ranloom/Beams-v0": "beams.ppo",
    "ranloom/Handover-v0": "handover.ppo",
    "ranloom/Association-v0": "association.ppo",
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
