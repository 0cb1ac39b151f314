"""How a fight is put to a player."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from s3tui.engine.display import Beat
from s3tui.engine.entries import Side, other
from s3tui.engine.presenter import Presenter, delegate
from s3tui.engine.stages import Ask
from s3tui.systems.s3 import impairments
from s3tui.systems.s3.combat import (
    answers,
    consequences,
    damage,
    obstacles,
    outdone,
    perils,
    stakes,
    telegraph,
    telling,
    text,
    tolls,
)
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState


class FightPresenter(Presenter[Field, FightState]):
    list_decisions = ("press", "effect", "mercy")
    implied_verbs = ("stay", "plain")
    always_shown_decisions = ("move",)
    intent_decisions = ("move", "action")
    idle_verbs = ("wait",)
    threat_words: ClassVar[Mapping[str, str]] = {
        stakes.HURT: "hurt",
        stakes.YOU_FALL: "out",
        stakes.ALLY_FALLS: "ally out",
        stakes.ALLY_HURT: "ally hurt",
    }
    main_stake = stakes.FOE_FALLS
    names_wagers = True
    plan_decisions = ("move", "action", "weapon")

    prompt = delegate(text.prompt)
    label = delegate(text.label)
    explain = delegate(text.explain)
    consequences = delegate(consequences.consequences)
    outdone = delegate(outdone.outdone)
    threat = delegate(answers.threat)
    shelters = delegate(perils.shelters)
    blows = delegate(damage.blows)
    toll = delegate(tolls.toll)
    tell = delegate(telling.tell)
    stakes = delegate(stakes.stakes)
    epilogue = delegate(telling.epilogue)

    def worded_for(self, text: str, viewer: Side) -> str:
        """Rewrites "foe falls" and its like as "hero falls" if the viewer plays the foes."""
        return stakes.with_heroes_as_enemies(text) if viewer == "foes" else text

    def foes_with_intents(
        self, state: FightState, viewer: Side = "heroes"
    ) -> Sequence[Sequence[int]]:
        """Returns the viewer's standing enemies, grouped where their kind and state match.

        It returns none during a defence or a hit, or once the fight has ended. Once a turn is
        announced, it returns only that turn's foe, and only while the turn can still come.
        """
        if state.ending or state.opening or self.activity.defending(state):
            return ()
        if state.announced:
            coming = telegraph.announced_turn(self.activity, state)
            return [[state.announced.actor]] if coming else ()
        groups: dict[object, list[int]] = {}
        for who in self.activity.standing(state, other(viewer)):
            holds = state.holding(who), state.held(who)
            looks = self.activity.kin[who], state.bodies[who], state.spots[who], holds
            groups.setdefault(looks, []).append(who)
        return list(groups.values())

    def protagonist(self, state: FightState, side: Side) -> int | None:
        """Returns the side's fighter in the current contest, turn or hit, or None."""
        contest, opening = state.contest, state.opening
        declared = [contest.first, contest.second] if contest else []
        involved = [each.who for each in declared if each]
        involved += [state.actor] if state.actor is not None else []
        involved += [opening.target] if opening else []
        return next((who for who in involved if self.activity.sheets[who].side == side), None)

    def unavailable(self, state: FightState, ask: Ask) -> Sequence[str]:
        """Returns a sentence for each reason that an expected option is not offered."""
        return list(obstacles.unavailable(self.activity, state, ask))

    def aftermath(self, before: FightState, after: FightState) -> list[Beat]:
        """Returns a line for each fighter whose patched wound has reopened."""
        return list(telling.reopened_wounds(self.activity, before, after))

    def suits(self, state: FightState, beat: Beat, sentence: str) -> bool:
        """Whether a sentence of narration fits the injuries of the fighters in it."""
        return impairments.suits(self.activity.sheets, state.bodies, beat, sentence)
