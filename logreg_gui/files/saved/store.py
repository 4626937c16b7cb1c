"""Opening and saving work, for the window and the command line alike."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.documents.document import Document
from logreg_gui.files.lessons.library import is_written_lesson, read_lesson
from logreg_gui.files.saved.decoding import reading_document
from logreg_gui.files.saved.encoding import encoded
from logreg_gui.files.saved.pins import without_hidden_rows
from logreg_gui.files.saved.schema import SUFFIX
from logreg_gui.files.tables.progress import in_steps
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.files.writing import writing
from logreg_gui.limits import InputError
from logreg_gui.translation import tr


def is_saved_work(path: Path) -> bool:
    return path.suffix.casefold() == SUFFIX


def is_document(path: Path) -> bool:
    """Saved work, or a lesson written as text, which is only ever read."""
    return is_saved_work(path) or is_written_lesson(path)


def opening_document(
    request: TableRequest, private: bool = False
) -> Generator[float | None, None, Document]:
    if replace(request, model=None, test_sheet=request.test_sheet or None) != TableRequest(
        request.path
    ):
        raise InputError(
            tr(
                "Saved work has its columns chosen already. Leave out the options for tables, "
                "or open the table itself."
            )
        )
    if is_written_lesson(request.path):
        yield None
        return Document.of_lesson(read_lesson(request.path))
    return (yield from in_steps(reading_document(request.path, private)))


def saving(document: Document, path: Path) -> Generator[None, None, list[str]]:
    """The file holds what is shown, and nothing else. Gives what there is to say of that."""
    document, left_out = yield from without_hidden_rows(document.as_shown())
    yield from writing(path, encoded(document), tables_of(document.experiment.dataset))
    return [
        tr("The pin “{label}” is not in it, since that needs rows that are gone.", label=label)
        for label in sorted(left_out)
    ]


def tables_of(dataset: Dataset) -> Iterator[Path]:
    """The files that the rows came from, if any. Nothing that we write may replace them."""
    if isinstance(recipe := dataset.source.recipe, TableRequest):
        yield from recipe.files
