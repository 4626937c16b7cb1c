"""The View menu."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QAction

from logreg_gui.experiment.documents.display import CANVAS, FOREST, MOST_PINS, PICTURES, Pin
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.look.appearance import Appearance
from logreg_gui.ui.look.notation import choose_notation, chosen_notation
from logreg_gui.ui.menus.explain import ExplainMenu
from logreg_gui.ui.menus.language import LanguageMenu
from logreg_gui.ui.menus.menu import Key, Menu
from logreg_gui.ui.menus.three_d import ThreeDActions
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets.commands import Commands

ZOOM_STEP = 1.4
# The field of `Viewing` that each action turns on and off.
SWITCHES = {"resample": "resample", "againstRest": "against_rest", "notation": "w_and_b"}


class ViewMenu(Menu):
    occasional = ("clearPins", "againstRest")

    def __init__(
        self,
        commands: Commands,
        session: Session,
        canvas: Canvas,
        appearance: Appearance,
        show_equation: Callable[[], None],
        open_view: Callable[[], str],
    ) -> None:
        super().__init__(commands, session)
        add = self.add
        switch = self._switch
        titles = {"system": tr("Follow the &system"), "light": tr("&Light"), "dark": tr("&Dark")}
        themes = [add(f"{k}Theme", t, partial(appearance.choose, k)) for k, t in titles.items()]
        tip = tr("Show each point at its score, whatever the number of inputs.")
        self._along_z = add("alongZ", tr("&z against the label"), self._toggle_z, "Z", tip=tip)
        self._along_z.setCheckable(True)
        self._explain = ExplainMenu(commands, session)
        resample = tr(
            "Overlay fits to 20 bootstrap samples of the points. "
            "The more they differ, the higher the variance."
        )
        notation = tr("As many newer courses write it.")
        formulas = tr("Formulas and the full &equation…")
        self._three_d = ThreeDActions(commands, session)
        self.fill(
            tr("&View"),
            *self._three_d.actions,
            self.submenu(tr("In the &middle"), self._along_z, *self._hero_actions(open_view)),
            self._explain,
            self.submenu(tr("&Zoom"), *self._zoom_actions(canvas)),
            None,
            add(
                "pinFit",
                tr("&Pin fit"),
                self._pin,
                "K",
                tip=tr("Keep this fit, to compare its boundary and its scores."),
                icon="pin-outline",
            ),
            add(
                "clearPins",
                tr("&Clear pins"),
                partial(session.look, pins=()),
                "Shift+K",
                icon="pin-off-outline",
            ),
            switch("resample", tr("&Resample"), "B", tip=resample, icon="dice-multiple-outline"),
            switch(
                "againstRest",
                tr("Chosen class &against the rest"),
                "A",
                tip=tr("Show the chosen class's own classifier, against all the others."),
                short=tr("vs rest"),
            ),
            None,
            add("showEquation", formulas, show_equation, "Ctrl+E"),
            switch("notation", tr("&Notation: w, b and f(x)"), "W", tip=notation),
            self.submenu(tr("&Theme"), *self.exclusive(themes)),
            LanguageMenu(commands, session),
        )
        self.commands["resample"].triggered.connect(lambda: session.look(hero=CANVAS))
        self.commands["notation"].triggered.connect(choose_notation)
        session.look(w_and_b=bool(chosen_notation()))
        if appearance.chosen in titles:
            self.commands[f"{appearance.chosen}Theme"].setChecked(True)

    def applies(self, moment: Moment) -> Mapping[str, bool]:
        viewing = moment.viewing
        return {
            **dict.fromkeys(("zoomIn", "zoomOut", "fitToData"), viewing.shown_hero == CANVAS),
            **dict.fromkeys(("forestHero", "picturesHero", "viewHero"), not viewing.needs_canvas),
            "pinFit": moment.fit is not None,
            "clearPins": bool(moment.viewing.pins),
            "againstRest": moment.is_multiclass,
        }

    def show_moment(self, moment: Moment) -> None:
        super().show_moment(moment)
        self._explain.show_moment(moment)
        self._three_d.show_moment(moment)
        self._along_z.setChecked(moment.experiment.slice.along_z)
        hero = moment.viewing.shown_hero
        self.commands["forestHero"].setChecked(hero == FOREST)
        self.commands["viewHero"].setChecked(hero not in (CANVAS, FOREST, PICTURES))
        self.commands["picturesHero"].setChecked(hero == PICTURES)
        self.commands["picturesHero"].setVisible(moment.dataset.pixels is not None)
        for name, field in SWITCHES.items():
            self.commands[name].setChecked(getattr(moment.viewing, field))

    def _zoom_actions(self, canvas: Canvas) -> list[QAction]:
        add, icon = self.add, "fit-to-screen-outline"
        return [
            add("zoomIn", tr("Zoom &in"), partial(canvas.zoom, ZOOM_STEP), "+", "=", Key.ZoomIn),
            add("zoomOut", tr("Zoom &out"), partial(canvas.zoom, 1 / ZOOM_STEP), "-", Key.ZoomOut),
            add("fitToData", tr("&Fit to the data"), canvas.fit_to_data, "F", icon=icon),
        ]

    def _hero_actions(self, open_view: Callable[[], str]) -> list[QAction]:
        """Each puts something in the canvas's place and, used again, brings the canvas back."""

        def toggle(name: str, hero: Callable[[], str]) -> None:
            self.session.look(hero=hero() if self.commands[name].isChecked() else CANVAS)

        forest = partial(toggle, "forestHero", lambda: FOREST)
        view = partial(toggle, "viewHero", open_view)
        tip = tr("Show each term's effect with its interval, in place of the canvas.")
        actions = [self.add("forestHero", tr("Fores&t plot"), forest, "O", tip=tip)]
        pictures = partial(toggle, "picturesHero", lambda: PICTURES)
        tip = tr("Show the rows, the mistakes and the weights as pictures, in place of the canvas.")
        actions.append(self.add("picturesHero", tr("Pict&ures"), pictures, tip=tip))
        tip = tr("Show the open tab's view in place of the canvas.")
        actions.append(
            self.add("viewHero", tr("Open tab in the &middle"), view, "Shift+O", tip=tip)
        )
        for action in actions:
            action.setCheckable(True)
        return actions

    def _toggle_z(self) -> None:
        self.session.look(hero=CANVAS)
        along_z = self._along_z.isChecked()
        self.session.edit(tr("Axes"), lambda before: before.with_slice(along_z=along_z))

    def _pin(self) -> None:
        moment = self.session.moment
        if moment.fit is None:  # the menu may be an instant behind
            return
        pin = Pin(replace(moment.run, progress=None, outcome=None), moment.step)
        self.session.look(pins=(*self.session.viewing.pins, pin)[-MOST_PINS:])

    def _switch(self, name: str, text: str, key: str, **options: Any) -> QAction:
        """An action that turns a way of viewing on and off."""

        def follow() -> None:
            self.session.look(**{SWITCHES[name]: action.isChecked()})

        action = self.add(name, text, follow, key, **options)
        action.setCheckable(True)
        return action
