"""What opens from the equation."""

import html

from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from logreg_gui.experiment.text.names import subscript
from logreg_gui.experiment.text.numbers import signed
from logreg_gui.translation import paragraph, tr
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.views.equation import EquationText
from logreg_gui.ui.views.formulas import FormulaSheet
from logreg_gui.ui.widgets.common import em, named


class FullEquation(QDialog):
    """The formulas, and every term to ten digits, ready to copy. It follows the playhead."""

    def __init__(self, parent: QWidget, session: Session, theme: Theme) -> None:
        super().__init__(parent)
        self.setObjectName("fullEquation")
        self.setWindowTitle(tr("Formulas, and the equation in full"))
        self._session = session
        self._sheet = FormulaSheet(session, theme)
        self.resize(em(44), em(40))
        self._text = named(QTextBrowser(), "fullEquationText")
        self._markup = ""
        column = QVBoxLayout(self)
        column.addWidget(self._sheet)
        column.addWidget(self._text, 1)

    def present(self) -> None:
        """A presentation has no dialogs, so there the formulas cover the hero, and go again."""
        viewing = self._session.viewing
        if viewing.presenting:
            self._session.look(shows_formulas=not viewing.shows_formulas)
            return
        self.show()
        self.raise_()
        self.show_moment(self._session.moment)

    def set_theme(self, theme: Theme) -> None:
        self._sheet.theme = theme

    def show_moment(self, moment: Moment) -> None:
        if not self.isVisible():
            return
        self._sheet.show_moment(moment)
        reason = moment.run.obstacle or tr("There is no fit yet.")
        markup = self._describe(moment) if moment.fit else html.escape(reason)
        if markup != self._markup:
            self._markup = markup
            bar = self._text.verticalScrollBar()
            position = bar.value()
            self._text.setHtml(markup)
            bar.setValue(position)

    def _describe(self, moment: Moment) -> str:
        formula = EquationText(moment, complete=True)
        dataset = moment.run.experiment.dataset
        pieces = (piece.replace(" ", "\N{NO-BREAK SPACE}").strip() for piece in formula.pieces(6))
        text = formula.opening + " ".join(pieces) + formula.closing
        units = tr("The weights are in the data's own units.")
        target = tr("y is {target}.", target=dataset.target) if dataset.target != "y" else ""
        rows = "".join(
            f"<tr><td>{moment.say('θ' + subscript(j))}</td><td>{html.escape(symbol) or 1}</td>"
            f"<td align=right>{signed(value, 10)}</td></tr>"
            for j, (symbol, value) in enumerate(zip(formula.symbols, formula.theta, strict=True))
        )
        return (
            f"<p><big>{html.escape(text)}</big></p><p>{html.escape(paragraph(target, units))}</p>"
            f"<table cellpadding=2 cellspacing=4>{rows}</table>"
        )
