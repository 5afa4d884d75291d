import csv

import pytest


@pytest.fixture(scope="session")
def rows(shared):
    """Read a reference table. Numbers become floats."""

    def read(name):
        with (shared / "reference" / name).open() as file:
            return [
                {key: text if text.isalpha() else float(text) for key, text in row.items()}
                for row in csv.DictReader(file)
            ]

    return read
