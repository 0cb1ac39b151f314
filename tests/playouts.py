"""Random play that checks every position. The `playouts` benchmark runs it at length."""

import msgspec

from s3tui.play.game import Game
from s3tui.play.preview import preview
from s3tui.systems import load_system
from s3tui.systems.s3.chase.state import ChaseState
from s3tui.systems.s3.combat.state import FightState


def playout(scenario, seed, graph=None):
    """Without a `graph`, it also checks all that a screen or a save would ask for."""
    game = Game(scenario, seed, graph=graph)
    while game.outcome is None:
        before = game.position
        if decision := game.decision:
            assert len(set(decision.options)) == len(decision.options) > 1
            if graph is None:
                check_words(before, decision)
            game.choose(decision.rng.choice(decision.options))
        else:
            game.throw()
        after = game.position
        if type(after.state) is FightState:
            check_fight(after.activity, after.state)
        if type(after.state) in (FightState, ChaseState) and after.activity is before.activity:
            if getattr(after.activity, "reactive", False):
                check_bounds(after.activity.sheets, after.state.bodies)
            else:
                check_bodies(before.state.bodies, after.state.bodies)
        if type(after.state) is ChaseState:
            assert 0 <= after.state.lead <= after.activity.scenario.gone
    assert 0 <= game.outcome.score <= 1
    assert game.position.activity.presenter.epilogue(game.outcome)
    for entry in game.history:
        beats = entry.after.activity.presenter.tell(entry.events)
        assert all(beat.text or beat.keys[0].startswith("triggered.") for beat in beats)
    return game


def check_words(position, decision):
    activity, state, ask = position.activity, position.state, position.ask
    assert activity.presenter.prompt(state, ask)
    assert ask.kind in load_system(activity.scenario.system).decisions.split()
    labels = [activity.presenter.label(state, ask, option) for option in ask.options]
    assert all(labels)
    assert all(activity.presenter.explain(state, ask, o) for o in ask.options if o.verb == "talent")
    assert len(set(labels)) == len(labels), labels
    assert all(activity.presenter.unavailable(state, ask))
    assert msgspec.json.decode(msgspec.json.encode(state), type=activity.state_type) == state
    if decision.rng.random() < 0.03 and (odds := preview(position, ask.side)) and odds.grades:
        assert abs(sum(chance for _, chance in odds.grades) - 1) < 1e-9


def check_bodies(before, after):
    for old, new in zip(before, after, strict=True):
        if old is not new:
            assert 0 <= new.fortitude <= old.fortitude
            assert 0 <= new.breath <= old.breath
            assert 0 <= new.fortune <= old.fortune
            assert new.adrenaline >= old.adrenaline
            assert old.arms <= new.arms <= 2
            assert old.legs <= new.legs <= 2
            assert new.down >= old.down
            assert new.stunts >= old.stunts


def check_bounds(sheets, bodies):
    """Effects can give back what the plain rules only take."""
    for sheet, body in zip(sheets, bodies, strict=True):
        assert 0 <= body.fortitude <= sheet.fortitude
        assert 0 <= body.breath <= sheet.breath
        assert body.adrenaline >= 0
        assert max(body.arms, body.legs) <= 2


def check_fight(field, state):
    if state.ending:
        return
    assert 1 <= state.round <= field.rules.round_limit
    for body, spot in zip(state.bodies, state.spots, strict=True):
        assert body.down == (spot.status == "down")
        assert spot.zone in field.links
        assert 0 <= spot.place <= 4
    holders, victims = ([getattr(h, key) for h in state.holds] for key in ("holder", "victim"))
    assert len({*holders, *victims}) == 2 * len(state.holds)
    for hold in state.holds:
        assert state.spots[hold.holder].status == "up"
        assert state.spots[hold.victim].status == ("dragged" if hold.kind == "drag" else "up")
        assert hold.kind != "strangle" or field.gap(state, hold.holder, hold.victim) == 0
    if state.contest:
        assert state.spots[state.actor].status == "up"
        assert not state.contest.second or state.spots[state.contest.second.who].status == "up"
