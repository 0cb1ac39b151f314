"""The difficulty levels, which are names for built-in policies."""

LEVELS = {
    "steady": "Easy",
    "veteran": "Normal",
    "tactician": "Hard",
    "adept": "Expert",
    "master": "Master",
}
"""The title of each level by its policy, the easiest first."""
