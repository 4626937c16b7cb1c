"""logreg-course: a lesson's handout, and the marks for a folder of hand-ins."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from logreg_gui import desktop, program
from logreg_gui.course.gradebook import gradebook_csv, saving_gradebook, summary
from logreg_gui.course.handouts import saving_handout
from logreg_gui.course.marking import marking
from logreg_gui.experiment.documents.lesson import Lesson
from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.files.saved.store import is_saved_work, opening_document
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.limits import InputError
from logreg_gui.locales import language_option
from logreg_gui.pausing import finish
from logreg_gui.translation import tr


@program.entry_point
def main(argv: Sequence[str] | None) -> int:
    parser = _parser(language_option(argv, "mark"))
    arguments = parser.parse_args(argv)
    try:
        notes = arguments.run(_lesson(arguments.lesson), arguments)
    except InputError as error:
        parser.exit(2, f"{parser.prog}: {' '.join(str(error).split())}\n")
    for note in notes:
        print(note, file=sys.stderr)
    return 0


def _parser(language: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="logreg-course",
        parents=[language],
        description=tr("Hand out a lesson, and mark what comes back."),
    )
    commands = parser.add_subparsers(required=True, metavar="handout|mark")
    handout = commands.add_parser(
        "handout", parents=[language], help=tr("write a lesson without its answers")
    )
    mark = commands.add_parser(
        "mark", parents=[language], help=tr("print the marks of a folder of hand-ins, as CSV")
    )
    for command, run in ((handout, _hand_out), (mark, _mark)):
        lesson = tr("a .logreg or .toml lesson, or the name of one of the app's, such as homework")
        command.add_argument("lesson", metavar="LESSON", type=Path, help=lesson)
        command.set_defaults(run=run)
    out = tr("a .logreg file to work in, .pdf for slides, or .html for a page")
    handout.add_argument("out", metavar="OUT", type=Path, help=out)
    answers = tr("put the answers on the slides or the page")
    handout.add_argument("--answers", action="store_true", help=answers)
    mark.add_argument("folder", metavar="FOLDER", type=Path, help=tr("of the hand-ins"))
    output = tr("write the CSV to a file, in the form that Excel needs")
    mark.add_argument("--output", metavar="FILE", type=Path, help=output)
    return parser


def _lesson(path: Path) -> Lesson:
    if str(path) in lesson_files() and not path.is_file():
        return read_lesson(lesson_files()[str(path)])
    if (lesson := finish(opening_document(TableRequest(path))).lesson) is None:
        message = tr(
            "“{name}” holds no lesson. Make one with Lessons ▸ Add this as a scene.", name=path.name
        )
        raise InputError(message)
    return lesson


def _hand_out(lesson: Lesson, arguments: argparse.Namespace) -> list[str]:
    path = arguments.out
    if path.suffix.lower() in (".pdf", ".html"):
        _publish(lesson, arguments.answers, path)
        return []
    if not is_saved_work(path):
        raise InputError(tr("“{name}” must end in .logreg, .pdf or .html.", name=path.name))
    if arguments.answers:
        raise InputError(tr("A .logreg handout never has the answers. Choose .pdf or .html."))
    return finish(saving_handout(lesson, path))


def _publish(lesson: Lesson, with_answers: bool, path: Path) -> None:
    if sys.platform == "linux" and (missing := desktop.missing_libraries("offscreen")):
        raise InputError(desktop.advice(missing))
    from logreg_gui.ui.course.publishing import publishing  # only now is Qt known to load
    from logreg_gui.ui.documents.headless import finish_with_widgets

    finish_with_widgets(publishing(lesson, with_answers, False, path))


def _mark(lesson: Lesson, arguments: argparse.Namespace) -> list[str]:
    marks = finish(marking(lesson, arguments.folder, arguments.lesson))
    if arguments.output:
        finish(saving_gradebook(marks, arguments.output))
    else:
        sys.stdout.buffer.writelines(line.encode() for line in gradebook_csv(marks))
    return [summary(marks)]


if __name__ == "__main__":
    sys.exit(main())
