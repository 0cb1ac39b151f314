"""Edits that change much of a fight at once: a first line-up, another ground, a handicap."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.modes.custom import skirmish
from s3tui.modes.editing.document import Document
from s3tui.modes.editing.edits import document_of, edited
from s3tui.modes.generate import LEVELS
from s3tui.modes.handicap import with_handicap
from s3tui.modes.matching import checked_handicap, find_handicap
from s3tui.modes.trial import AfterGame, try_out
from s3tui.packs.linker import MOST_NAME
from s3tui.packs.pack import Pack
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.fighters import Fighter

AIM = LEVELS["even"]
PROBE_GAMES = 40


def first_line_up(
    hero: Fighter, foes: Sequence[Fighter], ground: Skirmish | None, core: Pack
) -> Document:
    """Returns a new fight of one hero against some foes, with no story."""
    fight = skirmish([hero], foes, ground, id="new", name="New fight")
    return document_of(replace(fight, briefing=""), core)


def fights_in(pack: Pack) -> list[Skirmish]:
    """Returns every fight that a pack writes, those inside its adventures and campaigns too."""
    return [table for _, table in pack.written if isinstance(table, Skirmish)]


def copy_of(fight: Skirmish, core: Pack) -> Document:
    """Returns a copy of a fight, under a name that tells it from the original."""
    ending = " (copy)"
    return document_of(replace(fight, name=fight.name[: MOST_NAME - len(ending)] + ending), core)


def on_ground(document: Document, ground: Skirmish | None) -> Document:
    """Gives a fight the zones of another, and puts each side where that one's starts."""
    document = edited(document, ("zones",), ground.zones if ground else None)
    for side in ("heroes", "foes"):
        places = [role.zone for role in getattr(ground, side, ()) if not role.ward] or [""]
        for index in range(len(document.fight.get(side, ()))):
            document = edited(document, (side, index, "zone"), places[index % len(places)])
    return document


def even_handicap(fight: Skirmish, policy: str, games: int, tick: AfterGame) -> int:
    """Searches for the handicap to the foes at which the heroes score about `AIM` of `games`."""

    def handicapped(handicap: int) -> Skirmish:
        fighters = with_handicap([role.fighter for role in fight.foes], handicap)
        pairs = zip(fight.foes, fighters, strict=True)
        return replace(fight, foes=tuple(replace(role, fighter=one) for role, one in pairs))

    handicap, _ = checked_handicap(
        lambda handicap: try_out(handicapped(handicap), 0, games, policy=policy, tick=tick),
        AIM,
        lambda: find_handicap(handicapped, AIM, 0, PROBE_GAMES, tick, policy),
    )
    return handicap


def with_foes_handicapped(document: Document, fight: Skirmish, handicap: int) -> Document:
    """Writes a handicap into the figures of the foes who start the fight, which is loaded."""
    fighters = with_handicap([role.fighter for role in fight.foes], handicap) if handicap else ()
    for index, fighter in enumerate(fighters):
        path = "foes", index, "fighter"
        figures = {"fortitude": fighter.fortitude, "skills": dict(fighter.skills)}
        document = edited(document, path, document.table(document.at(path)) | figures)
    return document
