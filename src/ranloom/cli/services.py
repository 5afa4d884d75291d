"""The commands of services."""

import typer

commands = typer.Typer()
