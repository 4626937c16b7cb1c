"""Any widget as a PNG, SVG or PDF picture."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QRect, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QImageWriter,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
    QPicture,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QComboBox, QScrollBar, QWidget

from logreg_gui.model import InputError
from logreg_gui.translation import tr
from logreg_gui.ui.documents.outlines import outlined
from logreg_gui.ui.look.theme import PRINT
from logreg_gui.ui.plotting.plot import Plot
from logreg_gui.ui.views.table_figure import DrawnFigure

PNG_WIDTH = 2000  # pixels at least, which fills a slide
Chunks = Callable[[], Iterator[bytes]]


def image_of(widget: QWidget) -> QImage:
    ratio = -(-PNG_WIDTH // widget.width())
    image = QImage(widget.size() * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    _paint(widget, image)
    return image


def picture_of(widget: QWidget, suffix: str) -> Chunks:
    """Paints now. What is slow, and needs no widget, happens when the chunks are asked for."""
    if suffix == ".png":
        image = image_of(widget)
        return lambda: _compressed(image)
    with _buffer() as buffer:
        _paint(widget, (_svg if suffix == ".svg" else _pdf)(widget, buffer))
        data = bytes(buffer.data().data())
    if suffix == ".svg":
        data = outlined(data.decode(), widget.logicalDpiX()).encode()
    return lambda: iter([data])


def _svg(widget: QWidget, buffer: QBuffer) -> QPaintDevice:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default knows no clipping
    generator.setOutputDevice(buffer)
    generator.setResolution(widget.logicalDpiX())
    generator.setSize(widget.size())
    generator.setViewBox(QRect(QPoint(), widget.size()))
    generator.setTitle(tr("Figure"))  # which a browser shows in its tab
    generator.setDescription(tr("Made with Logistic Lab"))
    return generator


def _pdf(widget: QWidget, buffer: QBuffer) -> QPaintDevice:
    writer = QPdfWriter(buffer)
    inches = QSizeF(widget.size()) / widget.logicalDpiX()
    writer.setCreator("Logistic Lab")
    writer.setResolution(widget.logicalDpiX())
    writer.setPageSize(
        QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    return writer


def _compressed(image: QImage) -> Iterator[bytes]:
    with _buffer() as buffer:
        if not QImageWriter(buffer, b"png").write(image):
            raise InputError(tr("The picture could not be made. Try SVG or PDF."))
        yield bytes(buffer.data().data())


@contextmanager
def _buffer() -> Iterator[QBuffer]:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    yield buffer
    buffer.close()


def _paint(widget: QWidget, device: QPaintDevice) -> None:
    with QPainter(device) as painter:
        painter.fillRect(widget.rect(), Qt.GlobalColor.white)
        if isinstance(widget, DrawnFigure):
            widget.draw(painter)
        _paint_children(widget, painter)


def _paint_children(parent: QWidget, painter: QPainter) -> None:
    """One by one, since plots and boxes are painted otherwise than on the screen."""
    children = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for child in children:
        if child.isVisible() and not child.isWindow() and not isinstance(child, QScrollBar):
            painter.save()
            painter.translate(child.pos())
            painter.setClipRect(child.rect(), Qt.ClipOperation.IntersectClip)
            _paint_child(child, painter)
            painter.restore()


def _paint_child(widget: QWidget, painter: QPainter) -> None:
    if isinstance(widget, Plot):
        cover = widget.findChild(DrawnFigure)  # the plot in three dimensions
        (cover.draw if cover and cover.isVisible() else widget.paint_uncached)(painter)
    elif isinstance(widget, QComboBox):  # what it has chosen may be the only title of an axis
        painter.setFont(widget.font())
        painter.setPen(QColor(PRINT.ink))
        painter.drawText(widget.rect(), Qt.AlignmentFlag.AlignVCenter, widget.currentText())
    else:
        _render(widget, painter)
        _paint_children(widget, painter)


def _render(widget: QWidget, painter: QPainter) -> None:
    if not isinstance(painter.device(), QSvgGenerator):
        widget.render(painter, QPoint(), renderFlags=QWidget.RenderFlag(0))
        return
    # Qt's SVG leaves a widget's own clips at the page's origin, which blanks a table's cells.
    recording = QPicture()
    with QPainter(recording) as recorder:
        _render(widget, recorder)
    painter.drawPicture(0, 0, recording)
