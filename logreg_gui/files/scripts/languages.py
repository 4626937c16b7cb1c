"""The table of scripts. Each repeats a fit in one file, with the data inside."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from logreg_gui.experiment.run import Run
from logreg_gui.files.scripts import octave, python
from logreg_gui.files.scripts.contents import Contents, Language
from logreg_gui.files.scripts.method import choosing
from logreg_gui.files.scripts.template import render
from logreg_gui.files.spreadsheets import require_fit
from logreg_gui.model import Fit, InputError
from logreg_gui.model.pausing import relayed


@dataclass(frozen=True)
class Script:
    title: str
    suffix: str
    language: Language
    sklearn: bool = False  # which takes neither gradient descent nor a cost of our own

    def write(self, run: Run) -> Iterator[str]:
        """The text in chunks, some of them empty. A refusal comes at once, before any chunk."""
        fit = require_fit(run)
        if self.sklearn and not fit.family.convex:
            raise InputError(
                "scikit-learn has no logistic regression with squared error. "
                "Choose the NumPy or the Octave script."
            )
        return self._chunks(run, fit)

    def _chunks(self, run: Run, fit: Fit) -> Iterator[str]:
        training = np.flatnonzero(~run.experiment.held_out)
        survey = choosing(fit, run.experiment.dataset.X, training, can_descend=not self.sklearn)
        method = yield from relayed(survey, lambda chunk: chunk)
        contents = Contents(run, fit, training, method, self.language)
        values = contents.values() | {"sklearn": self.sklearn}
        yield render(self.language.before_data, values)
        yield from contents.rows()
        yield render(self.language.after_data, values)


SCRIPTS = {
    "numpy": Script("Python (NumPy)", ".py", python.LANGUAGE),
    "sklearn": Script("Python (scikit-learn)", ".py", python.LANGUAGE, sklearn=True),
    "octave": Script("Octave", ".m", octave.LANGUAGE),
}
