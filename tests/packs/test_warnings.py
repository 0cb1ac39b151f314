"""What loads and plays, but is ignored or can never happen, gets one warning at its key."""

import pytest

from s3tui.cli import main
from s3tui.packs.library import Library
from s3tui.packs.words import dotted
from tests.packing import PROVING_GROUND, examples, faults_in, pack_from, written

CAST = """
[fighters.a]
name = "A"
fortitude = 9
skills = { melee = 6, athletics = 6 }
[fighters.b]
extends = "a"
name = "B"
"""
FUSE = '{ name = "Fuse", effects = [{ when = "ends", do = [{ heal = 1 }] }] }'
SHUT = 'zones = [{ name = "X", links = [{ to = "y", closed = true }] }, { name = "Y", %s }]\n'
IN_X = '{ fighter = "b", zone = "x" }'
REACH = SHUT % "cover = 0" + 'objective = { kind = "reach", zone = "y" }\n'
ROUTE = 'route = [{ name = "R", skills = ["athletics"] }]\n'
DUEL = '{ name = "D", kind = "combat", heroes = ["a"], foes = ["b"] }'


def effect(keys, do="{ heal = 1 }"):
    return f'[traits.t]\nname = "T"\neffects = [{{ {keys}, do = [{do}] }}]'


def scenario(keys="", hero='"a"', foe='"b"', kind="combat"):
    sides = f"heroes = [{hero}]\nfoes = [{foe}]"
    return f'{CAST}[scenarios.s]\nname = "S"\nkind = "{kind}"\n{sides}\n{keys}'


def event(keys, ground="", foe='"b"'):
    return scenario(f'{ground}events = [{{ text = "!", {keys} }}]', foe=foe)


def chase(keys=ROUTE, hero='"a"'):
    return scenario(keys, hero, kind="chase")


def story(choice="rest = true", scene="", more='{ label = "Go", to = "end" }'):
    return f"""{CAST}
[adventures.s]
name = "S"
heroes = ["a"]
start = "one"
items.key = {{ name = "Key" }}
people.p = {{ name = "P", fighter = "b" }}
scenes.end = {{ title = "End", text = ".", score = 1 }}
[adventures.s.scenes.one]
title = "One"
text = "."
choices = [{{ label = "Try", {choice} }}, {more}]
{scene}"""


def campaign(keys="", ending="", act="", rest="", boss=""):
    return f"""{CAST}
[stops.hay]
name = "Hay"
kind = "rest"
text = "."
{rest}
[stops.gate]
name = "Gate"
kind = "boss"
text = "."
scenario = {DUEL}
{boss}
[campaigns.c]
name = "C"
heroes = ["a"]
talents = [{{ name = "T" }}]
endings = [{{ name = "W", won = true, text = "." }}, {ending}
  {{ name = "L", won = false, text = "." }}]
{keys}
[[campaigns.c.acts]]
name = "One"
legs = [["rest", "rest"]]
stops = ["hay", "gate"]
{act}"""


def rival(*returns):
    backs = ", ".join(f'{{ name = "R", text = ".", {keys} }}' for keys in returns)
    return campaign(f'rivals = [{{ name = "B", fighter = "b", returns = [{backs}] }}]')


def companion(system, kind, keys):
    top = f'system = "{system}"\n[characters.a]\nname = "A"\n'
    return f'{top}[scenarios.s]\nname = "S"\nkind = "{kind}"\n{keys}'


def d10(task):
    act = f'{{ name = "A", rounds = 3, tasks.t = {{ name = "T", {task} }} }}'
    return companion("d10", "scene", f'heroes = ["a"]\nacts = [{act}]')


def water_margin(way, more=""):
    steps = f'steps.one = {{ name = "1", ways = [{{ name = "Go", then = "end" }}, {{ {way} }}] }}'
    keys = f'hero = "a"\ndeadline = {{ hours = 1 }}\n{steps}\n{more}'
    return companion("water-margin", "scene", keys + '\nsteps.end = { name = "E", score = 1 }')


