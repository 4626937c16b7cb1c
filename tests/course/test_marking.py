import copy
import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from logreg_gui import course_cli
from logreg_gui.course import marking
from logreg_gui.course.handouts import handout_of
from logreg_gui.experiment.data import edits
from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.files.lessons.library import read_lesson
from tests.course.classwork import all_right, changed, homework, position, save, tamper, trying

LESSON = homework()
FULL = 12  # eight scenes of one point, and two of two. The written answer is the teacher's to mark
LAMBDA, THRESHOLD, STEP = "Cure the overfit", "Miss almost nobody", "A better step"


@pytest.fixture
def mark(tmp_path, capfd):
    """The rows of the CSV for the folder `in`, by file."""

    def mark(lesson=LESSON):
        path = save(lesson, tmp_path / "lesson.logreg")
        assert course_cli.main(["mark", str(path), str(tmp_path / "in")]) == 0
        rows = csv.DictReader(io.StringIO(capfd.readouterr().out))
        return {row["file"]: row for row in rows}

    return mark


@pytest.fixture
def hand_in(tmp_path):
    return lambda lesson, name="a.logreg": save(lesson, tmp_path / "in" / name)


def test_right_wrong_and_untouched_work(hand_in, mark):
    hand_in(all_right(LESSON, "李 雷"), "one/right.logreg")
    wrong = trying(all_right(LESSON, "B"), LAMBDA, lambda e: e.with_settings(lam=1000))
    hand_in(changed(wrong, "A probability", reply="0,7"), "wrong.logreg")
    hand_in(handout_of(LESSON), "blank.logreg")
    rows = mark()
    right = rows["one/right.logreg"]
    assert list(right)[:5] == ["file", "name", "points", "out of", "1. A probability"]
    assert (right["name"], right["out of"], right["remarks"]) == ("李 雷", str(FULL), "")
    assert right["11. In your own words (answer)"] == "It smooths the boundary."
    assert [row["points"] for row in rows.values()] == ["0", str(FULL), str(FULL - 3)]
    assert rows["wrong.logreg"][f"8. {LAMBDA}"] == "0"
    assert rows["blank.logreg"]["remarks"] == "It has no name."


def attempted_data(scene, file):
    """A copy of the scene's data, for its attempt alone."""
    file["data"].append(data := copy.deepcopy(file["data"][scene["experiment"]["data"]]))
    scene["attempt"]["experiment"]["data"] = len(file["data"]) - 1
    return data


def ease_the_goal(scene, file):
    scene["task"] = {"change": ["lambda"], "at_most": [["cost", 1e9]]}


def allow_more(scene, file):
    scene["task"]["change"].append("degree")
    scene["attempt"]["experiment"]["settings"] |= {"degree": 3, "lambda": 0.1}


def move_the_start(scene, file):
    for part in (scene, scene["attempt"]):
        part["experiment"]["settings"] |= {"degree": 3, "lambda": 0.1}


def relabel(scene, file):
    (block,) = attempted_data(scene, file)["blocks"]
    block["y"] = [float(x > 0.2) for x in block["X"][1]]


def change_the_folds(scene, file):
    attempted_data(scene, file)["blocks"][0]["lots"].reverse()
    scene["attempt"]["experiment"]["settings"]["lambda"] = 1


def claim_points(scene, file):
    scene["points"] = 100


def drop_the_scene(scene, file):
    file["lesson"]["scenes"].remove(scene)


@pytest.mark.parametrize(
    ("edit", "remark"),
    [
        (ease_the_goal, ""),
        (claim_points, ""),
        *((edit, "changed than λ: the degree.") for edit in (allow_more, move_the_start)),
        *((edit, "More was changed than λ: the data.") for edit in (relabel, change_the_folds)),
        (drop_the_scene, "lacks this scene"),
    ],
)
def test_nothing_in_a_hand_in_is_trusted(hand_in, mark, edit, remark):
    failing = trying(all_right(LESSON), LAMBDA, lambda e: e.with_settings(lam=1000))
    tamper(hand_in(failing), LAMBDA, edit)
    (row,) = mark().values()
    assert (row["points"], row["out of"]) == (str(FULL - 2), str(FULL))
    assert remark in row["remarks"] if remark else not row["remarks"]


def test_a_sample_generated_on_another_computer_is_the_same_data(hand_in, mark):
    def nudge(scene, file):
        for data in file["data"]:
            data["blocks"][0]["X"] = np.nextafter(data["blocks"][0]["X"], 1e9).tolist()

    tamper(hand_in(all_right(LESSON)), LAMBDA, nudge)
    assert mark()["a.logreg"]["points"] == str(FULL)


