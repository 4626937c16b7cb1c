"""The toolbar: files, undo, classes and tools."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolBar, QToolButton, QWidget

from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.canvas.tools import TOOLS
from logreg_gui.ui.commands import Commands
from logreg_gui.ui.controls.slider import Slider
from logreg_gui.ui.widgets import em, tooltip

ICON_ONLY = ("undo", "redo", "fitToData")
BRUSH_STEP = 8


class ToolBar(QToolBar):
    def __init__(self, commands: Commands, class_bar: QWidget, canvas: Canvas) -> None:
        super().__init__(movable=False)
        self.setObjectName("toolbar")
        self._commands = commands
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIconSize(QSize(em(1.15), em(1.15)))
        self.toggleViewAction().setVisible(False)
        self._add_buttons("new", "open", "undo", "redo")
        self.addSeparator()
        self.addWidget(class_bar)
        self._add_buttons("addClass")
        self.addSeparator()
        self._add_buttons(*(f"{key}Tool" for key in TOOLS), "fitToData")
        brush = self.addWidget(self._make_brush_slider(canvas))
        brush.setVisible(False)
        for key, tool in TOOLS.items():
            commands[f"{key}Tool"].triggered.connect(
                lambda _=False, shown=tool.has_brush: brush.setVisible(shown)
            )

    def _add_buttons(self, *names: str) -> None:
        for name in names:
            self.addAction(self._commands[name])
            button = self.widgetForAction(self._commands[name])
            assert isinstance(button, QToolButton)
            button.setObjectName(f"{name}Button")
            if name in ICON_ONLY:
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)

    def _make_brush_slider(self, canvas: Canvas) -> Slider:
        slider = Slider("brushSize", self.tr("Brush size"))
        slider.setToolTip(tooltip(self.tr("The size of the brush (keys [ and ]).")))
        slider.setFixedWidth(em(5.5))
        slider.setRange(6, 120)
        slider.setValue(canvas.brush_radius)
        slider.valueChanged.connect(canvas.set_brush_radius)

        def grow(pixels: int) -> None:
            slider.setValue(slider.value() + pixels)

        self._commands.add(
            "smallerBrush", self.tr("Smaller brush"), partial(grow, -BRUSH_STEP), "["
        )
        self._commands.add("largerBrush", self.tr("Larger brush"), partial(grow, BRUSH_STEP), "]")
        return slider
