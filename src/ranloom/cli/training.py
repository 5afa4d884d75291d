"""The command `train`."""

from typing import Annotated, Any

import typer
from typer import Argument, Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.endings import resumable
from ranloom.cli.models import Promote, Scenario, score_text, show_state
from ranloom.cli.output import answer, say, staged_bar

commands = typer.Typer()


@commands.command()
def train(
    app: Annotated[str, Argument(metavar="APP", help="An app's name, or file.py:Class.")],
    scenario: Scenario = None,
    steps: Annotated[
        int | None, Option(help="How long to train; by default the app's own.")
    ] = None,
    recipe: Annotated[str | None, Option(help="ppo or dqn, for a learned app.")] = None,
    option: o.TrainingOptions = None,
    warm: Annotated[bool, Option("--warm", help="Start from the app's current model.")] = False,
    device: Annotated[str, Option(help="auto, cpu, cuda or cuda:N.")] = "auto",
    tracking_uri: Annotated[
        str | None, Option(help="An MLflow server; by default SQLite in the workspace.")
    ] = None,
    restart: Annotated[bool, Option("--restart", help="Drop an interrupted training.")] = False,
    promote: Promote = False,
    ray: o.Ray = None,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """Train an app on the twin, and register its model. Run it again to resume."""

    def compute() -> Any:
        with resumable("training"), ranloom.cluster(ray), staged_bar() as progress:
            return ranloom.train(
                app,
                scenario,
                steps=steps,
                seed=seed,
                recipe=recipe,
                options=o.pairs_of(option),
                changes=changes or (),
                profile=profile,
                warm=warm,
                device=device,
                tracking_uri=tracking_uri,
                restart=restart,
                promote=promote,
                progress=progress,
            )

    answer(compute, _show_trainings, as_json)


def _show_trainings(result: Any) -> None:
    for training in result.trainings:
        verb = "Resumed and trained" if training.resumed else "Trained"
        scores = score_text(training.model.card["scores"])
        say(f"{verb} in {training.seconds:g} s on {training.device}: {scores}.")
        show_state(training.model)
    say(f"MLflow: {result.trainings[-1].tracking}")
