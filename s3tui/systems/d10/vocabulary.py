"""The words of d10 skills, explained for a player."""

from s3tui.engine.teaching import Term

VOCABULARY = (
    Term(
        "Success",
        "Each ten-sided die that shows 8, 9 or 10. A 10 also adds another die. A task says how "
        "many successes it needs.",
        ("successes", "successes needed", "failure", "DC"),
    ),
    Term(
        "Pool",
        "The dice of a roll: an attribute, a skill and anything that helps or hinders. High "
        "levels add successes to a roll that has one.",
        ("dice", "die"),
    ),
    Term(
        "Attribute",
        "A natural gift, such as Strength or Intelligence. It gives a die for each point, and 2 "
        "is average.",
        (
            "strength",
            "dexterity",
            "stamina",
            "intelligence",
            "perception",
            "resolve",
            "presence",
            "manipulation",
            "composure",
        ),
    ),
    Term(
        "Skill",
        "Something learnt, such as Medicine. It gives a die for each level, or half as many "
        "without a specialty that fits.",
        ("level",),
    ),
    Term(
        "Specialty",
        "The part of a skill that a character knows best, shown in brackets. One that fits adds 1 "
        "die. Without one, the skill is halved.",
        ("halved",),
    ),
    Term(
        "Untrained",
        "Level 0 in a skill. A physical roll loses 1 success, a social roll loses 2, and a mental "
        "roll cannot be made.",
    ),
    Term(
        "Task",
        "Something to be done. On a turn a character works at one, helps an ally with one, or "
        "waits.",
        ("wait", "no roll", "later"),
    ),
    Term(
        "Approach",
        "One way to go about a task, with its own attribute and skill.",
    ),
    Term(
        "Extended",
        "A long task whose successes add up from turn to turn, whoever rolls them. Its 1s add up "
        "too, and too many wipe out the work.",
        ("done", "gain", "no gain", "all lost", "headway", "ones"),
    ),
    Term(
        "Help",
        "The helper rolls, and each success is one more die for the ally's next turn at that "
        "task. Only the best helper counts.",
        ("helps", "no help", "or more"),
    ),
    Term(
        "Opposed",
        "The other side rolls too, and more successes win. A tie goes to whoever acts, or in an "
        "even contest is a draw.",
        ("against", "a draw"),
    ),
    Term(
        "Optional",
        "A task that the act can be won without. It gives dice, time or XP, for the turns that it "
        "takes.",
    ),
    Term(
        "One try",
        "A task that a failure ruins. If it is not optional, that loses the scene.",
        ("ruined", "ruined for good"),
    ),
    Term(
        "Clock",
        "The time that is left in the act. It drops by one when everyone has had a turn, and some "
        "failures cost more.",
        ("time lost", "risks", "round"),
    ),
    Term(
        "Chance die",
        "What is rolled when a pool has no dice left. It succeeds only on a 10, and a 1 is a "
        "botch, which costs time.",
        ("botch",),
    ),
    Term(
        "XP",
        "Experience, which is earned by an act and spent before the next on levels, specialties "
        "and feats.",
        ("spend", "keep"),
    ),
    Term(
        "Feat",
        "A knack bought with XP. It adds dice to one skill, or lets a 9 or an 8 add a die as a 10 "
        "does.",
        ("adds a die",),
    ),
    Term(
        "Discount",
        "Levels 6, 9, 12 and 15 of a skill each take XP off one of its feats.",
    ),
    Term(
        "Lent",
        "Levels that last for only a part of the scene. XP spent on top of them is not lost when "
        "they fade.",
    ),
    Term(
        "Act",
        "One part of a scene, with its own tasks and clock. Losing any act loses the scene.",
        ("scene",),
    ),
    Term(
        "Cast",
        "The characters, with their skills. Their specialties are in brackets.",
    ),
)
