"""Plays a game by hand, with scripted choices and coins."""

import re
from itertools import product

from s3tui.play.game import Game
from tests.packing import scenario_from


class Script:
    def __init__(self, text, id=None, carried=None):
        self.game = Game(scenario_from(text, id), 0, carried=carried)

    @property
    def state(self):
        return self.game.position.state

    @property
    def decision(self):
        return self.game.decision

    @property
    def verbs(self):
        return [option.verb for option in self.decision.options]

    @property
    def ending(self):
        return self.game.outcome and self.game.outcome.ending

    def body(self, who):
        return self.state.bodies[who]

    def spot(self, who):
        return self.state.spots[who]

    def events(self, kind):
        return [e for entry in self.game.history for e in entry.events if type(e) is kind]

    def choose(self, verb, what=None, target=None, count=None):
        """Takes the defaults until the option comes up. It must come up before the next throw."""
        wanted = {"verb": verb, "what": what, "target": target, "count": count}
        while decision := self.decision:
            for option in decision.options:
                if all(v is None or getattr(option, k) == v for k, v in wanted.items()):
                    self.game.choose(option)
                    return self
            self.game.choose(decision.default)
        raise AssertionError(f"{wanted} was not offered")

    def declare(self):
        """Takes the defaults up to the throw, and gives the dice."""
        while decision := self.decision:
            self.game.choose(decision.default)
        return self.game.position.dice

    def throw(self, *heads):
        """For each party, how many coins are heads: a number, or one for each skill of a stunt."""
        dice = self.declare()
        counts = [count if isinstance(count, tuple) else (count,) for count in heads]
        for die, count in zip(dice, counts, strict=True):
            assert all(n <= throw.coins for n, throw in zip(count, die.throws, strict=True))
        self.game.throw([tuple((1 << n) - 1 for n in count) for count in counts])
        return self

    def miss(self):
        """The next attack comes to nothing."""
        attack, defence = (die.throws[0] for die in self.declare())
        heads = next(
            (a, d)
            for a, d in product(range(attack.coins + 1), range(defence.coins + 1))
            if attack.score(a)[0] == defence.score(d)[0]
        )
        return self.throw(*heads).choose("disengage")


def fight(hero="", foe="", scenario="", extra="", kind="combat", heroes='["hero"]', foes='["foe"]'):
    """A fight between two fighters with Fortitude 10, Melee 10 and a plain stick, unless told."""

    def fighter(name, text):
        plain = {"fortitude": "10", "skills": "{ melee = 10 }", "weapons": '["stick"]'}
        rest = "".join(
            f"{key} = {value}\n"
            for key, value in plain.items()
            if not re.search(rf"\b{key}[ .]", text)
        )
        return f'[fighters.{name.lower()}]\nname = "{name}"\n{rest}{text}\n'

    return f"""
[weapons]
stick = {{ name = "Stick", skill = "melee" }}
sword = {{ name = "Sword", skill = "melee", offense = 1, defense = 1, damage = 2 }}
pistol = {{ name = "Pistol", skill = "sharpshooting", range = "medium", damage = 2 }}
rifle = {{ name = "Rifle", skill = "sharpshooting", range = "long", damage = 3 }}
chain = {{ name = "Chain", skill = "melee", damage = 2, flexible = true }}
[mounts]
cycle = {{ name = "Autocycle" }}
bike = {{ name = "Thief's autocycle", skill = "engineering" }}
{fighter("Hero", hero)}{fighter("Foe", foe)}
[scenarios.test]
name = "Test"
kind = "{kind}"
heroes = {heroes}
foes = {foes}
{scenario}
{extra}
"""
