"""Verdicts, summaries, lessons and refusals, in a language whose letters are all capitals."""

import ast
import re
from gettext import NullTranslations
from pathlib import Path

import pytest

import logreg_gui
from logreg_gui import cli, desktop, translation
from logreg_gui.experiment.documents.display import Pin, are_alike
from logreg_gui.experiment.examples import EXAMPLES, example
from logreg_gui.experiment.reports.verdict import verdict_of
from logreg_gui.experiment.runs.training import train
from logreg_gui.experiment.weights import with_theta
from logreg_gui.files.lessons.folder import lesson_files, title_of
from logreg_gui.files.lessons.library import read_lesson
from tests.experiment.test_runs import A, B, experiment
from tests.files.tables.test_translation import Capitals

OVERLAPPING = "X,Y\n1,0\n2,1\n3,0\n4,1\n5,0\n6,1\n7,1\n8,1\n"
SEPARATE = "X,Y\n1,0\n2,0\n3,1\n4,1\n"


@pytest.fixture(autouse=True)
def capitals(monkeypatch):
    monkeypatch.setattr(translation, "_catalogue", Capitals())


def english(*texts):
    return re.findall(r"[a-z]{2,}", " ".join(texts))


@pytest.mark.parametrize(
    ("content", "flags", "headline"),
    [
        (OVERLAPPING, "--held-out 0.25 --threshold 0.4 --penalise-intercept", "CONVERGED"),
        (OVERLAPPING, "--model linear", "CONVERGED"),
        (OVERLAPPING, "--model logistic-squared --lambda 1", "CONVERGED"),
        (OVERLAPPING, "--alpha 100", "GRADIENT DESCENT DIVERGED"),
        (OVERLAPPING, "--alpha 1e-4 --max-iterations 1", "STOPPED SHORT"),
        (SEPARATE, "", "SEPARABLE"),
        (SEPARATE + "5,2\n6,2\n", "--model logistic", "THAT IS FOR “0” AGAINST THE REST"),
        (SEPARATE, "--model linear --degree 9", "UNDERDETERMINED"),
    ],
)
def test_no_part_of_a_summary_stays_english(tmp_path, capsys, content, flags, headline):
    (path := tmp_path / "T.CSV").write_text(content)
    cli.main([str(path), *flags.split()])
    summary = capsys.readouterr().out
    assert headline in summary
    assert english(summary) == ["intercept"] * summary.count("\n  intercept")  # the term's key


def test_the_jsons_keys_and_statuses_stay_english(tmp_path, logreg_fit):
    (path := tmp_path / "T.CSV").write_text(SEPARATE)
    report = logreg_fit(path)
    assert (report["status"], report["settings"]["optimizer"]) == ("separable", "auto")
    assert report["remedy"] == "USE λ = 1"


def test_the_headline_is_what_the_translation_marks():
    verdict = verdict_of(train(experiment(*B)))
    assert (verdict.headline, verdict.detail[:5]) == ("SEPARABLE", ": THE")
    by_hand = train(experiment(*A, by_hand=True))
    assert english(str(verdict_of(by_hand)), by_hand.remedy.label, Pin(by_hand, -1).label) == []


def test_the_family_says_why_it_is_on_a_plateau(monkeypatch):
    run = train(with_theta(experiment(*A, model="logistic-squared", optimizer="gd"), [60, 0]))
    assert "THE SIGMOID IS FLAT" in str(verdict_of(run))
    monkeypatch.delattr(run.fit.family, "plateau")
    assert "H IS FLAT" in str(verdict_of(run))


def test_the_help_is_translated(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    ours = capsys.readouterr().out.partition("--json  ")[2]
    assert "OF THE POLYNOMIAL" in ours
    assert english(re.sub(r"--[a-z-]+|{.*?}|OUT\S+", "", ours)) == []


def test_advice_on_the_system_is_translated(monkeypatch):
    monkeypatch.setattr(desktop.shutil, "which", lambda _: None)
    assert english(desktop.advice([desktop.FONT])) == []


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_examples_title_is_translated(key):
    source = example(key).dataset.source
    assert english(source.title, source.credit) == []


def test_an_example_is_the_same_one_in_another_language(monkeypatch):
    translated = example("moons").dataset
    monkeypatch.setattr(translation, "_catalogue", NullTranslations())
    assert are_alike(translated, example("moons").dataset)
    assert not are_alike(translated, example("circles").dataset)


@pytest.mark.parametrize("key", lesson_files())
def test_only_the_apps_own_lessons_are_translated(key, tmp_path):
    def texts(file):
        lesson = read_lesson(file)
        found = [title_of(file), lesson.title]
        for scene in lesson.scenes:
            found += scene.title, scene.note, scene.answer, scene.task.done if scene.task else ""
            found += (pin.title for pin in scene.display.pins)
        return found

    own = lesson_files()[key]
    (copy := tmp_path / own.name).write_bytes(own.read_bytes())
    assert english(*texts(copy))
    assert texts(own) == [Capitals().gettext(text) for text in texts(copy)]


def test_a_tasks_progress_is_translated():
    scene = read_lesson(lesson_files()["overfitting"]).scenes[-1]
    tries = scene.experiment, scene.task.solution, scene.experiment.with_settings(lam=3)
    texts = [scene.task.progress(scene.experiment, train(each)).text for each in tries]
    assert [text[:4] for text in texts] == ["NOT ", "DONE", "CHAN"]
    assert english(*texts) == []


@pytest.mark.parametrize("files", ["*.py", "experiment/**/*.py", "files/*.py", "files/[ls]*/*.py"])
def test_no_refusal_has_words_outside_the_catalogue(files):
    paths = Path(logreg_gui.__file__).parent.glob(files)
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_bytes())))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    refusals = ("InputError", "TooLittleData")
    messages = [call.args[0] for call in calls if ast.unparse(call.func) in refusals]
    assert messages
    literal = [each for each in messages if isinstance(each, ast.Constant | ast.JoinedStr)]
    assert english(*(re.sub("{.*?}", "", ast.unparse(each)) for each in literal)) == []
