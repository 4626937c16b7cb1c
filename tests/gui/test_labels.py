"""A label on a picture leaves what it is about in sight."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from logreg_gui.ui.canvas import field
from logreg_gui.ui.look.theme import LIGHT
from logreg_gui.ui.three_d import box, painting


@pytest.mark.parametrize(("labels", "is_below"), [("0101", True), ("1010", False)])
def test_a_boundary_is_labelled_where_there_is_neither_curve_nor_point(
    start, table, monkeypatch, labels, is_below
):
    app = start(table("x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate(labels, 1))))
    drawn = []
    monkeypatch.setattr(field, "draw_label", lambda _, *details: drawn.append(details))
    app.canvas.redraw()
    app.canvas.grab()
    at, text, _, (_, down), *_ = drawn[-1]
    assert (text, down > 0) == ("x = 2.5", is_below)
    assert app.canvas.view.to_data(0, at.y())[1] == pytest.approx(0.5)


def test_the_label_of_a_minimum_stands_off_the_path(start, monkeypatch):
    app = start()
    app.push("lesson-optimizers")
    app.settle()
    app.press("PgDown")
    scene, boxes = app.tilted("costMap").source(), {}
    monkeypatch.setattr(painting, "write", lambda _, __, at, text: boxes.update({text: at}))
    area, image = QRectF(0, 0, 600, 600), QImage(600, 600, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painting.paint(painter, area, scene, (70, 35), LIGHT)
    camera = painting.Camera.framing(area, scene.aspect, (70, 35), None)
    path = np.hstack([line.points for line in scene.lines if line.role in ("path", "ahead")])
    spots = list(zip(*camera.to_pixels(*path), strict=True))
    assert len(spots) > 20
    assert not any(boxes["J = 0.365"].contains(*spot) for spot in spots)


def test_a_title_in_three_dimensions_stays_in_the_picture(start, table, monkeypatch):
    a, b = "W" * 50, "M" * 50
    app = start(table(f"{a},{b},y\n0.5,1.5,0\n1.5,0.5,1\n2.5,2.5,0\n"))
    app.press("U")
    scene, titles = app.tilted().source(), []

    def note(painter, _, place, text):
        if "WW" in text or "MM" in text:
            titles.append(painter.transform().mapRect(place))

    monkeypatch.setattr(box, "write", note)
    area, image = QRectF(0, 0, 600, 600), QImage(600, 600, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for turn in range(0, 90, 15):
            painting.paint(painter, area, scene, (turn, 25), LIGHT)
    assert len(titles) == 12
    assert [title for title in titles if not area.contains(title)] == []
