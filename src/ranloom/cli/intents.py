"""The commands `intent` and `intents`."""

import json
from contextlib import redirect_stdout
from pathlib import Path
from sys import stderr
from typing import Annotated, Any

import typer
from typer import Argument, Option

from ranloom.cli import options as o
from ranloom.cli.output import number, progress_bar, say, show_table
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
    one = flagged_intent(goal, protect or ()) if goal else text or ""
    requests = read_requests(file) if file else [one]
    asked: dict[str, Any] = {"parse_only": parse_only, "apply": apply, "hours": hours}
    if server:
        from ranloom.server.client import send_intents

        results = send_intents(server, requests, **asked)
    else:
        from ranloom.controller.intending import intents

        asked |= {"apps": apps, "workers": workers, "told": _tell, "seconds": seconds, "seed": seed}
        with redirect_stdout(stderr), progress_bar("Rehearsing") as progress:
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
        print(json.dumps({"results": results} if file else results[0], allow_nan=False))
    else:
        for result in results:
            _show(result, apply, heading=bool(file))


@stored.command("list")
def list_intents(as_json: o.Json = False) -> None:
    """List every intent that was applied, with its state."""
    from ranloom.store.intents import IntentStore

    found = IntentStore().all()
    if as_json:
        print(json.dumps({"intents": [entry.as_dict() for entry in found]}))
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
        print(json.dumps(IntentStore().described(id_)))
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
    say(json.dumps(entry.as_dict()) if as_json else f"Intent {entry.id} is withdrawn.")


def _tell(entry: Any) -> None:
    say(f"Intent {entry.id} is {entry.now.state}. {entry.now.reason}", stderr=True)


def _show(result: dict[str, Any], apply: bool, heading: bool) -> None:
    from ranloom.network.goal import Intent

    if heading:
        say(f"\n> {result['text']}")
    if result["kind"] != "intent":
        say(f"{result['kind'].capitalize()}: {result['message']}")
        return
    say(f"Understood: {Intent(goals=result['goals'], protect=result['protect'])}.")
    if result["message"]:
        say(result["message"])
    if "verdict" not in result:
        return
    if predicted := result["predicted"]:
        _show_prediction(predicted, result["period"])
        say("Assumed: " + " ".join(result["assumed"]))
    say(f"{result['verdict'].capitalize()}. {result['reason']}")
    if applied := result.get("applied"):
        say(f"Intent {applied['id']} is {applied['state']}. {applied['reason']}")
        if applied["state"] != "withdrawn":
            say(f"It stays in force until: ranloom intents withdraw {applied['id']}")
    else:
        hint = " Add --apply to carry it out." * (result["verdict"] == "accepted")
        say(
            "Nothing was changed"
            + (": only an accepted intent is applied." if apply else ".")
            + hint
        )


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
