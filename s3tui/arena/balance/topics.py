"""The topics of the balance report, in the order in which they are shown."""

from typing import NamedTuple

ALL = "all"
"""The label of a topic's headline figure, or of the whole that its other labels are parts of."""
NO_STUNT = "no stunt"


class Topic(NamedTuple):
    key: str
    """In the JSON document."""
    title: str = ""
    note: str = ""
    summary: str = ""
    """What the headline figure is called, where there is one."""
    parts: bool = False
    """Each label is a share of `ALL`, so a game that does not mention it counts against it."""


TOPICS = {
    topic.key: topic
    for topic in (
        Topic("first_move", summary="First mover's score"),
        Topic(
            "comebacks",
            "Other comebacks",
            "How often a side wins after being the first to suffer this.",
            summary="Comebacks",
        ),
        Topic("falls", "Who falls", "How often each is down or out at the end of a fight."),
        Topic(
            "deciders",
            "What lands the last knockout",
            "Shares of the games that were fought to the last knockout.",
            parts=True,
        ),
        Topic("weapons", "Weapons", "How often an attack with each beats the defence."),
        Topic("tricks", "Tricks", "How often a throw with each succeeds."),
        Topic("risk", "Risk", "How often a throw at each level succeeds."),
        Topic("choices", "Choices", "The side's score in the games in which it chose this."),
        Topic("scenes", "Scenes", "The share of playthroughs that reach each."),
    )
}
