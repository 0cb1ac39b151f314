"""Random answers to the editor's questions, anywhere in a fight, with every row put into words."""

import asyncio
from random import Random

import pytest

from s3tui.engine.errors import BadInput
from s3tui.modes.editing.edits import edited
from s3tui.modes.editing.session import Editing
from s3tui.packs.shapes import Keyed, Many, Number, Text, keys_of
from s3tui.systems.s3.effects import Word
from s3tui.ui.s3.screens.editor import forms
from s3tui.ui.s3.screens.editor.questions import Questions
from s3tui.ui.s3.screens.editor.wording import Wording
from tests.modes.editing.bench import library, market

TEXTS = ["[/b]", "[@click=app.quit]x", "燕青", "a\\", "Gate", "Bull", "?!", "x" * 100]


class RandomAnswers(Questions):
    rng = Random()

    async def pick(self, title, things, start=0, note=""):
        if not things:
            raise BadInput("nothing")
        index = self.rng.randrange(len(things))
        assert not things[index].detail or things[index].detail() is not None
        return index

    async def _typed(self, node, shape):
        if isinstance(shape, Number):
            return min(shape.most, max(shape.least, self.rng.randint(-1, 5)))
        return self.rng.choice(TEXTS)[: shape.most]


def wander(editing, seed, steps):
    """Makes random edits, and undoes most of those that bring a fault. Returns how many stayed."""
    rng, kept = Random(seed), 0
    for _ in range(steps):
        document, wording = editing.document, Wording(editing.checked)
        form = rng.choice([node for node in document.nodes if forms.has_form(document, node)])
        rows = [*forms.form_rows(document, form), *forms.other_keys(document, form)]
        for row in rows:
            assert isinstance(wording.summary(row), str)
            assert None not in wording.details(row, None)
        assert wording.title(form.path, 40) or not form.path
        node, questions = rng.choice(rows), RandomAnswers(None, editing)
        questions.rng = rng
        try:
            if forms.can_remove(node) and rng.random() < 0.2:
                path, value = node.path, None
            elif isinstance(node.shape, Many | Keyed):
                step, value = asyncio.run(questions.new_item(node))
                path = (*node.path, step)
            else:
                path, value = node.path, asyncio.run(questions.value(node))
            editing.change(edited(document, path, value), path)
        except BadInput:
            continue
        assert editing.document.at(forms.form_path(editing.document, path))
        assert editing.checked.sketch or editing.checked.faults
        if editing.checked.faults and editing.document is not document and rng.random() < 0.9:
            editing.undo()
        else:
            kept += 1
    return kept


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_leave_a_file_that_is_the_fight_on_screen(seed):
    editing = Editing(library(), market())
    assert wander(editing, seed, 50) > 5
    again = Editing.reopen(library(), editing.document.core, editing.path)
    assert (again.checked.text, again.checked.faults) == (
        editing.checked.text,
        editing.checked.faults,
    )


def test_every_text_that_a_word_takes_is_picked_from_a_list():
    typed = {
        key.name
        for word in Word.members
        for key in keys_of(word).values()
        if isinstance(key.shape, Text) and not key.shape.names
    }
    assert len(Word.members) > 30 and typed == set()


def test_help_and_faults_are_reworded_for_somebody_who_writes_no_toml():
    text = '`escort` needs `ward = true`, `kind = "reach"` and a zone\'s ID'
    wanted = "“escort” needs “ward” set to yes, “kind” set to reach and a zone"
    assert forms.without_toml(text) == wanted


def test_a_role_shows_the_key_that_the_objective_needs():
    def rows(document):
        return [node.path[-1] for node in forms.form_rows(document, document.at(("heroes", 0)))]

    assert "ward" in rows(edited(market(), ("objective", "kind"), "escort"))
    assert "ward" not in rows(market())
