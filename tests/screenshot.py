"""Remakes the README's pictures from the real window: `python3 packaging/run.py screenshot`."""

import os
import tempfile
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LOGREG_HOME"] = (home := tempfile.TemporaryDirectory()).name  # as a new user

from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication

from logreg_gui.pausing import finish
from logreg_gui.ui.documents.gif import encoding
from logreg_gui.ui.look.theme import LIGHT
from logreg_gui.ui.plotting.drawing import draw_arrow, draw_label
from logreg_gui.ui.plotting.plot import pen
from logreg_gui.ui.widgets.common import scaled_font
from tests.gui.driver import Driver

DOCS = Path(__file__).parents[1] / "docs"
MOST_BYTES = 1_500_000
TILT_FRAMES = 10


class Film:
    def __init__(self, app):
        self.app, self.frames, self.milliseconds = app, [], []

    def take(self, caption, milliseconds, widget=None, spot=None):
        """With an arrow to a spot of a widget, or to its middle."""
        window, canvas = self.app.window, self.app.canvas
        self.app.settle()
        QApplication.processEvents()
        image = window.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if widget:
                tip = QPointF(widget.mapTo(window, spot or widget.rect().center()) + QPoint(8, 8))
                draw_arrow(painter, tip + QPointF(38, 38), tip, LIGHT.highlight, 7)
            painter.setFont(scaled_font(1.6, bold=True))
            box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(caption) + 32, 42)
            box.moveTopLeft(QPointF(canvas.mapTo(window, QPoint(8, 2))))
            painter.setPen(pen(LIGHT.ink, 1))
            painter.setBrush(QColor(LIGHT.ink))
            painter.drawRoundedRect(box, 8, 8)
            draw_label(painter, box.center(), caption, LIGHT.paper)
        self.frames.append(image)
        self.milliseconds.append(milliseconds)

    def hold(self, milliseconds):
        self.milliseconds[-1] = milliseconds


def film_of(app):
    film = Film(app)
    for key, x, y in (("1", 1.3, -0.55), ("1", 1.55, -0.3), ("2", -0.55, 0.75), ("2", -0.2, 1.25)):
        app.draw(key, (x, y))
        film.take("Click to add points", 300, app.canvas.viewport(), app.pixel(x, y))
    app.type("lambda", 0.0001)
    for degree in (4, 5, 6, 8, 10):
        app.type("degree", degree)
        film.take("A high degree overfits", 200, app.find("degree"))
    film.hold(900)
    for lam in (0.001, 0.01, 0.1, 0.3, 1):
        app.type("lambda", lam)
        film.take("λ cures it", 180, app.find("lambda"))
    film.hold(800)
    app.canvas.setFocus()
    app.push("threeD")
    app.settle()
    motion = app.find("tiltMotion")
    motion.pause()
    for number in range(2, TILT_FRAMES + 2):
        motion.setCurrentTime(motion.duration() * number // (TILT_FRAMES + 1))
        film.take("See it in 3-D", 80)
    film.hold(1800)
    return finish(encoding(film.frames, film.milliseconds))


application = QApplication([])
app = Driver(size=(1200, 700))
app.push("lightTheme")
app.settle()
gif = film_of(app)
assert len(gif) < MOST_BYTES, f"The GIF has {len(gif):,} bytes."
(DOCS / "window.gif").write_bytes(gif)
app.window.resize(1366, 768)
app.push("threeD")
app.push("example-exams")
app.settle()
app.push("threeD")
assert app.tilted().grab().save(str(DOCS / "ramp.png"))
app.window.close()
home.cleanup()
print(f"Wrote window.gif and ramp.png in {DOCS}")
