from s3tui.systems.s3.combat.events import Attacked, Hurt
from tests.scripting import Script, fight

RIDER = """skills.melee = 10
skills.piloting = 10
skills.evasion = 11
skills.acrobatics = 10
skills.explosives = 9
skills.sharpshooting = 9
weapons = ["chain", "pistol", { name = "Grenade", skill = "explosives", range = "medium" }]"""


def ride(*places, hero=2, scenario="", mount='"cycle"'):
    foes = ", ".join(f'{{ fighter = "foe", mount = "cycle", place = {place} }}' for place in places)
    heroes = f'[{{ fighter = "hero", mount = {mount}, place = {hero} }}]'
    return Script(fight(RIDER, RIDER, scenario, kind="mounted", heroes=heroes, foes=f"[{foes}]"))


def test_the_autocycle_fight():
    script = ride(1, 3, 1, scenario='first = "foes"')
    ripper, thunder, lion = 1, 2, 3

    script.choose("act", target=ripper).choose("ride", "ahead").throw(5, 4)
    assert script.spot(ripper).place == script.spot(0).place
    script.choose("weapon", "chain").choose("dodge", "evasion").throw(3, 6).choose("disengage")

    script.choose("attack", target=ripper).choose("weapon", "chain").choose("parry").throw(7, 5)
    assert script.choose("drag").spot(ripper).status == "dragged"

    script.choose("act", target=lion).miss()
    assert [(hurt.who, hurt.cause, hurt.damage) for hurt in script.events(Hurt)] == [(1, "drag", 9)]
    steering, _ = script.choose("ride", "ahead").declare()
    assert steering.throws[0].penalty == 2
    script.throw(7, 4).choose("wreck", target=thunder).choose("weapon", "grenade").throw(8, 4)
    assert script.spot(thunder).mount is None

    script.choose("act", target=lion).throw(6, 4)  # out of range, he must close in
    script.choose("wreck").choose("weapon", "pistol").throw(6, 4)
    assert script.spot(ripper).status == "out"
    script.choose("board", target=lion).throw(5, 3)
    assert script.spot(0).mount == lion
    script.choose("attack", target=lion).choose("weapon", "chain").throw(6, 5).choose("wound")
    assert script.events(Attacked)[-1].grade == "success"
    assert script.spot(thunder).status == "out"


def test_range_on_the_road():
    for place, weapons in [(2, 3), (3, 2)]:
        assert len(ride(place).choose("attack").decision.options) == weapons
    assert ride(4).state.contest.purpose == "reposition"


def test_speed_counts_and_a_lost_contest_changes_nothing():
    script = ride(2, mount='{ name = "Racer", speed = 2 }').choose("ride", "back")
    assert script.declare()[0].throws[0].gear == 2
    assert script.throw(1, 4).spot(0).place == 2


def test_riding_off_the_end_shifts_the_others():
    script = ride(4, hero=4).choose("ride", "ahead").throw(5, 4)
    assert (script.spot(0).place, script.spot(1).place) == (4, 3)


def test_dismounted_is_out():
    assert ride(2).choose("attack").throw(7, 5).choose("dismount").ending == "won"


def test_a_wrecked_rider_who_fails_to_board_is_out_after_the_turn():
    script = ride(2).choose("wreck").throw(5, 4).choose("board").throw(3, 4)
    assert script.miss().ending == "won"


def test_a_boarder_drives_once_the_driver_is_gone():
    script = ride(2, 0).choose("board", target=1).throw(5, 4)
    field = script.game.position.activity
    assert not field.drives(script.state, 0)
    script.throw(7, 5).choose("dismount")
    assert field.drives(script.state, 0)


def test_a_rider_who_is_left_behind_is_not_told_of_a_knockout():
    script = ride(2, scenario='first = "foes"').choose("wreck").throw(5, 4)
    game = script.choose("board").throw(3, 4).miss().game
    assert script.ending == "beaten"
    assert (
        game.position.activity.presenter.epilogue(game.outcome) == "No hero is left in the saddle."
    )
