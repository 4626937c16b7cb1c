"""An axis's title lies within its plot, and stands clear of its numbers."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from logreg_gui.ui.documents.figures import FIGURES, canvas_figure
from logreg_gui.ui.look.theme import LIGHT
from logreg_gui.ui.plotting.plot import Plot
from logreg_gui.ui.views.chart import Chart
from logreg_gui.ui.views.ticks import linear_axis
from logreg_gui.ui.widgets.common import em


def gaps(widget):
    """For each titled axis, the pixels between its title and its widest number, as laid out."""
    widget.grab()
    found = []
    for plot in filter(lambda plot: plot.isVisibleTo(widget), widget.findChildren(Plot)):
        if (axis := plot.axes["left"]).labelText:
            image = QImage(1, 1, QImage.Format.Format_RGB32)
            with QPainter(image) as painter:
                painter.setFont(axis.style["tickFont"])
                *_, numbers = axis.generateDrawSpecs(painter)
            margin = axis.label.document().documentMargin()
            text = QRectF(axis.label.boundingRect()).adjusted(0, margin, 0, -margin)
            title = axis.label.mapRectToParent(text)
            found.append(min(box.left() for box, _, _ in numbers) - title.right())
    return found


@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (-2e6, 123456), (0.5, 1e-5)])
def test_on_the_screen_in_figures_and_while_presenting(start, tmp_path, offset, unit):
    rows = (f"{n * 5 % 7 + 0.5},{offset + unit * (n * 7 % 12)!r},{n % 3 % 2}" for n in range(12))
    (path := tmp_path / "a.csv").write_text("\n".join(["a,b,y", *rows]))
    app = start(path, size=(1366, 900))
    app.show("metrics")
    found = gaps(app.window)
    assert len(found) == 2  # the canvas and the ROC curve
    for figure in (canvas_figure([app.canvas.subject]), FIGURES["roc"](app.moment)):
        with figure as sheet:
            found += gaps(sheet)
    for action in ("zoomOut", "zoomOut", "present", "largerType"):
        app.push(action)
        app.settle()
        found += gaps(app.window)
    assert len(found) >= 10
    assert min(found) >= 0


def clipped(widget):
    widget.grab()
    found = []
    for plot in filter(lambda plot: plot.isVisibleTo(widget), widget.findChildren(Plot)):
        for axis in filter(lambda axis: axis.labelText, plot.axes.values()):
            margin = axis.label.document().documentMargin()
            box = axis.label.sceneBoundingRect().adjusted(margin, margin, -margin, -margin)
            if not QRectF(plot.rect()).adjusted(-1, -1, 1, 1).contains(box):
                found.append(axis.labelText)
    return found


def test_the_title_of_softmax_s_loss_is_whole_in_the_side_column(start, table):
    scene = 'title = "a"\nview = "loss"\nsettings = { model = "softmax", lambda = 1 }'
    lesson = f'title = "a"\n[data.a]\nexample = "three"\n[[scene]]\n{scene}'
    app = start(table(lesson, "a.toml"), size=(1024, 768))
    app.push("present")
    app.settle()
    assert app.find("lossPlot").isVisible()
    assert clipped(app.window) == []
    assert app.find("lossPlot").axes["bottom"].labelText.endswith("own class")


def test_a_title_that_cannot_fit_loses_its_end(start, table):
    a, b = "W" * 50, "M" * 50
    app = start(table(f"{a},{b},y\n0.5,1.5,0\n1.5,0.5,1\n2.5,2.5,0\n"), size=(1024, 600))
    assert clipped(app.window) == []
    assert app.canvas.axes["left"].labelText.endswith("M…")


def test_a_low_chart_has_fewer_numbers(qtbot):
    qtbot.addWidget(chart := Chart(LIGHT))
    chart.show_curves([], linear_axis(0, 1), linear_axis(0, 0.8))
    chart.show()
    for lines, count in ((20, 5), (5, 3)):
        chart.resize(300, em(lines))
        chart.grab()
        assert len(chart.axes["left"]._tickLevels[0]) == count


def test_whole_numbers_are_written_alike_at_any_spacing(qtbot):
    qtbot.addWidget(plot := Plot(LIGHT))
    assert plot.axes["left"].tickStrings([0.5, 1.0, 10.0], 1, 0.5) == ["0.5", "1", "10"]
