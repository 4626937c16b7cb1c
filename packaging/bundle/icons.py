"""Each system's icon file, from resources/icon.svg."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from bundle import ROOT

SOURCE = ROOT / "resources" / "icon.svg"
SIDE = 1024


def write_icons(folder: Path) -> None:
    image = QImage(SIDE, SIDE, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SOURCE)).render(painter)
    picture = Image.frombytes("RGBA", (SIDE, SIDE), bytes(image.constBits()))
    for suffix in (".ico", ".icns"):  # each holds all the sizes that its system asks for
        picture.save(folder / f"icon{suffix}")
    for side in (48, 256):
        picture.resize((side, side), Image.Resampling.LANCZOS).save(folder / f"icon-{side}.png")
