"""The time limit on the rules themselves, for the commands that have a `--timeout`."""

LEAST_RULES_TIME = 5.0
"""A short timeout is meant for policies, and must not stop a sound game on a busy machine."""


def rules_time(timeout: float) -> float:
    """The seconds that a game may take to get from one decision to the next."""
    return max(timeout, LEAST_RULES_TIME)


def stalled(timeout: float) -> str:
    """The message for a game that has run out of that time."""
    return (
        f"the rules ran for over {rules_time(timeout):g} s without reaching a decision; "
        "run `s3tui pack check` on the scenario's pack, or raise `--timeout`"
    )
