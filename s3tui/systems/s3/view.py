"""The parts of a policy's view that fights and chases share."""

from collections.abc import Iterable
from types import MappingProxyType

from s3tui.engine import view
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Trick


def fighter_view(who: int, sheet: Sheet, body: Body, tricks: Iterable[Trick]) -> view.Fighter:
    """Returns a fighter as a policy sees it: tracks, skills, tricks and conditions."""
    ailments = {
        "blind": body.blind,
        "deaf": body.deaf,
        "stunned": body.stunned,
        "burning": body.burning,
        "poisoned": body.doses,
        "arm": body.arms,
        "leg": body.legs,
    }
    return view.Fighter(
        index=who,
        name=sheet.name,
        side=sheet.side,
        status="down" if body.down else "up",
        fortitude=body.fortitude,
        max_fortitude=sheet.fortitude,
        breath=body.breath,
        adrenaline=body.adrenaline,
        armor=sheet.protection(),
        skills=MappingProxyType(sheet.skills),
        tricks=view.by_id(
            view.Trick(id=t.id, name=t.name, skill=t.skill, pool=sheet.pool(t.skill), use=t.use)
            for t in tricks
            if t.skill in sheet.skills
        ),
        conditions=frozenset(name for name, holds in ailments.items() if holds),
    )


def declared_view(declarations: Iterable[Declaration | None]) -> tuple[view.Declared, ...]:
    """Returns the declarations as a policy sees them, leaving out any that is None."""
    return tuple(
        view.Declared(
            fighter=d.who,
            skill=d.skill,
            weapon=d.weapon,
            talent=d.talent,
            tricks=d.tricks,
            coins=d.coins,
        )
        for d in declarations
        if d
    )
