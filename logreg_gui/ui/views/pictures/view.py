"""The pictures in the middle of the window: one to paint on, the weights, rows and mistakes."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from logreg_gui.experiment.documents.display import are_alike
from logreg_gui.experiment.reports.pictures import PicturedFit, PicturedRows
from logreg_gui.model.arrays import Floats
from logreg_gui.translation import tr
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.views.pictures import wording
from logreg_gui.ui.views.pictures.bars import Bar, ColourKey, ScoreBars
from logreg_gui.ui.views.pictures.gallery import Gallery, Tile
from logreg_gui.ui.views.pictures.pad import Pad
from logreg_gui.ui.views.pictures.shelf import Shelf, Title
from logreg_gui.ui.widgets.common import caption, em, fix_lines, run_button, stacked, tooltip


@dataclass(frozen=True, eq=False)
class Subject:
    """What is on the pad."""

    row: int
    painted: Floats | None = None  # the inputs, once they are no longer the row's


class PicturesView(QWidget):
    class_chosen = Signal(int)
    transposed = Signal()

    def __init__(self, theme: Theme, is_figure: bool = False) -> None:
        super().__init__()
        self.setObjectName("picturesView")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.subject = Subject(0)
        self._is_figure = is_figure
        self._moment: Moment | None = None
        self._rows: PicturedRows | None = None
        self._fit: PicturedFit | None = None
        self._pad, self._bars, self._key = Pad(theme), ScoreBars(theme), ColourKey(theme)
        self._weights = Gallery("weightPictures", tr("Weights"), theme, of_weights=True)
        self._samples = Gallery("rowPictures", tr("Rows"), theme)
        self._mistakes = Gallery("mistakePictures", tr("Mistakes"), theme)
        self._pad_title, self._reading = Title("padTitle"), Title("padReading")
        self._weights_title = Title("weightPicturesTitle")
        self._caption = caption("picturesCaption")
        tip = tr("Swap rows and columns, if the pictures lie on their side.")
        self._buttons = (
            run_button("clearPad", tr("Clear"), "", self._clear),
            run_button(
                "restorePad", tr("Restore"), "", lambda: self.take(Subject(self.subject.row))
            ),
        )
        self._transpose = run_button(
            "transposePictures", tr("Transpose"), tip, self.transposed.emit
        )
        self._lay_out()
        if is_figure:  # no layout has taken them, and they would outlive it
            for button in (*self._buttons, self._transpose):
                button.setParent(self)
                button.hide()
        self._pad.dabbed.connect(self._paint)
        self._weights.chosen.connect(self._choose_class)
        self._samples.chosen.connect(self._choose_sample)
        self._mistakes.chosen.connect(self._choose_mistake)

    def _lay_out(self) -> None:
        left = stacked(QVBoxLayout, self._pad_title, self._pad)
        if not self._is_figure:
            left.addLayout(buttons := stacked(QHBoxLayout, *self._buttons))
            buttons.insertStretch(0)
            buttons.addStretch()
        left.addWidget(self._reading)
        left.addWidget(self._bars, 4)
        left.setStretchFactor(self._pad, 5)
        top = stacked(QHBoxLayout, self._weights_title, self._key, grows=self._weights_title)
        right = stacked(QVBoxLayout, top)
        right.addWidget(self._weights, 12)
        titles = tr("Rows"), tr("Mistakes: actual → predicted")
        for gallery, title in zip((self._samples, self._mistakes), titles, strict=True):
            shelf = Shelf(gallery, self._is_figure)
            shelf.title.setText(title)
            right.addWidget(shelf, 5 if gallery is self._samples else 7)
        row = stacked(QHBoxLayout)
        row.setSpacing(em(1.2))
        row.setContentsMargins(0, 0, 0, em(0.25))
        row.addLayout(left, 8)
        row.addLayout(right, 17)
        self._caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        footer = stacked(QHBoxLayout, self._caption, grows=self._caption)
        if not self._is_figure:
            footer.addWidget(self._transpose, 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(stacked(QVBoxLayout, row, footer, grows=row))

    def set_theme(self, theme: Theme) -> None:
        self._pad.theme = self._bars.theme = self._key.theme = theme
        self._weights.theme = self._samples.theme = self._mistakes.theme = theme
        self.update()

    def show_moment(self, moment: Moment) -> None:
        is_current = are_alike(moment.run.experiment.dataset, moment.dataset)
        dataset = moment.run.experiment.dataset if is_current else moment.dataset
        if (grid := dataset.pixels) is None:
            return
        grid = grid.transposed() if moment.viewing.transposed else grid
        self._moment, before = moment, self._rows
        if not (before and before.dataset is dataset and (before.grid.places == grid.places).all()):
            self._rows = PicturedRows(dataset, grid)
            self._samples.longest_label = name = max(self._rows.names, key=len)
            self._mistakes.longest_label = f"{name}→{name}"
            if not (before and before.dataset.X is dataset.X):
                self.subject = Subject(int(self._rows.order[0]))
                self._samples.rewind()
                self._mistakes.rewind()
        outcome = moment.outcome if is_current else None
        if not (outcome and self._fit and self._fit.outcome is outcome and before is self._rows):
            self._fit = PicturedFit(outcome, grid) if outcome else None
        self._show_weights(moment)
        self.take(self.subject)

    def take(self, subject: Subject) -> None:
        """Put it on the pad."""
        self.subject = subject
        rows, fit = self._rows, self._fit
        if rows is None or self._moment is None:
            return
        self._show_pad(rows, fit)
        self._samples.show_tiles(len(rows.dataset), lambda at: self._tile(int(rows.order[at])))
        if fit and len(fit.mistakes):
            mistake = partial(self._tile, is_mistake=True)
            self._mistakes.show_tiles(len(fit.mistakes), lambda at: mistake(int(fit.mistakes[at])))
        else:
            self._mistakes.show_message(tr("Every row is predicted rightly.") if fit else "")

    def _show_weights(self, moment: Moment) -> None:
        rows, fit = self._rows, self._fit
        assert rows is not None
        self._weights_title.setText(wording.weights_title(fit))
        self._key.show_largest(fit.largest if fit else 0)
        text = wording.how_to_read(rows, fit)
        self._caption.setText(text)
        self._caption.setToolTip(text and tooltip(text))
        if not self._is_figure:
            for part in (self._caption, self._transpose):
                part.setVisible(not moment.viewing.presenting)
            fix_lines(self._caption, 2)
        if fit is None:
            return self._weights.show_message(moment.run.obstacle or tr("Training…"))

        def tile_at(place: int) -> Tile:
            name = rows.names[owner := fit.owners[place]]
            is_chosen = owner == moment.chosen_class and len(fit.owners) > 1 and not self._is_figure
            tip = tr("The weights of “{name}”.", name=name)
            return Tile(fit.weights[place] / (fit.largest or 1), name, tip, is_chosen)

        return self._weights.show_tiles(len(fit.owners), tile_at)

    def _show_pad(self, rows: PicturedRows, fit: PicturedFit | None) -> None:
        row, is_painted = self.subject.row, self.subject.painted is not None
        self._pad.show_ink(rows.grid.ink(values := self._values(rows)))
        self._pad_title.setText(wording.pad_title(rows, row, is_painted, not self._is_figure))
        self._buttons[1].setEnabled(is_painted)
        scores, predicted = fit.judge(values) if fit else ({}, None)
        self._bars.show_bars([Bar(rows.names[n], h, n == predicted) for n, h in scores.items()])
        self._reading.setText(wording.reading(rows, None if is_painted else row, predicted))

    def _tile(self, row: int, is_mistake: bool = False) -> Tile:
        rows, fit = self._rows, self._fit
        assert rows is not None
        predicted = fit.predicted(row) if fit else None
        is_held_out = fit is not None and bool(fit.held_out[row])
        label = rows.actual(row)
        if is_mistake and predicted is not None:
            label = f"{label}→{rows.names[predicted]}"
        tip = wording.tip(rows, row, predicted, is_held_out)
        return Tile(rows.ink_of(row), label, tip, row == self.subject.row, is_held_out)

    def _values(self, rows: PicturedRows) -> Floats:
        painted = self.subject.painted
        return rows.dataset.X[self.subject.row] if painted is None else painted

    def _paint(self, dab: Floats, erases: bool) -> None:
        if rows := self._rows:
            painted = rows.grid.painted(self._values(rows), dab, erases)
            self.subject = replace(self.subject, painted=painted)
            self._show_pad(rows, self._fit)

    def _clear(self) -> None:
        if rows := self._rows:
            self.take(Subject(self.subject.row, np.full(len(rows.dataset.inputs), rows.grid.blank)))

    def _choose_class(self, place: int) -> None:
        if self._fit:
            self.class_chosen.emit(self._fit.owners[place])

    def _choose_sample(self, place: int) -> None:
        if self._rows:
            self.take(Subject(int(self._rows.order[place])))

    def _choose_mistake(self, place: int) -> None:
        if self._fit:
            self.take(Subject(int(self._fit.mistakes[place])))
