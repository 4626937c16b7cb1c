"""A person at the window: real events in, and what is on the screen out."""

from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEventLoop, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QListView, QTabWidget

from logreg_gui.app import open_window
from logreg_gui.ui.views.view import ViewPane, pane_of

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NO_KEYS = Qt.KeyboardModifier.NoModifier
TIMEOUT_MS = 30_000


def wait_for(signal, condition):
    """Run the event loop until `condition` holds at an emission of `signal`."""
    if condition():
        return
    loop, timer = QEventLoop(), QTimer(singleShot=True)
    connection = signal.connect(lambda *_: condition() and loop.quit())
    timer.timeout.connect(lambda: loop.exit(1))
    timer.start(TIMEOUT_MS)
    timed_out = loop.exec()
    QObject.disconnect(connection)
    assert not timed_out, "the window never got there"


class Driver:
    def __init__(self, *argv, size=(1366, 768)):
        self.window = open_window(argv, make_views=False)
        if size:
            self.window.resize(*size)
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.canvas = self.find("canvas")

    def find(self, name):
        if not self.window.findChildren(QObject, name):
            self.window.make_views()  # it may be in one that has not been opened yet
        found = self.window.findChildren(QObject, name)
        assert len(found) == 1, f"{len(found)} objects are called {name}"
        return found[0]

    def unfolded(self, name):
        """Find it, and open the section of generated data if it is folded away there."""
        found, fold = self.find(name), self.find("generatedData")
        is_inside = found is not fold and found.isWidgetType() and fold.parent().isAncestorOf(found)
        if is_inside and not fold.isChecked():
            self.push("generatedData")
        return found

    def settle(self):
        """Wait for the final result, and give the report."""
        wait_for(self.window.settled, self.window.is_settled)
        return self.window.report()

    def wait_until(self, condition):
        wait_for(self.window.session.changed, condition)

    @property
    def moment(self):
        return self.window.session.moment

    @property
    def dataset(self):
        return self.window.session.experiment.dataset

    @property
    def settings(self):
        return self.window.session.experiment.settings

    def text(self, name):
        widget = self.find(name)
        rich = hasattr(widget, "textFormat") and widget.textFormat() == Qt.TextFormat.RichText
        return (
            QTextDocumentFragment.fromHtml(widget.text()).toPlainText() if rich else widget.text()
        )

    def boundary(self, role="boundary"):
        """The drawn line's points (n, 2), in the data's units."""
        canvas = self.canvas
        field = canvas.layers.field(canvas.shown, canvas.view, canvas.theme)
        lines = [line for line in field.lines if line.role == role] if field else []
        points = [np.column_stack(canvas.view.to_data(line.across, line.down)) for line in lines]
        points = np.concatenate([np.zeros((0, 2)), *points])
        return points[np.isfinite(points).all(axis=1)]

    def colour_at(self, x, y):
        image = self.canvas.viewport().grab().toImage()
        return image.pixelColor(self.pixel(x, y) * image.devicePixelRatio())

    def pixel(self, x, y):
        return self.on_plot("canvas", x, y)[1]

    def click(self, x, y, button=LEFT):
        QTest.mouseClick(self.canvas.viewport(), button, NO_KEYS, self.pixel(x, y))

    def draw(self, key, *points):
        self.press(key)
        for point in points:
            self.click(*point)

    @contextmanager
    def holding(self, widget, start, button=LEFT):
        """Keep a button down. Gives a function that moves the pointer."""
        QTest.mousePress(widget, button, NO_KEYS, start)
        visited = [start]

        def move(position):
            visited.append(position)
            QTest.mouseMove(widget, position)

        yield move
        QTest.mouseRelease(widget, button, NO_KEYS, visited[-1])

    def sweep(self, widget, start, end, button=LEFT):
        with self.holding(widget, start, button) as move:
            for step in range(1, 6):
                move(start + (end - start) * (step / 5))

    def drag(self, start, end, button=LEFT):
        self.sweep(self.canvas.viewport(), self.pixel(*start), self.pixel(*end), button)

    def sketch(self, points):
        """One stroke on the canvas, through these spots."""
        first, *rest = (self.pixel(*point) for point in points)
        with self.holding(self.canvas.viewport(), first) as move:
            for pixel in rest:
                move(pixel)

    def slide(self, name, start, end):
        """Drag along a slider, from one share of its length to another."""
        slider = self.find(name)
        start, end = (QPoint(round(s * slider.width()), slider.height() // 2) for s in (start, end))
        self.sweep(slider, start, end)

    def type(self, name, text):
        field = self.unfolded(name)
        QApplication.sendPostedEvents()  # a toolbar shows its widgets at its next layout
        assert field.isEnabled()
        assert field.isVisible()
        QTest.mouseClick(field, LEFT)
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, str(text))
        QTest.keyClick(field, Qt.Key.Key_Return)

    def choose(self, name, key):
        box = self.find(name)
        box.showPopup()
        view = box.view()
        view.setCurrentIndex(box.model().index(box.findData(key), 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)

    def push(self, name):
        """Click a button, or pick a menu entry."""
        target = self.unfolded(name)
        QApplication.sendPostedEvents()
        assert target.isEnabled()
        assert target.isVisible()
        if isinstance(target, QAction):
            target.trigger()
        else:
            QTest.mouseClick(target, LEFT, NO_KEYS, QPoint(8, target.height() // 2))

    @property
    def views(self):
        """The class of each."""
        return [pane.kind for pane in self.window.findChildren(ViewPane)]

    def show(self, name, settle=True):
        """Click the tabs that lead to a view."""
        page, pages = pane_of(self.window, name), []
        while page is not None:
            stack = page.parentWidget()
            if stack and isinstance(tabs := stack.parentWidget(), QTabWidget):
                pages.insert(0, (tabs.tabBar(), tabs.indexOf(page)))
            page = stack
        for bar, index in pages:
            QTest.mouseClick(bar, LEFT, NO_KEYS, bar.tabRect(index).center())
        if settle:
            self.settle()
        return self.find(f"{name}View")

    def cells(self, name):
        grid = self.find(name)
        columns = range(grid.columnCount())
        return [[grid.item(row, c).text() for c in columns] for row in range(grid.rowCount())]

    def weight_cell(self, term, column):
        """The rectangle of a term's switch (0), bar (1) or number (2)."""
        table = self.find("weights")
        item = table.item([row[0] for row in self.cells("weights")].index(term), column)
        table.scrollToItem(item)
        return table.visualItemRect(item)

    def switch_term(self, term):
        box = self.weight_cell(term, 0)
        spot = QPoint(box.left() + 9, box.center().y())
        QTest.mouseClick(self.find("weights").viewport(), LEFT, NO_KEYS, spot)
        return self.settle()

    def set_weight(self, term, text):
        viewport = self.find("weights").viewport()
        QTest.mouseClick(viewport, LEFT, NO_KEYS, self.weight_cell(term, 2).center())
        editor = self.window.focusWidget()
        QTest.keyClicks(editor, str(text))
        QTest.keyClick(editor, Qt.Key.Key_Return)
        QApplication.sendPostedEvents()  # the table commits its editor by a queued call
        return self.settle()

    def on_plot(self, name, x, y):
        """A plot's viewport, and the pixel at which its axes put these coordinates."""
        plot = self.find(name)
        return plot.viewport(), plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(x, y)))

    def click_plot(self, name, x, y):
        viewport, pixel = self.on_plot(name, x, y)
        QTest.mouseClick(viewport, LEFT, NO_KEYS, pixel)
        return self.settle()

    def tilted(self, plot="canvas"):
        """The picture in three dimensions over a plot, with its motion brought to its end."""
        self.settle()
        motion = self.find("tiltMotion")
        motion.setCurrentTime(motion.duration())
        QApplication.processEvents()
        self.settle()
        return self.find(f"{plot}InThreeD")

    def hover(self, widget, pixel):
        QTest.mouseMove(self.window.windowHandle(), widget.mapTo(self.window, pixel))
        self.settle()

    def pick_file(self, action, path):
        """Take a menu entry that asks for a file, if one is named, and answer with `path`."""
        if action:
            self.push(action)
        (dialog,) = filter(QFileDialog.isVisible, self.window.findChildren(QFileDialog))
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        dialog.findChild(QListView, "listView").clearSelection()  # of the suggested file
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.window.activateWindow()
        self.settle()

    def press(self, keys):
        QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(keys))
