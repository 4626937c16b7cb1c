"""The marks as a table, for the window and for CSV."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path

from logreg_gui.course.marking import HandIn, Marking, is_marked
from logreg_gui.experiment.documents.lesson import Scene
from logreg_gui.experiment.text.numbers import format_number
from logreg_gui.files.spreadsheets import FOR_EXCEL, text_cell
from logreg_gui.files.writing import writing
from logreg_gui.limits import InputError
from logreg_gui.translation import paragraph, plural, tr


@dataclass(frozen=True)
class Column:
    """Of an exercise: its points, or the reply to its question."""

    title: str
    index: int  # of the scene
    place: int  # among the exercises
    is_reply: bool = False

    def cell(self, hand_in: HandIn) -> str:
        if hand_in.work is None:
            return ""
        if self.is_reply:
            return hand_in.work.scenes[self.index].reply
        return points_text(hand_in.marks[self.place].points)


def numbered_title(index: int, scene: Scene) -> str:
    title = scene.title or tr("Untitled")
    return f"{index + 1}. {title}"


def points_text(points: float | None) -> str:
    return "" if points is None else format_number(points, 10)


def exercise_columns(marking: Marking) -> list[Column]:
    columns = []
    for place, (index, scene) in enumerate(marking.lesson.exercises.items()):
        title = numbered_title(index, scene)
        if is_marked(scene):
            columns.append(Column(title, index, place))
        if scene.question:
            columns.append(Column(tr("{title} (answer)", title=title), index, place, True))
    return columns


def remarks_on(hand_in: HandIn) -> str:
    """All that the teacher should look at."""
    exercises = hand_in.work.exercises if hand_in.work else {}
    doubts = (
        tr("Scene {number}: {text}", number=index + 1, text=mark.reason)
        for index, mark in zip(exercises, hand_in.marks, strict=True)
        if mark.needs_look
    )
    return paragraph(*hand_in.remarks, *doubts)


def gradebook_rows(marking: Marking) -> Iterator[list[str]]:
    columns, out_of = exercise_columns(marking), points_text(marking.out_of)
    yield [
        *(tr("file"), tr("name"), tr("points"), tr("out of")),
        *(column.title for column in columns),
        tr("remarks"),
    ]
    for each in marking.hand_ins:
        cells = (column.cell(each) for column in columns)
        yield [each.file, each.name, points_text(each.points), out_of, *cells, remarks_on(each)]


def gradebook_csv(marking: Marking) -> Iterator[str]:
    for row in gradebook_rows(marking):
        yield ",".join(map(text_cell, row)) + "\r\n"


def saving_gradebook(marking: Marking, path: Path) -> Generator[None, None, None]:
    if path.suffix.casefold() != ".csv":  # nor can it then replace a hand-in
        raise InputError(tr("The marks' file ends in .csv, and “{name}” does not.", name=path.name))
    yield from writing(path, [FOR_EXCEL, *gradebook_csv(marking)])


def summary(marking: Marking) -> str:
    unmarked = sum(each.work is None for each in marking.hand_ins)
    marked = len(marking.hand_ins) - unmarked
    sentences = [plural("{n:,} hand-in was marked.", "{n:,} hand-ins were marked.", marked)]
    if unmarked:
        sentences.append(plural("{n:,} file could not be.", "{n:,} files could not be.", unmarked))
    return paragraph(*sentences)
