"""The View menu's entries for three dimensions."""

from logreg_gui.experiment.documents.display import CANVAS
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.tilting import can_lift, can_tilt, is_lifted, is_tilted
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands

UNEXPLAINED = {"explanation": "", "overshoot": False}  # those are drawn on the flat pictures


class ThreeDActions:
    """One that cannot apply says in its title what it needs."""

    def __init__(self, commands: Commands, session: Session) -> None:
        self._session = session
        self._titles = tr("Three &dimensions"), tr("&Lift the points")
        tips = (
            tr("Tilt the canvas or the cost map up. Drag it, or use the arrows, to turn it."),
            tr("Raise each point by its curved terms, until a flat plane is the boundary."),
        )
        self.actions = (
            commands.add(
                "threeD",
                self._titles[0],
                self._toggle_tilt,
                "U",
                tip=tips[0],
                icon="cube-outline",
                short=tr("3-D"),
            ),
            commands.add("lift", self._titles[1], self._toggle_lift, "Shift+U", tip=tips[1]),
        )
        for action in self.actions:
            action.setCheckable(True)

    def show_moment(self, moment: Moment) -> None:
        tilt, lift = self.actions
        needs = (
            tr("Three dimensions (needs a canvas of two inputs, or the cost map)"),
            tr("Lift the points (needs two classes, two inputs and degree 2 or more)"),
        )
        applies = can_tilt(moment), can_lift(moment)
        for action, title, need, can in zip(
            self.actions, self._titles, needs, applies, strict=True
        ):
            action.setEnabled(can)
            action.setText(title if can else need)
        tilt.setChecked(is_tilted(moment, moment.viewing.shown_hero))
        lift.setChecked(is_lifted(moment))

    def _toggle_tilt(self) -> None:
        self._session.look(three_d=self.actions[0].isChecked(), lift=False, **UNEXPLAINED)

    def _toggle_lift(self) -> None:
        is_on = self.actions[1].isChecked()
        self._session.look(three_d=is_on, lift=is_on, hero=CANVAS, **UNEXPLAINED)
