"""A hand-in may have been through anything, a text editor included."""

import csv
import json
from dataclasses import replace

import pytest

from logreg_gui.course.gradebook import gradebook_csv
from logreg_gui.course.marking import marking
from logreg_gui.experiment.documents.tasks import CHANGES
from logreg_gui.experiment.runs.training import train
from logreg_gui.files.saved import schema
from logreg_gui.pausing import finish
from tests.course.classwork import all_right, homework
from tests.files.fuzz.seeds import refusals_of, written
from tests.files.fuzz.spoiling import spoiled_bytes, spoiled_text, spoiled_tree
from tests.files.fuzz.varying import as_json, vary, vary_saved_scene


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    """Lessons of one exercise, each with the text of a right hand-in and of an untouched one."""
    folder, whole, found = tmp_path_factory.mktemp("sound"), homework(), []
    for scene in whole.scenes:
        right = all_right(lesson := replace(whole, scenes=(scene,)))
        blank = replace(right, scenes=(right.scene.untried(),))
        found += [(lesson, as_json(each, folder)) for each in (right, blank)]
    return found


def damaged(random, text):
    if random.random() < 0.5:
        return spoiled_bytes(random, text.encode())
    return spoiled_text(random, text).encode()


def edited(random, text):
    tree = json.loads(text)
    (scene,) = tree["lesson"]["scenes"]
    match random.randrange(5):
        case 0:
            tree = spoiled_tree(random, tree)
        case 1:
            tree["data"] = spoiled_tree(random, tree["data"])
        case 2:
            keys = tree["data"][-1]["blocks"][0]["lots"]
            keys[random.randrange(len(keys))] = random.choice([-1, -0.5, 0, 1])
            vary(random, random.choice(tree["data"]), schema.Data, random.randint(0, 1))
        case 3:  # the open scene's attempt is the file's own experiment
            vary(random, tree["experiment"]["settings"], schema.Settings, random.randint(1, 2))
        case _:
            scene["experiment"] = tree["experiment"]  # as if it had started where it ended
            vary_saved_scene(random, scene)
    return json.dumps(tree).encode()


def honestly(scene):
    """The teacher's start, with those of the student's changes that the task allows."""
    tried, change = scene.latest.experiment, scene.task.change
    fields = [field for name in change for field in CHANGES[name][1]]
    honest = scene.experiment.with_settings(**{f: getattr(tried.settings, f) for f in fields})
    if "points" in change:
        drawn = tried.dataset
        rows = {name: getattr(drawn, name) for name in ("X", "y", "row_numbers")}
        dataset = replace(honest.dataset, **rows, split_keys=abs(drawn.split_keys) % 1)
        honest = replace(honest, dataset=dataset)
    return honest


def deserved(scene):
    if question := scene.question:
        is_right = question.can_read(scene.reply) and question.accepts(scene.reply)
    else:
        is_right = scene.task.progress(scene.experiment, train(honestly(scene))).is_done
    return scene.points * is_right


@pytest.mark.parametrize(("spoil", "count"), [(damaged, 40), (edited, 100)])
def test_a_row_for_each_file_and_no_point_but_for_honest_work(courses, tmp_path, spoil, count):
    earned = []

    def mark(random):
        lesson, text = random.choice(courses)
        written(tmp_path / "a.logreg", spoil(random, text))
        marks = finish(marking(lesson, tmp_path))
        header, row = csv.reader(line.encode().decode() for line in gradebook_csv(marks))
        assert len(row) == len(header)
        (hand_in,) = marks.hand_ins
        if hand_in.work is None:
            assert (row[2], bool(row[-1])) == ("", True)
        elif hand_in.points:
            scene, theirs = lesson.scene, hand_in.work.scene
            assert hand_in.points == deserved(
                replace(scene, attempt=theirs.attempt, reply=theirs.reply)
            )
        earned.append(hand_in.points)

    assert refusals_of(mark, count) == []
    assert None in earned
    assert any(earned)