SIDES = 'heroes = ["a"]\nfoes = ["a"]\n'
STEAMFUNK = SIDES + 'zones = [{ name = "Z" }]\n'
TABLE = '{ table = [{ text = "1" }, { text = "2", do = [{ leap = "away" }] }] }'
NEVER = 'when = [{ dead = "p" }]'

WARNED = {
    "if.min_coins": effect('when = "attack", if = { min_coins = 5, max_coins = 2 }'),
    "if.has": effect('when = "turn", if = { has = "t", lacks = "t" }'),
    "if.bloodied": effect('when = "turn", if = { bloodied = true, hurt = false }'),
    "if.alone": effect('when = "turn", if = { alone = true, allies = 1 }'),
    "if.skill": effect('when = "hit", if = { skill = [] }'),
    "if.grade": effect('when = "miss", if = { grade = ["success"] }'),
    "if.down": effect('when = "turn", if = { down = true }'),
    "if.moved": effect('when = "round", if = { moved = true }'),
    "if.allies": effect('when = "alone", if = { allies = 1 }'),
    "against.down": effect('when = "attack", against = { down = true }'),
    "against.ranged": effect('when = "hit", if = { ranged = true }, against = { ranged = false }'),
    "against.higher": effect('when = "hit", if = { higher = true }, against = { higher = true }'),
    "against.side": effect('when = "hit", if = { side = "foes" }, against = { side = "foes" }'),
    "effects.0.uses": effect('when = "bloodied", uses = 2'),
    "effects.0.do.0": effect('when = "falls"'),
    "table.1.do.0": effect('when = "falls"', TABLE),
    "do.0.bonus": effect('when = "attack"', "{ bonus = 0 }"),
    "events.0.do.0": event('when = "falls", who = "b", do = [{ heal = 1 }]'),
    "events.0.count": event("round = 1, count = 2"),
    "events.0.who": event('when = "falls", who = "b", count = 2'),
    "events.0.zone": event('round = 1, zone = "x"', SHUT % "cover = 0"),
    "events.0.at": event('when = "enters", who = "heroes", at = "y"', SHUT % "cover = 0"),
    "events.0.every": event("round = 2, every = 100"),
    "events.0.if.every": event('round = 3, who = "b", if = { every = 2 }'),
    "events.0.if.water": event('round = 1, who = "b", if = { water = true }'),
    "s.foes.0": scenario(foe=f'{{ fighter = "b", traits = [{FUSE}] }}'),
    "s.events.0": event(f'round = 1, do = [{{ gain = {FUSE}, who = "foes" }}]'),
    "s.objective": scenario(REACH),
    "scenarios.s.objective": scenario(SHUT % 'exit = "both"' + 'objective = "escape"'),
    "objective.everyone": scenario("objective = { everyone = true }"),
    "s.zones.1": scenario(SHUT % 'tricks = [{ name = "T", skill = "melee" }]', foe=IN_X),
    "links.0": scenario('zones = [{ name = "X", links = ["x"] }]'),
    "s.chase": scenario(f'[scenarios.s.chase]\nname = "C"\nkind = "chase"\n{SIDES}{ROUTE}'),
    "heroes.0.place": scenario(hero='{ fighter = "a", place = 2 }'),
    "heroes.0.mercy": scenario(hero='{ fighter = "a", mercy = true }'),
    "heroes.0.wounded": scenario(hero='{ fighter = "a", wounded = 10 }'),
    "tips.market": scenario('tips.market = "Buy."'),
    "heroes.0.hidden": chase(hero='{ fighter = "a", hidden = true }'),
    "heroes.0.traits": chase(hero='{ fighter = "a", traits = [{ name = "T" }] }'),
    "heroes.0.mount": chase(hero='{ fighter = "a", mount = { name = "M" } }'),
    "rules.grapples": chase(ROUTE + "rules.grapples = false"),
    "route.0.mount_for": chase(ROUTE.replace(" }", ', mount_for = "foes" }')),
    "route.0.tricks.0": chase(
        ROUTE.replace(" }", ', tricks = [{ name = "T", skill = "melee", use = "social" }] }')
    ),
    "choices.0.when.0": story('when = ["f"], set = ["f"]'),
    "one.choices.0.when.0": story('when = [{ item = "key" }]'),
    "scenes.one.choices.0.when.0": story(NEVER),
    "choices.0.unless.0": story("when = [{ fortune = 5 }], unless = [{ fortune = 3 }]"),
    "choices.0.clear": story('set = ["f"], clear = ["f"]'),
    "choices.0.clear.0": story('clear = ["f"]'),
    "choices.0.lose.0": story('lose = ["key"]'),
    "detours.1": story(scene='detours = [{ to = "end" }, { to = "end", when = [{ wounds = 1 }] }]'),
    "clash.lost": story(
        f'clash = {{ scenario = {DUEL}, won = "end", lost = "one" }}', more='{ label = "Wait" }'
    ),
    "hay.lost": campaign(rest=f'scenario = {DUEL}\nlost = "fight"'),
    "stops.hay.lost": campaign(rest=f'scenario = {DUEL}\nlost = "start"'),
    "hay.won": campaign(rest="won = { fortune = 1 }"),
    "hay.reward": campaign(rest='reward = "gear"'),
    "gate.lost.to": campaign(boss='lost = "recover"'),
    "stops.0.choices.0.when.0": campaign(
        rest='choices = [{ label = "A", when = ["f"], set = ["f"] }, { label = "B" }]'
    ),
    "endings.1": campaign(ending='{ name = "X", won = true, text = "." },'),
    "endings.1.act": campaign(ending='{ name = "X", won = false, act = 2, text = "." },'),
    "acts.0.opening": campaign(act='opening = { name = "O", text = ".", when = [{ wounds = 1 }] }'),
    "acts.0.stops.0": campaign('finale = { name = "Hay", text = "Other hay." }'),
    "rules.round_limit": campaign("rules.round_limit = 5"),
    "influences.0.only": campaign('influences = [{ name = "I", only = ["ride"] }]'),
    "influences.0.recasts": campaign('influences = [{ name = "I", recasts = 1 }]'),
    "influences.0.ties": campaign('influences = [{ name = "I", ties = { dead = 1 } }]'),
    "c.ranks.0": campaign(f'ranks = [{{ name = "I", foes = [{FUSE}] }}]'),
    "keepsakes.0": campaign('keepsakes = [{ name = "K", price = 0 }]'),
    "returns.0.act": rival('after = ["enemy"], act = 2'),
    "returns.0.after": rival('after = ["friend"]'),
    "returns.0.fighter": rival('after = ["enemy"], fighter = "a"'),
    "returns.1": rival('after = ["enemy"]', 'after = ["enemy"]'),
    "t.dc": d10("dc = 3"),
    "t.eases.t": d10("eases.t = 1"),
    "s.interlude": companion("shock", "combat", SIDES + 'interlude = "."'),
    "s.stymied.0": companion("shock", "combat", SIDES + 'stymied = ["spell"]'),
    "scenarios.s.interlude": companion("steamfunk", "combat", STEAMFUNK + 'interlude = "."'),
    "s.ploys.0": companion(
        "steamfunk", "combat", STEAMFUNK + 'ploys = [{ name = "P", deed = "D", skill = "will" }]'
    ),
    "ways.1.otherwise": water_margin('name = "W", otherwise = "end"'),
    "steps.pit": water_margin(
        'name = "W", then = "pit"', 'steps.pit = { name = "P", ways = [{ name = "Sit" }] }'
    ),
}
"""Each pack, by the end of the key that its warning names."""

