"""A lesson for the course page: as PDF slides, or as one HTML page."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from logreg_gui.course.sections import Section, recap_of, sections_of
from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.files.saved.store import tables_of
from logreg_gui.files.writing import writing
from logreg_gui.ui.course.illustrations import Illustration, illustrating
from logreg_gui.ui.course.slides import Slides
from logreg_gui.ui.course.web_page import WebPage
from logreg_gui.ui.look.notation import note_in_w_and_b


def publishing(
    lesson: Lesson, with_answers: bool, w_and_b: bool, path: Path
) -> Generator[float | None, None, None]:
    """Any thread may drive it, while the GUI thread attends to its events."""
    say = note_in_w_and_b if w_and_b else str
    sections = sections_of(lesson, with_answers)
    kind = Slides if path.suffix.lower() == ".pdf" else WebPage
    with closing(kind(lesson.title, with_answers)) as document:
        for number, section in enumerate(sections, 1):
            yield (number - 1) / len(sections)
            asked = yield from illustrating(section.scene, False, w_and_b)
            answered: Sequence[Illustration] = ()
            if section.answered:
                answered = yield from illustrating(section.answered, True, w_and_b)
            said = _in_w_and_b(section) if w_and_b else section
            document.add_section(number, said, asked, answered)
        data = document.ended(list(map(say, recap_of(lesson, with_answers))))
    tables = [path for scene in lesson.scenes for path in tables_of(scene.experiment.dataset)]
    yield from writing(path, [data], tables)


def _in_w_and_b(section: Section) -> Section:
    say = note_in_w_and_b
    return replace(
        section,
        title=say(section.title),
        note=say(section.note),
        choices=tuple(map(say, section.choices)),
        derivation=tuple(map(say, section.derivation)),
        answer=tuple(map(say, section.answer)),
    )
