"""Reading a lesson that is written as text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import asdict

from logreg_gui.experiment.data import edits
from logreg_gui.experiment.data.dataset import Dataset, Input, Source, make_dataset
from logreg_gui.experiment.documents.display import Display, Pin
from logreg_gui.experiment.documents.lesson import Lesson, Scene
from logreg_gui.experiment.documents.questions import Question
from logreg_gui.experiment.documents.tasks import Task
from logreg_gui.experiment.examples import EXAMPLES, Generated
from logreg_gui.experiment.experiment import Experiment, Settings
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.weights import with_theta
from logreg_gui.files.lessons import schema
from logreg_gui.files.lessons.folder import lesson_files, tables_in
from logreg_gui.files.reading import read_bytes
from logreg_gui.files.saved import schema as saved
from logreg_gui.files.saved.decoding import display_of
from logreg_gui.files.tables.spelling import tidy
from logreg_gui.model import InputError
from logreg_gui.model.arrays import Floats
from logreg_gui.model.losses import default_model
from logreg_gui.translation import mark, tr

MAX_BYTES = 10**7
Datasets = dict[str, Dataset]
Lent = tuple[dict[str, dict[str, Any]], Datasets]  # a lesson's scenes by their ids, and its data


def is_written_lesson(path: Path) -> bool:
    return path.suffix.casefold() == ".toml"


def read_lesson(file: Traversable) -> Lesson:
    """Its pins are still to be fitted."""
    text = _text_of(file)
    message = mark("The lesson “{name}” has a mistake: {cause}")
    scenes = []
    try:
        parsed, datasets = _outline(file, text)
        lent = cache(_lent)  # each lesson is read once, so that its scenes share their data
        message = mark("The lesson “{name}” has a mistake, in scene {number}: {cause}")
        for table in parsed.scene:
            if "from" in table:
                scenes.append(_borrowed(msgspec.convert(table, schema.Reference), lent))
            else:
                scenes.append(_scene(msgspec.convert(table, schema.Scene), datasets))
        message = mark("The lesson “{name}” has a mistake: {cause}")
        return Lesson(parsed.title, tuple(scenes), recap=parsed.recap)
    except (ValueError, RecursionError) as error:
        cause = tidy(str(error))
        raise InputError(tr(message, name=file.name, number=len(scenes) + 1, cause=cause)) from None


def _text_of(file: Traversable) -> str:
    data = read_bytes(file, MAX_BYTES) if isinstance(file, Path) else file.read_bytes()
    try:
        return data.decode("utf-8-sig")
    except UnicodeError:
        message = mark("The lesson “{name}” is not in UTF-8. Save it with that encoding.")
        raise InputError(tr(message, name=file.name)) from None


def _outline(file: Traversable, text: str) -> tuple[schema.File, Datasets]:
    parsed = msgspec.convert(tables_in(file, text), schema.File)
    return parsed, {name: _dataset(data, parsed.title) for name, data in parsed.data.items()}


def _lent(key: str) -> Lent:
    if (file := lesson_files().get(key)) is None:
        keys = ", ".join(lesson_files())
        raise InputError(tr("There is no lesson “{key}”. Choose {keys}.", key=key, keys=keys))
    parsed, datasets = _outline(file, _text_of(file))
    return {table["id"]: table for table in parsed.scene if "id" in table}, datasets


def _borrowed(reference: schema.Reference, lent: Callable[[str], Lent]) -> Scene:
    key, _, name = reference.source.partition("/")
    tables, datasets = lent(key)
    if name not in tables:
        message = mark("The lesson “{key}” has no scene “{name}”. Choose {names}.")
        raise InputError(tr(message, key=key, name=name, names=", ".join(tables) or "–"))
    given = {"title": reference.title, "speaker_note": reference.speaker_note}
    table = tables[name] | {field: text for field, text in given.items() if text is not None}
    return _scene(msgspec.convert(table, schema.Scene), datasets)


def _dataset(data: schema.Data, title: str) -> Dataset:
    if data.example is None:
        if not data.inputs:
            raise InputError(tr("Data needs an input."))
        X, y = _columns(data.rows, len(data.inputs), len(data.classes))
        source = Source(tr("{title} (made-up data)", title=title))
        return make_dataset(tuple(map(Input, data.inputs)), X, data.target, y, data.classes, source)
    if (example := EXAMPLES.get(data.example)) is None:
        raise InputError(tr("The examples are {names}.", names=", ".join(EXAMPLES)))
    if isinstance(example, Generated):
        given = {"size": data.size, "noise": data.noise, "seed": data.seed}
        changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
        example = replace(example, **changes)
    return _with_rows(example.dataset(), data.rows)


def _columns(rows: Sequence[Sequence[float]], inputs: int, classes: int) -> tuple[Floats, Floats]:
    if any(len(row) != inputs + 1 or (classes and row[-1] not in range(classes)) for row in rows):
        raise InputError(
            tr(
                "A row has {n} numbers: the inputs, then a class's position or a quantity.",
                n=inputs + 1,
            )
        )
    table = np.array(rows).reshape(-1, inputs + 1)
    return table[:, :-1], table[:, -1]


def _with_rows(dataset: Dataset, rows: tuple[schema.Row, ...]) -> Dataset:
    return _adding(dataset, tuple(map(tuple, rows))) if rows else dataset


@lru_cache(32)  # scenes and pins that add the same rows share them, and so their fits
def _adding(dataset: Dataset, rows: tuple[tuple[float, ...], ...]) -> Dataset:
    for x, y in zip(*_columns(rows, len(dataset.inputs), len(dataset.classes)), strict=True):
        dataset = edits.add_points(dataset, x[None], y[None])
    return replace(dataset, edited=False)


def _varied(base: Experiment, change: schema.Variation, datasets: Datasets) -> Experiment:
    if change.data not in (None, *datasets):
        raise InputError(tr("There is no [data.{name}].", name=change.data))
    dataset = _with_rows(datasets[change.data] if change.data else base.dataset, change.add)
    before = saved.Settings(**vars(base.settings))
    given = msgspec.convert(msgspec.to_builtins(before) | change.settings, saved.Settings)
    experiment = Experiment(dataset, Settings(**asdict(given)), base.slice)
    experiment.settings.require_inputs(dataset.levels)
    return experiment if change.theta is None else with_theta(experiment, change.theta)


def _scene(scene: schema.Scene, datasets: Datasets) -> Scene:
    if not datasets:
        raise InputError(tr("A lesson needs a [data.NAME] table."))
    first = next(iter(datasets.values()))
    has_classes = datasets.get(scene.data or "", first).classes
    plain = Experiment(first, Settings(default_model(bool(has_classes))))
    experiment = _varied(plain, scene, datasets).with_slice(along_z=scene.along_z)
    views = ("view",) if scene.view and not scene.wide else ()
    return Scene(
        experiment,
        _display(scene, experiment, datasets),
        scene.title,
        scene.note,
        scene.answer,
        task=_task(scene.task, experiment, datasets) if scene.task else None,
        controls=tuple(dict.fromkeys((*scene.controls, *views))),
        derivation=scene.derivation,
        iteration=scene.iteration,
        plays=scene.plays,
        speaker_note=scene.speaker_note,
        question=Question(**asdict(scene.question)) if scene.question else None,
        points=scene.points,
    )


def _display(scene: schema.Scene, experiment: Experiment, datasets: Datasets) -> Display:
    shared = set(saved.Display.__struct_fields__) - {"pins"}
    given = {key: value for key, value in asdict(scene).items() if key in shared}
    usual = {"hides_fit": bool(scene.answer) and not scene.question, "grid": scene.tool == "sketch"}
    given = usual | {k: v for k, v in given.items() if v is not None}
    pins = tuple(Pin(Run(_varied(experiment, p, datasets)), -1, p.title) for p in scene.pins)
    return display_of(saved.Display(**given), experiment, pins)


def _task(task: schema.Task, start: Experiment, datasets: Datasets) -> Task:
    goals = tuple(task.at_least.items()), tuple(task.at_most.items())
    solution = _varied(start, task.solution, datasets)
    return Task(task.change, *goals, task.converged, task.done, solution)