SOUND = {
    "equal coins": effect('when = "attack", if = { min_coins = 2, max_coins = 2 }'),
    "last gift": effect('when = "falls"', '{ heal = 1, who = "allies" }'),
    "no damage taken": effect('when = "always"', "{ cap = 0 }"),
    "timed wind-up": event(f'round = 1, do = [{{ gain = {FUSE}, who = "foes", rounds = 2 }}]'),
    "opened link": event('round = 2, do = [{ link = ["y", "x"] }]', REACH),
    "leap": event('round = 2, who = "a", do = [{ leap = "y" }]', REACH),
    "crafted item": story(
        'when = [{ item = "key" }]',
        more='{ label = "Go", to = "end", downtime.recipes = [{ item = "key", target = 1 }] }',
    ),
    "retry by choice": story(f'clash = {{ scenario = {DUEL}, won = "end", lost = "one" }}'),
    "rival who fled": rival('after = ["enemy"]'),
}


@pytest.mark.parametrize("key", WARNED)
def test_what_never_happens_gets_one_warning_with_a_fix(key):
    (doubt,) = pack_from(WARNED[key]).doubts
    assert dotted(doubt.path).endswith(key)
    assert "; " in doubt.message


@pytest.mark.parametrize("name", SOUND)
def test_what_can_happen_gets_none(name):
    assert pack_from(SOUND[name]).doubts == []


