"""Pins in a file that others may get. Rows that were erased or changed must not travel in them."""

from collections.abc import Generator
from dataclasses import replace

from logreg_gui.experiment.data import edits
from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.documents.display import Display, Pin, Snapshot, are_alike
from logreg_gui.experiment.documents.document import Document, fitting_pins, with_displays
from logreg_gui.experiment.examples import Generated
from logreg_gui.experiment.runs.run import Run
from logreg_gui.experiment.weights import with_weights_by_hand
from logreg_gui.model import InputError


def without_hidden_rows(document: Document) -> Generator[None, None, tuple[Document, set[str]]]:
    """A pin of other rows keeps its weights alone. Also gives the labels of those that cannot."""
    left_out = set()

    def hiding_nothing(shown: Snapshot) -> Generator[None, None, Display]:
        dataset = shown.experiment.dataset
        pins = []
        for pin in shown.display.pins:
            yield None
            if not are_alike(pin.run.experiment.dataset, dataset):
                continue
            pin = _with_names_of(dataset, pin)
            if _hides_no_rows(pin.run.experiment.dataset, dataset):
                pins.append(pin)
                continue
            fitted = yield from fitting_pins((pin,))
            try:
                pins += map(_as_weights, fitted)
            except InputError:
                left_out.add(pin.label)
        return replace(shown.display, pins=tuple(pins))

    return (yield from with_displays(document, hiding_nothing)), left_out


def _hides_no_rows(pinned: Dataset, shown: Dataset) -> bool:
    if pinned is shown or (isinstance(pinned.source.recipe, Generated) and not pinned.edited):
        return True
    return edits.includes(shown, pinned)


def _with_names_of(shown: Dataset, pin: Pin) -> Pin:
    """A class may have been renamed or removed since."""
    experiment, names = pin.run.experiment, {label.style: label.name for label in shown.classes}
    before = experiment.dataset.classes
    classes = tuple(replace(each, name=names.get(each.style, str(each.style))) for each in before)
    if classes == before:
        return pin
    experiment = replace(experiment, dataset=replace(experiment.dataset, classes=classes))
    return replace(pin, run=replace(pin.run, experiment=experiment))


def _as_weights(pin: Pin) -> Pin:
    fit = pin.run.fit
    experiment = with_weights_by_hand(pin.run.experiment, fit, pin.step)
    dataset = edits.cleared(experiment.dataset)
    for index in reversed(range(len(dataset.classes))):
        if fit and fit.classes is not None and index not in fit.classes:
            dataset = edits.remove_class(dataset, index)
    return Pin(Run(experiment.with_dataset(dataset)), -1, pin.label)
