"""The central mechanism of each boss of The Late Governor."""

from msgspec.structs import replace

from s3tui.systems import open_activity
from s3tui.systems.s3.combat.awaited import run_pending_effects
from s3tui.systems.s3.combat.endings import end_if_over
from s3tui.systems.s3.combat.events import Hurt
from s3tui.systems.s3.combat.talents import talent_options, use_talent
from s3tui.systems.s3.combat.triggers import after_round, run_moment
from s3tui.systems.s3.combat.turns import begin_round
from s3tui.systems.s3.combat.words.modifiers import Cap
from s3tui.systems.s3.effects import Trait
from tests.content.test_campaign import CAMPAIGN

BOSSES = {stop.id: stop.scenario for stop in CAMPAIGN.all_stops().values() if stop.kind == "boss"}
HERO = 0


class Staged:
    """A boss fight in its first round, whose fighters are moved and felled without a throw."""

    def __init__(self, boss):
        self.field = open_activity(BOSSES[boss])
        self.boss = self.field.sides["foes"][0]
        self.log = []
        _, self.state = begin_round(self.field, self.field.start(), self.log)

    def settle(self):
        self.state = run_pending_effects(self.field, self.state, self.log)

    def next_round(self):
        self.state = after_round(self.field, self.state, self.log)
        self.settle()
        _, self.state = begin_round(self.field, self.state, self.log)

    def put(self, who, zone):
        self.state = self.state.with_spot(who, zone=zone)
        self.cue(who, "arrives")

    def cue(self, who, moment):
        self.state = run_moment(self.field, self.state, who, moment, self.log)
        self.settle()

    def fell(self, who):
        self.state = self.state.with_spot(who, status="down")
        self.settle()

    def stacks(self, trait):
        return sum(mark.stacks for mark in self.state.spots[self.boss].traits if mark.id == trait)

    def standing(self, fighter):
        foes = self.field.standing(self.state, "foes")
        return [who for who in foes if self.field.sheets[who].fighter.id == fighter]

    def damage_to(self, who):
        return [event.damage for event in self.log if type(event) is Hurt and event.who == who]


def test_at_most_two_bosses_cap_damage():
    def caps(fight):
        traits = [part for _, part in fight.parts() if isinstance(part, Trait)]
        return any(type(word) is Cap for t in traits for effect in t.effects for word in effect.do)

    assert [boss for boss, fight in BOSSES.items() if caps(fight)] == [
        "kiln-general",
        "bronze-abbess",
    ]


def test_two_bosses_are_won_without_felling_anyone():
    kinds = [fight.objective.kind for fight in BOSSES.values()]
    assert "hold_out" in kinds and "escort" in kinds


def test_the_trip_line_takes_a_plate_off_a_carp_that_is_under_its_bucket():
    fight = Staged("iron-carp")
    fight.state = replace(fight.state, actor=HERO)

    def pulls():
        return talent_options(fight.field, fight.state, HERO, "action")

    fight.put(HERO, "sluice-arch")
    assert fight.stacks("hull-plates") == 3 and not pulls()
    fight.put(fight.boss, "quay")
    (pull,) = pulls()
    fight.state = use_talent(fight.field, fight.state, pull, fight.log)
    assert (fight.stacks("hull-plates"), fight.stacks("wide-open")) == (2, 1)
    assert not fight.damage_to(HERO) and not fight.state.marks_on("quay")


def test_a_hero_who_pulls_the_trip_line_from_under_the_bucket_is_hit_too():
    fight = Staged("iron-carp")
    fight.put(fight.boss, "quay")
    state = replace(fight.state, actor=HERO)
    (pull,) = talent_options(fight.field, state, HERO, "action")
    use_talent(fight.field, state, pull, fight.log)
    assert fight.damage_to(HERO) and fight.damage_to(fight.boss)


def test_the_last_puppet_pulls_madam_thread_down_and_she_strings_two_more():
    fight = Staged("madam-thread")
    for strings, puppet in zip((3, 2, 1), fight.standing("leading-puppet"), strict=True):
        assert fight.stacks("strings") == strings
        fight.fell(puppet)
    assert fight.state.spots[fight.boss].zone == "stage" and fight.stacks("wide-open")
    fight.next_round()
    fight.next_round()
    assert len(fight.standing("leading-puppet")) == fight.stacks("strings") == 2


def test_a_pool_keeps_off_the_fire_and_cracks_the_kiln_general_once():
    fight = Staged("kiln-general")
    fight.put(HERO, "slip-pond")
    fight.next_round()
    assert fight.state.marks_on("gateway") and not fight.state.marks_on("slip-pond")
    assert not fight.stacks("wide-open")
    fight.put(fight.boss, "slip-pond")
    assert fight.stacks("wide-open") and not fight.field.zones(fight.state)["slip-pond"].water


def test_the_chant_hurts_by_its_stacks_until_spoiled_turns_silence_it():
    fight = Staged("bronze-abbess")
    chant = fight.stacks("chant")
    fight.cue(HERO, "foils")
    fight.next_round()
    assert fight.damage_to(HERO) == [chant - 2]
    for _ in range(chant // 2):
        fight.cue(HERO, "foils")
    assert not fight.stacks("chant") and fight.stacks("wide-open")


def test_a_clerk_brings_pan_more_forms_unless_a_hero_holds_the_door():
    held, left = Staged("secretary-pan"), Staged("secretary-pan")
    held.put(HERO, "lodge-door")
    forms = held.stacks("forms")
    for fight in (held, left):
        for clerk in fight.standing("filing-clerk"):
            fight.fell(clerk)
        fight.next_round()
    assert not held.standing("filing-clerk") and held.stacks("forms") == forms
    assert len(left.standing("filing-clerk")) == 1 and left.stacks("forms") == forms + 8


def test_pan_appeals_once_and_is_then_captured():
    fight = Staged("secretary-pan")
    fight.fell(fight.boss)
    assert fight.stacks("emergency-powers") and not end_if_over(fight.field, fight.state)
    fight.fell(fight.boss)
    assert end_if_over(fight.field, fight.state).ending == "captured"


def test_two_hits_bring_the_governor_to_its_knees_and_the_coffin_wins_at_the_grave():
    fight = Staged("perpetual-governor")
    fight.cue(fight.boss, "struck")
    assert not fight.stacks("kneeling")
    fight.cue(fight.boss, "struck")
    assert fight.stacks("kneeling")
    (coffin,) = fight.field.wards
    fight.put(coffin, "altar")
    assert not fight.stacks("kneeling") and fight.state.spots[fight.boss].zone == "altar"
    fight.put(coffin, "graveside")
    assert end_if_over(fight.field, fight.state).ending == "delivered"
