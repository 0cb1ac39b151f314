"""The words of Shock's fights and races, explained for a player."""

from s3tui.engine.teaching import Term

VOCABULARY = (
    Term(
        "Bonus",
        "Every roll is a Hot and a Cold ten-sided die. The lower one counts: it is added if Hot, "
        "and taken off if Cold. A tie gives 0.",
        ("hot", "cold", "roll"),
    ),
    Term(
        "Skill",
        "What a character adds the Bonus to. Melee, Ranged and Magic hit, and Athletics and "
        "Riding Push.",
        ("melee", "ranged", "magic", "athletics", "riding", "untrained"),
    ),
    Term(
        "Attack",
        "Two rolls. Skill and Bonus must meet the target's Defence to hit. Then damage and Bonus "
        "must meet their Toughness to harm.",
        ("action", "to hit", "hold back"),
    ),
    Term(
        "Defence",
        "The total that an attack needs to hit. It is 0 for the surprised and the Incapacitated.",
    ),
    Term(
        "Damage",
        "After a hit, the weapon's damage and a Bonus must meet Toughness. That deals 1 Shock, "
        "and a Wound for every 3 over.",
        ("hurts", "shock only", "no harm"),
    ),
    Term(
        "Toughness",
        "Endurance and armor together: the total that a damage roll needs to do any harm.",
    ),
    Term(
        "Rating",
        "How well a roll went: 1 for every full 3 by which it beat its target.",
        ("success rating", "lesser result"),
    ),
    Term(
        "Shock",
        "Pain and exhaustion. Above Endurance it Impairs. Above twice Endurance, where its track "
        "is full, it Incapacitates.",
    ),
    Term(
        "Endurance",
        "How much Shock a character, or a mount, takes without any penalty.",
    ),
    Term(
        "Wound",
        "A real injury. Two Impair, three leave a character Incapacitated and Dying, and four "
        "kill.",
        ("kills", "dead"),
    ),
    Term(
        "Impaired",
        "Every Skill, and Defence, is 3 lower. It comes of Shock above Endurance, of 2 Wounds, or "
        "of a knockout attack.",
    ),
    Term(
        "Incapacitated",
        "Unable to attack, defend or Push, and at half speed. In a fight that is out, unless "
        "there is an alarm to crawl to.",
        ("incapacitates", "incapacitation", "out"),
    ),
    Term(
        "Unconscious",
        "Incapacitated twice over, or cleanly knocked out. The Unconscious cannot even crawl.",
    ),
    Term(
        "Dying",
        "Takes Shock every round, and then Wounds, until dead. It comes of 3 Wounds, or of Shock "
        "above three times Endurance.",
        ("fading",),
    ),
    Term(
        "Knockout",
        "An attack that deals no Wounds. Damage 3 over Toughness Impairs, 6 over Incapacitates, "
        "and 9 over leaves Unconscious.",
        ("knock out",),
    ),
    Term(
        "Encumbered",
        "Weighed down by armor or a load: takes 1 more Shock whenever they take any. Dropping a "
        "load takes a turn.",
        ("load",),
    ),
    Term(
        "Mishap",
        "A Cold die of 10 in a close attack. The attacker takes 2 Shock, hit or miss.",
        ("winded",),
    ),
    Term(
        "Stymied",
        "Hampered, as by smoke. The Cold die is always taken off the roll, and the Hot die is "
        "never added.",
    ),
    Term(
        "Surprised",
        "Has no turn and no Defence in the first round.",
    ),
    Term(
        "Bleeding",
        "Takes 1 Shock every round. Some knives and arrows cause it in place of their first Wound.",
        ("bleed",),
    ),
    Term(
        "Spell",
        "An attack that rolls Magic, and costs its caster 1 Shock.",
    ),
    Term(
        "Alarm",
        "An Incapacitated foe crawls for it at half speed, and the heroes lose if one gets there.",
        ("crawled", "crawls"),
    ),
    Term(
        "Round",
        "Everyone has one turn. The sides take turns about, heroes first.",
    ),
    Term(
        "Pace",
        "Running at the usual speed, which needs no roll and costs no Shock.",
        ("keep pace", "metres", "the line"),
    ),
    Term(
        "Push",
        "Extra speed or lifting for Shock. Ratings 0 and 1 give one and a half times the usual, "
        "and 2 or more give double. The trained may take rating 0 unrolled.",
        ("pushes", "fails"),
    ),
    Term(
        "Hurdle",
        "Something heavy across the course. Lift it, along with any load that you carry, or go "
        "the long way round.",
        ("lift", "lifts it", "go round"),
    ),
    Term(
        "Mount",
        "A beast or a machine. It takes the Shock of its rider's Pushes, and the rider can leave "
        "it and go on afoot.",
        ("afoot",),
    ),
)
