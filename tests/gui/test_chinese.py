"""The window in Chinese, the change of language, and the glossary."""

import re
from collections import Counter

import numpy as np
import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QDialogButtonBox, QLabel, QMenu, QVBoxLayout, QWidget

from logreg_gui import cli
from logreg_gui.files.lessons.folder import find_scene
from logreg_gui.translation import language
from logreg_gui.ui.documents.pictures import record
from logreg_gui.ui.help import manual
from logreg_gui.ui.help.terms import TERMS
from logreg_gui.ui.look.notation import in_w_and_b
from logreg_gui.ui.look.typesetting import svg_of
from logreg_gui.ui.process import language as languages
from logreg_gui.ui.switcher import LanguageSwitcher
from tests.course.classwork import all_right, homework, save
from tests.gui.driver import wait_for
from tests.gui.pseudo_language import ROOT


@pytest.fixture
def font(qapp):
    if not QFontMetrics(qapp.font()).inFontUcs4(ord("中")):
        pytest.skip("No font has Chinese letters")
    yield
    languages.speak("en")


def switch(app, code):
    switcher, old = app.window.findChild(LanguageSwitcher), app.window
    app.push(f"language-{code}")
    wait_for(switcher.switched, lambda: switcher.window is not old)
    app.window = switcher.window
    assert QTest.qWaitForWindowActive(app.window)
    app.canvas = app.find("canvas")
    app.settle()


def ink(svg, width=300, height=60):
    """Where it is dark."""
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        QSvgRenderer(svg).render(painter)
    return np.frombuffer(image.constBits(), np.uint8).reshape(height, width, 4)[..., 1] < 128


def test_the_window_follows_the_system_and_nothing_is_clipped(font, start, monkeypatch):
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LANGUAGE", "zh_SG")
    app = start()
    assert app.window.windowTitle() == "月牙（生成数据） – Logistic Lab"
    assert app.find("open").iconText() == "打开"
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert box.buttons()[0].text() == "取消"
    for menu in (app.window.menuBar(), *app.window.findChildren(QMenu)):
        shown = [action.text() for action in menu.actions() if action.isVisible()]
        keys = Counter(re.findall(r"\(&(\w)\)", "".join(shown)))
        assert max(keys.values(), default=1) == 1, shown
    for view in app.views:
        app.show(view.name)
        app.settle()
        assert app.window.size().toTuple() == (1366, 768)
        for label in filter(QLabel.isVisible, app.window.findChildren(QLabel)):
            assert label.heightForWidth(label.width()) <= label.height(), label.text()
        for button in filter(QWidget.isVisible, app.window.findChildren(QAbstractButton)):
            assert "(&" not in button.text()


def test_a_change_of_language_keeps_the_work_and_its_undo_and_is_remembered(font, start):
    app = start()
    app.push("new")
    app.settle()
    app.draw("1", (-0.5, 0), (-0.4, 0.3))
    app.draw("2", (0.5, 0))
    app.show("metrics")
    before = app.settle()
    switch(app, "zh_CN")
    assert app.settle()["fits"][0]["theta"] == before["fits"][0]["theta"]
    assert app.settle()["message"].startswith("已收敛")
    assert app.window.snapshot().display.view == "metrics"
    app.push("undo")
    assert len(app.dataset) == 2
    app.window.close()
    again = start()
    assert (language(), len(again.dataset)) == ("zh_CN", 2)
    switch(again, "system")
    assert (language(), len(again.dataset)) == ("en", 2)


def test_a_lesson_changes_language_at_its_scene_with_what_was_done(font, start):
    app = start()
    app.push("example-exams")
    app.settle()
    app.push("lesson-line")
    app.wait_until(lambda: app.moment.viewing.lesson)
    app.push("nextScene")
    app.push("nextScene")
    app.window.session.change_settings("", degree=2)
    app.settle()
    before = app.moment.viewing.lesson
    switch(app, "zh_CN")
    assert app.moment.viewing.lesson.index == before.index > 0
    assert (app.settings.degree, app.dataset.target) == (2, "恶性")
    app.push("leaveLesson")
    assert app.dataset.target == "admitted"


@pytest.mark.parametrize("opened", ["example-iris", "lesson-line"])
def test_a_change_of_language_keeps_the_numbers_that_were_typed(font, start, opened):
    app = start()
    app.push(opened)
    app.settle()
    app.press("2")
    app.push("checkNumbers")
    theta = " ".join(["0.125"] * len(app.settle()["fits"][0]["theta"]))
    app.type("typedTheta", theta)
    app.type("yourNumbers", "0.25")
    app.choose("yourQuantity", "descent")
    typed = {"yourAlpha": "0.1", "yourSteps": "3", "yourNumbers": "7 8"}
    for name, text in typed.items():
        app.type(name, text)
    QTest.keyClicks(app.find("yourNumbers"), "9")  # not entered yet
    app.settle()
    sign = app.text("numbersVerdict")[0]
    switch(app, "zh_CN")
    assert app.find("yourAlpha").isVisible()
    assert (app.text("yourAlpha"), app.text("yourSteps")) == ("0.1", "3")
    assert app.find("typedTheta").toPlainText() == theta
    assert app.find("yourNumbers").toPlainText() == "7 89"
    assert app.text("numbersVerdict")[0] == sign
    app.choose("yourQuantity", "cost")
    assert app.find("yourNumbers").toPlainText() == "0.25"


