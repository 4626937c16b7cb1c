"""Small pictures of scenes. Only those in sight are made, one at a time, on a worker."""

from collections.abc import Generator, Sequence
from functools import partial

from PySide6.QtCore import QObject, QSize
from PySide6.QtGui import QImage

from logreg_gui.experiment.documents.lesson import Scene
from logreg_gui.ui.documents.scene_pictures import picturing_scene, thumbnail
from logreg_gui.ui.jobs.runner import Runner
from logreg_gui.ui.look.theme import Theme

MOST_KEPT = 100
SHAPE = 0.6  # the height of one, in widths
Wish = tuple[Scene, QSize, Theme]


class Thumbnails(Runner):
    """`updated` is emitted when there is a new one."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._images: dict[object, QImage] = {}
        self._wishes: list[Wish] = []
        self._under_way: Wish | None = None
        self.failed.connect(self._leave_blank)

    def image(self, scene: Scene, theme: Theme) -> QImage | None:
        """Perhaps of another size, until that which is wished for is ready."""
        return self._images.get(_key(scene, theme))

    def wish(self, scenes: Sequence[Scene], size: QSize, theme: Theme) -> None:
        """For these, and no longer for any others."""
        self._wishes = [(scene, size, theme) for scene in scenes]
        if self._under_way not in self._wishes:
            self._begin_next()

    def rest(self) -> None:
        self._wishes = []
        self._begin_next()
        self.updated.emit()

    def _begin_next(self) -> None:
        self.drop()
        self._under_way = wish = next(filter(self._is_missing, self._wishes), None)
        if wish:
            self.start(partial(_drawing, *wish), self._take)

    def _is_missing(self, wish: Wish) -> bool:
        scene, size, theme = wish
        image = self.image(scene, theme)
        return image is None or not (image.isNull() or image.size() == size)

    def _take(self, image: QImage) -> None:
        assert self._under_way
        scene, _, theme = self._under_way
        self._images[_key(scene, theme)] = image
        if len(self._images) > MOST_KEPT + len(self._wishes):
            del self._images[next(iter(self._images))]
        self._begin_next()

    def _leave_blank(self) -> None:
        """The scene itself will say what is wrong with it."""
        self._take(QImage())


def size_for(width: float, ratio: float) -> QSize:
    """In the screen's pixels, of which there are `ratio` to one of Qt's."""
    return QSize(max(round(width * ratio), 16), max(round(SHAPE * width * ratio), 10))


def _key(scene: Scene, theme: Theme) -> object:
    return scene.experiment, scene.display, scene.iteration, scene.plays, bool(scene.answer), theme


def _drawing(scene: Scene, size: QSize, theme: Theme) -> Generator[None, None, QImage]:
    return thumbnail((yield from picturing_scene(scene)), size, theme)
