"""What the app itself worded in open work, in the language that has just been chosen."""

from dataclasses import replace

from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.examples import Generated
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.files.lessons.folder import lesson_files
from logreg_gui.files.lessons.library import read_lesson
from logreg_gui.ui.documents.drafts import origin_of
from logreg_gui.ui.documents.open_document import OpenDocument


def reworded_example(experiment: Experiment) -> Experiment:
    recipe = experiment.dataset.source.recipe
    if isinstance(recipe, Generated):
        return replace(experiment, dataset=recipe.dataset())
    return experiment


def reword_lesson(opened: OpenDocument) -> None:
    """One of the app's own stays at its scene, with all that was done in it."""
    files = {origin_of(key): file for key, file in lesson_files().items()}
    if (file := files.get(opened.origin)) is None or (before := opened.document.lesson) is None:
        return
    fresh = Document.of_lesson(read_lesson(file))
    if fresh.lesson and (lesson := fresh.lesson.continuing(before)):
        lesson = replace(lesson, index=before.index, revealed=before.revealed)
        opened.original, opened.document = fresh, Document.of_lesson(lesson)
