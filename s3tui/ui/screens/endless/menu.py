"""The ways into endless play, and the way back into a gauntlet."""

from typing import TYPE_CHECKING

from s3tui.arena.endless import gauntlet
from s3tui.arena.endless.scores import best_scores
from s3tui.engine.errors import BadInput
from s3tui.engine.text import counted
from s3tui.flow.seeds import fresh_seed
from s3tui.storage.saves import Sitting
from s3tui.ui.screens.dialogs import Tick
from s3tui.ui.screens.endless.camp import CampScreen
from s3tui.ui.screens.endless.custom import CustomScreen
from s3tui.ui.screens.endless.generated import GeneratedScreen
from s3tui.ui.screens.endless.roster import core_stock, fighter_row, heroes_on_offer
from s3tui.ui.screens.ledger import Ledger, Line, heading
from s3tui.ui.text import FAINT, Part, fit, line

if TYPE_CHECKING:
    from s3tui.ui.app import S3App


class EndlessScreen(Ledger):
    HELP = """
    ## Endless play
    Fights that no pack spells out. A **generated skirmish** is the same for everyone who has its
    seed. A gauntlet in progress is under **Continue** and **Saves**, like any other game.
    """
    TITLE = "Endless"

    def lines(self) -> list[Line]:
        rows = [
            Line(
                _door("Generated skirmish", "a fight from a seed"),
                [
                    "A new fight from a seed that you can share. It is played many times before "
                    "you see it, so its difficulty is measured, not guessed."
                ],
                lambda: self.app.push_screen(GeneratedScreen(core_stock(self.s3))),
            ),
            Line(
                _door("Custom skirmish", "a fight of your own making"),
                ["Any fighters, your own heroes too, on the ground of any scenario."],
                lambda: self.app.push_screen(CustomScreen(self.s3)),
            ),
            Line(
                _door("Gauntlet", "as many fights as you can stand"),
                [
                    "Bout after bout, each harder. Wounds and spent Breath carry over, and each "
                    "camp has time for one respite. Retire and keep your score, or fall and "
                    "keep half."
                ],
                self._pick_party,
            ),
        ]
        if scores := best_scores(self.s3.warn):
            rows += [Line(""), heading("Best gauntlets")]
        for best in scores:
            end = f"{'retired' if best.retired else 'fell'} after {counted(best.wins, 'win')}"
            score = (f"{best.score:>6}  ", "bold")
            rows.append(Line(line(score, fit(end, 24), (", ".join(best.heroes), FAINT))))
        return rows

    def _pick_party(self) -> None:
        heroes, stock = heroes_on_offer(self.s3), core_stock(self.s3)

        def begin(ticked: list[int]) -> None:
            seed, self.s3.seed = self.s3.seed, None
            party = [heroes[index] for index in ticked]
            run = gauntlet.begin(party, fresh_seed() if seed is None else seed)
            self.app.push_screen(CampScreen(run, stock))

        def picked(ticked: list[int] | None) -> None:
            if ticked is not None:
                self.s3.attempt(lambda: begin(ticked))

        note = f"Up to {gauntlet.LARGEST_PARTY}. The foes are matched to the party."
        rows, details = [fighter_row(hero) for hero in heroes], [h.description for h in heroes]
        self.app.push_screen(Tick("Who runs the gauntlet?", rows, (), note, details), picked)


def _door(name: str, note: str) -> Part:
    return line(fit(name, 22), (note, FAINT))


def resume_endless(app: "S3App", sitting: Sitting) -> None:
    """Reopens the bout, or the camp, that the player left."""
    try:
        camp = CampScreen(gauntlet.from_extra(sitting.extra), core_stock(app), sitting)
    except BadInput as error:
        app.warn(str(error))
        return
    app.push_screen(camp)
    if not sitting.game.outcome:
        camp.rejoin()
