"""The companion systems' first scenarios, and the words that their screens explain."""

from random import Random

import pytest

from s3tui.engine.teaching import lessons_of
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.orders import standing_answer
from s3tui.systems import load_system, system_ids
from s3tui.ui.draft import Draft
from s3tui.ui.glossary import Glossary
from s3tui.ui.lessons import Lessons
from s3tui.ui.reader import reader_for
from s3tui.ui.shelves import is_companion, shelved
from tests.playouts import playout
from tools import manual

LIBRARY = Library()
COMPANIONS = list(filter(is_companion, LIBRARY.scenarios))
FIRST = [games[0] for games in shelved(COMPANIONS).values()]
GIVING_UP = ("concede", "fold")


def by_id(scenario):
    return scenario.id


def newcomer(scenario, seed, whim=0.0, foe=None):
    """Plays as a person does. Gives the game, the lessons shown and the number of drafts.

    They press Enter, but for a `whim` of their choices, which are anything short of giving up.
    """
    game, rng = Game(scenario, seed), Random(seed)
    lessons, shown, drafts = Lessons(game), [], 0
    while not game.outcome:
        decision, lesson = game.decision, lessons.due()
        if decision is None:
            game.throw()
        elif decision.side == "foes":
            game.choose(foe.choose(decision) if foe else decision.default)
        elif not lesson and (answers := standing_answer(game.position, lambda _: "sometimes")):
            for option in answers:
                game.choose(option, delegated=True)
        else:
            drafts += 1
            shown += [lesson] if lesson else []
            draft = Draft(game.position, lambda _: True)
            if rng.random() < whim:
                draft.pick(
                    rng.choice([o for o in draft.step.ask.options if o.verb not in GIVING_UP])
                )
            for option in draft.options:
                game.choose(option)
    return game, shown, drafts


def test_every_companion_system_leads_with_lessons():
    assert {s.system for s in FIRST if lessons_of(s)} == set(system_ids()) - {"s3"}


@pytest.mark.parametrize("scenario", FIRST, ids=by_id)
@pytest.mark.parametrize("whim", [0, 0.3], ids=["enter", "own-choices"])
def test_a_newcomer_meets_every_lesson_once_and_usually_wins(scenario, whim):
    wanted, wins = lessons_of(scenario), 0
    for seed in range(20):
        game, shown, _ = newcomer(scenario, seed, whim)
        assert sorted(lesson.term.key for lesson in shown) == sorted(wanted), seed
        assert [lesson.number for lesson in shown] == list(range(1, len(wanted) + 1))
        assert shown[0].term.key == next(iter(wanted))
        wins += game.outcome.score
    assert wins >= 16


@pytest.mark.parametrize("scenario", FIRST, ids=by_id)
def test_a_lesson_fits_two_lines_of_a_small_screen(scenario):
    for lesson in Lessons(Game(scenario, 0)).missed():
        assert len(f"Lesson 1 of 7  {lesson.term.name}. {lesson.text}") <= 150, lesson.text


@pytest.mark.parametrize("scenario", COMPANIONS, ids=by_id)
def test_the_words_of_boards_questions_and_odds_are_explained(scenario):
    entries = playout(scenario, 3).history
    for entry in entries[:: 1 + len(entries) // 25]:
        at = entry.after
        presenter, glossary = at.activity.presenter, Glossary(reader_for(at).terms())
        board = presenter.board(at.state)
        cards = [card for panel in board.panels for card in panel.cards]
        words = [card.title for card in cards]
        words += [track.label for card in cards for track in card.tracks]
        words += [note for card in cards for note in card.notes]
        words += [stake.label for stake in presenter.stakes(entry.events, "heroes")]
        if at.ask:
            words.append(at.ask.kind)
            assert set(presenter.words_met(at.state, at.ask)) <= set(scenario.lesson_words)
        assert [each for each in words if not any(glossary.mentions(each))] == []
        assert board.goal


@pytest.mark.parametrize("system", system_ids()[1:])
def test_each_word_for_a_lesson_has_an_explanation_and_is_in_the_manual(system):
    page = (manual.DOCS / "authors/companions.md").read_text(encoding="utf-8")
    for kind, activity in load_system(system).activities.items():
        words = activity.scenario_type.lesson_words
        assert set(words) <= {term.key for term in activity.presenter_type.vocabulary}
        assert f"| `{system}` | `{kind}` | {', '.join(f'`{w}`' for w in words)} |" in page
