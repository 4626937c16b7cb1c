"""The live equation above the canvas, and the same in full."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QDialog, QTextBrowser, QVBoxLayout, QWidget

from logreg_gui.experiment.names import subscript, term_symbols
from logreg_gui.experiment.numbers import format_number, signed
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.theme import Theme
from logreg_gui.ui.widgets import em, named, scaled_font, shortened, tooltip

MOST_TERMS = 30  # more than any window has room for


class Formula:
    """h as the board would have it, with θ in the data's units."""

    def __init__(self, moment: Moment) -> None:
        self.symbols: list[str] = []
        self.theta: list[float] = []
        self.opening = self.closing = ""
        if fit := moment.fit:
            dataset = moment.run.experiment.dataset
            self.symbols = term_symbols(dataset.inputs, fit.basis.terms)
            self.theta = fit.thetas_at(moment.step)[moment.classifier].tolist()
            self.opening = "h = "
            if fit.family.logistic:
                name = shortened(moment.run.positives[moment.classifier].name, 12)
                self.opening, self.closing = f"P(y = {name}) = g( ", " )"
            elif len(fit.traces) > 1:
                self.opening = (
                    f"h({shortened(moment.run.positives[moment.classifier].name, 12)}) = "
                )

    def pieces(self, digits: int, count: int | None = None) -> list[str]:
        pieces: list[str] = []
        for value, symbol in zip(self.theta[:count], self.symbols, strict=False):
            size = format_number(abs(value), digits, pad=True)
            joint = f" {'−' if value < 0 else '+'} " if pieces else "−" * (value < 0)
            pieces.append(f"{joint}{size} {symbol}".rstrip())
        return pieces


class Equation(QAbstractButton):
    """As many terms as there is room for. A click opens the rest."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("equation")
        self._theme = theme
        self._formula: Formula | None = None
        self.setFont(scaled_font(1.15))
        self.setFixedHeight(em(2))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(self.tr("Equation"))
        self.setToolTip(
            tooltip(self.tr("The fit, in the data's own units. Click to see it in full."))
        )

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme

    def show_moment(self, moment: Moment) -> None:
        self._formula = Formula(moment) if moment.fit else None
        self.update()

    def parts(self) -> tuple[str, str, str]:
        """The terms that fit, the count of those that do not, and the closing bracket."""
        if (formula := self._formula) is None:
            return "", "", ""
        width, more = self.fontMetrics().horizontalAdvance, self.tr(" + {} more")
        pieces, total = formula.pieces(3, MOST_TERMS), len(formula.theta)
        room = self.width() - em(1) - width(formula.opening + formula.closing)
        shown = 0
        for piece in pieces:
            room -= width(piece)
            if shown and room < (width(more.format(total)) if shown + 1 < total else 0):
                break
            shown += 1
        rest = more.format(total - shown) if shown < total else ""
        return formula.opening + "".join(pieces[:shown]), rest, formula.closing

    def paintEvent(self, event: QPaintEvent) -> None:
        parts, metrics, theme = self.parts(), self.fontMetrics(), self._theme
        left = (self.width() - metrics.horizontalAdvance("".join(parts))) // 2
        baseline = (self.height() + metrics.ascent()) // 2 + 1
        with QPainter(self) as painter:
            ink = theme.accent if self.hasFocus() else theme.ink
            for text, colour in zip(parts, (ink, theme.accent, ink), strict=True):
                painter.setPen(QColor(colour))
                painter.drawText(left, baseline, text)
                left += metrics.horizontalAdvance(text)


class FullEquation(QDialog):
    """Every term to ten digits, ready to copy. It stays open, and follows the playhead."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("fullEquation")
        self.setWindowTitle(self.tr("The equation in full"))
        self.resize(em(34), em(30))
        self._text = named(QTextBrowser(), "fullEquationText")
        self._markup = ""
        QVBoxLayout(self).addWidget(self._text)

    def show_moment(self, moment: Moment) -> None:
        if not self.isVisible():
            return
        markup = self._describe(moment) if moment.fit else self.tr("There is no fit yet.")
        if markup != self._markup:
            self._markup, bar = markup, self._text.verticalScrollBar()
            position = bar.value()
            self._text.setHtml(markup)
            bar.setValue(position)

    def _describe(self, moment: Moment) -> str:
        formula, dataset = Formula(moment), moment.run.experiment.dataset
        pieces = (piece.replace(" ", "\N{NO-BREAK SPACE}").strip() for piece in formula.pieces(6))
        text = formula.opening + " ".join(pieces) + formula.closing
        where = [self.tr("y is {target}").format(target=dataset.target)] * (dataset.target != "y")
        where += ["g(z) = 1 / (1 + e⁻ᶻ)"] * bool(formula.closing)
        where.append(self.tr("θ is in the data's own units"))
        rows = "".join(
            f"<tr><td>θ{subscript(j)}</td><td>{html.escape(symbol) or 1}</td>"
            f"<td align=right>{signed(value, 10)}</td></tr>"
            for j, (symbol, value) in enumerate(zip(formula.symbols, formula.theta, strict=True))
        )
        return (
            f"<p><big>{html.escape(text)}</big></p><p>{html.escape('; '.join(where))}.</p>"
            f"<table cellpadding=2 cellspacing=4>{rows}</table>"
        )
