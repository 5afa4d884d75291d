"""The command `conflicts`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

import ranloom
from ranloom.cli import options as o
from ranloom.cli.output import answer, change_text, number, progress_bar, say, show_table

commands = typer.Typer()


@commands.command()
def conflicts(
    scenario: o.ScenarioArgument = "hetnet",
    apps: o.Apps = None,
    seeds: Annotated[
        str | None, Option(help="A range or a list; by default 8 from --seed, or 100-107.")
    ] = None,
    seconds: o.Seconds = None,
    out: Annotated[Path | None, Option(help="An HTML file for the matrix.")] = None,
    overwrite: o.Overwrite = False,
    workers: o.Workers = None,
    ray: o.Ray = None,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """Find which apps undo each other, and place them on the RIC, the CU or the DU."""
    from ranloom.experiments.comparing import seeds_of

    def compute() -> Any:
        with ranloom.cluster(ray), progress_bar("Running pairs") as progress:
            return ranloom.conflicts(
                scenario,
                apps,
                seeds_of(seeds, seed, 8),
                out=out,
                overwrite=overwrite,
                workers=workers,
                progress=progress,
                seconds=seconds,
                profile=profile,
                changes=changes or (),
            )

    answer(compute, _show, as_json)


def _show(result: Any) -> None:
    effects = {(effect.app, effect.other): effect for effect in result.effects}

    def entry(app: str, other: str) -> str:
        if app == other:
            return f"[{change_text(result.apps[app].change)}]"
        effect = effects[app, other]
        return change_text(effect.aim) + " !" * bool(effect.conflict) + " *" * bool(effect.knobs)

    rows = [
        (app, alone.aim or "no sure gain", *(entry(app, other) for other in result.apps))
        for app, alone in result.apps.items()
    ]
    title = "Each app's aim: [against no apps], and the further change when another joins it"
    show_table(title, ["app", "aim", *result.apps], rows, left=2)
    for effect in result.effects:
        if effect.knobs and effect.app < effect.other:
            say(f"* {effect.app} and {effect.other} both write {', '.join(effect.knobs)}.")
        if effect.conflict:
            pair = ", ".join(effect.remedy or ())
            remedy = f" Remedy: --set 'controller.apart=[[{pair}]]'" * bool(pair)
            say(f"! {effect.app} with {effect.other}: {effect.conflict}.{remedy}")
    hosts = [
        (app, a.host or f"none: {a.why_not}", number(a.latency_ms), number(a.needs["period_ms"]))
        for app, a in result.apps.items()
    ]
    show_table("", ["app", "host", "latency_ms", "period_ms"], hosts, left=2)
    if result.page:
        say(f"Matrix: {result.page}")
