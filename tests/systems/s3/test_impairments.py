import pytest
from msgspec.structs import replace

from s3tui.engine.display import Beat
from s3tui.play.game import Game
from s3tui.ui.narration import Narrator
from tests.ui.driving import stage


@pytest.mark.parametrize(
    ("injury", "key", "sentence", "suits"),
    [
        ({}, "attack", "{who} watches {other}.", True),
        ({"blind": True}, "attack", "{who} watches {other}.", False),
        ({"blind": True}, "attack", "{other} watches {who}.", True),
        ({"blind": True}, "attack", "{who} lifts {weapon}, and looks.", False),
        ({"blind": True}, "afflicted.blind", "{who} can see nothing.", True),
        ({"blind": True}, "afflicted.arm", "{who} looks at one hand.", False),
        ({"deaf": True}, "heavy", "{who} hears something crack.", False),
        ({"legs": 1}, "move", "{who} leaps across.", False),
        ({"arms": 1}, "attack", "{who} drives a palm at {other}.", True),
        ({"arms": 2}, "attack", "{who} drives a palm at {other}.", False),
    ],
)
def test_the_injured_are_not_said_to_do_what_they_cannot(injury, key, sentence, suits):
    position = Game(stage().find("cornered"), 0).position
    activity, state = position.activity, position.state
    state = state.with_body(0, replace(state.bodies[0], **injury))
    words = {"who": activity.name(0), "other": activity.name(1), "weapon": "the sword"}
    beat = Beat("Plain.", keys=(key,), words=words)
    told = Narrator({key: [sentence]}, 0).word(
        beat, lambda *pair: activity.presenter.suits(state, *pair)
    )
    assert (told != "Plain.") == suits
