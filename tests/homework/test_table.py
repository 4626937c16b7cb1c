"""The table of mistakes, on plain arrays."""

import re
from pathlib import Path

import numpy as np
import pytest

from logreg_gui.files.lessons.folder import find_scene
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.homework import mistakes, wording
from logreg_gui.homework.cases import cases_for
from logreg_gui.homework.formulas import Version, value
from logreg_gui.homework.matching import agree, wrong_version
from logreg_gui.model import lecture

ROOT = Path(__file__).parents[2]
EVERY = (*mistakes.MISTAKES, mistakes.CHANGES_ARGUMENT, mistakes.FIXED_SIZE)


@pytest.mark.parametrize("case", cases_for("cost"))
def test_with_no_mistake_the_formulas_are_the_lectures(case):
    given = case.theta, case.X, case.y, case.lam
    due = {
        "cost": lecture.cost(*given),
        "gradient": lecture.gradient(*given),
        "descent": lecture.gradient_descent(*given, case.alpha, case.steps),
    }
    for role, values in due.items():
        np.testing.assert_allclose(value(role, case, Version()), values, rtol=1e-12)


def test_each_mistake_has_a_scene_that_exists():
    for scene in {mistake.scene for mistake in EVERY}:
        place = find_scene(scene)
        assert read_lesson(place.file).scenes[place.position].title == place.title
    assert wording.see(mistakes.INTERCEPT) == "See “All the way” in lesson 11."


def test_the_manual_lists_the_keys():
    table = (ROOT / "docs/checking.md").read_text("utf-8").split("| The mistake |")[1]
    assert set(re.findall(r"`(\w+)`", table.split("\n\n")[0])) == {m.key for m in EVERY}


def test_each_mistake_changes_the_values_and_has_a_case_to_redo_by_hand():
    for entry in mistakes.MISTAKES:
        options = [entry.with_number(k) for k in (2, 3, 0.5)] if entry.written_in else [entry]
        mistake = next(option for option in options if option.changes)
        for role in mistake.roles:
            wrong, cases = wrong_version([mistake]), cases_for(role)
            assert not all(
                agree(value(role, c, wrong), value(role, c, Version())) for c in cases
            ), mistake
            assert wording.mistake_sentences(mistake, role).endswith("is due."), mistake.sentence
