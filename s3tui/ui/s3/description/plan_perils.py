"""What a fight's plan says of the marks that are about to strike where it ends."""

from collections import defaultdict
from collections.abc import Mapping

from s3tui.engine.text import percent
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.perils import Peril, perils
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.grammar import join_phrases
from s3tui.systems.s3.phrases import the
from s3tui.ui.plans import CERTAIN, Cell, Remark

_WHEN = {
    "ends": "as this round ends",
    "round": "as the next round begins",
    "turn": "at their next turn",
}


class PlanPerils:
    """The marks that will strike a plan's actor or their ward, over all the ways it can end."""

    def __init__(
        self, field: Field, state: FightState, actor: int, ends: Mapping[FightState, float]
    ) -> None:
        self._field, self._state = field, state
        self._chances: dict[tuple[str, str, str], float] = defaultdict(float)
        """The chance of being left on each mark, by its name, its zone and its moment."""
        self._struck: dict[tuple[str, str, str], dict[int, bool]] = defaultdict(dict)
        """Whom each would strike, and whether it is sure to put them out."""
        for end, chance in ends.items() if field.powers.lays else ():
            found = perils(field, self._in_this_round(end), actor, state.spots[actor].zone)
            for key in dict.fromkeys(map(self._key, found)):
                self._chances[key] += chance
            for peril in found:
                struck = self._struck[self._key(peril)]
                struck[peril.who] = peril.out and struck.get(peril.who, True)

    def added_to(self, risk: Cell) -> Cell:
        """Returns the cell of a plan's risk, with the likeliest of the marks named in it."""
        if not self._chances:
            return risk
        (name, _, _), chance = max(self._chances.items(), key=lambda pair: pair[1])
        likely = name if chance >= CERTAIN else f"{percent(chance)} {name}"
        if not risk.tone:
            return Cell((likely, name, "a mark"), -1)
        longest, shortest = risk.forms[0], risk.forms[-1]
        both = f"{longest}, then {likely}", f"{shortest}, {name}", f"{shortest} + mark"
        return Cell((*both, name, "a mark"), -1)

    def warnings(self) -> tuple[Remark, ...]:
        """Returns a remark for each mark, which says whom it strikes and when."""
        remarks = []
        for key, chance in self._chances.items():
            (name, zone, moment), struck = key, self._struck[key]
            place = the(self._field.zones(self._state)[zone].name)
            victims = join_phrases([self._field.name(who) for who in struck])
            fallen = [self._field.name(who) for who, out in struck.items() if out]
            text = f"{'Puts out' if len(fallen) == len(struck) else 'Strikes'} {victims}"
            text += f" in {place} {_WHEN[moment]}"
            if 0 < len(fallen) < len(struck):
                text += f", and puts out {join_phrases(fallen)}"
            if chance < CERTAIN:
                text += f" ({percent(chance)} to be there)"
            remarks.append(Remark(f"{text}.", name, vital=True))
        return tuple(remarks)

    def _key(self, peril: Peril) -> tuple[str, str, str]:
        """Returns what the perils of one mark have in common."""
        return self._field.powers.traits[peril.mark.id].name, peril.zone, peril.moment

    def _in_this_round(self, end: FightState) -> FightState:
        """Returns the end, or if the round ended with it, this round with everyone moved."""
        if end.round == self._state.round:
            return end
        state = self._state
        for who, spot in enumerate(end.spots):
            if spot.zone != state.spots[who].zone:
                state = state.with_spot(who, zone=spot.zone)
        return state
