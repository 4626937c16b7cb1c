"""The window in a pseudo-language: whatever is still English has not gone through a catalogue."""

import importlib

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from logreg_gui import translation
from logreg_gui.experiment.examples import EXAMPLES
from logreg_gui.files.exports import EXPORTS
from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.model import Status
from logreg_gui.model.losses import MODELS
from logreg_gui.model.optimizers import OPTIMIZERS
from logreg_gui.ui.canvas.tools import TOOLS
from logreg_gui.ui.menus import help as help_menu
from tests.digits import write_like_the_course
from tests.gui.driver import LEFT
from tests.gui.pseudo_language import Reader, catalogue
from tests.homework.solutions import PORT

# Its names are Greek, so that none of them can excuse an English word.
TABLE = "αριθμός,νίκη,ηλικία,βαθμός,ύψος,πόλη\n" + "".join(
    f"{i},{i * i % 7 < 2:d},{'' if i % 10 == 3 else 20 + i * 7 % 13},"
    f"{1 + i % 3},{150 + i * 11 % 37},{'αβγ'[i // 2 % 3]}\n"
    for i in range(60)
)


@pytest.fixture
def reader(monkeypatch):
    importlib.import_module("logreg_gui.ui.window")  # first, so that a `tr` on import stays English
    reader, draw_text = Reader(), QPainter.drawText

    def noting(painter, *arguments):
        reader.painted.extend(arguments)
        return draw_text(painter, *arguments)

    monkeypatch.setattr(QPainter, "drawText", noting)
    monkeypatch.setattr(translation, "_catalogue", catalogue())
    return reader


def take(app, reader, *actions):
    """Read the window after each, with any dialog that it opens."""
    for name in actions:
        app.push(name)
        reader.read(app)
        for dialog in filter(QDialog.isVisible, app.window.findChildren(QDialog)):
            dialog.reject()
        app.window.activateWindow()


def change(app, reader, **settings):
    app.window.session.change_settings("", **settings)
    reader.read(app)


def read_every_view(app, reader):
    for view in app.views:
        app.show(view.name)
        reader.read(app)
    app.show("weights")


def menus_and_dialogs(app, reader, folder):
    take(
        app,
        reader,
        "about",
        "glossary",
        "guide",
        "showEquation",
        "notation",
        "showEquation",
        "notation",
    )
    take(app, reader, "open", "saveAs", "predictNewRows", *(f"export-{key}" for key in EXPORTS))
    for subject in ("canvas", "cost", "view"):
        take(app, reader, f"{subject}Figure", f"{subject}Copy")
    app.pick_file("saveAs", folder / "έργο.logreg")
    reader.read(app)
    take(app, reader, "addClass", "removeClass", "swapPositive", "undo", "redo", "shortcuts")


def drawing(app, reader, folder):
    take(app, reader, "morePoints", "anotherSample", "pinFit", "resample", "alongZ", "alongZ")
    for key in TOOLS:
        app.push(f"{key}Tool")
        app.drag((0, 0), (0.5, 0.5))
        reader.read(app)
    take(app, reader, "newOneInput", "newOneInputNumber", "newTwoInputsNumber", "new")
    for key, point in (("1", (-0.5, 0)), ("2", (0.5, 0))):
        app.draw(key, point)
        reader.read(app)
    read_every_view(app, reader)


def views_of_two_classes(app, reader, folder):
    read_every_view(app, reader)
    change(app, reader, degree=1, lam=0.0, optimizer="newton")
    read_every_view(app, reader)
    change(app, reader, by_hand=True)
    read_every_view(app, reader)


def views_of_three_classes(app, reader, folder):
    take(app, reader, "example-three", "probeTool")
    read_every_view(app, reader)
    take(app, reader, "againstRest", "alongZ", "showEquation", "canvasCopy")
    read_every_view(app, reader)


def views_of_softmax(app, reader, folder):
    take(app, reader, "example-three", "probeTool")
    change(app, reader, model="softmax", lam=0.0)
    read_every_view(app, reader)
    take(app, reader, "alongZ", "compareSoftmax", "removeClass")


def views_of_a_quantity(app, reader, folder):
    take(app, reader, "example-houses", "probeTool", "showEquation", "sideBySide", "oneFit")
    read_every_view(app, reader)


def examples_and_verdicts(app, reader, folder):
    take(app, reader, *(f"example-{key}" for key in EXAMPLES), "example-exams")
    for model in MODELS:
        change(app, reader, model=model)
    statuses = set()
    for settings in (
        *({"model": "logistic", "optimizer": key} for key in OPTIMIZERS),
        {"optimizer": "gd", "max_iterations": 3},
        {"optimizer": "newton", "max_iterations": 100, "degree": 10, "lam": 0.0},
        {"model": "linear", "optimizer": "auto", "degree": 12},
        {"optimizer": "gd", "alpha": 1e6},
    ):
        change(app, reader, **settings)
        statuses.add(app.moment.fit and app.moment.fit.status)
        take(app, reader, "canvasCopy")
    assert statuses >= set(Status) - {Status.MANUAL}


