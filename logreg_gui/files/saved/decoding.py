"""A `.logreg` file to a document. Nothing in it is trusted, and nothing in it is run."""

from collections.abc import Callable, Generator
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

import msgspec
import numpy as np
from msgspec.structs import asdict

from logreg_gui.experiment.data.dataset import Dataset, HeldOutSet, Input, Label, Source
from logreg_gui.experiment.data.edits import includes
from logreg_gui.experiment.documents.display import (
    MOST_PINS,
    Comparison,
    Display,
    Edges,
    Pin,
    Snapshot,
)
from logreg_gui.experiment.documents.document import Document, FileLink
from logreg_gui.experiment.documents.lesson import BASICS, Lesson, Scene
from logreg_gui.experiment.documents.questions import Question
from logreg_gui.experiment.documents.tasks import Task
from logreg_gui.experiment.examples import EXAMPLES, Generated
from logreg_gui.experiment.experiment import Experiment, Settings, Slice
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.settings import SETTINGS
from logreg_gui.files.quoting import clipped
from logreg_gui.files.reading import read_bytes
from logreg_gui.files.saved import schema
from logreg_gui.files.tables.request import OTHER_FILES, TableRequest
from logreg_gui.files.tables.spelling import split_unit, tidy
from logreg_gui.limits import MAX_ROWS, InputError
from logreg_gui.model.arrays import Floats
from logreg_gui.translation import mark, tr

Made = TypeVar("Made")
Buffer = memoryview | msgspec.Raw
_BLOCK = msgspec.json.Decoder(schema.Block)


class _Damage(ValueError):
    """What is wrong in the file. It is shown in brackets, as the parser's complaints are."""


def reading_document(path: Path, private: bool = False) -> Generator[float, None, Document]:
    """Yields the share done. Only a `private` file may name a table in another folder."""
    text = read_bytes(path, schema.MAX_BYTES).removeprefix(b"\xef\xbb\xbf")
    try:
        outline, blocks = _without_blocks(text)
        file = _parse(outline, path.name)
        sources = {_origin(data): _source(data.source, path, private) for data in file.data}
        datasets = []
        for data in file.data:
            own = [blocks.pop(bytes(raw), raw) for raw in data.blocks]
            datasets.append((yield from _dataset(data, own, sources[_origin(data)])))
        return _document(
            file, _with_row_counts(datasets) if file.version == 1 else datasets, private
        )
    except (msgspec.MsgspecError, RecursionError, UnicodeError, _Damage) as error:
        cause = tidy(str(error))[:300]  # it may quote the file
        raise InputError(
            tr(
                "“{name}” is damaged, or is not saved work ({cause}). Open another copy of it.",
                name=path.name,
                cause=cause,
            )
        ) from None


def _with_row_counts(datasets: list[Dataset]) -> list[Dataset]:
    """Format 1 did not say how many rows a table gave. Where they are unedited, they tell."""
    sources = {
        each.source: replace(each.source, rows=len(each), last_row=int(each.row_numbers.max()))
        for each in datasets
        if isinstance(each.source.recipe, TableRequest) and len(each) and not each.edited
    }
    return [replace(each, source=sources.get(each.source, each.source)) for each in datasets]


def _document(file: schema.File, datasets: list[Dataset], private: bool) -> Document:
    shown = _snapshot(file, datasets)
    link = _link(file.link) if private and file.link else None
    if file.lesson is None:
        return Document(shown.experiment, shown.display, link=link)
    lesson = _lesson(file.lesson, datasets)
    if file.version == 1:  # whose scenes showed these without naming them
        scenes = (replace(each, controls=(*BASICS, *each.controls)) for each in lesson.scenes)
        lesson = replace(lesson, scenes=tuple(scenes))
    # Format 1 saved whatever was open beside a lesson, which need not have been a scene of it.
    dataset, start = shown.experiment.dataset, lesson.scene.experiment.dataset
    if file.version == 1 and not (dataset.source is start.source and includes(dataset, start)):
        return replace(Document.of_lesson(lesson), link=link, hidden=shown)
    return Document(shown.experiment, shown.display, lesson.keeping(shown), link)


