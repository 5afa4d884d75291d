"""`python -m ranloom`."""

from ranloom.cli.main import main

main()
