"""The Edit menu."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QMenu

from logreg_gui.experiment.data import edits
from logreg_gui.experiment.documents.display import CANVAS
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.canvas.tools import TOOLS
from logreg_gui.ui.controls.class_bar import CHIPS, ClassBar
from logreg_gui.ui.documents.workspace import Workspace
from logreg_gui.ui.menus import mac
from logreg_gui.ui.menus.menu import Key, Menu
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.state.session import Session
from logreg_gui.ui.widgets import keys
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import named


class EditMenu(Menu):
    def __init__(
        self,
        commands: Commands,
        session: Session,
        workspace: Workspace,
        canvas: Canvas,
        classes: ClassBar,
    ) -> None:
        super().__init__(commands, session)
        add = self.add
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
        self.fill(
            tr("&Edit"),
            add("undo", tr("&Undo"), workspace.undo, Key.Undo, icon="undo"),
            add("redo", tr("&Redo"), workspace.redo, "Ctrl+Shift+Z", Key.Redo, icon="redo"),
            None,
            *([*mac.text_actions(commands), None] if keys.ON_MAC else []),
            *self.exclusive(tools),
            add(
                "clearPoints",
                tr("&Clear all points"),
                partial(session.edit_data, tr("Clear all points"), edits.cleared),
            ),
            None,
            add(
                "addClass",
                tr("&Add class"),
                classes.add,
                "C",
                tip=tr("Add a class. Three or more are fitted one-vs-all, or by softmax."),
                icon="plus",
                short=tr("Class"),
            ),
            *class_actions,
        )
        if keys.ON_MAC:
            mac.add_minimise_key(commands)

    def applies(self, moment: Moment) -> Mapping[str, bool]:
        dataset = moment.dataset
        return {
            "undo": moment.undo_label is not None,
            "redo": moment.redo_label is not None,
            "clearPoints": len(dataset) > 0,
            "addClass": bool(dataset.classes),
            "renameClass": bool(dataset.classes),
            "removeClass": len(dataset.classes) > 1,
            "swapPositive": len(moment.run.positives) == 1,
        }

    def show_moment(self, moment: Moment) -> None:
        super().show_moment(moment)
        if moment.viewing.tool in TOOLS:  # none is in use while the canvas is away
            is_shown = moment.viewing.shown_hero == CANVAS
            for key in TOOLS:
                self.commands[f"{key}Tool"].setChecked(is_shown and key == moment.viewing.tool)
        undo, redo = moment.undo_label, moment.redo_label
        self.commands["undo"].setText(tr("&Undo: {edit}", edit=undo) if undo else tr("&Undo"))
        self.commands["redo"].setText(tr("&Redo: {edit}", edit=redo) if redo else tr("&Redo"))
