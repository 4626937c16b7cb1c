"""One thread for NumPy's linear algebra during a fit, as the programs have all the time.

A fit's products are small. Sharing them out costs more than it saves, and while another program
has the second core, each of them waits for it.
"""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

NAMES = "scipy_openblas_{}_num_threads64_", "openblas_{}_num_threads"  # in wheels, and elsewhere


@contextmanager
def one_thread() -> Iterator[None]:
    """With a library other than OpenBLAS, and on Windows, it does nothing."""
    get, set_ = _switches()
    if (before := get()) == 1:  # also while another thread fits, which will put it back
        yield
        return
    set_(1)
    try:
        yield
    finally:
        set_(before)


@cache
def _switches() -> tuple[Any, Any]:
    library = ctypes.CDLL(import_module("numpy.linalg._umath_linalg").__file__)
    for name in NAMES:
        if hasattr(library, name.format("get")):
            return getattr(library, name.format("get")), getattr(library, name.format("set"))
    return (lambda: 1), None
