"""Markdown tables, printed a row at a time."""


def head(*headings, words=1):
    """Start a table. The columns after the first `words` hold numbers."""
    print()
    row(*headings)
    print("|" + "---|" * words + "--:|" * (len(headings) - words))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def duration(seconds):
    """Return a time in a unit that suits it, with three digits."""
    if seconds >= 0.9995:
        return f"{seconds:.3g} s"
    return f"{1e3 * seconds:.3g} ms" if seconds >= 1e-4 else f"{1e6 * seconds:.3g} µs"
