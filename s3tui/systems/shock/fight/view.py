"""A fight as a policy is shown it."""

from msgspec.structs import replace

from s3tui.engine.view import Fighter, Objective, View, Weapon, by_id
from s3tui.systems.shock.fight.blows import Blows
from s3tui.systems.shock.fight.state import FightState
from s3tui.systems.shock.view import fighter_view


def fight_view(fight: Blows, state: FightState, actor: int) -> View:
    """Returns the fight as a policy sees it: every fighter, and the round."""
    return View(
        system=fight.scenario.system,
        kind=fight.scenario.kind,
        actor=actor,
        fighters=tuple(_fighter(fight, state, who) for who in range(len(state.fighters))),
        round=state.round,
        objective=Objective(kind="defeat"),
    )


def _fighter(fight: Blows, state: FightState, who: int) -> Fighter:
    """Returns a fighter as a policy sees them, with weapons. Later foes are `waiting`."""
    plain = fighter_view(fight, who, state.body(who))
    later = who >= fight.foes.stop and not state.second
    weapons = (
        Weapon(
            id=weapon.id,
            name=weapon.name,
            skill=weapon.skill,
            pool=plain.skills[weapon.skill],
            range="close" if weapon.close else "long",
            offense=-weapon.penalty,
            damage=weapon.damage,
            lethal=weapon.harm != "knockout",
        )
        for weapon in fight.sheets[who].weapons
    )
    return replace(plain, status="waiting" if later else plain.status, weapons=by_id(weapons))