def _without_blocks(text: bytes) -> tuple[bytes, dict[bytes, Buffer]]:
    """Each block that has a line to itself is replaced by a key to it.

    Parsing all rows in one call would hold up the window. A line cannot end within a JSON string.
    """
    outline = list[bytes]()
    blocks = dict[bytes, Buffer]()
    done = end = 0
    while start := text.find(b'\n{"X":', end) + 1:
        end = text.find(b"}", start) + 1 or len(text)
        if text.startswith(b",\n", end):
            key = b"%d" % len(blocks)
            outline += text[done:start], key
            blocks[key] = memoryview(text)[start:end]
            done = end
    return b"".join([*outline, text[done:]]), blocks


def _parse(text: bytes, name: str) -> schema.File:
    stamp = msgspec.json.decode(text, type=schema.Stamp)
    _require(stamp.format == schema.FORMAT and stamp.version >= 1, mark("its format is unknown"))
    if stamp.version > schema.VERSION:
        raise InputError(
            tr(
                "“{name}” was saved by a newer Logistic Lab (format {version}; this one reads "
                "up to {known}). Update Logistic Lab to open it.",
                name=name,
                version=stamp.version,
                known=schema.VERSION,
            )
        )
    return msgspec.json.decode(text, type=schema.File)


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise _Damage(tr(otherwise))


def _link(saved: schema.FileLink) -> FileLink:
    _require("\0" not in saved.file, mark("its file has no name"))
    return FileLink(Path(saved.file), saved.changed, saved.is_up_to_date)


def _origin(data: schema.Data) -> object:
    """Equal for edits of the same rows. Two drawings have one title, but may differ in kind."""
    return data.source, tuple(data.inputs), data.target, bool(data.classes)


def _source(saved: schema.Source, path: Path, private: bool) -> Source:
    values = asdict(saved)
    table, sample = values.pop("table"), values.pop("sample")
    recipe: object = None
    values["held_out"] = saved.held_out and HeldOutSet(**asdict(saved.held_out))
    if table:
        options: dict[str, Any] = asdict(table) | {"test_sheet": table.test_sheet or ""}
        for key in ("file", *filter(options.get, OTHER_FILES)):
            # Someone else's file must not lead us to other folders, least of all on a network.
            file = options[key] if private else PureWindowsPath(options[key]).name
            _require("\0" not in file, mark("its table has no name"))
            options[key] = path.parent / file
        recipe = TableRequest(options.pop("file"), **options)
    elif sample and isinstance(example := EXAMPLES.get(sample.example), Generated):
        recipe = _checked(replace, example, size=sample.size, noise=sample.noise, seed=sample.seed)
    return Source(**values, recipe=recipe)


def _checked(make: Callable[..., Made], /, *arguments: Any, **values: Any) -> Made:
    """The program's own types refuse what is out of range."""
    try:
        return make(*arguments, **values)
    except InputError as error:
        raise _Damage(str(error).removesuffix(".")) from None


def _dataset(
    data: schema.Data, blocks: list[Buffer], source: Source
) -> Generator[float, None, Dataset]:
    width = len(data.inputs)
    rows = 0
    parts: list[tuple[Any, ...]] = [(np.zeros((0, width)), [], [], np.zeros(0, np.intp))]
    for done, raw in enumerate(blocks):
        block = _BLOCK.decode(raw)
        lengths = {*map(len, block.X), len(block.y), len(block.split_keys), len(block.row_numbers)}
        _require(len(block.X) == width and len(lengths) == 1, mark("its columns do not match"))
        _require((rows := rows + len(block.y)) <= MAX_ROWS, mark("it has too many rows"))
        numbers = np.array(block.row_numbers, np.intp)
        parts.append((np.array(block.X).T, np.array(block.y), np.array(block.split_keys), numbers))
        yield done / len(blocks)
    X, y, split_keys, numbers = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
    inputs = tuple(
        Input(i.name, i.levels, i.unit or _noted_unit(i.name, data)) for i in data.inputs
    )
    classes = tuple(Label(**asdict(label)) for label in data.classes)
    _require(
        len({label.style for label in classes}) == len(classes), mark("two classes look the same")
    )
    _require_codes(y, len(classes))
    for values, each in zip(X.T, inputs, strict=True):
        _require_codes(values, len(each.levels))
    X = np.ascontiguousarray(X)
    edits = data.swapped, data.edited, np.array(data.changed_rows, np.intp)
    unit = data.target_unit or _noted_unit(data.target, data)
    return Dataset(inputs, X, data.target, y, classes, split_keys, numbers, source, *edits, unit)


