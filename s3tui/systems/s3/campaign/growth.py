"""How heroes change in a run, as a pack describes it: families, improvements and scars."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import fields, replace

from s3tui.engine.entries import Bonus, Entry, Fault, Prose
from s3tui.engine.text import suggestion
from s3tui.systems.s3.effects import Effect, Requirement, Source, Words
from s3tui.systems.s3.gear import Item, Perk, Talent

IMPROVEMENTS_OFFERED = 2
ScarCause = Literal["arm", "leg", "blind", "deaf", "heavy"]


class Family(Entry, frozen=True, kw_only=True):
    """Rewards that feed each other. A company that holds one is dealt the others more often."""

    rewards: Annotated[tuple[str, ...], Meta(min_length=2)]
    """The IDs of rewards and improvements. One may be in several families."""


class Improvement(Source, frozen=True, kw_only=True):
    """One way in which a talent can be improved. Its `effects` are added to the talent's."""

    of: Annotated[tuple[Talent, ...], Meta(min_length=1)]
    """The talents that it can improve. The keys below change a talent's chosen or first effect."""
    breath: Bonus = 0
    """Added to the effect's cost."""
    uses: Bonus = 0
    """Added to the effect's `uses`."""
    lifts: tuple[str, ...] = ()
    """The keys of the effect's `if` and `against` that no longer have to hold."""
    do: Words = ()
    """Added to the effect's `do`."""
    then: Words = ()
    """Added to the effect's `then`."""

    @property
    def changes_effect(self) -> bool:
        """Whether the improvement changes one of the talent's own effects."""
        return bool(self.breath or self.uses or self.lifts or self.do or self.then)

    def fits(self, talent: Talent) -> bool:
        """Whether the talent is one that this can improve."""
        return any(one.id == talent.id and one.effects == talent.effects for one in self.of)

    def applied_to(self, talent: Talent) -> Talent:
        """Returns the improved talent, which keeps its ID."""
        main = main_effect(talent)
        effects = [self._changed(effect) if effect is main else effect for effect in talent.effects]
        name = f"{talent.name}, {self.name}"
        return replace(talent, name=name, effects=(*effects, *self.effects))

    def _changed(self, effect: Effect) -> Effect:
        """Returns the effect with this improvement's changes."""
        breath = max(0, effect.breath + self.breath)
        lifted = dict.fromkeys(self.lifts)
        return replace(
            effect,
            own=replace(effect.own, **lifted),
            against=replace(effect.against, **lifted),
            breath=breath,
            optional=effect.optional or (bool(effect.breath) and not breath),
            uses=effect.uses and max(1, effect.uses + self.uses),
            do=(*effect.do, *self.do),
            then=(*effect.then, *self.then),
        )

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the improvement does nothing, or would spoil one of its talents."""
        if not (self.changes_effect or self.effects):
            yield Fault((), "this improvement changes nothing")
        keys = [key.name for key in fields(Requirement) if key.default is None]
        unknown = [(index, key) for index, key in enumerate(self.lifts) if key not in keys]
        for index, key in unknown:
            yield Fault(("lifts", index), f"no requirement `{key}`{suggestion(key, keys)}")
        for index, talent in enumerate(self.of) if not unknown else ():
            for message in self._misfits(talent):
                yield Fault(("of", index), f"this cannot improve `{talent.id}`: {message}")

    def _misfits(self, talent: Talent) -> Iterator[str]:
        """Yields each reason that the improvement does not suit the talent."""
        main = main_effect(talent)
        if main is None and self.changes_effect:
            yield "it has no effect to change; use `effects` alone"
            return
        if main and self.uses and not main.uses:
            yield "its uses are not limited"
        if main and self.breath < 0 and not main.breath:
            yield "it costs no Breath"
        if main and self.lifts and not any(_is_required(main, key) for key in self.lifts):
            yield "it requires none of the keys in `lifts`"
        improved = self.applied_to(talent)
        for table in (improved, *improved.effects):
            yield from (fault.message for fault in table.faults())


def main_effect(talent: Talent) -> Effect | None:
    """Returns the effect that an improvement changes: the chosen one, or else the first."""
    chosen = [effect for effect in talent.effects if effect.chosen]
    return next(iter(chosen or talent.effects), None)


def _is_required(effect: Effect, key: str) -> bool:
    """Whether the effect's `if` or `against` sets this key."""
    return getattr(effect.own, key) is not None or getattr(effect.against, key) is not None


class Scar(Perk, frozen=True, kw_only=True):
    """What a bad wound can become. The wound closes, and the hero has this for the whole run."""

    after: Annotated[tuple[ScarCause, ...], Meta(min_length=1)]
    """The injuries that can leave it. `heavy` takes two heavy wounds."""
    text: Prose = ""
    """What is told, after the hero's name."""

    def as_item(self) -> Item:
        """Returns the scar as an item on its hero's sheet."""
        return Item(cost=0, **{key: getattr(self, key) for key in Perk.__struct_fields__})
