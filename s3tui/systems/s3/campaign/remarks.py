"""Letting a hero speak."""

from msgspec.structs import replace

from s3tui.engine.stages import Log
from s3tui.systems.s3.campaign.events import Remarked
from s3tui.systems.s3.campaign.maps import dealer, shuffled
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.systems.s3.campaign.voices import Cue


def remark(
    route: CampaignActivity, state: RunState, cue: Cue, log: Log, speaker: int | None = None
) -> RunState:
    """Has the `speaker`, or else any hero, say a line for the cue that they have not yet said."""
    if not route.voices:
        return state
    present = state.story.present if speaker is None else (speaker,)
    for who in shuffled(present, dealer(state.lots, "voice", len(state.seen), cue)):
        voice = route.voices.get(state.story.party[who].voice)
        lines = voice.lines.get(cue, ()) if voice else ()
        said = state.said.count((who, cue))
        if said < len(lines):
            log.append(Remarked(who, lines[said]))
            return replace(state, said=(*state.said, (who, cue)))
    return state
