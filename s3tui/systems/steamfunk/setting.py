"""A scene's cast on its ground: who is where, what they roll, and what sticks to them."""

from collections.abc import Iterator

from msgspec.structs import replace

from s3tui.engine.entries import Side
from s3tui.engine.stages import Log
from s3tui.systems.cast import Ensemble, roll_call
from s3tui.systems.steamfunk.characters import FISTS, Skill, Weapon
from s3tui.systems.steamfunk.events import Left
from s3tui.systems.steamfunk.spec import GM_DICE, Ploy, Scene
from s3tui.systems.steamfunk.state import Advantage, ConflictState, Exit, Figure, Hand

FULL_DEFENSE = 2


class Setting(Ensemble[Scene, ConflictState]):
    def __init__(self, scenario: Scene) -> None:
        self.roles = scenario.heroes + scenario.foes + scenario.later
        self.sheets = [role.character for role in self.roles]
        party = len(scenario.heroes)
        super().__init__(scenario, roll_call(self.sheets[:party], self.sheets[party:]))
        self.heroes = range(party)
        split = party + len(scenario.foes)
        self.waves = (range(party, split), range(split, len(self.roles)))
        self.zone_index = {zone.id: index for index, zone in enumerate(scenario.zones)}

    def role_name(self, who: int) -> str:
        """Returns the name on the character's sheet."""
        return self.sheets[who].name

    def start(self, carried: object = None) -> ConflictState:
        """Returns the opening state, with everyone in their starting zone and no task begun."""
        ends = {"heroes": 0, "foes": len(self.scenario.zones) - 1}
        figures = tuple(
            Figure(self.zone_index.get(role.zone, ends[side]), role.character.vigor)
            for role, side in zip(self.roles, self.sides, strict=True)
        )
        return ConflictState(figures, (0,) * len(self.scenario.tasks))

    def timeless(self, state: ConflictState) -> ConflictState:
        """Returns the state with its round reset to 1, unless tasks make the round matter."""
        # With tasks the clock is part of the contest.
        return state if self.scenario.tasks else replace(state, round=1)

    def standing(self, state: ConflictState, side: Side) -> list[int]:
        """The members of a side who are still in the current conflict."""
        members = self.heroes if side == "heroes" else self.waves[state.second]
        return [who for who in members if not state.figures[who].out]

    def enemies(self, state: ConflictState, who: int) -> list[int]:
        """Returns the members of the other side who are still in the current conflict."""
        return self.standing(state, "foes" if who in self.heroes else "heroes")

    def allies_beside(self, state: ConflictState, who: int) -> list[int]:
        """Returns the character's allies who are in the same zone and still in the conflict."""
        allies = self.standing(state, self.sides[who])
        return [ally for ally in allies if ally != who and not self.apart(state, who, ally)]

    def apart(self, state: ConflictState, who: int, other: int) -> int:
        """The distance in zones between two characters."""
        return abs(state.figures[who].zone - state.figures[other].zone)

    def rank(self, state: ConflictState, who: int, skill: Skill) -> int:
        """Returns a character's rank in a skill, including the ranks bought during the scene."""
        return self.sheets[who].rank(skill) + state.figures[who].learned.count(skill)

    def pool(self, state: ConflictState, who: int, skill: Skill) -> int:
        """A character's dice for a skill, before help, invocations and Full Defense."""
        dice = self.rank(state, who, skill)
        if self.sheets[who].competent:
            competent = sum(self.sheets[foe].competent for foe in self.standing(state, "foes"))
            dice = GM_DICE + max(0, competent - len(self.standing(state, "heroes")))
        return max(1, dice - len(state.figures[who].conditions))

    def defence(self, state: ConflictState, who: int, parry: bool = False) -> Hand:
        """A defender's dice: Athletics, or Melee if that is better and the blow can be parried."""
        better = parry and self.rank(state, who, "melee") > self.rank(state, who, "athletics")
        skill: Skill = "melee" if better else "athletics"
        dice = self.pool(state, who, skill)
        if state.figures[who].guarding:
            dice += FULL_DEFENSE
        return Hand(who, dice, skill)

    def ploy(self, advantage: Advantage) -> Ploy:
        """Returns the ploy that created this advantage."""
        return self.scenario.ploys[advantage.ploy]

    def advantages_on(
        self, state: ConflictState, kind: str, on: int
    ) -> Iterator[tuple[int, Advantage]]:
        """The advantages of a kind (`foe`, `self` or `zone`) on one character or zone."""
        for index, advantage in enumerate(state.advantages):
            if advantage.on == on and self.ploy(advantage).on == kind:
                yield index, advantage

    def suffers(self, state: ConflictState, who: int, effect: str) -> bool:
        """Whether an enemy's ploy with this effect is on the character."""
        return any(self.ploy(a).effect == effect for _, a in self.advantages_on(state, "foe", who))

    def weapon(self, state: ConflictState, who: int) -> Weapon:
        """Returns the character's weapon, or their fists while they are disarmed."""
        return FISTS if self.suffers(state, who, "disarms") else self.sheets[who].weapon

    def obstacles(self, state: ConflictState, start: int, end: int) -> int:
        """How many obstacles and obstructing advantages lie between two zones."""
        low, high = sorted((start, end))
        count = sum(bool(zone.obstacle) for zone in self.scenario.zones[low + 1 : high + 1])
        return count + sum(
            self.ploy(a).effect == "obstructs" and low <= a.on <= high for a in state.advantages
        )

    def blockers(self, state: ConflictState, who: int, end: int) -> list[int]:
        """The enemies in the zone being left, or in one being crossed."""
        start = state.figures[who].zone
        crossed = range(start, end, 1 if end > start else -1)
        return [foe for foe in self.enemies(state, who) if state.figures[foe].zone in crossed]

    def move(self, state: ConflictState, who: int, zone: int) -> ConflictState:
        """Puts a character in a zone. Their position or cover is lost."""
        return self._drop_advantages(state.with_figure(who, zone=zone), who, ("self",))

    def take_out(self, state: ConflictState, who: int, how: Exit, log: Log) -> ConflictState:
        """Takes a character out of the conflict, with the advantages on them."""
        log.append(Left(who, how))
        owed = state.figures[who].owed + (how == "conceded")
        state = state.with_figure(who, out=how, owed=owed, work=None, guarding=False, openings=0)
        return self._drop_advantages(state, who, ("self", "foe"))

    def _drop_advantages(
        self, state: ConflictState, who: int, kinds: tuple[str, ...]
    ) -> ConflictState:
        """Removes the advantages of these kinds from a character."""
        kept = [a for a in state.advantages if a.on != who or self.ploy(a).on not in kinds]
        return replace(state, advantages=tuple(kept))
