"""The plain sentence for each narration key of a fight, and the blanks that it has."""

from s3tui.systems.s3.combat.verb import WonOrLost
from s3tui.systems.s3.combat.verbs import CONTESTS

LINES = {
    "attack": "{who} attacks {other} with {weapon}.",
    "foiled": "{who} attacks with {weapon}, but {other} is ready.",
    "countered": "{who} attacks with {weapon}, but {other} is ready.",
    "press": "{who} goes in anyway, and trades blows with {other}.",
    "disengage": "{who} backs off from {other}.",
    "scratch": "{who} shrugs it off.",
    "light": "{who} is hurt.",
    "heavy": "{who} is badly hurt.",
    "knockout": "{who} goes down.",
    "counter": "{other} counters, and catches {who}.",
    "shield": "{other} pulls {who} into the line of fire.",
    "fall": "{who} hits the ground hard.",
    "hazard": "{who} is caught by {weapon}.",
    "burn": "{who} burns.",
    "drag": "{other} drags {who} along the road.",
    "strangle": "{other} has {who} by the throat.",
    "held.pin": "{who} pins {other}.",
    "held.strangle": "{who} gets a choke on {other}.",
    "held.drag": "{who} hauls {other} from the saddle, and does not let go.",
    "released": "{who} no longer holds {other}.",
    "afflicted.arm": "{who}'s arm is injured.",
    "afflicted.leg": "{who}'s leg is injured.",
    "afflicted.blind": "{who} is blinded.",
    "afflicted.deaf": "{who} is deafened.",
    "afflicted.stun": "{who} is stunned.",
    "afflicted.fire": "{who} catches fire.",
    "afflicted.acid": "Acid eats into {who}.",
    "afflicted.poison": "Poison burns through {who}.",
    "afflicted.breath": "{who} loses a point of Breath.",
    "afflicted.dose": "{who} is poisoned, and will feel it in a round.",
    "doused": "The water puts {who} out.",
    "move": "{who} moves to {zone}.",
    "escorted": "{other} brings {who} along.",
    "hurled": "{other} throws {who} into {zone}.",
    "fled": "{who} flees the fight.",
    "edge": "{other} sends {who} over {edge}.",
    "dismounted": "{other} pulls {who} from the saddle.",
    "stranded": "{who} is left behind with the wreck.",
    "stunned": "{who} reels, and loses the turn.",
    "holding": "{who} keeps the hold.",
    "waiting": "{who} can do nothing.",
    "spared": "{who} is allowed to live.",
    "killed": "{who} will not get up again.",
    "used": "{who} uses {what}.",
    "triggered": "{who}: {what}.",
    "effect": "{who} is hit by {weapon}.",
    "gained": "{who} has {what}.",
    "warned": "{who} begins {what}.",
    "lost": "{who} no longer has {what}.",
    "disarmed": "{who} loses hold of {what}.",
    "broken": "{who} is left with the pieces of {what}.",
    "rearmed": "{who} takes up {what} again.",
    "healed": "{who} gets back {what} Fortitude.",
    "cured": "{who} is rid of the {what}.",
    "rested": "{who} gets back {what} Breath.",
    "winded": "{who} loses {what} Breath.",
    "roused": "{who} gains {what} Adrenaline.",
    "calmed": "{who} loses {what} Adrenaline.",
    "vanished": "{who} slips out of sight.",
    "revealed": "{who} is seen.",
    "blunted": "No blow does more than {what} to {who}.",
    "yielded": "{who} surrenders.",
    "stacked": "{who} now has {what}.",
    "absorbed": "{who}'s {what}.",
    "resisted": "{who}'s {what} wards it off.",
    "rose": "{who} rises again, with {what} Fortitude.",
    "summoned": "{who} joins the fight.",
    "split": "{who} splits.",
    "turned": "{who} changes sides.",
    "granted": "{who} is given an extra action.",
    "asleep": "{who} sleeps on.",
    "teamwork.guard": "{who} steps in front of {other}.",
    "teamwork.bar": "{who} bars the way in.",
    "teamwork.assist": "{who} makes an opening for {other}.",
    "teamwork.ready": "{who} waits, poised to strike.",
    "teamwork.spring": "{who} was ready for {other}.",
}