@pytest.mark.parametrize(("who", "warnings"), [("self", 0), ("foes", 0), ("allies", 1)])
def test_a_word_after_rise_acts_on_whoever_may_have_risen(who, warnings):
    text = effect('when = "falls"', f'{{ rise = 4, who = "{who}" }}, {{ heal = 1 }}')
    assert len(pack_from(text).doubts) == warnings


@pytest.mark.parametrize(
    ("table", "keys", "place"),
    [
        ("keepsakes", "effects = [%s]", None),
        ("keepsakes", 'only = ["rest"], effects = [%s]', "effects.0.when"),
        ("keepsakes", 'foes = [{ name = "F", effects = [%s] }]', "foes.0.effects.0.when"),
        ("ranks", "effects = [%s]", "effects.0.when"),
        ("influences", "ground = [%s]", "ground.0.when"),
    ],
)
def test_a_parley_effect_acts_only_on_a_keepsake_that_holds_everywhere(table, keys, place):
    keys %= '{ when = "parley", do = [{ bonus = 1 }] }'
    doubts = pack_from(campaign(f'{table} = [{{ name = "K", {keys} }}]')).doubts
    expected = [f"campaigns.c.{table}.0.{place}"] if place else []
    assert [dotted(doubt.path) for doubt in doubts] == expected


def test_a_warning_names_its_line_and_the_pack_stays_sound(tmp_path, capsys):
    path = written(tmp_path / "p.toml", WARNED["if.min_coins"])
    assert main(["pack", "check", str(path)]) == 0
    assert f"warning: {path}:6: traits.t.effects.0.if.min_coins: " in capsys.readouterr().err


def test_shipped_packs_and_the_proving_ground_get_none():
    assert [doubt for pack in Library([PROVING_GROUND]).packs for doubt in pack.doubts] == []


@pytest.mark.parametrize("name", ["starter.toml", "starter.json", "starter"])
def test_the_starter_pack_gets_none(name, tmp_path, capsys):
    path = str(tmp_path / name)
    assert (main(["pack", "new", path]), main(["pack", "check", path])) == (0, 0)
    assert "warning" not in capsys.readouterr().err


@pytest.mark.parametrize(
    "page", ["adventures", "campaigns", "guides/boss", "heroes", "narration", "policies", "puzzles"]
)
def test_the_manuals_examples_get_none(page):
    assert pack_from(examples(f"authors/{page}.md", "toml")[0]).doubts == []


def test_the_pack_guides_examples_get_none(tmp_path):
    blocks = examples("authors/packs.md", "toml")
    sequels = [block for block in blocks if "depends" in block]
    first = written(tmp_path / "first.toml", "\n".join(b for b in blocks if b not in sequels))
    for text in sequels:
        library = Library([first, written(tmp_path / "sequel.toml", text)])
        assert library.broken == []
        assert [doubt for pack in library.packs for doubt in pack.doubts] == []


def test_a_word_aimed_at_nobody_is_refused():
    faults = faults_in(event('round = 1, do = [{ heal = 1, who = "" }]'))
    assert any("do.0.who: this cannot be empty" in fault for fault in faults)


def test_a_link_to_nowhere_is_refused():
    (fault,) = faults_in(scenario('zones = [{ name = "X", links = [""] }]'))
    assert "links.0: this link leads nowhere" in fault
