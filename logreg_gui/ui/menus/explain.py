"""The View menu's Explain: the pictures of why, and the grid."""

from functools import partial

from logreg_gui.experiment.documents.display import CANVAS
from logreg_gui.translation import tr
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.descent.cost_map import CostMapView
from logreg_gui.ui.views.view import reveal
from logreg_gui.ui.widgets.commands import Commands


class ExplainMenu(Menu):
    def __init__(self, commands: Commands, session: Session) -> None:
        super().__init__(commands, session)
        texts = {
            "likelihood": (
                tr("&Likelihood as a product"),
                tr("The probability given to each point's own class, and the product of them all."),
            ),
            "gradient": (
                tr("&Gradient as the points' pulls"),
                tr("Each point pulls on the weights. Tip to tail, the pulls point downhill."),
            ),
            "calibration": (
                tr("&Calibration by groups"),
                tr("Compare the predicted probability with the observed share, group by group."),
            ),
        }
        self._explanations = {
            key: self.add(f"explain{key.title()}", text, partial(self._explain, key), tip=tip)
            for key, (text, tip) in texts.items()
        }
        tip = tr("Show each step of gradient descent as an arrow, and the next one from the side.")
        overshoot = self.add(
            "overshoot", tr("&Overshoot on the cost map"), self._overshoot, tip=tip
        )
        grid = self.add("grid", tr("G&rid"), self._toggle_grid)
        self.fill(tr("E&xplain"), *self._explanations.values(), None, overshoot, grid)
        for action in self.actions():
            action.setCheckable(True)

    def show_moment(self, moment: Moment) -> None:
        for key, action in self._explanations.items():
            action.setChecked(moment.viewing.explanation == key)
        for name in ("overshoot", "grid"):
            self.commands[name].setChecked(getattr(moment.viewing, name))

    def _explain(self, key: str) -> None:
        if self.session.viewing.explanation == key:
            self.session.look(explanation="")
        else:
            self.session.look(explanation=key, hero=CANVAS, three_d=False)

    def _overshoot(self) -> None:
        viewing, name = self.session.viewing, CostMapView.name
        if viewing.overshoot:
            self.session.look(
                overshoot=False, hero=CANVAS if viewing.hero == name else viewing.hero
            )
        else:
            self.session.look(overshoot=True, hero=name, three_d=False)
            reveal(self.commands.window, name)  # so that it is the open tab, which can be exported

    def _toggle_grid(self) -> None:
        self.session.look(grid=not self.session.viewing.grid)
