"""The editor's line above the map: the first fault, or how the trial games have gone."""

from textual.content import Content

from s3tui.engine.text import percent
from s3tui.modes.editing.rehearsal import Rehearsal
from s3tui.ui.s3.screens.editor.wording import RARE, Wording, finding_text, findings_note
from s3tui.ui.text import CINNABAR, EMBER, FAINT, bar, line, plain


def status_line(wording: Wording, rehearsal: Rehearsal | None, games: int) -> Content:
    """Returns the line for a fight, of which `games` trial games are to be played in all."""
    checked = wording.checked
    if rehearsal is None:
        return plain(f"× {findings_note(checked)}: {finding_text(checked.faults[0])}", CINNABAR)
    trial = rehearsal.trial
    if not trial.games:
        return plain("Playing it out…", FAINT)
    remark = findings_note(checked) if checked.warnings else ""
    if trial.games == games and not remark:
        remark = _rarest(wording, rehearsal)
    low, high = trial.interval
    # The interval gives way to a remark. The details of the Play row still have it.
    figures = "" if remark else f" ({low:.0%} to {high:.0%})"
    figures += f", draw {percent(trial.draws / trial.games)}" if trial.draws else ""
    figures += "…" if trial.games < games else ""
    wins = f" Heroes win {percent(trial.rate)}", "bold"
    return line(bar(trial.rate, 1, 10), wins, (figures, FAINT), (remark and f"  ! {remark}", EMBER))


def _rarest(wording: Wording, rehearsal: Rehearsal) -> str:
    """Words for the event or trait that came least often, if it is rare. The shorter wins a tie."""
    names = wording.milestones
    rarest = min(names, key=lambda one: (rehearsal.share(one), len(names[one])), default=None)
    if rarest is None or (share := rehearsal.share(rarest)) >= RARE:
        return ""
    return f"Only {percent(share)}: {names[rarest]}" if share else f"Never: {names[rarest]}"
