"""A page that lies over the window, below its menus. It is no dialog, so a class may see it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPalette
from PySide6.QtWidgets import QAbstractButton, QWidget

from logreg_gui.ui.widgets.commands import Commands

# Any other plain key would work on what the page hides.
ALWAYS = ("present", "smallerType", "largerType", "shortcuts")
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Page(QWidget):
    def __init__(self, commands: Commands, *allowed: str) -> None:
        """The keys of the `allowed` actions work on it too."""
        super().__init__(commands.window)
        self._window = commands.window
        self._keys = [key for name in (*ALWAYS, *allowed) for key in commands[name].shortcuts()]
        self._focus_before: QWidget | None = None
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.hide()

    def cover(self, focus: QWidget) -> None:
        if self.isHidden():
            self._focus_before = self._window.focusWidget()
            for watched in (self._window, self._window.menuBar()):
                watched.installEventFilter(self)
        self._fit()
        self.show()
        self.raise_()
        focus.setFocus()

    def put_away(self) -> None:
        if self.isHidden():
            return
        for watched in (self._window, self._window.menuBar()):
            watched.removeEventFilter(self)
        before, focus = self._focus_before, self._window.focusWidget()
        if focus is self or (focus and self.isAncestorOf(focus)):
            (before if before and before.isVisible() else self._window).setFocus()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide):
            self._fit()
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_command = event.modifiers() & _COMMAND_KEYS
            event.setAccepted(not is_command and QKeySequence(event.key()) not in self._keys)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        button = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if isinstance(button, QAbstractButton):
                button.click()
        elif event.key() == Qt.Key.Key_Escape:
            self.escape()

    def escape(self) -> None:
        self.put_away()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab stays on the page."""
        start = widget = self.focusWidget() or self
        step = QWidget.nextInFocusChain if forwards else QWidget.previousInFocusChain
        while (widget := step(widget) or start) is not start:
            takes_tab = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
            is_usable = widget.isVisible() and widget.isEnabled() and not widget.focusProxy()
            if takes_tab and is_usable and self.isAncestorOf(widget):
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                break
        return True

    def _fit(self) -> None:
        menus = self._window.menuBar()
        top = 0 if menus.isHidden() or menus.isNativeMenuBar() else menus.height()
        self.setGeometry(self._window.rect().adjusted(0, top, 0, 0))
