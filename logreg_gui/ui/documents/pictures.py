"""Any widget as a picture, which any thread may then paint as a PNG, SVG or PDF."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from math import ceil

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QComboBox, QScrollBar, QWidget

from logreg_gui.model import InputError
from logreg_gui.translation import tr
from logreg_gui.ui.documents.outlines import outlined
from logreg_gui.ui.look.theme import PRINT
from logreg_gui.ui.plotting.plot import Plot
from logreg_gui.ui.plotting.recording import Drawing, recorded
from logreg_gui.ui.views.table_figure import DrawnFigure, Tabular

PNG_WIDTH = 2000  # pixels at least, which fills a slide
Figure = AbstractContextManager[QWidget]  # laid out for as long as it is entered


@dataclass(frozen=True)
class Part:
    corner: QPoint
    clip: QRect
    draw: Drawing


@dataclass(frozen=True)
class Picture:
    """It holds no widget."""

    size: QSize
    dots_per_inch: int
    parts: tuple[Part, ...]

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(QRect(QPoint(), self.size), Qt.GlobalColor.white)
        for part in self.parts:
            painter.save()
            painter.setClipRect(part.clip, Qt.ClipOperation.IntersectClip)
            painter.translate(part.corner)
            part.draw(painter)
            painter.restore()

    def image(self, ratio: float | None = None) -> QImage:
        """With `ratio` pixels to one of the widget's."""
        ratio = ratio or ceil(PNG_WIDTH / self.size.width())
        image = QImage(self.size * ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            self.draw(painter)
        return image

    def file(self, suffix: str) -> Iterator[bytes]:
        """Nothing is painted until it is asked for."""
        yield {".png": self._png, ".svg": self._svg, ".pdf": self._pdf}[suffix]()

    def _png(self) -> bytes:
        return png_of(self.image())

    def _svg(self) -> bytes:
        with open_buffer() as buffer:
            generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default cannot clip
            generator.setOutputDevice(buffer)
            generator.setResolution(self.dots_per_inch)
            generator.setSize(self.size)
            generator.setViewBox(QRect(QPoint(), self.size))
            generator.setTitle(tr("Figure"))  # which a browser shows in its tab
            generator.setDescription(tr("Made with Logistic Lab"))
            with QPainter(generator) as painter:
                self.draw(painter)
            return outlined(bytes_of(buffer).decode(), self.dots_per_inch).encode()

    def _pdf(self) -> bytes:
        with open_buffer() as buffer:
            writer = pdf_writer(buffer, self.size, self.dots_per_inch)
            with QPainter(writer) as painter:
                self.draw(painter)
            return bytes_of(buffer)


def picture_of(figure: Figure) -> Picture:
    with figure as widget:
        return record((widget.as_figure() if isinstance(widget, Tabular) else None) or widget)


def record(widget: QWidget) -> Picture:
    parts = list(_parts_of_children(widget, QPoint(), widget.rect()))
    if isinstance(widget, DrawnFigure):
        parts.insert(0, Part(QPoint(), widget.rect(), widget.drawing()))
    return Picture(widget.size(), widget.logicalDpiX(), tuple(parts))


def pdf_writer(buffer: QBuffer, page: QSize, dots_per_inch: int) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    inches = QSizeF(page) / dots_per_inch
    writer.setCreator("Logistic Lab")
    writer.setResolution(dots_per_inch)
    writer.setPageSize(
        QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    return writer


def png_of(image: QImage) -> bytes:
    with open_buffer() as buffer:
        if not QImageWriter(buffer, b"png").write(image):
            raise InputError(tr("The picture could not be made. Try SVG or PDF."))
        return bytes_of(buffer)


@contextmanager
def open_buffer() -> Iterator[QBuffer]:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    yield buffer
    buffer.close()


def bytes_of(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())


def _parts_of_children(parent: QWidget, origin: QPoint, within: QRect) -> Iterator[Part]:
    """One by one, since plots and boxes are painted otherwise than on the screen."""
    children = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    for child in children:
        if child.isVisible() and not child.isWindow() and not isinstance(child, QScrollBar):
            corner = origin + child.pos()
            clip = within & QRect(corner, child.size())
            yield Part(corner, clip, _drawing_of(child))
            if not isinstance(child, Plot | QComboBox):
                yield from _parts_of_children(child, corner, clip)


def _drawing_of(widget: QWidget) -> Drawing:
    if isinstance(widget, Plot):
        cover = widget.findChild(DrawnFigure)  # the plot in three dimensions
        return (cover if cover and cover.isVisible() else widget).drawing()
    return recorded(partial(_draw_alone, widget))


def _draw_alone(widget: QWidget, painter: QPainter) -> None:
    if isinstance(widget, QComboBox):  # what it has chosen may be the only title of an axis
        painter.setFont(widget.font())
        painter.setPen(QColor(PRINT.ink))
        painter.drawText(widget.rect(), Qt.AlignmentFlag.AlignVCenter, widget.currentText())
    else:
        widget.render(painter, QPoint(), renderFlags=QWidget.RenderFlag(0))
