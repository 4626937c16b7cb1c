"""From a file to the experiment that it starts."""

from collections.abc import Mapping
from typing import Any

from logreg_gui.experiment.experiment import Experiment, Settings
from logreg_gui.files.tables.request import TableRequest


def open_experiment(request: TableRequest, settings: Mapping[str, Any]) -> Experiment:
    """A table starts at the plain, unpenalised fit, with `settings` in place of the defaults."""
    from logreg_gui.files.tables.table import read_dataset  # pandas is slow to import

    dataset = read_dataset(request)
    defaults: dict[str, Any] = {"model": "logistic" if dataset.classes else "linear"}
    return Experiment(dataset, Settings(**(defaults | dict(settings))))
