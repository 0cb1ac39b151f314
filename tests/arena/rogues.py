"""Policies that misbehave. Most do so only in some games, so that the others can be checked."""

import itertools
import os
import random
import sys
import time

from s3tui import Option


class Honest:
    def choose(self, decision):
        return decision.default


class Sometimes:
    """Plays like steady, but goes wrong at its third decision of about one game in four."""

    def __init__(self):
        self.asked = 0

    def choose(self, decision):
        self.asked += 1
        if self.asked == 3 and decision.rng.random() < 0.25:
            return self.go_wrong()
        return decision.default


class Raises(Sometimes):
    def go_wrong(self):
        raise RuntimeError("out of \x1b[31mideas\nentirely")


class Quits(Sometimes):
    def go_wrong(self):
        sys.exit(0)


class Interrupts(Sometimes):
    def go_wrong(self):
        raise KeyboardInterrupt


class Cheats(Sometimes):
    def go_wrong(self):
        return Option("coins", count=99)


class Babbles(Sometimes):
    def go_wrong(self):
        return ["coins"]


class Vanishes(Sometimes):
    def go_wrong(self):
        os._exit(3)


class Stonewalls(Sometimes):
    def go_wrong(self):
        while True:
            try:
                time.sleep(60)
            except BaseException:
                continue


class HangsInC(Sometimes):
    def go_wrong(self):
        return any(itertools.repeat(False))


class Stillborn(Honest):
    def __init__(self):
        raise ValueError("no weights")


class Chatters(Honest):
    def __init__(self):
        print("hello from Python")
        os.write(1, b"hello from below\n")


class Whimsical:
    def choose(self, decision):
        return random.choice(decision.options)


class Stakes:
    def __init__(self, coins=1):
        self.coins = coins

    def choose(self, decision):
        if decision.kind != "coins":
            return decision.default
        return decision.because(decision.options[: self.coins][-1], "[b]bold\x1b\nplay")
