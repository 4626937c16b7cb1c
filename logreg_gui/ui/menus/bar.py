"""The menus, in their order. Between them they make every action of the window."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenuBar

from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.classroom.presenter import Presenter
from logreg_gui.ui.classroom.teacher import Teacher
from logreg_gui.ui.commands import Commands
from logreg_gui.ui.controls.class_bar import ClassBar
from logreg_gui.ui.documents.exporter import Figure
from logreg_gui.ui.documents.keeper import Keeper
from logreg_gui.ui.look.appearance import Appearance
from logreg_gui.ui.menus.edit import EditMenu
from logreg_gui.ui.menus.examples import ExamplesMenu
from logreg_gui.ui.menus.export import ExportMenu
from logreg_gui.ui.menus.file import FileMenu
from logreg_gui.ui.menus.help import HelpMenu
from logreg_gui.ui.menus.lessons import LessonsMenu
from logreg_gui.ui.menus.present import PresentMenu
from logreg_gui.ui.menus.training import TrainingMenu
from logreg_gui.ui.menus.view import ViewMenu
from logreg_gui.ui.state.moment import Moment


class MenuBar(QMenuBar):
    def __init__(
        self,
        commands: Commands,
        canvas: Canvas,
        classes: ClassBar,
        keeper: Keeper,
        teacher: Teacher,
        presenter: Presenter,
        appearance: Appearance,
        show_equation: Callable[[], None],
        figure_of: Callable[[str], Figure],
    ) -> None:
        super().__init__(commands.window)
        shared = commands, canvas.session
        self.file = FileMenu(*shared, keeper)
        self._menus = (
            self.file,
            EditMenu(*shared, canvas, classes),
            ExamplesMenu(*shared),
            LessonsMenu(*shared, teacher),
            TrainingMenu(*shared),
            ViewMenu(*shared, canvas, appearance, show_equation),
            PresentMenu(*shared, presenter, teacher),
            ExportMenu(*shared, keeper, figure_of),
            HelpMenu(*shared),
        )
        for menu in self._menus:
            self.addMenu(menu)

    def show_moment(self, moment: Moment) -> None:
        for menu in self._menus:
            menu.show_moment(moment)
