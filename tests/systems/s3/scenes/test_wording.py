from msgspec.structs import replace

from s3tui.systems.s3.body import Wound
from s3tui.systems.s3.scenes.script import Downtime, Recipe
from tests.systems.s3.scenes.visiting import Visit, hurt, inn


def prompt(visit):
    return visit.position.activity.presenter.prompt(visit.state, visit.position.ask)


def test_downtime_says_what_each_choice_gives_and_forgoes():
    visit = Visit(hurt(Wound("light", 2), Wound("heavy", 6))).pick("Stay a week")
    assert prompt(visit) == "Pedlar has time for one thing, and only Recover heals"
    assert visit.labels[0] == "Recover (heals 2 wounds)"
    assert visit.labels[1].endswith("%): +2 Protection; +1 Fortitude")


def test_the_unhurt_are_not_promised_healing():
    visit = Visit().pick("Stay a week")
    assert (prompt(visit), visit.labels[0]) == ("Pedlar has time for one thing", "Recover (unhurt)")


def test_an_item_without_figures_says_whether_the_story_wants_it():
    story = inn()
    yard = story.scenes["yard"]
    recipes = (Recipe(item="jade", target=1), Recipe(item="toy", target=1))
    stay = replace(next(c for c in yard.choices if c.downtime), downtime=Downtime(recipes=recipes))
    story = replace(
        story,
        items=story.items | {"toy": story.items["key"]},
        scenes=story.scenes | {"yard": replace(yard, choices=(stay, *yard.choices))},
    )
    labels = Visit(adventure=story).pick("Stay a week").labels
    uses = [label.rpartition(": ")[2] for label in labels[1:3]]
    assert uses == ["may matter in the story", "no effect"]