def test_a_planted_right_answer_and_a_swapped_class_earn_nothing(hand_in, mark):
    work = changed(all_right(LESSON), "The cost of three points", reply="7")
    work = trying(work, THRESHOLD, lambda e: e.with_dataset(edits.swap_positive(e.dataset)))
    tamper(hand_in(work), "The cost of three points", lambda s, _: s["question"].update(solution=7))
    assert mark()["a.logreg"]["points"] == str(FULL - 3)


def test_bad_files_get_a_row_with_the_cause_and_stop_nothing(hand_in, mark, tmp_path):
    text = hand_in(all_right(LESSON), "z.LOGREG.txt").read_bytes()
    hand_in(handout_of(read_lesson(lesson_files()["remedies"])), "other.logreg")
    hand_in(LESSON, "with solutions.logreg")
    folder = tmp_path / "in"
    contents = {"cut.logreg": text[:999], "empty.logreg": b"", "work.zip": b"PK", ".DS_Store": b"0"}
    for name, content in (contents | {"big.logreg": text + b" " * 12_000_000}).items():
        (folder / name).write_bytes(content)
    rows = mark()
    assert rows.pop("z.LOGREG.txt")["points"] == str(FULL)
    causes = {
        "big.logreg": "12 MB",
        "cut.logreg": "damaged",
        "empty.logreg": "empty",
        "other.logreg": "other homework, “Three remedies",
        "with solutions.logreg": "not made from a handout",
        "work.zip": "unpack",
    }
    assert {
        name: (row["points"], causes[name] in row["remarks"]) for name, row in rows.items()
    } == dict.fromkeys(causes, ("", True))


def test_names_and_answers_stay_text(hand_in, mark):
    work = changed(all_right(LESSON, "=1+1"), "In your own words", reply='@SUM(A1),"x"\ny')
    hand_in(work, "+a.logreg")
    hand_in(work, "b.logreg")
    row = mark()["'+a.logreg"]
    assert (row["name"], row["11. In your own words (answer)"]) == ("'=1+1", '\'@SUM(A1),"x"\ny')
    assert "same name" in row["remarks"]


def test_a_teacher_may_mend_and_reorder_the_lesson_after_handing_it_out(hand_in, mark):
    hand_in(all_right(LESSON))
    choice = LESSON.scenes[position(LESSON, "Why so slow?")].question
    choices = (choice.choices[0], "Standardise the inputs", *choice.choices[2:])
    lesson = changed(LESSON, "Why so slow?", question=replace(choice, choices=choices))
    lesson = changed(changed(lesson, LAMBDA, note="Other words."), STEP, title="Faster", points=5)
    assert mark(replace(lesson, scenes=lesson.scenes[::-1]))["a.logreg"]["points"] == str(FULL + 4)
    turned = replace(choice, choices=choice.choices[::-1], solution=2)
    assert mark(changed(LESSON, "Why so slow?", question=turned))["a.logreg"]["points"] == str(FULL)


def test_a_fit_that_takes_too_long_is_left_to_the_teacher(hand_in, mark, monkeypatch):
    monkeypatch.setattr(marking, "PATIENCE_S", 0)
    hand_in(all_right(LESSON))
    (row,) = mark().values()
    assert (row[f"5. {STEP}"], "by hand" in row["remarks"]) == ("", True)


def test_a_task_on_the_points_is_fitted_to_the_students_own(hand_in, mark):
    def add_harmless(experiment):
        start = LESSON.scenes[position(LESSON, "Give J a minimum")].experiment
        return start.with_dataset(edits.add_points(start.dataset, np.zeros((1, 1)), np.zeros(1)))

    hand_in(trying(all_right(LESSON), "Give J a minimum", add_harmless))
    assert mark()["a.logreg"]["points"] == str(FULL - 1)


def test_a_point_cannot_be_kept_from_the_fit_by_editing_its_split_key(hand_in, mark):
    def hide_one(experiment):
        keys = np.r_[-1, experiment.dataset.split_keys[1:]]
        return experiment.with_dataset(replace(experiment.dataset, split_keys=keys))

    hand_in(trying(all_right(LESSON), "Give J a minimum", hide_one))
    assert "than the points: the classes or the held-out rows." in mark()["a.logreg"]["remarks"]


@pytest.mark.parametrize(
    ("lesson", "folder", "cause"),
    [
        ("homework", "none", "no folder"),
        ("homework", "empty", "holds no files"),
        ("none.logreg", "in", "no file"),
        ("none.toml", "in", "no file"),
        ("in/a.logreg", "in", "This is a handout"),
    ],
)
def test_what_cannot_be_marked_is_refused(
    hand_in, tmp_path, monkeypatch, capfd, lesson, folder, cause
):
    hand_in(all_right(LESSON))
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        course_cli.main(["mark", lesson, folder])
    assert cause in capfd.readouterr().err
