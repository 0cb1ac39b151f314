"""Stepping through a companion system's scenario by hand, and playing one out at random."""

from random import Random

import msgspec
import pytest

from s3tui.play.game import Game
from s3tui.play.position import Graph
from s3tui.play.preview import preview
from s3tui.systems import open_activity


class Rehearsal:
    """Chooses by verb, and lands the dice as told."""

    def __init__(self, scenario):
        self.activity = open_activity(scenario)
        self.log = []
        self.position = Graph(self.activity, enforced=True).start(log=self.log)

    @property
    def state(self):
        return self.position.state

    @property
    def verbs(self):
        return [option.verb for option in self.position.ask.options]

    def take(self, verb, **fields):
        option = next(
            option
            for option in self.position.ask.options
            if option.verb == verb and all(getattr(option, k) == v for k, v in fields.items())
        )
        self.position = self.position.after(option, self.log)
        return self

    def land(self, *results):
        for die, result in zip(self.position.dice, results, strict=True):
            assert result in dict(die.odds())
        self.position = self.position.landed(results, self.log)
        return self

    def events(self, kind):
        return [event for event in self.log if type(event) is kind]


def play_out(scenario, seed, daring=0.3):
    """Plays a game of mostly plain choices, checking all that a screen or a save would ask."""
    game, rng = Game(scenario, seed), Random(seed)
    activity = game.position.activity
    while game.outcome is None:
        state = game.position.state
        assert activity.presenter.board(state).panels
        assert msgspec.json.decode(msgspec.json.encode(state), type=activity.state_type) == state
        if ask := game.position.ask:
            labels = [activity.presenter.label(state, ask, option) for option in ask.options]
            assert len(set(labels)) == len(labels)
            assert activity.presenter.prompt(state, ask)
            assert all(activity.presenter.unavailable(state, ask))
            assert activity.cast[ask.actor][1] == ask.side
            daringly = rng.random() < daring
            game.choose(rng.choice(ask.options) if daringly else ask.options[ask.default])
        else:
            if rng.random() < 0.2:
                grades = preview(game.position, "heroes").grades
                assert sum(chance for _, chance in grades) == pytest.approx(1)
            game.throw()
    for entry in game.history:
        beats = activity.presenter.tell(entry.events)
        assert all(beat.text for beat in beats)
        if entry.before and entry.before.dice:
            assert entry.events[0].rows[0].arithmetic in beats[0].detail[0]
    assert activity.presenter.epilogue(game.outcome)
    return game
