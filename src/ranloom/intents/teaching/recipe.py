"""`ranloom train language`: tunes the base model on generated lessons, by QLoRA."""

from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from ranloom.intents.teaching.lessons import ALL_TASKS, described, lessons, own_cases
from ranloom.intents.understanding.tuned import ADAPTER, INPUTS, KIND, NAME, prompt_of
from ranloom.models.card import Card, Draft, Model
from ranloom.network.errors import InputError
from ranloom.network.extras import require_extra
from ranloom.network.report import Report
from ranloom.ric.trained import TrainedApp
from ranloom.training.request import Request

if TYPE_CHECKING:
    from ranloom.training.job import Job


class Language(TrainedApp):
    """What `ranloom train` needs to know of the language model. It controls nothing."""

    name = NAME
    scenario = "testbed"
    recipe = f"{__name__}:qlora"
    model_kind = KIND

    def use(self, model: Model) -> None:
        raise InputError(f"{self.name} is a model for `ranloom intent`, and no app")

    def step(self, report: Report) -> None:
        return None


def qlora(request: Request, job: "Job") -> Draft:
    """Return a new adapter. No lesson is seen twice."""
    require_extra("llm", "Tuning the language model")
    from ranloom.training.language.tuning import Lesson, Tuning, tune
    from ranloom.training.language.weights import BASE, base_folder

    class Settings(Tuning):
        base: str = Field(BASE, min_length=1)
        sentences: Path | None = None

    if request.start:
        raise InputError("--warm: an adapter is always tuned from the base model")
    settings = request.settings(Settings)
    cases, base = own_cases(settings.sentences), base_folder(settings.base)
    made = lessons(ALL_TASKS, settings.steps * settings.batch_size, cases, request.seed)
    taught = [Lesson(prompt_of(task, text), f" {reply}") for task, text, reply in made]
    adapter, loss = tune(base, taught, settings, request.seed, job)
    card = Card(
        kind=KIND,
        inputs=INPUTS,
        settings=settings.model_dump(exclude={"sentences"}) | {"device": job.device.type},
        data=described(len(taught), cases),
        scores={"loss": round(loss, 4)},
    )
    return Draft(card, {ADAPTER: adapter})
