"""A document to the text of a `.logreg` file."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

import msgspec

from logreg_gui.experiment.data.dataset import Dataset, Source
from logreg_gui.experiment.documents.display import Display
from logreg_gui.experiment.documents.document import Document
from logreg_gui.experiment.documents.lesson import Lesson, Scene
from logreg_gui.experiment.examples import EXAMPLES, Generated
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.files.saved import schema
from logreg_gui.files.tables.request import OTHER_FILES, TableRequest
from logreg_gui.limits import InputError
from logreg_gui.translation import tr

BLOCK_VALUES = 4_000  # a repaint waits for a block at each of its calls into Python
Part = TypeVar("Part", bound=schema.Part)
# Stands where a data set's rows go. JSON escapes a NUL in text, so no name can look the same.
_ROWS = b"\0"


def encoded(document: Document, private: bool = False) -> Iterator[bytes]:
    """Only a `private` file, which is for no one else, names any folder."""
    size = 0
    for chunk in _chunks(document, private):
        if (size := size + len(chunk)) > schema.MAX_BYTES:
            raise InputError(tr("The work would take more than 4 GB. Leave out columns or pins."))
        yield chunk


def _chunks(document: Document, private: bool) -> Iterator[bytes]:
    datasets: dict[Dataset, int] = {}
    link = document.link if private else None
    file = schema.File(
        format=schema.FORMAT,
        version=schema.VERSION,
        experiment=_experiment(document.experiment, datasets),
        display=_display(document.display, datasets),
        lesson=_lesson(document.lesson, datasets) if document.lesson else None,
        link=_like(link, schema.FileLink, file=_plain(str(link.path.absolute()))) if link else None,
        data=tuple(_data(dataset, private) for dataset in datasets),
    )
    opening, *rests = msgspec.json.encode(file, order="deterministic").split(_ROWS)
    yield opening
    for dataset, rest in zip(datasets, rests, strict=True):
        yield from _blocks(dataset)
        yield rest
    yield b"\n"


def _like(value: object, kind: type[Part], **given: Any) -> Part:
    """A part of the file that takes each field not given from the attribute of the same name."""
    names = (name for name in kind.__struct_fields__ if name not in given)
    return kind(**given, **{name: _plain(getattr(value, name)) for name in names})


def _plain(value: object) -> object:
    """NumPy's numbers as Python's, and file names that are no text as text."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, tuple | frozenset):
        return type(value)(map(_plain, value))
    return value.item() if hasattr(value, "item") else value


def _experiment(experiment: Experiment, datasets: dict[Dataset, int]) -> schema.Experiment:
    return schema.Experiment(
        datasets.setdefault(experiment.dataset, len(datasets)),
        _like(experiment.settings, schema.Settings),
        _like(experiment.slice, schema.Slice),
    )


def _display(display: Display, datasets: dict[Dataset, int]) -> schema.Display:
    pins = tuple(
        _like(pin, schema.Pin, experiment=_experiment(pin.run.experiment, datasets))
        for pin in display.pins
    )
    comparison = None
    if compared := display.comparison:
        comparison = _like(compared, schema.Comparison, setting=SETTINGS[compared.setting].key)
    return _like(display, schema.Display, pins=pins, comparison=comparison)


def _lesson(lesson: Lesson, datasets: dict[Dataset, int]) -> schema.Lesson:
    lesson = lesson.with_scene(replace(lesson.scene, attempt=None))  # the file's own experiment
    scenes = tuple(_scene(scene, datasets) for scene in lesson.scenes)
    return _like(lesson, schema.Lesson, scenes=scenes)


def _scene(scene: Scene, datasets: dict[Dataset, int]) -> schema.Scene:
    task = attempt = None
    if made := scene.attempt:
        experiment = _experiment(made.experiment, datasets)
        attempt = schema.Attempt(experiment, _display(made.display, datasets))
    if scene.task:
        solution = scene.task.solution and _experiment(scene.task.solution, datasets)
        task = _like(scene.task, schema.Task, solution=solution)
    return _like(
        scene,
        schema.Scene,
        experiment=_experiment(scene.experiment, datasets),
        display=_display(scene.display, datasets),
        task=task,
        question=scene.question and _like(scene.question, schema.Question),
        attempt=attempt,
    )


def _data(dataset: Dataset, private: bool) -> schema.Data:
    return _like(
        dataset,
        schema.Data,
        source=_source(dataset.source, private),
        inputs=tuple(_like(each, schema.Input) for each in dataset.inputs),
        classes=tuple(_like(label, schema.Label) for label in dataset.classes),
        changed_rows=tuple(dataset.changed_rows.tolist()),
        blocks=(msgspec.Raw(_ROWS),),
    )


def _source(source: Source, private: bool) -> schema.Source:
    recipe = source.recipe
    table = sample = None
    if isinstance(recipe, TableRequest) and recipe.content is None:
        table = _table(recipe, source, private)
    if isinstance(recipe, Generated):
        key = next(key for key, entry in EXAMPLES.items() if entry.title == recipe.title)
        sample = _like(recipe, schema.Sample, example=key)
    held_out = source.held_out and _like(source.held_out, schema.HeldOutSet)
    return _like(source, schema.Source, table=table, sample=sample, held_out=held_out)


def _table(recipe: TableRequest, source: Source, private: bool) -> schema.Table:
    """A held-out sheet is named even where it was the default."""
    paths = {"file": recipe.path} | {field: getattr(recipe, field) for field in OTHER_FILES}
    files = {
        key: path and _plain(str(path.absolute()) if private else path.name)
        for key, path in paths.items()
    }
    sheet = source.held_out.title if source.held_out and not recipe.test else recipe.test_sheet
    return _like(recipe, schema.Table, **files, test_sheet=_plain(sheet or None))


def _blocks(dataset: Dataset) -> Iterator[bytes]:
    height = max(BLOCK_VALUES // (len(dataset.inputs) + 3), 20)
    for start in range(0, len(dataset), height):
        arrays = dataset.X, dataset.y, dataset.split_keys, dataset.row_numbers
        block = schema.Block(*(array[start : start + height].T.tolist() for array in arrays))
        yield (b",\n" if start else b"\n") + msgspec.json.encode(block)
