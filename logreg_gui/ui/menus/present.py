"""The Present menu."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from logreg_gui.experiment.display import Comparison
from logreg_gui.ui.classroom.presenter import Presenter
from logreg_gui.ui.classroom.teacher import Teacher
from logreg_gui.ui.commands import Commands
from logreg_gui.ui.menus.menu import Menu
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session

# The value in the middle is the experiment's own, so its control goes on working.
COMPARISONS: dict[str, tuple[str, tuple[float, float, float]]] = {
    "degree": ("&Degree 1, 3 and 12", (1, 3, 12)),
    "lam": ("λ = 0, 1 and 100", (0.0, 1.0, 100.0)),
    "alpha": ("α = 0.01, 1 and 30", (0.01, 1.0, 30.0)),
}


class PresentMenu(Menu):
    def __init__(
        self, commands: Commands, session: Session, presenter: Presenter, teacher: Teacher
    ) -> None:
        super().__init__(commands, session)
        tr, add, self._presenter = self.tr, self.add, presenter
        screens = self.submenu(tr("Present &on"))
        screens.aboutToShow.connect(partial(self._list_screens, screens))
        smaller, larger = (partial(presenter.resize_type, steps) for steps in (-1, 1))
        guess = tr("Hide the fit, and sketch the boundary that you expect. Again reveals it.")
        compare = tr("Fits of the same points at three degrees, then at three λ, then one again.")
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
                icon="tune-variant",
            ),
            None,
            add(
                "guess",
                tr("&Guess first"),
                teacher.toggle_guess,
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
                self._cycle,
                "V",
                tip=compare,
                icon="view-column-outline",
            ),
            *comparisons,
            add("twoFits", tr("&Two fits only"), self._drop_right),
            add("oneFit", tr("O&ne fit"), partial(session.look, comparison=None)),
        )
        for name in ("present", "allControls", "guess", "sideBySide"):
            commands[name].setCheckable(True)

    def applies(self, moment: Moment) -> Mapping[str, bool]:
        viewing, comparison = moment.viewing, moment.viewing.comparison
        return dict.fromkeys(("smallerType", "largerType", "allControls"), viewing.presenting) | {
            "clearSketch": bool(viewing.sketch),
            "twoFits": comparison is not None and len(comparison.others) == 2,
            "oneFit": comparison is not None,
        }

    def show_moment(self, moment: Moment) -> None:
        super().show_moment(moment)
        viewing, commands = moment.viewing, self.commands
        commands["present"].setChecked(viewing.presenting)
        commands["allControls"].setChecked(viewing.shows_all)
        commands["guess"].setChecked(viewing.hides_fit)
        commands["guess"].setIconText(self.tr("Reveal") if viewing.hides_fit else self.tr("Guess"))
        commands["sideBySide"].setChecked(viewing.comparison is not None)

    def _cycle(self) -> None:
        comparison = self.session.viewing.comparison
        if comparison and comparison.setting != "degree":
            self.session.look(comparison=None)
        else:
            self._compare("lam" if comparison else "degree")

    def _compare(self, setting: str) -> None:
        (left, middle, right), session = COMPARISONS[setting][1], self.session
        needs = {"optimizer": "gd"} if setting == "alpha" else {}
        session.change_settings(
            self.tr("Side by side"), by_hand=False, **needs, **{setting: middle}
        )
        session.look(comparison=Comparison(setting, (left, right)))

    def _drop_right(self) -> None:
        if comparison := self.session.viewing.comparison:
            self.session.look(comparison=replace(comparison, others=comparison.others[:1]))

    def _list_screens(self, menu: QMenu) -> None:
        menu.clear()
        for number, screen in enumerate(QApplication.screens(), 1):
            size, name = screen.size(), (screen.model() or screen.name()).replace("&", "&&")
            text = f"&{number}  {name}\t{size.width()}×{size.height()}"
            entry = menu.addAction(text, partial(self._presenter.choose_screen, screen))
            entry.setCheckable(True)
            entry.setChecked(screen is self._presenter.screen)
