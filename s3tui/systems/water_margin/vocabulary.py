"""The words of Water Margin scenes and chases, explained for a player."""

from s3tui.engine.teaching import Term

VOCABULARY = (
    Term(
        "Chance",
        "Two dice must total this or less. It is the task's ease plus the bonuses that apply.",
        ("roll", "or under", "attempt", "failure"),
    ),
    Term(
        "Ease",
        "How easy a task is for anybody, from 1 to 10. In a bout, one player picks it for both.",
        ("strategy",),
    ),
    Term(
        "Degree",
        "How well a success went: the higher die, or both dice if they match. It becomes yards "
        "leapt, fish caught or ground gained.",
        ("enough", "falls short"),
    ),
    Term(
        "Unskilled",
        "With no bonus that helps at a task, the chance is 2 lower.",
    ),
    Term(
        "Over ten",
        "With a chance above 10, take a sure degree of 4, or roll and fail only on double six: "
        "adding doubles, or adding the excess to the degree.",
        ("sure degree", "adding doubles"),
    ),
    Term(
        "Snake-eyes",
        "Two 1s. It succeeds with degree 1, and brings a misfortune: 1 fatigue.",
    ),
    Term(
        "Motivation",
        "Spend it before a roll to raise the chance: 1 buys +1, 3 buys +2, and 6 buys +3. It does "
        "not come back by itself.",
        ("effort", "claim"),
    ),
    Term(
        "Energy",
        "The most that bonuses and effort can add to a roll. Fatigue, shock, poison and disease "
        "all lower it.",
        ("exhausted",),
    ),
    Term(
        "Body",
        "How much harm a character can take. At 0 they die.",
        ("wounds", "damage", "dead", "death's door"),
    ),
    Term(
        "Fatigue",
        "Tiredness from long travel, sprinting or misfortune. Each point locks 1 energy until a "
        "rest removes it.",
        ("tiring", "fresh", "recovery"),
    ),
    Term(
        "Shock",
        "Energy lost to a blow or a war shout. Any rest clears it.",
    ),
    Term(
        "Bad joss",
        "Ill luck. It makes a disease attack harder.",
    ),
    Term(
        "Opposed",
        "Both roll, and the higher total that succeeds wins, by its degree less the loser's. A "
        "tie settles nothing.",
        ("ahead", "level", "behind", "prevails"),
    ),
    Term(
        "Bout",
        "A series of opposed rolls. Each win takes its margin off the other's points, until one "
        "side has none.",
        ("rally",),
    ),
    Term(
        "Way",
        "One way to go on with the story. Its rolls are made in order, and it fails if one of "
        "them does.",
        ("step", "give up"),
    ),
    Term(
        "Deadline",
        "The scene is lost when its time runs out. A way shows the time that it takes, if that is "
        "a minute or more.",
        ("you lose", "you win"),
    ),
    Term(
        "Notice",
        "A watcher's roll to see a thief or a sneak. The better the degree of the sneaking, the "
        "lower their chance.",
    ),
    Term(
        "Fall",
        "A failed climb, ride or swim gets one more roll, at −4, to save it. After that come dice "
        "of damage, or the water.",
        ("save", "fallen", "breath", "surface", "covered"),
    ),
    Term(
        "Poison",
        "It attacks at set times, draining energy and then body. Your roll blocks it, heals, and "
        "then weakens it until it is neutralised.",
        ("it gains", "it is held", "it weakens", "neutralised", "antidote", "venom", "paralysed"),
    ),
    Term(
        "Disease",
        "It attacks once a day. Split your degree between blocking its damage, healing, and "
        "shortening its duration.",
        (
            "duration",
            "mend",
            "block",
            "shorten",
            "heal",
            "treatment",
            "in a coma",
            "light damage",
            "bad damage",
            "serious damage",
        ),
    ),
    Term(
        "Virulence",
        "The strength of a poison or a disease, which is added to its chance.",
    ),
    Term(
        "Wine",
        "Every two cups take 1 off your chances. The drunk may roll for inspiration, a short "
        "bonus, and pass out if they fail.",
        ("cups", "drunk", "inspiration"),
    ),
    Term(
        "Frozen",
        "Held still by a war cry, for as many rounds as its degree. A round is one second.",
    ),
    Term(
        "Study",
        "A roll to improve a skill. Half its degree is experience, and a bonus costs its own "
        "value in experience.",
        ("experience", "subject", "lesson", "regime"),
    ),
    Term(
        "Separation",
        "The gap in a chase. Each leg's opposed roll widens or closes it. At 0 the quarry is "
        "caught, and when it is full they escape.",
        ("the chase", "gain", "lose", "no change"),
    ),
    Term(
        "Leg",
        "Ten seconds of a chase, with one roll for each runner. A quarry who lasts every leg "
        "escapes.",
    ),
    Term(
        "Route",
        "The quarry picks the route for each leg, and the pursuer has to follow. Pick ground that "
        "suits your skills and not theirs.",
        ("quarry", "pursuer"),
    ),
    Term(
        "Pace",
        "How a runner takes a route. Each pace is a task with its own chance, and a sprint is "
        "tiring.",
        ("steed",),
    ),
)