def test_a_change_of_language_runs_no_code(font, start, tmp_path):
    (code := tmp_path / "mine.py").write_text("def sigmoid(z):\n    return z\n")
    app = start()
    app.push("checkCode")
    app.pick_file("chooseCode", code)
    assert "mine.py" in app.text("codeSummary")
    switch(app, "zh_CN")
    assert app.find("chooseCode").isVisible()
    assert app.find("codeCheck").checker.chosen is None


def test_without_a_font_english_stays_and_says_why(start, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(languages, "can_draw", str.isascii)
    app = start("--language", "zh_CN")
    assert (language(), app.find("save").text()) == ("en", "&Save")
    assert "no font for Chinese" in app.moment.notice.text
    app.push("language-zh_CN")
    assert languages.chosen_language() == "system"
    table, figure = ROOT / "resources/examples/iris.csv", tmp_path / "boxes.png"
    with pytest.raises(SystemExit):
        cli.main([str(table), "--figure", str(figure), "--language", "zh_CN"])
    assert "no font for Chinese" in capsys.readouterr().err
    assert not figure.exists()


def test_the_glossary_finds_a_term_in_either_language_and_opens_its_scene(font, start):
    assert all(find_scene(term.scene) for term in TERMS)
    app = start()
    app.push("glossary")
    for wanted in ("OVERFITTING, h", "过拟合"):
        app.find("glossarySearch").setText(wanted)
        cells = app.find("glossaryText").toPlainText().strip().split("\n")
        assert (cells[:2], cells[3:]) == (
            ["overfitting, high variance", "过拟合、高方差"],
            ["Lesson 10"],
        )
    link = re.search('href="(.*?)"', app.find("glossaryText").toHtml())[1]
    app.find("glossaryText").anchorClicked.emit(QUrl(link))
    app.wait_until(lambda: app.moment.viewing.lesson and app.moment.viewing.lesson.index)
    assert "variance" in app.moment.viewing.lesson.scene.title


def test_the_manual_shows_a_translated_page_and_finds_its_headings(
    font, start, tmp_path, monkeypatch
):
    english = (ROOT / "docs/saving.md").read_text("utf-8")
    last = re.findall("^#+ (.*)", english, re.MULTILINE)[-1]
    (tmp_path / "zh_CN").mkdir()
    page = re.sub("^(#+) .*", r"\1 标题", english, flags=re.MULTILINE)
    (tmp_path / "zh_CN/saving.md").write_text(f"<!-- stamp -->\n{page}", "utf-8")
    monkeypatch.setattr(manual, "languages_folder", lambda: tmp_path)
    app = start("--language", "zh_CN")
    app.push("guide")
    text = app.find("manualText")
    text.anchorClicked.emit(QUrl(f"saving.md#{manual.anchor_of(last)}"))
    assert text.toPlainText().startswith("标题")
    assert text.verticalScrollBar().value() > 0


def test_the_other_notation_finds_an_h_beside_chinese():
    assert in_w_and_b("每个h都是概率, the 3 h₁ hours") == "每个f都是概率, the 3 h₁ hours"


def test_a_formula_draws_chinese_letters(font):
    one, two = (ink(svg_of(rf"J_{{\text{{{x}}}}}", "black").encode()) for x in ("代价", "损失"))
    assert (one != two).mean() > 0.02  # boxes would be alike


@pytest.mark.parametrize("text", ["决策边界 h(x) = 0.5", "x₁² <b>&"])
def test_an_svg_has_its_text_as_shapes_where_the_png_has_it(font, qtbot, text):
    qtbot.addWidget(page := QWidget())
    QVBoxLayout(page).addWidget(QLabel(text, styleSheet="color: black", font=QFont("", 18)))
    page.setFixedSize(300, 60)
    page.show()
    svg = b"".join(record(page).file(".svg"))
    assert b"<text" not in svg
    png = QImage.fromData(b"".join(record(page).file(".png")))
    rows = np.frombuffer(png.constBits(), np.uint8).reshape(png.height(), png.width(), 4)
    drawn, wanted = ink(svg, png.width(), png.height()), rows[..., 1] < 128
    assert (drawn & wanted).sum() > 0.5 * (drawn | wanted).sum()


def test_the_marks_stay_open_in_another_language(font, start, tmp_path):
    save(all_right(homework(), "A"), tmp_path / "in" / "a.logreg")
    app = start(str(save(homework(), tmp_path / "in" / "lesson.logreg")))
    app.pick_file("markHandIns", tmp_path / "in")
    switch(app, "zh_CN")
    table = app.find("marksTable")
    assert (table.isVisible(), table.model().rowCount()) == (True, 1)
    assert (table.model().index(0, 1).data(), "marked" in app.text("marksSummary")) == ("12", False)
