"""The Present menu."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import log

from PySide6.QtWidgets import QApplication, QMenu

from logreg_gui.experiment.documents.display import Comparison
from logreg_gui.translation import mark, tr
from logreg_gui.ui.canvas.captions import compared_as
from logreg_gui.ui.classroom.player import LessonPlayer
from logreg_gui.ui.classroom.presenter import Presenter
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands

# The experiment's own fit takes the place of the nearest value, so that no setting changes.
COMPARISONS: dict[str, tuple[str, tuple[float, float, float]]] = {
    "degree": (mark("Three &degrees"), (1, 3, 12)),
    "lam": (mark("Three values of λ"), (0.0, 1.0, 100.0)),
    "alpha": (mark("Three values of α"), (0.01, 1.0, 30.0)),
}


class PresentMenu(Menu):
    def __init__(
        self, commands: Commands, session: Session, presenter: Presenter, player: LessonPlayer
    ) -> None:
        super().__init__(commands, session)
        add = self.add
        self._presenter = presenter
        self._setting = "degree"  # that was last compared
        screens = self.submenu(tr("Present &on"))
        screens.aboutToShow.connect(partial(self._list_screens, screens))
        smaller, larger = (partial(presenter.resize_type, steps) for steps in (-1, 1))
        guess = tr("Hide the fit, and sketch the boundary that you expect. Again reveals it.")
        compare = tr("Show two other fits of the same points beside this one.")
        pen = tr("Draw over anything. The ink goes with the scene.")
        comparisons = [
            add(f"compare-{setting}", tr(title), partial(self._compare, setting))
            for setting, (title, _) in COMPARISONS.items()
        ]
        self.fill(
            tr("&Present"),
            add("present", tr("&Present"), presenter.toggle, "F5", "Shift+F5", icon="presentation"),
            screens,
            add("smallerType", tr("S&maller type"), smaller, "<", icon="format-font-size-decrease"),
            add("largerType", tr("&Larger type"), larger, ">", icon="format-font-size-increase"),
            add(
                "allControls",
                tr("All &controls"),
                presenter.toggle_all_controls,
                "T",
                tip=tr("Show every control and tab, or only what the scene is about."),
                icon="tune-variant",
            ),
            add("pen", tr("P&en"), presenter.toggle_pen, "I", tip=pen, icon="pen"),
            add("wipeInk", tr("&Wipe the ink"), presenter.wipe, "Shift+I", icon="wiper"),
            None,
            add(
                "guess",
                tr("&Guess first"),
                player.toggle_guess,
                "G",
                tip=guess,
                icon="eye-off-outline",
            ),
            add(
                "clearSketch", tr("Clear the s&ketch"), partial(session.look, sketch=()), "Shift+D"
            ),
            None,
            add(
                "sideBySide",
                tr("&Side by side"),
                self._toggle,
                "V",
                tip=compare,
                icon="view-column-outline",
            ),
            *comparisons,
            add("compareSoftmax", tr("One-vs-&all and softmax"), self._compare_softmax),
            add("compareNext", tr("Compare the ne&xt setting"), self._compare_next, "Shift+V"),
            add("twoFits", tr("&Two fits only"), self._drop_right),
            add("oneFit", tr("O&ne fit"), partial(session.look, comparison=None)),
        )
        for name in ("present", "allControls", "pen", "guess", "sideBySide"):
            commands[name].setCheckable(True)
        presenter.pen_changed.connect(self._show_pen)

    def applies(self, moment: Moment) -> Mapping[str, bool]:
        viewing, comparison = moment.viewing, moment.viewing.comparison
        return dict.fromkeys(("smallerType", "largerType"), viewing.presenting) | {
            **dict.fromkeys(("allControls", "pen"), viewing.can_stage),
            "guess": viewing.can_reveal or not viewing.hides_fit,
            "clearSketch": bool(viewing.sketch),
            "twoFits": comparison is not None and len(comparison.others) == 2,
            "oneFit": comparison is not None,
            "compareSoftmax": moment.is_multiclass,
        }

    def show_moment(self, moment: Moment) -> None:
        super().show_moment(moment)
        viewing, commands = moment.viewing, self.commands
        commands["present"].setChecked(viewing.presenting)
        commands["allControls"].setChecked(viewing.shows_all)
        commands["guess"].setChecked(viewing.hides_fit)
        commands["guess"].setIconText(tr("Reveal") if viewing.hides_fit else tr("Guess"))
        commands["sideBySide"].setChecked(viewing.comparison is not None)
        self._show_pen()

    def _show_pen(self) -> None:
        pen = self._presenter.pen
        self.commands["pen"].setChecked(bool(pen and pen.is_held))
        self.commands["wipeInk"].setEnabled(bool(pen and pen.has_ink))

    def _toggle(self) -> None:
        if self.session.viewing.comparison:
            self.session.look(comparison=None)
        else:
            self._compare(self._setting)

    def _compare_next(self) -> None:
        settings, comparison = list(COMPARISONS), self.session.viewing.comparison
        present = comparison.setting if comparison else self._setting
        index = settings.index(present) + 1 if present in settings else 0
        self._compare(settings[index % len(settings)])

    def _compare(self, setting: str) -> None:
        self._setting = setting
        values = COMPARISONS[setting][1]
        own = compared_as(self.session.moment, setting)[1]
        if own is None:  # by hand, or with no α: the two fits beside it are the extremes
            position = 1
        else:
            # Nearest by ratio, since the values span decades. Only 0 itself is near 0.
            distances = [abs(log((own + 1e-99) / (value + 1e-99))) for value in values]
            position = distances.index(min(distances))
        others = values[:position] + values[position + 1 :]
        self.session.look(comparison=Comparison(setting, others, position))

    def _compare_softmax(self) -> None:
        """One-vs-all stands on the left."""
        is_softmax = self.session.moment.settings.model == "softmax"
        other = "logistic" if is_softmax else "softmax"
        self.session.look(comparison=Comparison("model", (other,), int(is_softmax)))

    def _drop_right(self) -> None:
        if comparison := self.session.viewing.comparison:
            others, position = comparison.others[:1], min(comparison.position, 1)
            self.session.look(comparison=replace(comparison, others=others, position=position))

    def _list_screens(self, menu: QMenu) -> None:
        menu.clear()
        for number, screen in enumerate(QApplication.screens(), 1):
            size, name = screen.size(), (screen.model() or screen.name()).replace("&", "&&")
            text = f"&{number}  {name}\t{size.width()}×{size.height()}"
            entry = menu.addAction(text, partial(self._presenter.choose_screen, screen))
            entry.setCheckable(True)
            entry.setChecked(screen is self._presenter.screen)
