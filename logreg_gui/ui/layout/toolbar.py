"""The toolbar: files, undo, classes, tools, and what the present tool needs."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QSizePolicy,
    QToolBar,
    QToolButton,
    QWidget,
)

from logreg_gui.experiment.documents.display import CANVAS
from logreg_gui.experiment.text.numbers import format_number, moderate, parse_number, parse_numbers
from logreg_gui.model import InputError
from logreg_gui.translation import tr
from logreg_gui.ui.canvas.canvas import Canvas
from logreg_gui.ui.canvas.tools import TOOLS
from logreg_gui.ui.state.moment import Moment
from logreg_gui.ui.widgets.commands import Commands
from logreg_gui.ui.widgets.common import (
    action_button,
    em,
    named,
    plain_label,
    show_words,
    stacked,
    when_typed,
)
from logreg_gui.ui.widgets.slider import Slider

# The buttons that drop their text as the bar gets narrower, in that order.
ICON_ONLY_FIRST: tuple[tuple[str, ...], ...] = (
    ("save", "undo", "redo", "panTool", "fitToData", "clearPins", "smallerType", "largerType"),
    ("resample", "sideBySide", "allControls", "pen", "wipeInk"),
    ("pinFit",),
    ("addClass",),
    ("eraseTool", "sketchTool"),
    ("newMenu", "open"),
    ("sprayTool", "probeTool", "present"),
    ("pointTool", "guess", "againstRest", "threeD"),
)
# Where even their icons do not fit, these give up their places. Each has a key.
LEFT_OUT_FIRST = (
    "fitToData",
    "largerType",
    "addClass",
    "undo",
    "pinFit",
    "sideBySide",
    "probeTool",
    "threeD",
)
HIDDEN_WHEN_STAGED = ("newMenu", "open", "save", "redo", "sprayTool", "panTool", "resample")
WHILE_THEY_APPLY = ("threeD", "addClass", "againstRest", "clearPins", "smallerType", "largerType")
BESIDE_A_NOTE = ("pen", "wipeInk", "allControls")  # in a lesson
BRUSH_STEP = 8


class ToolBar(QToolBar):
    def __init__(self, commands: Commands, new: QMenu, class_bar: QWidget, canvas: Canvas) -> None:
        super().__init__(movable=False)
        self.setObjectName("toolbar")
        self._commands = commands
        self._canvas = canvas
        self._buttons: dict[str, QAction] = {}
        self._fitted: object = None
        self._unwanted: set[str] = set()
        self.setIconSize(QSize(em(1.08), em(1.08)))
        self.toggleViewAction().setVisible(False)
        self._add_new_button(new)
        self._add_buttons("open", "save", "undo", "redo")
        self.addSeparator()
        self.addWidget(class_bar)
        tip = tr("The value of the points that you add.")
        self._value = self._add_field("newValue", tr("New points have y ="), tip, self._set_value)
        self._add_buttons("addClass", "againstRest")
        self._after_classes = self.addSeparator()
        self._add_buttons(*(f"{key}Tool" for key in TOOLS), "fitToData")
        self._brush = self.addWidget(self._make_brush_slider())
        tip = tr("Type a spot, such as 45, 85, and press Enter.")
        self._spot = self._add_field("probeSpot", tr("x ="), tip, self._set_spot)
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        self._add_buttons("resample", "clearPins", "pinFit", "threeD", "guess", "sideBySide")
        self._add_buttons("smallerType", "largerType", *BESIDE_A_NOTE, "present")
        for key in TOOLS:
            commands[f"{key}Tool"].triggered.connect(lambda: self.show_moment(canvas.moment))

    def show_moment(self, moment: Moment) -> None:
        tool, projection, viewing = self._canvas.tool, self._canvas.projection, moment.viewing
        on_canvas = viewing.shown_hero == CANVAS
        self._brush.setVisible(tool.has_brush and on_canvas)
        self._unwanted = {name for name in WHILE_THEY_APPLY if not self._commands[name].isEnabled()}
        if viewing.presenting or viewing.is_staged:
            self._unwanted.update(HIDDEN_WHEN_STAGED)
        if viewing.lesson or not viewing.presenting:
            self._unwanted.update(BESIDE_A_NOTE)
        # Two rare tools, whose icons say little. Their menus and keys turn them on.
        if not viewing.resample:
            self._unwanted.add("resample")
        if not (viewing.presenting or viewing.comparison):
            self._unwanted.add("sideBySide")
        if not (viewing.hides_fit or viewing.tool == "sketch"):
            self._unwanted.add("sketchTool")
        needs_value = projection.is_plane and projection.can_draw and not moment.dataset.classes
        needs_value &= on_canvas
        self._after_classes.setVisible(needs_value or bool(moment.dataset.classes))
        self._value.show_text(format_number(viewing.value), needs_value)
        spot = ", ".join(format_number(x, 4) for x in viewing.probe or ())
        self._spot.show_text(spot, tool.probes and on_canvas and not viewing.presenting)
        self._fit_words()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_words()

    def _fit_words(self) -> None:
        """Where the bar is full, buttons give up their words before their places."""
        widgets = (self.widgetForAction(slot) for slot in self.actions() if slot.isVisible())
        others = [w.sizeHint().width() for w in widgets if w and not isinstance(w, QToolButton)]
        state = self.width(), em(1), others, self._unwanted
        if state == self._fitted:
            return
        self._fitted = state
        gap = layout.spacing() if (layout := self.layout()) else 0
        room = self.width() - sum(others) - gap * len(others) - em(1)
        shown = [name for name in self._buttons if name not in self._unwanted]
        for wordless in accumulate(ICON_ONLY_FIRST):
            widths = {name: self._width_of(name, name not in wordless) + gap for name in shown}
            if sum(widths.values()) <= room:
                break
        for name in LEFT_OUT_FIRST:
            if sum(widths.values()) > room:
                widths.pop(name, None)
        for name, slot in self._buttons.items():
            slot.setVisible(name in widths)  # which also enables its button
            self.widgetForAction(slot).setEnabled(self._commands[name].isEnabled())

    def _width_of(self, name: str, has_words: bool) -> int:
        button = self.widgetForAction(self._buttons[name])
        assert isinstance(button, QToolButton)
        show_words(button, has_words)
        return button.sizeHint().width()

    def _add_new_button(self, menu: QMenu) -> None:
        tip = tr("Start on an empty canvas.")
        action = self._commands.add(
            "newMenu", tr("New"), lambda: None, tip=tip, icon="file-outline"
        )
        button = self._add_buttons(action.objectName())
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def _add_buttons(self, *names: str) -> QToolButton:
        """Buttons of our own, which can hide while their actions stay in the menus."""
        for name in names:
            button = action_button(self._commands[name])
            button.setIconSize(self.iconSize())
            self._buttons[name] = self.addWidget(button)
        return button

    def _add_field(self, name: str, title: str, tip: str, apply: Callable[[str], None]) -> "_Field":
        field = _Field(name, title, tip)
        field.slot = self.addWidget(field)
        when_typed(field.edit, partial(self._typed, apply))
        return field

    def _typed(self, apply: Callable[[str], None], text: str) -> None:
        notices = self._canvas.session.notices
        with notices.refusals():
            apply(text)
            notices.complain("")

    def _set_value(self, text: str) -> None:
        self._canvas.session.look(value=moderate(parse_number(text)))

    def _set_spot(self, text: str) -> None:
        plane = self._canvas.projection.is_plane
        spot = parse_numbers(text) if plane else [parse_number(text.strip("() "))]
        if plane and len(spot) != 2:
            raise InputError(tr("A spot has two coordinates. Type them like 45, 85."))
        self._canvas.probe_at(tuple(map(moderate, spot)))

    def _make_brush_slider(self) -> Slider:
        slider = Slider("brushSize", tr("Brush size"), tr("The size of the brush (keys [ and ])."))
        slider.setFixedWidth(em(5.5))
        slider.setRange(6, 120)
        slider.setValue(self._canvas.brush_radius)
        slider.valueChanged.connect(self._canvas.set_brush_radius)

        def grow(pixels: int) -> None:
            slider.setValue(slider.value() + pixels)

        self._commands.add("smallerBrush", tr("Smaller brush"), partial(grow, -BRUSH_STEP), "[")
        self._commands.add("largerBrush", tr("Larger brush"), partial(grow, BRUSH_STEP), "]")
        return slider


class _Field(QWidget):
    slot: QAction  # a toolbar shows and hides its widgets through these

    def __init__(self, name: str, title: str, tip: str) -> None:
        super().__init__()
        self.edit = named(QLineEdit(), name, title, tip)
        self.edit.setFixedWidth(em(7))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.setLayout(stacked(QHBoxLayout, plain_label(title), self.edit))

    def show_text(self, text: str, visible: bool) -> None:
        self.slot.setVisible(visible)
        if visible and not self.edit.isModified():
            self.edit.setText(text)
            self.edit.setCursorPosition(0)