RESULTS = {
    "press": "trading blows",
    "afflicted.arm": "arm injured",
    "afflicted.leg": "leg injured",
    "afflicted.blind": "blinded",
    "afflicted.deaf": "deafened",
    "afflicted.stun": "stunned",
    "afflicted.fire": "burning",
    "afflicted.acid": "burning",
    "afflicted.poison": "burning",
    "afflicted.breath": "-1 Breath",
    "afflicted.dose": "poisoned",
    "held.pin": "a pin",
    "held.strangle": "a choke",
    "hurled": "thrown",
    "edge": "out of the fight",
    "dismounted": "out of the fight",
    "stunned": "turn lost",
    "vanished": "hidden",
    "yielded": "surrenders",
    "teamwork.guard": "guarding",
    "teamwork.bar": "guarding the zone",
    "teamwork.assist": "assisting",
    "teamwork.ready": "attack readied",
    "leave.won": "gets past",
    "leave.lost": "move blocked",
    "hide.won": "hidden",
    "hide.lost": "still seen",
    "search.won": "found",
    "search.lost": "not found",
    "reposition.won": "changes place",
    "reposition.lost": "no change of place",
    "wreck.won": "mount wrecked",
    "wreck.lost": "mount unharmed",
}
"""What a line means for the game. It follows the sentence, which a pack may word freely."""

CROWD_LINES = {
    "roused": "{who} gain {what} Adrenaline each.",
    "calmed": "{who} lose {what} Adrenaline each.",
    "rested": "{who} get back {what} Breath each.",
    "winded": "{who} lose {what} Breath each.",
    "healed": "{who} get back {what} Fortitude each.",
    "gained": "{who} now have {what}.",
    "stacked": "{who} now have {what}.",
    "summoned": "{who} join the fight.",
    "revealed": "{who} are seen.",
    "yielded": "{who} surrender.",
}
"""One line for the same change to several fighters in a row."""

THING_LINES = {
    "scratch": "{who} is not even marked.",
    "light": "{who} is damaged.",
    "heavy": "{who} is badly damaged.",
    "knockout": "{who} is wrecked.",
}
"""What is told in place of a wound, for a thing."""

ENDINGS = {
    "won": "No foe is left standing.",
    "routed": "Those foes who could still run have run.",
    "held_out": "The heroes held out for as long as it took.",
    "escaped": "The heroes are clear away.",
    "captured": "The heroes have the one they came for.",
    "surrendered": "Those foes who still stood have laid down their arms.",
    "reached": "The heroes have got where they had to go.",
    "delivered": "The heroes have brought their charge through.",
    "achieved": "The heroes have done what they came to do.",
    "thwarted": "What the heroes came to prevent has happened.",
    "both_down": "Both sides fell together.",
    "round_limit": "Neither side could finish it.",
    "beaten": "No hero is left standing. They will wake, sore and wiser.",
    "fled": "The heroes left the field to the foe.",
    "ward_fell": "The one the heroes had to protect has fallen.",
    "slipped_away": "The one the heroes came for is beyond their reach.",
    "too_late": "Time ran out.",
    "retreated": "The heroes called the retreat.",
}
ENDINGS_WITHOUT_KNOCKOUT = {
    "won": "No foe is left in the {place}.",
    "both_down": "Nobody is left in the {place}.",
    "beaten": "No hero is left in the {place}.",
}
"""Used instead where one of the losers was left behind, thrown out or gave up."""


def plain_lines() -> dict[str, str]:
    """Returns the default sentence for every narration key: `LINES`, and each contest's own."""
    return LINES | {
        f"{name}.{result}": line
        for name, rule in CONTESTS.items()
        if isinstance(rule, WonOrLost)
        for result, line in zip(("won", "lost"), rule.lines, strict=True)
    }
