"""Markdown tables, printed a row at a time so that a long run shows its progress."""


def heading(*cells: object) -> None:
    """Starts a table with these column titles."""
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def row(*cells: object) -> None:
    """Prints one row of the table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
