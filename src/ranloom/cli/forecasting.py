"""The commands of forecasting."""

import typer

commands = typer.Typer()
