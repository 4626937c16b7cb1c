"""Names for the arrays that are passed around, and how large ones are walked."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
ALL = slice(None)


def row_blocks(rows: int, width: int) -> Iterator[slice]:
    """Slices of rows that stay in the processor's cache, yet are tall enough for fast products."""
    height = max(120_000 // width, 512, width)
    return (slice(start, start + height) for start in range(0, rows, height))


def fixed_sample(rows: int, most: int) -> Ints:
    """All the rows or, of more than `most`, always the same few."""
    if rows <= most:
        return np.arange(rows)
    return np.random.default_rng(0).choice(rows, most, replace=False)
