"""Numbers within limits, whether they were typed as flags or passed from Python."""

from contextlib import suppress

from s3tui.engine.errors import BadInput

MOST_SEED = 2**64 - 1


def whole_number(given: object, least: int, most: int) -> int:
    """Reads an integer from `least` to `most`, or raises `BadInput`."""
    try:
        number = int(str(given))
    except ValueError:
        raise BadInput(f"`{given}` is not a whole number") from None
    if not least <= number <= most:
        raise BadInput(f"{number} is not from {least} to {most}")
    return number


def real_number(given: object, least: float, most: float) -> float:
    """Reads a number from `least` to `most`, or raises `BadInput`."""
    with suppress(ValueError):
        if least <= (number := float(str(given))) <= most:
            return number
    raise BadInput(f"`{given}` is not a number from {least:g} to {most:g}")
