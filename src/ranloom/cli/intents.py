"""The commands `intent` and `intents`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from ranloom.cli import options as o
from ranloom.cli.output import number, print_json, progress_bar, say, show_table
from ranloom.network.errors import InputError

commands = typer.Typer()
stored = typer.Typer(help="List, show and withdraw applied intents.", no_args_is_help=True)
commands.add_typer(stored, name="intents")

Number = Annotated[int, Argument(metavar="ID")]


@commands.command()
def intent(
    text: Annotated[str | None, Argument(metavar="[TEXT]", help="Plain words, or JSON.")] = None,
    file: Annotated[Path | None, Option(help="A sentence on each line, or a JSON file.")] = None,
    goal: Annotated[
        list[str] | None, Option(help="In place of words, as in metric=delay,to=5,slice=urllc.")
    ] = None,
    protect: Annotated[list[str] | None, Option(help="With --goal: a metric to keep.")] = None,
    parse_only: Annotated[bool, Option("--parse-only", help="Do not rehearse.")] = False,
    scenario: Annotated[str | None, Option(help="A name or a YAML file; else hetnet.")] = None,
    server: o.Server = None,
    apply: Annotated[bool, Option("--apply", help="Carry it out, if it is accepted.")] = False,
    hours: Annotated[float, Option(help="How far ahead to rehearse, up to a day.")] = 24.0,
    apps: Annotated[str | None, Option(metavar="A,B", help="The apps to choose from.")] = None,
    seconds: Annotated[float | None, Option(help="With --apply: how long to watch a twin.")] = None,
    plan: Annotated[
        Path | None, Option(metavar="DIR", help="Write a weekly energy plan there, and no more.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a plan at --plan.")] = False,
    model: Annotated[
        str | None,
        Option(help="Who reads sentences: auto, small, grammar, a model or a URL."),
    ] = None,
    validator: Annotated[
        str | None, Option(help="rehearsal, or paper: forecasts and a look-up table.")
    ] = None,
    workers: o.Workers = None,
    seed: o.Seed = None,
    changes: o.Changes = None,
    profile: o.Profile = None,
    as_json: o.Json = False,
) -> None:
    """Say what you want, see it rehearsed on twins, and with --apply have it carried out."""
    from ranloom.intents.stating import flagged_intent, read_requests

    if [text, file, goal].count(None) != 2 or (protect and not goal):
        raise InputError("give one of TEXT, --file and --goal; --protect goes with --goal")
    if server and (scenario or changes or profile or apps or seconds or seed is not None):
        raise InputError("--server names the network, so the flags of a scenario do not go with it")
    if server and (model or validator):
        raise InputError("--model and --validator do not go with --server, which has its own")
    one = flagged_intent(goal, protect or ()) if goal else text or ""
    requests = read_requests(file) if file else [one]
    if plan:
        if server or apply or parse_only or apps or seconds or validator or len(requests) != 1:
            raise InputError(
                "--plan takes one request and a scenario, and changes no network. It does not go "
                "with --server, --apply, --parse-only, --apps, --seconds or --validator"
            )
        options = {"changes": changes or (), "profile": profile, "seed": seed, "model": model}
        _plan(requests[0], scenario, plan, as_json, overwrite=overwrite, **options)
        return
    asked: dict[str, Any] = {"parse_only": parse_only, "apply": apply, "hours": hours}
    if server:
        from ranloom.server.client import send_intents

        results = send_intents(server, requests, **asked)
    else:
        from ranloom.controller.intending import intents

        asked |= {"apps": apps, "workers": workers, "told": _tell, "seconds": seconds, "seed": seed}
        asked |= {"model": model, "validator": validator or "rehearsal"}
        with redirect_stdout(sys.stderr), progress_bar("Rehearsing") as progress:
            found = intents(
                requests,
                scenario,
                progress=progress,
                changes=changes or (),
                profile=profile,
                **asked,
            )
        results = [result.as_dict() for result in found]
    if as_json:
        print_json({"results": results} if file else results[0])
    else:
        for result in results:
            _show(result, apply, server, heading=bool(file))


@stored.command("list")
def list_intents(as_json: o.Json = False) -> None:
    """List every intent that was applied, with its state."""
    from ranloom.store.intents import IntentStore

    found = IntentStore().all()
    if as_json:
        print_json({"intents": [entry.as_dict() for entry in found]})
    elif found:
        rows = [(str(s.id), s.network, s.now.state, ", ".join(s.now.apps), s.text) for s in found]
        show_table("", ["id", "network", "state", "apps", "intent"], rows, left=5)
    else:
        say("No intent has been applied. Try: ranloom intent 'cut power by 20%' --apply")


@stored.command()
def show(id_: Number, as_json: o.Json = False) -> None:
    """Show an intent, and every change of its state."""
    from ranloom.store.intents import IntentStore

    entry, steps = IntentStore().get(id_), IntentStore().history(id_)
    if as_json:
        print_json(IntentStore().described(id_))
    else:
        rows = [(step.time, step.state, ", ".join(step.apps), step.reason) for step in steps]
        show_table(
            f"{entry.network}: {entry.intent}", ["time", "state", "apps", "why"], rows, left=4
        )


@stored.command()
def withdraw(id_: Number, as_json: o.Json = False) -> None:
    """End an intent. A controller that runs on this workspace stops its apps."""
    from ranloom.store.intents import IntentStore

    entry = IntentStore().withdraw(id_)
    if as_json:
        print_json(entry.as_dict())
    else:
        say(f"Intent {entry.id} is withdrawn.")


def _plan(request: Any, scenario: str | None, folder: Path, as_json: bool, **options: Any) -> None:
    from ranloom.controller.energy_planning import plan_energy

    with progress_bar("Planning") as progress:
        result = plan_energy(request, scenario, folder, progress=progress, **options).as_dict()
    if as_json:
        print_json(result)
    elif _show_understood(result):
        _show_plan(result)
        say(f"Nothing was changed. The plan and its report: {folder}")


def _show_plan(result: dict[str, Any]) -> None:
    saving, margin, test = result["predicted"], result["margin"], result["backtest"]
    if saving["saved_kwh_per_week"]:
        rows = [
            (what, number(saving[key]), " to ".join(map(number, saving[f"{key}_interval"])))
            for what, key in (
                ("kWh a week", "saved_kwh_per_week"),
                ("% in those hours", "saved_percent"),
            )
        ]
        show_table("", ["saved", "likely", "across the assumptions"], rows)
        say(
            f"Margin: the fullest cell keeps {margin['usual_percent']:.0f}% free on a usual day, "
            f"and {margin['worst_percent']:.0f}% at worst. Cells at risk: {len(result['risks'])}."
        )
        say(
            f"Backtest: the draft overloaded a cell in {test['draft_overloaded_hours']} of "
            f"{test['hours']} unseen hours. Hours of the week cut back: {len(test['cut_back'])}."
        )
    say(f"{result['verdict'].capitalize()}. {result['reason']}")


def _tell(entry: Any) -> None:
    say(f"Intent {entry.id} is {entry.now.state}. {entry.now.reason}", stderr=True)


def _show_understood(result: dict[str, Any]) -> bool:
    """Print how a request was read, and return whether a verdict follows."""
    from ranloom.network.goal import Intent

    if result["kind"] != "intent":
        say(f"{result['kind'].capitalize()}: {result['message']}")
        return False
    parts = {key: result[key] for key in Intent.model_fields if key in result}
    say(f"Understood: {Intent(**parts)}.")
    if result["message"]:
        say(result["message"])
    return "verdict" in result


def _show(result: dict[str, Any], apply: bool, server: str | None, heading: bool) -> None:
    if heading:
        say(f"\n> {result['text']}")
    if not _show_understood(result):
        return
    if predicted := result["predicted"]:
        _show_prediction(predicted, result["period"])
        say("Assumed: " + " ".join(result["assumed"]))
    say(f"{result['verdict'].capitalize()}. {result['reason']}")
    if applied := result.get("applied"):
        say(f"Intent {applied['id']} is {applied['state']}. {applied['reason']}")
        if server:  # in this workspace its number may be another intent's
            say(f"To withdraw it, open {server.rstrip('/')}/intents")
        elif applied["state"] != "withdrawn":
            say(f"It stays in force until: ranloom intents withdraw {applied['id']}")
    elif result["verdict"] == "accepted":
        say("Nothing was changed. Add --apply to carry it out.")
    else:
        say("Nothing was changed" + (": only an accepted intent is applied." if apply else "."))


def _show_prediction(predicted: dict[str, Any], period: dict[str, Any]) -> None:
    rows = [
        (
            check["what"],
            check["unit"],
            *map(number, (check["without"], check["with"])),
            " to ".join(map(number, check["range"] or ())),
            f"{check['held_percent']:.0f}%" + ("" if check["holds"] else " (not sure)"),
        )
        for check in predicted["checks"]
    ]
    title = (
        f"{period['hours']:g} h from {period['from']}, busiest at {period['busiest']}, "
        f"on {predicted['twins']} twins"
    )
    show_table(title, ["", "unit", "without", "with", "9 twins in 10", "held on"], rows, left=2)
