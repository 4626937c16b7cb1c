"""From a file to the experiment that it starts."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from logreg_gui.experiment.data.dataset import Dataset
from logreg_gui.experiment.documents.display import CANVAS, FOREST, PICTURES, Display
from logreg_gui.experiment.experiment import Experiment, Settings
from logreg_gui.experiment.runs.rows import rows_of
from logreg_gui.experiment.text.term_choices import NAMINGS
from logreg_gui.experiment.weights import with_typed_theta
from logreg_gui.files.tables.request import TableRequest
from logreg_gui.limits import MAX_LAMBDA, MAX_TERMS
from logreg_gui.model.fitting.preparation import owners
from logreg_gui.model.losses import MODELS, default_model


def open_experiment(request: TableRequest, settings: Mapping[str, Any]) -> Experiment:
    from logreg_gui.files.tables.read import read_dataset  # pandas is slow to import

    return experiment_of(read_dataset(request), settings)


def experiment_of(dataset: Dataset, settings: Mapping[str, Any]) -> Experiment:
    """A table starts at the plain, unpenalised fit, with `settings` in place of the defaults."""
    return _starting(dataset, {"model": default_model(bool(dataset.classes)), **settings})


def _starting(dataset: Dataset, settings: Mapping[str, Any]) -> Experiment:
    plain = {key: value for key, value in settings.items() if key not in (*NAMINGS, "theta")}
    if "lam" not in plain:
        plain = _for_pixels(dataset) | plain
    return with_options(Experiment(dataset, Settings(**plain)), settings)


def with_options(experiment: Experiment, settings: Mapping[str, Any]) -> Experiment:
    """Those of the command line. The text of "theta" comes last, when the terms are known."""
    experiment = experiment.with_given({key: settings[key] for key in settings if key != "theta"})
    if "theta" not in settings:
        return experiment
    rows = rows_of(experiment.with_settings(by_hand=True))
    return with_typed_theta(experiment, settings["theta"], owners(rows.classes))


def _for_pixels(dataset: Dataset) -> dict[str, Any]:
    """Without a penalty pictures are nearly always separable, and the fit is slow and no use.

    Pixels share one unit, so they are not scaled. λ is about 1 for values from 0 to 1.
    """
    if (grid := dataset.pixels) is None:
        return {}
    power = math.floor(2 * math.log10(abs(grid.full - grid.blank)) + 0.2)
    return {"lam": min(10.0**power, MAX_LAMBDA), "scale": False}


def first_display(dataset: Dataset, before: Display) -> Display:
    """Many inputs open on the forest plot. Their slice probes, as a click would invent a row."""
    tool = "point" if before.tool == "probe" else before.tool
    tool = "probe" if len(dataset.inputs) > 2 else tool
    hero = PICTURES if dataset.pixels else FOREST if len(dataset.inputs) > 2 else CANVAS
    fresh = replace(before, pins=(), frame=None, probe=None, sketch=(), transposed=False)
    chosen = before.chosen_class if before.chosen_class < len(dataset.classes) else 0
    return replace(fresh, tool=tool, hero=hero, chosen_class=chosen, angle=None)


def previewed(dataset: Dataset, request: TableRequest, settings: Mapping[str, Any]) -> Experiment:
    """What was chosen in the preview overrules a model that was named before it."""
    share = {"held_out": 0.0} if dataset.own_held_out_rows else {}
    experiment = _starting(dataset, {"model": "linear", **settings, **share})
    if request.takes_quantity and settings.get("model") == request.model:
        return experiment  # on labels too
    return experiment.with_settings(model=_model_for(dataset, experiment.settings))


def revised(present: Experiment, dataset: Dataset) -> Experiment:
    """Other columns of the same table, with the present settings as far as they still apply."""
    before = present.dataset
    changes = dict[str, Any]()
    if dataset.inputs != before.inputs:
        changes |= {"terms_off": frozenset(), "inputs_off": frozenset()}
        if present.with_dataset(dataset).settings.count_terms(dataset.levels) > MAX_TERMS:
            changes["degree"] = 1
    if _target_of(dataset) != _target_of(before):
        changes["model"] = _model_for(dataset, present.settings)
    if changes:
        present = present.with_settings(start=(), by_hand=False, **changes)
    return present.with_dataset(dataset)


def _model_for(dataset: Dataset, settings: Settings) -> str:
    has_classes = bool(dataset.classes)
    suits = MODELS[settings.model].gives_probability == has_classes
    return settings.model if suits else default_model(has_classes)


def _target_of(dataset: Dataset) -> tuple[str, ...]:
    return dataset.target, *(label.name for label in dataset.classes)


def is_edited_table(dataset: Dataset) -> bool:
    if dataset.source.rows:
        return dataset.edited and any(dataset.differences)
    return dataset.edited and isinstance(dataset.source.recipe, TableRequest)  # from format 1


def has_only_additions(dataset: Dataset) -> bool:
    return bool(dataset.source.rows) and not any(dataset.differences[1:])


def can_revert(dataset: Dataset) -> bool:
    """Pasted cells are not saved, so they cannot always be read again."""
    is_readable = isinstance(dataset.source.recipe, TableRequest)
    return is_edited_table(dataset) and (is_readable or has_only_additions(dataset))
