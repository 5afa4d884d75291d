"""The commands of serving."""

import typer

commands = typer.Typer()