def refusals(app, reader, folder):
    for field in ("degree", "lambda", "alpha", "heldOut", "sampleSize", "sampleNoise"):
        for text in ("?", "-1"):
            app.type(field, text)
            reader.read(app)
            assert app.moment.notice.tone == "bad"
    files = {"κενό.csv": "", "μία.csv": "α\n1\n", "χαλασμένο.logreg": "{", "βιβλίο.xlsx": "?"}
    reader.data.add("Input data was truncated")  # msgspec's own words, which a refusal quotes
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    for name in (*files, "λείπει.csv"):
        app.window.opener.open_path(folder / name)
        reader.read(app)
    QApplication.clipboard().clear()
    take(app, reader, "paste")


def a_table(app, reader, folder):
    (path := folder / "πίνακας.csv").write_text(TABLE, "utf-8")
    app.window.opener.open_path(path)
    reader.read(app)
    app.choose("previewTarget", "νίκη")
    reader.read(app)
    app.find("preview").accept()
    read_every_view(app, reader)
    assert len(app.dataset.inputs) > 2
    app.click(*app.canvas.view.to_data(50, 50))
    reader.read(app)
    take(app, reader, "columns", "canvasCopy", "clearPoints", "revert")


def pictures(app, reader, folder):
    take(app, reader, "example-digits", "picturesCopy", "clearPad", "transposePictures")
    take(app, reader, "picturesHero", "switchHero")
    reader.painted.extend(tile.tip for _, tile in app.find("mistakePictures").tiles())
    change(app, reader, lam=1e-4, scale=True, held_out=0.0)
    write_like_the_course(path := folder / "ψηφία.mat", 60)
    app.window.opener.open_path(path)
    reader.read(app)
    app.find("preview").accept()
    reader.read(app)
    assert app.find("rowPictures").count == 60


def presenting(app, reader, folder):
    take(app, reader, "present", "about", "allControls", "guess")
    app.sketch([(-1, -0.5), (0, 0), (1, 0.5)])
    take(app, reader, "guess", "sideBySide", "compareNext", "compareNext", "canvasCopy", "present")


def an_own_lesson(app, reader, folder):
    take(app, reader, "addScene", "addScene", "editLesson", "nextScene", "leaveLesson")


def exercises(app, reader, folder):
    take(app, reader, "addScene", "editLesson")
    app.find("lessonEditor").show()
    for name in ("taskScene", "recordSolution", "addGoal", "questionScene"):
        app.push(name)
        reader.read(app)
    app.choose("questionKind", "choice")
    reader.read(app)
    app.pick_file("handOut", folder / "εργασία.logreg")
    app.window.opener.open_path(folder / "εργασία.logreg")
    reader.read(app)
    take(app, reader, "choice-1", "handIn", "overview")


def checking_code(app, reader, folder):
    take(app, reader, "checkCode", "chooseCode", "chooseFolder")
    reader.data.update(["sigmoid", "cost", "gradient", "descend", "predict"])
    code = PORT.replace("shrink[0] = 0", "pass").replace("theta[1:] ** 2", "theta ** 2")
    (path := folder / "κώδικας.py").write_text(code, "utf-8")
    app.window.opener.open_path(path)
    reader.read(app)
    app.pick_file("chooseCode", path)
    reader.read(app)
    change(app, reader, optimizer="newton", scale=False, lam=0.001)
    assert app.canvas.layers.rivals.is_apart
    take(app, reader, "example-three", "new")
    QTest.mouseClick(app.window.findChild(QLabel, "resultScene"), LEFT, pos=QPoint(8, 8))
    app.wait_until(lambda: app.moment.viewing.lesson)
    take(app, reader, "leaveLesson", "closeHomework")


def checking_numbers(app, reader, folder):
    take(app, reader, "example-exams", "checkNumbers", "thetaOnes", "thetaZeros", "copyGradient")
    for text in ("0.693", "0.301", "1", "-0.693", "7.77", "?", "1 2"):
        app.type("yourNumbers", text)
        reader.read(app)
    app.choose("yourQuantity", "descent")
    reader.read(app)
    app.type("yourAlpha", 0.001)
    app.type("yourSteps", 2)
    app.type("typedTheta", "1 ... 2")
    take(app, reader, "notation", "example-three", "example-houses", "new", "closeHomework")


@pytest.mark.parametrize(
    "walk",
    [
        menus_and_dialogs,
        drawing,
        views_of_two_classes,
        views_of_three_classes,
        views_of_softmax,
        views_of_a_quantity,
        examples_and_verdicts,
        refusals,
        a_table,
        pictures,
        presenting,
        an_own_lesson,
        exercises,
        checking_code,
        checking_numbers,
    ],
)
def test_no_english_is_left(reader, start, tmp_path, walk):
    app = start()
    reader.read(app)
    app.push("toEnd")
    walk(app, reader, tmp_path)
    assert reader.english == {}


def test_no_english_is_left_in_the_lessons(reader, start):
    app = start()
    for key in sorted(set(lesson_files()) - {"class"}):  # whose scenes are the others'
        take(app, reader, f"lesson-{key}")
        # It ends with its recap, or else with a notice.
        while not (app.moment.viewing.lesson.at_recap or app.moment.notice):
            if app.find("showSolution").isEnabled():
                take(app, reader, "showSolution")
            take(app, reader, "nextScene")
    take(app, reader, "overview")
    assert reader.english == {}


def test_a_text_that_bypasses_the_catalogue_is_found(reader, start, monkeypatch):
    monkeypatch.setattr(help_menu, "tr", str)
    app = start()
    reader.read(app)
    assert reader.english["&Keyboard shortcuts"] == "shortcuts"
    assert app.find("save").text() not in reader.english
