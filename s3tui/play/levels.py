"""The difficulty levels, which are names for built-in policies."""

LEVELS = {
    "steady": "Easy",
    "veteran": "Normal",
    "tactician": "Hard",
    "adept": "Expert",
    "master": "Master",
}
"""The title of each level by its policy, the easiest first."""


def level_rank(policy: str) -> int:
    """Returns a policy's place among the levels, from 0, or -1 if it is not a level."""
    return list(LEVELS).index(policy) if policy in LEVELS else -1
