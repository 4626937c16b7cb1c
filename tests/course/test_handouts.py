import json
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss

from logreg_gui import course_cli
from logreg_gui.course.handouts import finding_flaws, handout_of, saving_handout
from logreg_gui.experiment.documents.display import Snapshot
from logreg_gui.experiment.documents.questions import Question
from logreg_gui.experiment.runs.training import train
from logreg_gui.limits import InputError
from logreg_gui.pausing import finish
from tests.course.classwork import all_right, changed, homework, position, save

LESSON = homework()
LAMBDA = "Cure the overfit"
OUT = "handout.logreg"


def scene(title):
    return LESSON.scenes[position(LESSON, title)]


def test_each_task_of_the_homework_is_unmet_at_first_and_met_by_its_solution():
    assert len(LESSON.exercises) == 11
    assert finish(finding_flaws(LESSON)) == []


def test_the_homeworks_numbers():
    assert scene("A probability").question.accepts(f"{expit(-1 + 2 * 1.25):.2f}")
    loss = log_loss([0, 0, 1], expit(np.array([-1, 1, 2])))
    assert scene("The cost of three points").question.accepts(f"{loss:.2f}")
    assert train(scene("The cost of three points").experiment).fit.cost == pytest.approx(loss)


def test_only_scaling_mends_the_slow_descent():
    start = scene("Why so slow?").experiment
    best = train(start.with_settings(optimizer="auto")).fit.cost
    alpha = train(start).fit.alpha
    tries = [{"alpha": 1000 * alpha}, {"scale": True}, {"threshold": 0.2}, {"alpha": alpha / 1000}]
    is_near = [train(start.with_settings(**each)).fit.cost < best + 0.01 for each in tries]
    assert is_near == [place == scene("Why so slow?").question.solution for place in range(4)]


def test_the_written_question_says_what_happens():
    start = scene("In your own words").experiment
    before, after = (train(each).outcome for each in (start, start.with_settings(lam=1)))
    assert after.training.accuracy < before.training.accuracy
    assert after.held_out.accuracy > before.held_out.accuracy


def test_a_handout_holds_no_secret_even_of_a_lesson_left_solved(tmp_path):
    task = scene(LAMBDA).task
    solution = task.solution.with_settings(lam=1.2345)
    lesson = changed(
        replace(LESSON, recap=("SECRET",)),
        LAMBDA,
        task=replace(task, solution=solution, done="SECRET"),
        attempt=Snapshot(solution),
        answer="SECRET",
        speaker_note="SECRET",
    )
    lesson = changed(lesson, "A probability", reply="0.8176").at(position(lesson, LAMBDA))
    source, out = save(lesson, tmp_path / "lesson.logreg"), tmp_path / "out.logreg"
    assert course_cli.main(["handout", str(source), str(out)]) == 0
    secrets = ("SECRET", "1.2345", "0.8176", "6.5,", "solution", "attempt", '"answer"')
    ours, theirs = (json.loads(path.read_text("utf-8")) for path in (source, out))
    assert [each for each in secrets[:3] if each not in json.dumps(ours)] == []
    sizes = [len(data["blocks"][0]["y"]) for data in theirs.pop("data")]
    assert [each for each in secrets if each in json.dumps(theirs)] == []
    assert (6 in sizes, 7 in sizes) == (True, False)  # the solution of one task adds a point


def test_a_handout_hides_a_tolerance_that_is_a_share_of_the_answer(tmp_path):
    question = Question("number", solution=437, tolerance=4.37)
    finish(saving_handout(changed(LESSON, "A probability", question=question), tmp_path / OUT))
    scenes = json.loads((tmp_path / OUT).read_text("utf-8"))["lesson"]["scenes"]
    saved = scenes[position(LESSON, "A probability")]["question"]
    assert (saved.get("solution"), saved.get("tolerance", 0)) == (None, 0)


def test_a_handout_replaces_a_blank_one_but_no_work(tmp_path):
    lesson = replace(LESSON, scenes=(scene("A probability"),))
    blank = save(handout_of(lesson), tmp_path / OUT)
    nameless = save(all_right(lesson, name=""), tmp_path / "nameless.logreg")
    newer = tmp_path / "newer.logreg"
    newer.write_text('{"format": "logistic-lab", "version": 99}', "utf-8")
    assert finish(saving_handout(lesson, blank)) == []
    for path in (nameless, newer):
        before = path.read_bytes()
        with pytest.raises(InputError, match="holds work"):
            finish(saving_handout(lesson, path))
        assert path.read_bytes() == before


def test_a_handout_never_replaces_its_lesson_and_names_flaws(tmp_path, capfd):
    easy = replace(scene(LAMBDA).task, at_most=(("cost", 9),))
    path = str(save(changed(LESSON, LAMBDA, task=easy), tmp_path / "lesson.logreg"))
    with pytest.raises(SystemExit):
        course_cli.main(["handout", path, path])
    assert "holds work that a handout would replace" in capfd.readouterr().err
    course_cli.main(["handout", path, str(tmp_path / "out.logreg")])
    assert "Scene 8: The goal is met before" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("reply", "is_right"),
    [
        ("0.31", True),
        (" 0,29 ", True),
        ("30 %", True),
        ("3e-1", True),
        ("0.3101", False),
        ("", False),
    ],
)
def test_a_number_is_right_within_its_tolerance(reply, is_right):
    assert Question("number", solution=0.3, tolerance=0.01).accepts(reply) == is_right


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (Question("number", solution=-1.2345678, tolerance=1e-7), "−1.2345678 ± 1e−7"),
        (Question("number", ("left", "over"), 7), "7"),
        (Question("choice", ("Yes", "No"), 1), "B. No"),
        (Question("written", solution=0), ""),
    ],
)
def test_a_solution_is_worded_whole(question, text):
    assert question.solution_text == text


@pytest.mark.parametrize(
    "values",
    [
        ("essay",),
        ("choice", ("a",)),
        ("choice", ("a", "a")),
        ("choice", ("a", "b"), 2),
        ("number", (), 1, -1),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(values):
    with pytest.raises(InputError):
        Question(*values)
