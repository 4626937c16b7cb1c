"""The menus: every action with its key, and when it applies."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from logreg_gui.experiment import edits
from logreg_gui.experiment.dataset import Dataset
from logreg_gui.experiment.examples import EXAMPLES, Generated, empty_canvas, example
from logreg_gui.model.pausing import at_once
from logreg_gui.ui.appearance import Appearance
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.canvas.tools import TOOLS
from logreg_gui.ui.commands import Commands
from logreg_gui.ui.controls.class_bar import CHIPS, ClassBar
from logreg_gui.ui.importing.importer import Importer
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.state.viewing import MOST_PINS, Pin
from logreg_gui.ui.theme import DARK, LIGHT
from logreg_gui.ui.widgets import named

Key = QKeySequence.StandardKey
ZOOM_STEP = 1.4


class Menus(QObject):
    """Call the `add_` methods in the order in which the menus are to stand."""

    def __init__(self, bar: QMenuBar, commands: Commands, session: Session) -> None:
        super().__init__(bar)
        self._bar, self._commands, self._session = bar, commands, session
        self._add = commands.add

    def add_file(
        self, choose_file: Callable[[], None], importer: Importer, close: Callable[[], object]
    ) -> None:
        tr, add = self.tr, self._add
        kinds: tuple[tuple[str, str, int, bool, list[Key]], ...] = (
            ("new", tr("&Two inputs, classes"), 2, True, [Key.New]),
            ("newOneInput", tr("&One input, classes"), 1, True, []),
            ("newOneInputNumber", tr("One input, a &number"), 1, False, []),
            ("newTwoInputsNumber", tr("Two inputs, a n&umber"), 2, False, []),
        )
        self.new = QMenu(tr("&New"), self._bar)
        for name, text, inputs, classes, keys in kinds:
            self.new.addAction(add(name, text, partial(self._new, inputs, classes), *keys))
        tip = tr(
            "Open a table: CSV, other delimited text, or a workbook. You can drop one here too."
        )
        self._menu(
            tr("&File"),
            self.new.menuAction(),
            add("open", tr("&Open…"), choose_file, Key.Open, tip=tip, icon="folder-open-outline"),
            add("paste", tr("&Paste a table"), importer.paste, Key.Paste),
            add("columns", tr("Choose co&lumns…"), importer.revise, "Ctrl+L"),
            None,
            add("quit", tr("&Quit"), close, "Ctrl+Q"),
        )

    def add_edit(self, canvas: Canvas, classes: ClassBar) -> None:
        tr, add, session = self.tr, self._add, self._session
        tools = [
            add(
                f"{key}Tool",
                tr(tool.title),
                partial(canvas.set_tool, key),
                tool.key,
                tip=tr(tool.tip),
                icon=tool.icon,
            )
            for key, tool in TOOLS.items()
        ]
        swap = partial(session.edit_data, tr("Swap positive class"), edits.swap_positive)
        class_actions = [
            add("renameClass", tr("Re&name class"), classes.rename, "F2"),
            add("removeClass", tr("Re&move class"), classes.remove, tip=tr("With its points.")),
            add(
                "swapPositive",
                tr("S&wap positive class"),
                swap,
                tip=tr("Predict the probability of the other class."),
            ),
        ]
        context = named(QMenu(classes), "classMenu")
        context.addActions(class_actions)
        classes.menu_wanted.connect(context.popup)
        for index in range(CHIPS):
            add(f"chooseClass{index + 1}", "", partial(session.choose_class, index), str(index + 1))
        self._menu(
            tr("&Edit"),
            add("undo", tr("&Undo"), session.undo, Key.Undo, icon="undo"),
            add("redo", tr("&Redo"), session.redo, "Ctrl+Shift+Z", Key.Redo, icon="redo"),
            None,
            *self._exclusive(tools),
            add(
                "clearPoints",
                tr("&Clear all points"),
                partial(session.edit_data, tr("Clear all points"), _cleared),
            ),
            None,
            add(
                "addClass",
                tr("&Add class"),
                classes.add,
                "C",
                tip=tr("Add a class. Three or more are fitted one-vs-all."),
                icon="plus",
            ),
            *class_actions,
        )
        self._commands["addClass"].setIconText(tr("Class"))

    def add_examples(
        self, another_sample: Callable[[], None], more_points: Callable[[], None]
    ) -> None:
        tr, add = self.tr, self._add
        generated: list[QAction] = []
        measured: list[QAction] = []
        for key, entry in EXAMPLES.items():
            load = partial(self._open_example, key)
            group, tip = (
                (generated, tr("Generated data."))
                if isinstance(entry, Generated)
                else (measured, entry.credit)
            )
            group.append(add(f"example-{key}", tr(entry.title), load, tip=tip))
        another = add("anotherSample", tr("&Another sample"), another_sample, "N")
        self._menu(
            tr("E&xamples"),
            *generated,
            None,
            *measured,
            None,
            another,
            add("morePoints", tr("&More points"), more_points),
        )

    def add_training(self) -> None:
        tr, add, session, playhead = self.tr, self._add, self._session, self._session.playhead
        self._menu(
            tr("&Training"),
            # Space is no shortcut, which would take it from the button that has the keyboard.
            add("play", tr("&Play or pause\tSpace"), playhead.toggle, icon="play"),
            add("rewind", tr("&Rewind"), partial(playhead.go_to, 0), "R", icon="skip-previous"),
            add("step", tr("Step &forward"), partial(playhead.go_by, 1), ".", icon="step-forward"),
            add("stepBack", tr("Step &back"), partial(playhead.go_by, -1), ","),
            add("toEnd", tr("Go to the &end"), playhead.go_to_end, "L"),
            None,
            add("stop", tr("&Stop training"), session.stop, "Ctrl+."),
            add(
                "applyRemedy",
                tr("&Mend the fit"),
                session.apply_remedy,
                "M",
                tip=tr("Do what the verdict's button offers."),
            ),
        )

    def add_view(
        self, canvas: Canvas, appearance: Appearance, show_equation: Callable[[], None]
    ) -> None:
        tr, add = self.tr, self._add
        themes = [
            add("systemTheme", tr("Follow the &system"), partial(appearance.choose, None)),
            add("lightTheme", tr("&Light"), partial(appearance.choose, LIGHT)),
            add("darkTheme", tr("&Dark"), partial(appearance.choose, DARK)),
        ]
        self._menu(
            tr("&View"),
            add("zoomIn", tr("Zoom &in"), partial(canvas.zoom, ZOOM_STEP), "+", "=", Key.ZoomIn),
            add("zoomOut", tr("Zoom &out"), partial(canvas.zoom, 1 / ZOOM_STEP), "-", Key.ZoomOut),
            add(
                "fitToData",
                tr("&Fit to the data"),
                canvas.fit_to_data,
                "F",
                icon="fit-to-screen-outline",
            ),
            None,
            add(
                "pinFit",
                tr("&Pin fit"),
                self._pin,
                "K",
                tip=tr("Keep this boundary on the canvas, to compare."),
                icon="pin-outline",
            ),
            add(
                "clearPins",
                tr("&Clear pins"),
                partial(self._session.look, pins=()),
                "Shift+K",
                icon="pin-off-outline",
            ),
            self._switch(
                "resample",
                "resample",
                tr("&Resample"),
                "B",
                tr(
                    "Overlay fits to 20 bootstrap samples of the points. "
                    "The more they differ, the higher the variance."
                ),
                "dice-multiple-outline",
            ),
            self._switch(
                "againstRest",
                "against_rest",
                tr("Chosen class &against the rest"),
                "A",
                tr("Show the chosen class's own classifier, against all the others."),
            ),
            None,
            add("showEquation", tr("Formulas and the full &equation"), show_equation, "Ctrl+E"),
            self._switch(
                "notation",
                "w_and_b",
                tr("&Notation: w, b and f(x)"),
                "W",
                tr("As many newer courses write it."),
            ),
            None,
            *self._exclusive(themes),
        )
        self._commands["againstRest"].setIconText(tr("vs rest"))

    def add_help(self, show_guide: Callable[[], None]) -> None:
        self._menu(
            self.tr("&Help"), self._add("guide", self.tr("&Guide and credits"), show_guide, "F1")
        )

    def show_moment(self, moment: Moment) -> None:
        dataset, commands, has_fit = moment.dataset, self._commands, moment.fit is not None
        applies = dict.fromkeys(("play", "rewind", "step", "stepBack", "toEnd"), has_fit) | {
            "undo": moment.undo_label is not None,
            "redo": moment.redo_label is not None,
            "clearPoints": len(dataset) > 0,
            "addClass": bool(dataset.classes),
            "renameClass": bool(dataset.classes),
            "removeClass": len(dataset.classes) > 1,
            "swapPositive": len(moment.run.positives) == 1,
            "anotherSample": isinstance(dataset.source.recipe, Generated),
            "morePoints": isinstance(dataset.source.recipe, Generated),
            "pinFit": has_fit,
            "clearPins": bool(moment.viewing.pins),
            "againstRest": moment.is_one_vs_all,
            "stop": moment.run.progress is not None,
            "applyRemedy": moment.run.remedy is not None,
        }
        for name, enabled in applies.items():
            commands[name].setEnabled(enabled)
        for name, verb, label in (
            ("undo", self.tr("&Undo"), moment.undo_label),
            ("redo", self.tr("&Redo"), moment.redo_label),
        ):
            commands[name].setText(f"{verb}: {label}" if label else verb)
        commands.set_icon("play", "pause" if moment.playing else "play")

    def _new(self, inputs: int, classes: bool) -> None:
        self._session.edit(self.tr("New"), lambda _: empty_canvas(inputs, classes))
        self._commands["pointTool"].trigger()

    def _open_example(self, key: str) -> None:
        self._session.load(EXAMPLES[key].title, at_once(partial(example, key)), self._session.adopt)

    def _pin(self) -> None:
        moment = self._session.moment
        pins = (
            *self._session.viewing.pins,
            Pin(replace(moment.run, progress=None, outcome=None), moment.step),
        )
        self._session.look(pins=pins[-MOST_PINS:])

    def _switch(
        self, name: str, field: str, text: str, key: str, tip: str, icon: str = ""
    ) -> QAction:
        """An action that turns a way of viewing on and off."""
        action = self._add(
            name,
            text,
            lambda: self._session.look(**{field: action.isChecked()}),
            key,
            tip=tip,
            icon=icon,
        )
        action.setCheckable(True)
        return action

    def _menu(self, title: str, *actions: QAction | None) -> None:
        menu = self._bar.addMenu(title)
        menu.setToolTipsVisible(True)
        for action in actions:
            if action is None:
                menu.addSeparator()
            else:
                menu.addAction(action)

    def _exclusive(self, actions: list[QAction]) -> list[QAction]:
        group = QActionGroup(self)
        for action in actions:
            action.setCheckable(True)
            group.addAction(action)
        actions[0].setChecked(True)
        return actions


def _cleared(dataset: Dataset) -> Dataset:
    return edits.delete_points(dataset, np.arange(len(dataset)))
