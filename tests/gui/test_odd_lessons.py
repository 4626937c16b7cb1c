"""Whatever lesson or handout opens can be paged through."""

from logreg_gui.course.handouts import handout_of
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.files.saved.decoding import reading_document
from logreg_gui.pausing import finish
from tests.course.classwork import homework
from tests.files.fuzz.seeds import refusals_of
from tests.files.fuzz.varying import odd_saved_lesson, odd_written_lesson


def test_paging_through_odd_lessons(start, qtbot, caplog, tmp_path):
    app, handout = start(), handout_of(homework())

    def page_through(random):
        if random.random() < 0.3:
            read_lesson(path := odd_written_lesson(random, tmp_path))
        else:
            path = odd_saved_lesson(random, tmp_path, random.choice([handout, None]))
            finish(reading_document(path))
        with qtbot.captureExceptions() as exceptions:
            app.window.opener.open_path(path.rename(path.with_stem(str(random.random()))))
            for _ in range(5):
                app.window.session.playhead.go_to_end()
                app.settle()
                app.window.grab()
                app.find("nextScene").trigger()
        assert app.moment.viewing.lesson
        if exceptions:
            raise exceptions[0][1]
        assert not caplog.text

    refusals_of(page_through, 6)
