"""The time limit on the rules themselves, for the commands that have a `--timeout`."""

LEAST_RULES_TIME = 5.0
"""A short timeout is meant for policies, and must not stop a sound game on a busy machine."""


def rules_time(timeout: float) -> float:
    """Returns the seconds that a game may take to get from one decision to the next."""
    return max(timeout, LEAST_RULES_TIME)


def stalled(timeout: float) -> str:
    """Returns the error message for a game whose rules ran for too long between decisions."""
    return (
        f"the rules ran for over {rules_time(timeout):g} s without reaching a decision; "
        "run `s3tui pack check` on the scenario's pack, or raise `--timeout`"
    )
