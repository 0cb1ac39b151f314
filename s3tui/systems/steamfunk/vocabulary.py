"""The words of Steamfunkateers, explained for a player."""

from s3tui.engine.teaching import Term

VOCABULARY = (
    Term(
        "Sixes",
        "Each side rolls a handful of six-sided dice, and the one with more sixes wins. With no "
        "six, a roll fails.",
        ("six", "roll", "check", "succeeds", "fails", "hits", "misses", "win", "failure"),
    ),
    Term(
        "Dice",
        "6d means six dice. A skill gives one die for each rank, and each condition takes one "
        "away.",
        tuple(f"{count}d" for count in range(1, 41)),
    ),
    Term(
        "Skill",
        "What a character rolls: Melee or Marksman to attack, Athletics to dodge or dash, and "
        "others for ploys and tasks.",
        ("rank", "melee", "marksman", "athletics"),
    ),
    Term(
        "Exchange",
        "One round, in which everyone has a turn. Those with the most Empathy go first.",
        ("empathy",),
    ),
    Term(
        "Action",
        "The one roll that a character makes on their turn, such as an attack, a ploy or a task.",
        ("attack", "hold back"),
    ),
    Term(
        "Zone",
        "Each box is a zone. A step to the next one is free, before or after the action, unless a "
        "foe or an obstacle is in the way.",
        ("step", "move", "stay"),
    ),
    Term(
        "Range",
        "A close weapon reaches its own zone, a short one the next zone too, and a long one any "
        "zone.",
    ),
    Term(
        "Dash",
        "A move past a foe or an obstacle, or over several zones. It takes the action, and a roll "
        "of Athletics.",
        ("obstacle",),
    ),
    Term(
        "Defence",
        "The roll against an attack: Athletics, or Melee against Melee if that is better. The "
        "attack lands only with more sixes.",
        ("defend", "holds", "beaten"),
    ),
    Term(
        "Condition",
        "A hurt that costs 1 die. A hit by 1, 2 or 3 sixes fills the mild, serious or grave slot, "
        "or the next free one above. With none free, you are out.",
        ("mild", "serious", "grave", "slot", "hurt"),
    ),
    Term(
        "Out",
        "No longer in the conflict, by being incapacitated or by giving in. A side with nobody "
        "left has lost.",
        ("incapacitated",),
    ),
    Term(
        "Vigor",
        "Spend 1 to reroll your dice that are not sixes, once in a roll, or to invoke a "
        "descriptor. Between two conflicts it buys ranks.",
        ("reroll", "review", "let it stand"),
    ),
    Term(
        "Tie",
        "Both sides have as many sixes, and at least one. A tied attack or ploy earns an Opening. "
        "Anything else works, but gives a foe the Opening.",
    ),
    Term(
        "Opening",
        "One free invocation, which comes of a tie. It adds 2 dice to a later roll of yours.",
    ),
    Term(
        "Ploy",
        "An action that gets the upper hand. If it wins, it makes a descriptor, with a free "
        "invocation for each six that it won by, up to 3.",
        ("upper hand",),
    ),
    Term(
        "Descriptor",
        "A fact that a ploy sticks on a character or a zone, such as Blinded. It can be invoked "
        "until somebody undoes it with Athletics.",
        ("undo",),
    ),
    Term(
        "Invoke",
        "Use a descriptor or an Opening for 2 more dice. Free invocations stack. After them, one "
        "more in a roll costs 1 Vigor.",
        ("invokes", "invocation", "free"),
    ),
    Term(
        "Teamwork",
        "An ally in the zone who has the skill may give up their turn to add 1 die. The better of "
        "them rolls.",
        ("helps", "helper", "muster"),
    ),
    Term(
        "Full Defense",
        "Give up your turn, before the exchange begins, for 2 more dice on every defence in it.",
        ("stance",),
    ),
    Term(
        "Step in",
        "An ally in the same zone may defend in the target's place, and takes whatever comes of "
        "it.",
        ("steps into the way", "step into the way"),
    ),
    Term(
        "Concede",
        "Leave the conflict before the dice fall, and gain 1 Vigor after it. You are back for any "
        "second conflict.",
        ("conceded", "concedes"),
    ),
    Term(
        "Fold",
        "Leave the conflict after being hit, without the condition and without any Vigor.",
        ("folded",),
    ),
    Term(
        "Task",
        "Work to be done under fire. A won roll adds a step when the exchange ends, unless the "
        "worker fails a defence in it.",
        ("work", "at work", "the work is lost"),
    ),
    Term(
        "Training",
        "Between two conflicts, Vigor buys a rank in a skill. The rank costs its new value, and "
        "adds 1 die.",
        ("keep",),
    ),
    Term(
        "Conflict",
        "A fight. It ends when one side is all out, or when the heroes have finished every task.",
    ),
)
