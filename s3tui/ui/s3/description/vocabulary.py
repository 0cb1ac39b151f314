"""S3's own words, each explained in a sentence or two."""

from s3tui.engine.teaching import Term
from s3tui.play.wagers import ALL_IN, BOLD, MOST_BOLD_COINS, STEADY
from s3tui.systems.s3.campaign.base import DEFEAT_ALARM, RETREAT_ALARM
from s3tui.systems.s3.combat.telegraph import WEAK_PENALTY
from s3tui.systems.s3.combat.verbs.walking import CLIMB_PER_STORY

_FIGURES = (
    Term(
        "Fortitude",
        "What a fighter can take. A blow is measured against the Fortitude that is left: under "
        "half takes 1, half or more takes 2, and more than all of it is a knockout.",
        ("Fort.",),
    ),
    Term("Breath", "It pays for stunts and talents, and comes back only with rest."),
    Term(
        "Adrenaline",
        "Each wound gives 1. It is added to every roll until the scene ends, unless the scenario "
        "makes it a penalty.",
    ),
    Term("Fortune", "Money and favours, spent on bribes and prices."),
    Term(
        "Armor",
        "It comes off every blow. It does not stop fire or acid unless it says so.",
        ("protection",),
    ),
    Term(
        "Blow",
        "The attacker's roll, plus the weapon's Damage, less the target's armor. Its size against "
        "the target's Fortitude decides the wound.",
    ),
    Term(
        "Damage",
        "A weapon's Damage is added to its blow. Damage is not Fortitude lost: it makes a wound "
        "of 1 or 2, or a knockout if it is more than the Fortitude that is left.",
    ),
    Term("Offense", "A weapon's bonus to the attack. It does not add to the blow."),
    Term("Defense", "A weapon's bonus to a parry."),
)
_WOUNDS = (
    Term("Scratch", "A blow of 0 or less. It does nothing."),
    Term("Light wound", "A blow under half of the Fortitude left: −1 Fortitude, +1 Adrenaline."),
    Term("Heavy wound", "A blow of half the Fortitude left or more: −2 Fortitude, +1 Adrenaline."),
    Term(
        "Knockout",
        "A blow of more than the Fortitude that is left. The fighter is out of the fight. Heroes "
        "never die.",
        ("% out", "is out", "are out", "falls", "fells", "you fall"),
    ),
    Term("Wound", "A light wound takes 1 Fortitude, and a heavy one 2. Each gives 1 Adrenaline."),
    Term("Hurt", "Wounded, injured or knocked out. A scratch does not count."),
    Term("Injury", "A hurt limb or a condition, in place of a heavy wound.", ("injure",)),
    Term("Bloodied", "At half Fortitude or less."),
)
_THROWS = (
    Term(
        "Wager",
        "How many coins you throw your pool as. The average never changes: many coins keep you "
        "near it, and few make very high and low rolls likelier.",
        ("coin",),
    ),
    Term(STEADY, "A wager of many coins, which rolls near the average."),
    Term(BOLD, f"A wager of 2 to {MOST_BOLD_COINS} coins. High and low rolls are both likelier."),
    Term(ALL_IN, "A wager of one coin: the whole pool, or nothing."),
    Term("Pool", "A skill's size: the most that its coins can roll."),
    Term("Roll", "The value of the coins that fall heads, plus Adrenaline and gear."),
    Term("Critical", "More than double the other total. A critical hit has two effects."),
    Term("Hit", "More than the other total. It lands a blow, an injury or a grapple."),
    Term(
        "Partial",
        "From half the other total up to equal. The attacker may disengage, or press.",
    ),
    Term(
        "Counter",
        "The defender's own blow. It lands if the attack is under half the defence, or is pressed.",
        ("countered",),
    ),
    Term("Press", "After a partial failure: land your blow and take the counter. Both may fall."),
    Term("Disengage", "After a partial failure: nobody lands a blow."),
    Term("Parry", "A defence against close weapons. It adds the weapon's Defense.", ("parries",)),
    Term("Dodge", "A defence against anything. Gear adds nothing to it."),
    Term(
        "Stunt",
        "Tricks added to a throw, for 1 Breath each. Every skill in it is thrown, and the best "
        "counts. The same stunt works once a scene.",
        ("trick",),
    ),
    Term("Talent", "A fighter's special ability. One that costs Breath is always a choice."),
    Term("Trait", "A foe's nature, a boss's phase or a passing condition."),
    Term(
        "Wind-up",
        "A trait that warns of what is coming. It takes effect when its rounds run out, unless it "
        "is answered first.",
    ),
    Term("Standing order", "A routine decision that is made for you, unless you ask to be asked."),
)
_CONDITIONS = (
    Term("Hurt arm", "No bonuses from weapons or styles.", ("injured arm",)),
    Term(
        "Both arms hurt",
        "No weapons, pins or strangles, though a talent or a zone may still give an attack.",
        ("no arms",),
    ),
    Term("Hurt leg", "Movement rolls are halved.", ("injured leg",)),
    Term(
        "Both legs hurt",
        "Movement rolls are quartered, and a move is a crawl that takes the action too.",
        ("no legs",),
    ),
    Term(
        "Blind",
        "Only close attacks, on someone who holds, blinded or has attacked the fighter, or whom "
        "they find by ear.",
    ),
    Term("Deaf", "Cannot find anyone by ear, or be reached by words."),
    Term("Stunned", "Loses the next turn and any hold, and cannot block.", ("stun",)),
    Term(
        "Burning",
        "A light wound as each of the fighter's turns starts. Water ends fire, and an action and "
        "a roll above 3 end any burn.",
        ("burn",),
    ),
    Term("Poisoned", "The poison acts as a later turn of the fighter's starts.", ("poison",)),
    Term(
        "Pinned",
        "Cannot move, and can attack only the holder. Each turn starts with a try at escape.",
        ("pin", "pinning"),
    ),
    Term(
        "Choked",
        "Next round the holder may throw against the victim's Fortitude, and a win is a knockout.",
        ("choking", "strangle"),
    ),
    Term("Dragged", "Takes a blow as each of the dragger's turns starts.", ("drag", "dragging")),
    Term("Hidden", "Cannot be attacked or blocked until they attack or a search finds them."),
    Term("Wrecked", "The mount is lost. Its riders have one turn to board another."),
    Term("Guarding", "Shields an ally or holds a zone, with a bonus to defend.", ("guard",)),
    Term("Assisting", "Adds to an ally's next attack and its blow.", ("assist",)),
    Term("Ready", "Attacks the first enemy who moves into reach, before they act."),
    Term(
        "Ward",
        "The one whom the heroes must protect or escort. A ward defends, but takes no turns.",
    ),
    Term("Wanted", "The one to capture: knocked out, or pinned or dragged as a round ends."),
    Term("Bystander", "On neither side. Cannot be attacked, but effects and hazards reach them."),
    Term("Surrendered", "Has given up, and takes no more turns."),
    Term("Boss", "The foe that this fight is built around."),
)
_GROUND = (
    Term("Cover", "The defence against ranged weapons that adds the cover of the defender's zone."),
    Term("Water", "It puts out fire at once."),
    Term("Edge", "A fighter who is thrown over it is out of the fight."),
    Term("Hazard", "It deals its damage to whoever is thrown or shoved in."),
    Term("Exit", "A move from here can flee the fight."),
    Term("Hiding", "Anyone here may hide, with Stealth against Awareness.", ("hide",)),
    Term("Enclosed", "Out of sight and range of other areas."),
    Term("Climb", f"A way up. It needs an Acrobatics roll of {CLIMB_PER_STORY} for each story."),
    Term("Drop", "A way down. Acrobatics makes it safe, and armor is no help."),
    Term("Block", "An enemy beside you may stop your move, with opposed Athletics."),
    Term("Alongside", "At the same place on the road, which is close range."),
    Term("Medium", "The range to a zone of the same area, or one length on the road."),
    Term("Long", "The range to another area, or more than one length on the road."),
    Term("Board", "A move onto a mount within one length: Acrobatics against its driver."),
    Term("Speed", "A mount's bonus to its driver's riding."),
)
_TURNS = (
    Term(
        "Next",
        "The turn that the foes have announced, with its odds if it came now. They are held to it. "
        "A hero acts first, and may stop, spoil or draw it.",
    ),
    Term(
        "Maybe",
        "The gravest thing that an enemy could do from here. Nothing is announced, so another may "
        "act, or do something else.",
    ),
    Term(
        "Stopped", "The announced foe cannot act. The foes get a weak turn instead.", ("stops it",)
    ),
    Term(
        "Spoiled",
        "The announced turn cannot be carried out. The foes get a weak turn instead.",
        ("spoils it",),
    ),
    Term("Drawn", "A guard takes the announced blow in the target's place.", ("draws it",)),
    Term("Leaves it", "The announced turn will come as announced."),
    Term("Weak turn", f"Any foe may take it, but its attack has −{WEAK_PENALTY}."),
    Term("Hold back", "Take no action this turn."),
    Term("Round", "Each hero acts once a round, in any order. The foes get one turn for each."),
)
FIGHT_TERMS = (*_FIGURES, *_WOUNDS, *_THROWS, *_CONDITIONS, *_GROUND, *_TURNS)
_SCENES = (
    Term("Price", "What you may pay to turn a partial failure into a success. You may refuse."),
    Term(
        "Parley",
        "Win somebody over. Knowing a desire or a fear adds to the throw. A question or a safe "
        "miss costs 1 patience, and other misses end the talk.",
    ),
    Term(
        "Patched",
        "A wound that Medicine has closed but not healed. It costs nothing until a new wound "
        "reopens it.",
    ),
    Term(
        "Downtime",
        "Breath returns, and each hero does one thing: recover fully, craft, or move points "
        "between skills.",
    ),
)
STORY_TERMS = (*_FIGURES, *_WOUNDS, *_THROWS, *_SCENES)
"""The terms of an adventure's scenes."""
ALARM_RULE = (
    f"A lost encounter adds {DEFEAT_ALARM} and a retreat {RETREAT_ALARM}. At the limit the run is "
    "over. It returns to 0 with each new act."
)
CAMPAIGN_TERMS = (
    *STORY_TERMS,
    Term(
        "Omen",
        "It holds for the next stop only. Its upper half changes the foes, and its lower half the "
        "ground.",
    ),
    Term("Alarm", ALARM_RULE),
    Term("Scar", "A bad wound that has closed, and changes its hero for the rest of the run."),
    Term("Family", "Rewards that feed each other. Take one, and the others come up more often."),
    Term("Keepsake", "A reward that works for the whole company, for the rest of the run."),
    Term(
        "Risk",
        "How dangerous a place is, in three steps. Wounds last from stop to stop, and losing to "
        "the boss ends the run.",
    ),
    Term(
        "Rival",
        "Somebody who remembers how you left them, and comes back at a boss, with you or against "
        "you.",
    ),
)
CHASE_TERMS = (
    *STORY_TERMS,
    Term("Lead", "The gap between the sides. The higher roll moves it 1, or 2 if over double."),
    Term("Way", "A route through one stretch of a chase, with a gain and a risk of its own."),
    Term("Quarry", "The side that runs. It is caught at a Lead of 0."),
    Term("Pursuer", "The side that chases."),
)
