"""The table of scripts. Each repeats a fit in one file, with the data inside."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from logreg_gui.experiment.runs.run import Run
from logreg_gui.files.scripts import octave, python
from logreg_gui.files.scripts.contents import Language, ScriptContents
from logreg_gui.files.scripts.method import choosing
from logreg_gui.files.scripts.template import render
from logreg_gui.files.spreadsheets import require_fit
from logreg_gui.model import Fit, InputError
from logreg_gui.model.arrays import Ints
from logreg_gui.model.losses import Loss
from logreg_gui.pausing import relayed
from logreg_gui.translation import mark, tr

_WORST_FOR_L1 = 300  # condition of the terms; scikit-learn moves one weight at a time


@dataclass(frozen=True)
class Script:
    title: str
    suffix: str
    language: Language
    sklearn: bool = False  # which takes neither gradient descent nor a cost of our own

    def knows(self, family: type[Loss]) -> bool:
        has_estimator = family.estimator in ("LogisticRegression", "LinearRegression")
        return self.language.name in family.code and (has_estimator or not self.sklearn)

    def write(self, run: Run) -> Iterator[str]:
        """The text in chunks, some of them empty."""
        fit = require_fit(run)
        if not self.knows(fit.family):
            raise InputError(_way_out(self, fit.family))
        return self._chunks(run, fit)

    def _chunks(self, run: Run, fit: Fit) -> Iterator[str]:
        training = np.flatnonzero(~run.experiment.held_out)
        survey = choosing(fit, run.experiment.dataset.X, training, can_descend=not self.sklearn)
        method = yield from relayed(survey, lambda chunk: chunk)
        if self.sklearn and method.balance and _penalty_is_too_slight(run, fit, training):
            raise InputError(
                tr(
                    "scikit-learn cannot resolve so slight a penalty on raw terms this large. "
                    "Choose the NumPy or the Octave script, or scale the features."
                )
            )
        if (
            self.sklearn
            and fit.options.is_sparse
            and method.condition > _WORST_FOR_L1
            and not fit.by_hand
        ):
            raise InputError(
                tr(
                    "These terms are too alike for scikit-learn to reach the minimum with L1. "
                    "Choose the NumPy or the Octave script, or raise λ."
                )
            )
        contents = ScriptContents(run, fit, training, method, self.language)
        values = contents.values() | {"sklearn": self.sklearn}
        is_l1 = values["sparse"] and values["shrinks"] and values["log_loss"]
        values["by_version"] = is_l1 or (values["joint"] and not values["separable"])
        values["lecture"] = self.language.lecture(fit.family.code[self.language.name], values)
        yield render(self.language.before_data, values)
        yield from contents.rows()
        yield render(self.language.after_data, values)


def _way_out(script: Script, family: type[Loss]) -> str:
    message = mark("“{model}” has no script in {language}. Export the coefficients as CSV.")
    if others := ", ".join(tr(each.title) for each in SCRIPTS.values() if each.knows(family)):
        message = mark("“{model}” has no script in {language}. Choose one of these: {others}.")
    return tr(message, model=tr(family.title), language=tr(script.title), others=others)


def _penalty_is_too_slight(run: Run, fit: Fit, training: Ints) -> bool:
    """That script penalises every direction by 1e-12 z² at least, which must not show in J."""
    if not (fit.family.gives_probability and run.outcome):
        return False
    return bool((1e-12 * np.mean(run.outcome.z[training] ** 2, 0) > 1e-5 * fit.costs[:, -1]).any())


SCRIPTS = {
    "numpy": Script(mark("Python (NumPy)"), ".py", python.LANGUAGE),
    "sklearn": Script(mark("Python (scikit-learn)"), ".py", python.LANGUAGE, sklearn=True),
    "octave": Script(mark("Octave"), ".m", octave.LANGUAGE),
}
