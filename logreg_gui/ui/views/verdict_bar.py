"""The verdict in the status bar, with the one button that mends it."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QStatusBar,
    QWidget,
)

from logreg_gui.experiment.reports.verdict import Verdict, verdict_of
from logreg_gui.model import Status
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.captions import panel_title
from logreg_gui.ui.look.theme import Theme
from logreg_gui.ui.plotting.asking import hides_ending
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.notices import Wait
from logreg_gui.ui.widgets.common import em, named, scaled_font, tooltip
from logreg_gui.ui.widgets.pane import Pane

SIGNS = {"good": "✓ ", "caution": "⚠ ", "bad": "✕ ", "neutral": ""}
TYPE_SIZES = (1.0, 0.92, 0.84, 0.76, 0.66, 0.58)  # the last two have room for a third line


class _Sentence(QLabel):
    """Its type shrinks where its end would otherwise be cut off."""

    def say(self, markup: str) -> None:
        if markup != self.text():
            self.setText(markup)
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        for size in TYPE_SIZES:
            self.setFont(scaled_font(size))
            if self.heightForWidth(self.width()) <= self.height() + em(0.12):  # blank leading
                return


class VerdictBar(QStatusBar):
    def __init__(self, theme: Theme) -> None:
        super().__init__(sizeGripEnabled=False)
        self.setObjectName("verdictBar")
        self._theme = theme
        self._look: tuple[str, Theme] | None = None
        self._label = named(_Sentence(wordWrap=True), "verdict")
        self._label.setTextFormat(Qt.TextFormat.RichText)
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.remedy = named(QPushButton(), "remedy")
        self.stop = named(QPushButton(tr("Stop")), "stopButton")
        self.stop.setToolTip(tooltip(tr("Set the iteration limit to the step reached.")))
        self.cancel = named(QPushButton(tr("Cancel")), "cancel", tr("Cancel"))
        self._progress = named(QProgressBar(textVisible=False), "progress", tr("Progress"))
        self._progress.setFixedSize(em(14), em(0.6))
        self.is_urgent = False  # whether it must be heard even where a scene leaves it out
        self._content = content = QWidget()
        # Two lines high whatever it says, so that the canvas never moves under the pointer.
        self.set_lines(2)
        row = QHBoxLayout(content)
        row.setContentsMargins(em(0.6), 0, em(0.6), 0)
        row.addWidget(Pane(self._label), 1)
        for button in (self._progress, self.cancel, self.remedy, self.stop):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            row.addWidget(button)
            button.hide()
        self.addPermanentWidget(content, 1)

    def set_lines(self, lines: int) -> None:
        self._content.setFixedHeight(em(lines + 0.05))

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme

    def show_moment(self, moment: Moment) -> None:
        run = moment.run
        if moment.notice:
            self._say(moment.notice.tone, Verdict("", moment.notice.text))
        elif moment.wait:
            self._say("neutral", Verdict(moment.wait.text, ""))
        elif hides_ending(moment):
            self._say("neutral", Verdict("", ""))
        elif run.fit or run.obstacle:
            self._say(_tone(moment), _verdict(moment))
        live = moment.wait is None and not hides_ending(moment)
        wait = moment.wait or Wait("")
        self.cancel.setVisible(wait.can_cancel)
        self._progress.setVisible(wait.share is not None)
        self._progress.setValue(round(100 * (wait.share or 0)))
        is_offered = run.remedy is not None and not moment.viewing.withholds_hints
        self.remedy.setVisible(live and not moment.notice and is_offered)
        self.remedy.setText(run.remedy.label if run.remedy else "")
        tip = tr("This has been tried on your data.")
        self.remedy.setToolTip(tooltip(tip) if run.fit and not moment.settings.by_hand else "")
        self.stop.setVisible(live and run.progress is not None)
        self.is_urgent = bool(moment.notice) or wait.can_cancel or (live and _has_failed(moment))

    def _say(self, tone: str, verdict: Verdict) -> None:
        headline, detail = html.escape(verdict.headline), html.escape(verdict.detail)
        self._label.say(f"{SIGNS[tone]}<b>{headline}</b>{detail}")
        self._label.setToolTip(tooltip(str(verdict)))
        if (tone, self._theme) != self._look:
            self._look = tone, self._theme
            theme = self._theme
            ink, paper = (theme.ink, theme.panel) if tone == "neutral" else getattr(theme, tone)
            self.setStyleSheet(
                f"QStatusBar {{ background: {paper}; border-top: 1px solid {theme.rule}; }}"
                f"QStatusBar::item {{ border: none; }} #verdict {{ color: {ink}; }}"
                f"QPushButton {{ color: {paper}; background: {ink}; font-weight: bold;"
                f" border: 2px solid {ink}; border-radius: 4px; padding: 3px 12px; }}"
                f"QPushButton:hover, QPushButton:focus {{ color: {ink}; background: {paper}; }}"
            )


def _verdict(moment: Moment) -> Verdict:
    """Among fits side by side, it names the one that it is about."""
    verdict = verdict_of(moment.run, moment.shown_outcome, moment.isolated)
    if not (moment.fit and (comparison := moment.viewing.comparison)):
        return verdict
    panel = panel_title(moment, comparison.setting)
    return Verdict(
        tr("{panel}: {headline}", panel=panel, headline=verdict.headline), verdict.detail
    )


def _has_failed(moment: Moment) -> bool:
    """Fits side by side say how they ended under their own panels."""
    fit = moment.fit
    if fit is None or not fit.diagnoses:
        return moment.run.refused
    return fit.status not in (Status.CONVERGED, Status.MANUAL) and not moment.viewing.comparison


def _tone(moment: Moment) -> str:
    if moment.fit is None or not moment.fit.diagnoses:
        return "bad" if moment.run.refused else "neutral"
    tones = {Status.CONVERGED: "good", Status.DIVERGED: "bad", Status.MANUAL: "neutral"}
    tone = tones.get(moment.fit.status, "caution")
    return "caution" if tone == "good" and moment.run.fault else tone
