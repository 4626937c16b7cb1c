"""Pins are read as experiments, and fitted only once they are on the screen."""

from functools import partial
from weakref import WeakValueDictionary

from logreg_gui.experiment.documents.display import Pin
from logreg_gui.experiment.documents.document import fitting_pins
from logreg_gui.experiment.experiment import Experiment
from logreg_gui.experiment.runs.run import Run
from logreg_gui.ui.jobs.runner import Runner
from logreg_gui.ui.state.session import Session


class PinFitter(Runner):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._pins: tuple[Pin, ...] = ()
        self._runs = WeakValueDictionary[Experiment, Run]()  # so that equal pins share one fit
        self.failed.connect(session.notices.complain)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        pins = self._session.viewing.pins
        if pins == self._pins:
            return
        self._pins = pins
        self.drop()
        if unfitted := [pin.run.experiment for pin in pins if not pin.run.fit]:
            known = {each: run for each in unfitted if (run := self._runs.get(each))}
            work = partial(fitting_pins, pins, known)
            self.start(work, self._take, is_small=set(unfitted) == set(known))

    def _take(self, fitted: tuple[Pin, ...]) -> None:
        self._runs.update({pin.run.experiment: pin.run for pin in fitted})
        if self._session.viewing.pins == self._pins:
            self._session.look(pins=fitted)
        self._pins = ()  # the same ones come again when the scene is reset
