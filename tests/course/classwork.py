"""Hand-ins, made as the window makes them and then as a text editor would."""

import json
from dataclasses import replace

from logreg_gui.course.handouts import handout_of
from logreg_gui.experiment.documents.display import Snapshot
from logreg_gui.experiment.documents.document import Document
from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.files.saved.store import saving
from logreg_gui.pausing import finish


def homework():
    return read_lesson(lesson_files()["homework"])


def position(lesson, title):
    return [scene.title for scene in lesson.scenes].index(title)


def solved(ours, theirs):
    """The handout's scene, done the teacher's way."""
    if question := ours.question:
        if question.kind == "choice":
            return replace(theirs, reply=question.choices[int(question.solution)])
        return replace(theirs, reply=str(question.solution or "It smooths the boundary."))
    return replace(theirs, attempt=ours.task and Snapshot(ours.task.solution, theirs.display))


def all_right(lesson, name="A"):
    handout = handout_of(lesson)
    return replace(handout, scenes=tuple(map(solved, lesson.scenes, handout.scenes)), student=name)


def changed(lesson, title, /, **changes):
    lesson = lesson.at(position(lesson, title))
    return lesson.with_scene(replace(lesson.scene, **changes)).at(0)


def trying(lesson, title, change):
    scene = lesson.scenes[position(lesson, title)]
    return changed(lesson, title, attempt=Snapshot(change(scene.latest.experiment)))


def save(lesson, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    finish(saving(Document.of_lesson(lesson), path))
    return path


def tamper(path, title, edit):
    """`edit` gets the scene and the whole file, as JSON."""
    file = json.loads(path.read_text("utf-8"))
    edit(next(each for each in file["lesson"]["scenes"] if each["title"] == title), file)
    path.write_text(json.dumps(file), "utf-8")
