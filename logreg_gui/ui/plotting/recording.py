"""What a widget would paint now, kept to be painted later on any thread."""

from collections.abc import Callable

from PySide6.QtGui import QPainter, QPicture

Drawing = Callable[[QPainter], None]


def recorded(draw: Drawing) -> Drawing:
    """Noting the strokes is quick. It is turning them into pixels or a file that takes time."""
    strokes = QPicture()
    with QPainter(strokes) as recorder:
        draw(recorder)
    return lambda painter: painter.drawPicture(0, 0, strokes)
