"""The class's deck, the overview, decks of one's own, and lessons written as text."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from logreg_gui.experiment.documents import document
from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.model import InputError
from logreg_gui.pausing import finish
from logreg_gui.ui.documents.figures import canvas_figure
from logreg_gui.ui.documents.pictures import picture_of
from logreg_gui.ui.documents.scene_pictures import picturing_scene, thumbnail
from logreg_gui.ui.look.theme import LIGHT
from tests.gui.driver import LEFT, NO_KEYS
from tests.gui.test_own_lessons import LESSON
from tests.lessons.long_lesson import long_lesson

DECK = 'title = "Mine"\n[[scene]]\nfrom = "line/bend"\nspeaker_note = "Slowly."\n'


def do(app, *keys):
    for key in keys:
        app.press(key)
        app.settle()
    return app


def restarted(app, start):
    assert app.window.close()
    return start()


def listed(app):
    """What the overview says of each lesson."""
    lessons = app.find("lessonList")
    items = map(lessons.topLevelItem, range(lessons.topLevelItemCount()))
    return {item.text(0): item.text(1) for item in items}


def look_at(app, label):
    lessons = app.find("lessonList")
    item = lessons.topLevelItem(list(listed(app)).index(label))
    lessons.scrollToItem(item)
    QTest.mouseClick(lessons.viewport(), LEFT, NO_KEYS, lessons.visualItemRect(item).center())
    app.settle()


def click_card(app, row, box=False):
    grid = app.find("sceneGrid")
    spot = (grid.box_rect if box else grid.picture_rect)(row).center()
    QTest.mouseClick(grid.viewport(), LEFT, NO_KEYS, spot)
    app.settle()


def titles(app):
    return [scene.title for scene in app.moment.viewing.lesson.scenes]


def test_the_class_is_made_of_the_lessons_scenes_and_has_a_note_for_each():
    files = lesson_files()
    deck = read_lesson(files.pop("class"))
    written = {scene.note for file in files.values() for scene in read_lesson(file).scenes}
    assert len({scene.note for scene in deck.scenes} & written) == len(deck.scenes) == 26
    assert all(scene.speaker_note for scene in deck.scenes)


def test_a_clicker_goes_from_the_first_scene_of_the_class_to_its_recap(start):
    app = start("--present", size=None)
    app.push("lesson-class")
    app.settle()
    seen = []
    while not app.window.session.viewing.lesson.at_recap:
        seen.append(app.window.session.viewing.lesson.index)
        assert len(seen) < 100
        app.press("PgDown")
    app.settle()
    assert list(dict.fromkeys(seen)) == list(range(26))
    assert "tame an overfit" in app.find("recap").toPlainText()
    assert do(app, "PgUp").text("sceneCount").startswith("26 of 26")
    assert not app.find("recapPage").isVisible()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("line/", "lime/", "scene 1: There is no lesson “lime”. Choose line, sigmoid"),
        ("bend", "bent", "no scene “bent”. Choose question, easy-cases"),
        ("speaker_note", "note", "scene 1: .*`note`"),
        ("line/", "class/", "no scene “bend”"),
    ],
)
def test_a_wrong_reference_is_named(table, old, new, words):
    with pytest.raises(InputError, match=words):
        read_lesson(Path(table(DECK.replace(old, new), "deck.toml")))


def test_the_overview_jumps_by_keys_and_by_clicks_while_presenting(start):
    app = start("--present", size=None)
    app.push("lesson-line")
    app.settle()
    do(app, "Ctrl+G", "V", "Right", "Right")
    assert not any(map(QDialog.isVisible, app.window.findChildren(QDialog)))
    assert app.moment.viewing.comparison is None  # the page keeps its keys
    assert do(app, "Return").moment.viewing.lesson.index == 2
    do(app, "Ctrl+G", "Esc")
    assert (app.find("overviewPage").isVisible(), app.window.isFullScreen()) == (False, True)
    look_at(do(app, "Ctrl+G"), "14. Softmax")
    grid = app.find("sceneGrid")
    assert not grid.thumbnails.image(grid.cards[0].scene, grid.theme).isNull()
    click_card(app, 3)
    lesson = app.moment.viewing.lesson
    assert (lesson.title, lesson.index, app.window.focusWidget()) == ("Softmax", 3, app.canvas)


def test_a_picture_keeps_a_hidden_fit_hidden_until_it_is_asked_for(qapp, table):
    scene = read_lesson(Path(table(LESSON, "trial.toml"))).scene
    tinted = []
    for revealed in (False, True):
        panels = finish(picturing_scene(scene, revealed))
        image = thumbnail(panels, QSize(200, 120), LIGHT)
        pixels = np.frombuffer(image.constBits(), np.uint32) & 0xFFFFFF
        tinted.append(np.mean(pixels != 0xFFFFFF))
        assert next(picture_of(canvas_figure(panels)).file(".pdf")).startswith(b"%PDF")
    assert tinted[0] < 0.05 < 0.5 < tinted[1]  # four points alone, and then the shaded fit


def test_a_teacher_picks_a_deck_from_our_lessons_and_their_own(start, table, tmp_path):
    app = do(start(table(LESSON.replace("[[scene]]", '[[scene]]\ntitle = "Own"'), "own.toml")))
    do(app, "Ctrl+G")
    click_card(app, 1, box=True)
    look_at(app, "1. Why not a straight line?")
    for row in (1, 0, 4, 0):  # the first is picked, and put back
        click_card(app, row, box=True)
    app.push("makeDeck")
    app.settle()
    picked = ["Own", *(read_lesson(lesson_files()["line"]).scenes[n].title for n in (1, 4))]
    assert titles(app) == picked
    QTest.keyClicks(app.find("editSpeakerNote"), "Wait here.")
    QTest.keyClicks(app.find("editRecap"), "All is well.")
    app.pick_file("save", tmp_path / "deck.logreg")
    app.push("leaveLesson")
    app.settle()
    look_at(do(app := restarted(app, start), "Ctrl+G"), "My deck")
    click_card(app, 1)
    lesson = app.moment.viewing.lesson
    assert (titles(app), lesson.recap) == (picked, ("All is well.",))
    assert lesson.scenes[0].speaker_note == "Wait here."
    assert [pin.label for pin in app.moment.viewing.pins_for(app.dataset)] == ["before"]


def test_a_written_lesson_opens_like_any_other_and_is_never_overwritten(start, table, logreg_fit):
    path = Path(table("", "Week 1.TOML"))
    path.write_bytes(text := ("\ufeff" + LESSON.replace("\n", "\r\n")).encode())
    assert logreg_fit(path)["rows"] == 4
    app = start(path)
    assert (app.text("sceneTitle"), len(app.dataset)) == ("Trial", 4)
    app.find("recent").aboutToShow.emit()
    assert [action.text() for action in app.find("recent").actions()] == [path.name]
    app.click(2.5, 0.5)
    app.pick_file("save", path.with_name("Week 1"))
    assert (path.read_bytes(), path.with_suffix(".logreg").exists()) == (text, True)
    for content, words in ((b"title = '\xe9'", "not in UTF-8"), (b"title = ", "has a mistake")):
        path.write_bytes(content)
        app.window.opener.open_path(path)
        app.settle()
        assert (words in app.text("verdict"), len(app.dataset)) == (True, 5)


@pytest.mark.parametrize(("step", "fits"), [(0, [6, 6]), (0.01, [6, 12])])
def test_only_the_pins_that_are_shown_are_fitted_and_equal_ones_once(
    start, table, monkeypatch, step, fits
):
    fitted, training = [], document.training
    monkeypatch.setattr(document, "training", lambda each: fitted.append(each) or training(each))
    app = start(table(long_lesson(200, 50, step), "long.toml"))
    for count in fits:
        assert (len(fitted), len(app.moment.viewing.pins_for(app.dataset))) == (count, 6)
        assert "changes" not in app.text("sceneCount")
        do(app, "PgDown")
    assert len(do(app, "0").moment.viewing.pins_for(app.dataset)) == 6


@pytest.mark.parametrize("saved", [False, True])
def test_after_a_restart_a_scene_joins_the_lesson_that_was_last_edited(start, tmp_path, saved):
    app = start()
    app.push("addScene")
    app.settle()
    app.find("lessonTitle").selectAll()
    QTest.keyClicks(app.find("lessonTitle"), "Costs")
    if saved:
        app.pick_file("save", tmp_path / "costs.logreg")
    app.push("example-xor")
    app.settle()
    app = restarted(app, start)
    assert "“Costs”" in app.find("addScene").text()
    rows = len(app.dataset)
    lesson = do(app, "Ctrl+M").moment.viewing.lesson
    assert (lesson.title, len(lesson.scenes), lesson.index) == ("Costs", 2, 1)
    assert len(app.dataset) == rows


def test_the_window_settles_when_a_picture_under_way_is_no_longer_wanted(start):
    app = do(start(), "Ctrl+G")
    thumbnails, size = app.find("sceneGrid").thumbnails, QSize(50, 30)
    first, second, *_ = read_lesson(lesson_files()["l1"]).scenes
    thumbnails.wish([first], size, LIGHT)
    app.settle()
    QApplication.processEvents()
    thumbnails.wish([second], size, LIGHT)
    thumbnails.wish([first], size, LIGHT)
    QApplication.processEvents()
    assert app.window.is_settled()
