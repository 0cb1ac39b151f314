"""Sets a few of the Table's characters in a fight, for one attack, talent or upkeep."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from s3tui.engine.display import Beat
from s3tui.engine.entries import MOST_POOL
from s3tui.engine.events import Round
from s3tui.engine.stages import Auto, End, Log, Outcome, Stage
from s3tui.modes.table.s3.figures import Condition, Figure
from s3tui.modes.table.steps import Fork, Step
from s3tui.play.position import Graph, Position
from s3tui.storage.table_state import Change
from s3tui.systems.s3.body import Body, Wound, knock_out
from s3tui.systems.s3.combat.activity import Fight
from s3tui.systems.s3.combat.awaited import run_pending_effects
from s3tui.systems.s3.combat.events import ExtraAction, Hurt, Twisted
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.combat.state import FightState, Transition
from s3tui.systems.s3.combat.triggers import after_clash
from s3tui.systems.s3.combat.turns import turn_given
from s3tui.systems.s3.fighters import Fighter, Role
from s3tui.systems.s3.gear import Trick
from s3tui.systems.s3.heroes.pairings import SKILLS
from s3tui.systems.s3.skills import skill_name

ANY_SKILL = tuple(Trick(id=f"any {s}", name=skill_name(s), skill=s) for s in SKILLS)
"""At a table the players supply the fiction, so any skill can join a stunt."""
_ZONES = (
    Zone(id="close", name="Here", tricks=ANY_SKILL),
    Zone(id="medium", name="Middle distance", tricks=ANY_SKILL),
    Zone(id="long", name="Distance", area="far", tricks=ANY_SKILL),
)
_ABSENT_RIVAL = Role(fighter=Fighter(id="rival", name="Any enemy in reach", fortitude=MOST_POOL))
"""A fight needs two sides, even when only one character is concerned."""


def _close_turn(field: Field, state: FightState, log: Log) -> Transition:
    """Runs the effects that follow a turn, and starts no other. Gives `draw` or `end`."""
    if state.clash:
        state = after_clash(field, state, log)
    if field.reactive:
        state = run_pending_effects(field, state, log)
    log += [ExtraAction(who) for who in state.granted]
    return "draw" if state.draws else "end", replace(state, granted=())


_STOP = End[Field, FightState](lambda field, state: Outcome(0.5, "", state.round))


class _TableFight(Fight):
    """A fight that stops where the people at the table decide who acts, and how they move."""

    stages: ClassVar[Mapping[str, Stage]] = {
        **Fight.stages,
        "next": Auto(_close_turn),
        "move": _STOP,
        "aftermath": _STOP,
    }


class Staging:
    """A fight of an actor and a rival, who stands at the range that `distance` names."""

    def __init__(
        self,
        actor: Figure,
        rival: Figure | None,
        distance: str = "close",
        ally: Figure | None = None,
    ) -> None:
        team = [actor, ally] if ally else [actor]
        own = tuple(_role(figure, "close") for figure in team)
        other = (_role(rival, distance) if rival else replace(_ABSENT_RIVAL, zone=distance),)
        is_hero = actor.sheet.fighter.hero
        heroes, foes = (own, other) if is_hero else (other, own)
        self.actor, self.rival = (0, len(team)) if is_hero else (1, 0)
        self._figures = dict(enumerate(team, self.actor)) | ({self.rival: rival} if rival else {})
        self.field = _TableFight(Skirmish(name="The Table", heroes=heroes, foes=foes, zones=_ZONES))
        self.graph = Graph(self.field)
        self.state = replace(self.field.start(), round=actor.condition.round)
        for who, figure in self._figures.items():
            self.state = self._with_condition(self.state, who, figure)

    def turn(self) -> FightState:
        """The state in which the actor begins a turn. Before any round, it is the first."""
        state = replace(self.state, round=max(1, self.state.round))
        return turn_given(self.field, state, self.actor)

    def follow(self, position: Position, log: Log, rng: Random) -> Step:
        """Plays on to the end or to a choice. `log` has all that has happened so far."""
        position = self.tossed(position, log, rng)
        state, ask, presenter = position.state, position.ask, self.field.presenter
        step = Step(self.told(log), self.changes(state))
        if ask is None:
            return step

        def take(index: int) -> Step:
            longer = [*log]
            return self.follow(position.after(ask.options[index], longer), longer, rng)

        labels = [presenter.label(state, ask, option) for option in ask.options]
        details = [
            " ".join([*presenter.consequences(state, ask, one), presenter.explain(state, ask, one)])
            for one in ask.options
        ]
        return step._replace(fork=Fork(presenter.prompt(state, ask), labels, details, take))

    def tossed(self, position: Position, log: Log, rng: Random) -> Position:
        """Makes any throws that effects call for, such as on a random table."""
        while position.dice:
            position = position.landed(tuple(d.read(d.cast(rng)) for d in position.dice), log)
        return position

    def told(self, log: Log) -> list[Beat]:
        """The story of the events. Harm to an absent rival is left for the Narrator to deal."""
        events: Log = []
        for event in log:
            if isinstance(event, Hurt) and event.who not in self._figures:
                harm = f"{event.damage} damage" + (f" from {event.source}" if event.source else "")
                events.append(Twisted(f"{self.field.name(event.who)} takes {harm}, before armor."))
            elif not isinstance(event, Round):
                events.append(event)
                if isinstance(event, Hurt) and event.severity == "knockout":
                    events.append(self._knockout_wound(event))
        beats = self.field.presenter.tell(events)
        return [beat for beat in beats if beat.text]

    def _knockout_wound(self, hurt: Hurt) -> Twisted:
        """Explains the Fortitude that stays on the track of a character who is knocked out."""
        left = knock_out(Body(hurt.fortitude), Wound("heavy", hurt.damage)).fortitude
        name = self.field.name(hurt.who)
        return Twisted(f"It leaves {name} a heavy wound (Fortitude {hurt.fortitude} → {left}).")

    def changes(self, state: FightState) -> list[Change]:
        """What the state has made of each character."""
        return [
            figure.changed_to(self._condition(state, who)) for who, figure in self._figures.items()
        ]

    def _with_condition(self, state: FightState, who: int, figure: Figure) -> FightState:
        """The state with one character as the Table has them."""
        condition, marks = figure.condition, state.spots[who].traits
        if condition.marks is not None:
            places = {one.character.id: place for place, one in self._figures.items()}
            marks = tuple(
                replace(
                    mark, id=self.field.powers.mark_id(trait), other=places.get(mark.other or 0)
                )
                for mark, trait in zip(condition.marks, figure.traits(), strict=True)
            )
        return state.with_body(who, condition.body).with_spot(
            who,
            status="down" if condition.body.down else "up",
            traits=marks,
            dropped=condition.dropped,
            used=condition.used,
        )

    def _condition(self, state: FightState, who: int) -> Condition:
        """What the Table keeps of one fighter in the state."""
        spot, before = state.spots[who], self._figures[who].condition
        ids = {place: figure.character.id for place, figure in self._figures.items()}
        earlier = {mark.id: mark.other for mark in before.marks or ()}
        marks, traits = [], []
        for mark in spot.traits:
            # Whoever gave the trait may have no part in this fight.
            other = earlier.get(mark.pack_id) if mark.other is None else ids.get(mark.other)
            marks.append(replace(mark, id=mark.pack_id, other=other))
            trait = replace(self.field.powers.traits[mark.id], id=mark.pack_id)
            traits.append(msgspec.to_builtins(trait))
        return Condition(
            body=replace(state.bodies[who], down=spot.status != "up", stunts=frozenset()),
            round=state.round if who == self.actor else before.round,
            marks=tuple(marks),
            traits=tuple(traits),
            dropped=tuple(replace(mark, other=None) for mark in spot.dropped),
            used=spot.used,
        )


def _role(figure: Figure, zone: str) -> Role:
    """The character's role. It lists their traits, so that the fight knows what those do."""
    return Role(fighter=figure.sheet.fighter, name=figure.name, zone=zone, traits=figure.traits())