def _noted_unit(name: str, data: schema.Data) -> str:
    """Version 1 has no key for a unit, but a note shows any that is not a currency."""
    start = f"In “{clipped(name)}”, numbers such as "
    notes = (note.removeprefix(start) for note in data.source.notes if note.startswith(start))
    return split_unit(next(notes, "").partition(" were read as ")[0])[1]


def _require_codes(values: Floats, count: int) -> None:
    are_codes = not count or ((values >= 0) & (values < count) & (values % 1 == 0)).all()
    _require(are_codes, mark("a row has a class or category that is not listed"))


def _experiment(saved: schema.Experiment, datasets: list[Dataset]) -> Experiment:
    _require(saved.data < len(datasets), mark("its data is missing"))
    dataset = datasets[saved.data]
    settings = saved.settings
    part = saved.slice
    positions = (*settings.inputs_off, *part.axes, *dict(part.held))
    _require(
        max(positions, default=0) < len(dataset.inputs), mark("it names an input that it lacks")
    )
    _require(len(set(part.axes)) == len(part.axes), mark("its two axes are the same"))
    owners = max(dict(settings.start), default=0)
    _require(
        owners < max(len(dataset.classes), 1), mark("it has weights for a class that it lacks")
    )
    for position, value in part.held:
        _require_codes(np.array([value]), dataset.levels[position])
    chosen = _checked(Settings, **asdict(settings))
    _checked(chosen.require_inputs, dataset.levels)
    return Experiment(dataset, chosen, _checked(Slice, **asdict(part)))


def _snapshot(
    saved: schema.File | schema.Scene | schema.Attempt, datasets: list[Dataset]
) -> Snapshot:
    experiment = _experiment(saved.experiment, datasets)
    display = saved.display
    pins = tuple(
        Pin(Run(_experiment(p.experiment, datasets)), p.step, p.title) for p in display.pins
    )
    # Neither of these is a reason to lose the work.
    if not _shows_something(display.frame):
        display = msgspec.structs.replace(display, frame=None)
    if display.chosen_class >= len(experiment.dataset.classes):
        display = msgspec.structs.replace(display, chosen_class=0)
    return Snapshot(experiment, display_of(display, experiment, pins))


def _shows_something(frame: Edges | None) -> bool:
    left, right, bottom, top = frame or (0, 1, 0, 1)
    return all(1e-101 < span < 1e103 for span in (right - left, top - bottom))


def display_of(saved: schema.Display, experiment: Experiment, pins: tuple[Pin, ...]) -> Display:
    """Raises a `ValueError` where it does not suit the experiment."""
    _require(
        saved.chosen_class < max(len(experiment.dataset.classes), 1), mark("a class is missing")
    )
    _require(len(pins) <= MOST_PINS, mark("it has too many pins"))
    _require(_shows_something(saved.frame), mark("its frame shows nothing"))
    comparison = None
    if compared := saved.comparison:
        fields = {setting.key: setting.field for setting in SETTINGS.values()}
        setting = fields.get(compared.setting, compared.setting)
        comparison = _checked(Comparison, setting, compared.others, compared.position)
    return replace(Display(**asdict(saved)), pins=pins, comparison=comparison)


def _lesson(saved: schema.Lesson, datasets: list[Dataset]) -> Lesson:
    _require(saved.index < len(saved.scenes), mark("a scene is missing"))
    scenes = tuple(_scene(scene, datasets) for scene in saved.scenes)
    return _checked(Lesson, **asdict(saved) | {"scenes": scenes})


def _scene(saved: schema.Scene, datasets: list[Dataset]) -> Scene:
    task = None
    if saved.task:
        solution = saved.task.solution and _experiment(saved.task.solution, datasets)
        task = _checked(Task, **asdict(saved.task) | {"solution": solution})
    question = saved.question and _checked(Question, **asdict(saved.question))
    attempt = saved.attempt and _snapshot(saved.attempt, datasets)
    parts = vars(_snapshot(saved, datasets)) | {
        "task": task,
        "question": question,
        "attempt": attempt,
    }
    return _checked(Scene, **asdict(saved) | parts)
