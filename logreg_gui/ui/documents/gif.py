"""Pictures as an animated GIF. Any thread may do it."""

from collections.abc import Generator, Sequence
from io import BytesIO

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, qRgb

COLOURS = 255  # which leaves one for the pixels that a frame does not change
FLAT_COLOURS = 12  # the commonest are kept exactly, so that paper stays white
SAMPLES = 8  # of the frames, from which the colours are chosen


def encoding(
    frames: Sequence[QImage], milliseconds: Sequence[int], colours: int = COLOURS
) -> Generator[float, None, bytes]:
    """All frames share one palette and none is dithered, so what stands still does not flicker."""
    samples = np.unique(np.linspace(0, len(frames) - 1, SAMPLES).round().astype(int))
    palette = palette_of([frames[number] for number in samples], colours)
    pictures: list[Image.Image] = []
    for frame in frames:
        yield len(pictures) / len(frames)
        small = indexed(frame, palette)
        size, stride = (small.width(), small.height()), small.bytesPerLine()
        pictures.append(Image.frombytes("P", size, bytes(small.constBits()), "raw", "P", stride))
        pictures[-1].putpalette(b"".join(colour.to_bytes(4)[1:] for colour in palette))
    file = BytesIO()
    pictures[0].save(
        file,
        "GIF",
        save_all=True,
        append_images=pictures[1:],
        duration=list(milliseconds),
        loop=0,
        palette=pictures[0].palette,
        optimize=True,
    )
    return file.getvalue()


def palette_of(images: Sequence[QImage], most: int = COLOURS) -> list[int]:
    """A colour weighs as the root of its area, or thin lines would get none of their own."""
    pixels = np.concatenate([np.frombuffer(image.constBits(), np.uint32) for image in images])
    colours, areas = np.unique(pixels, return_counts=True)
    flat = colours[np.argsort(-areas)[:FLAT_COLOURS]].tolist()
    weighted = colours.repeat(np.sqrt(areas).astype(int)).astype("<u4")
    row = Image.frombytes("RGB", (len(weighted), 1), weighted.tobytes(), "raw", "BGRX")
    chosen = row.quantize(most - len(flat), Image.Quantize.MEDIANCUT).getpalette() or []
    return list(dict.fromkeys([*flat, *map(qRgb, chosen[::3], chosen[1::3], chosen[2::3])]))


def indexed(image: QImage, palette: list[int]) -> QImage:
    """Each pixel takes the nearest colour. Pillow's own choice is coarser, and shows bands."""
    nearest = Qt.ImageConversionFlag.ThresholdDither
    return image.convertToFormat(QImage.Format.Format_Indexed8, palette, nearest)
