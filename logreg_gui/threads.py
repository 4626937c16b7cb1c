"""How many threads the linear algebra may use."""

import os

from threadpoolctl import threadpool_limits


def use_one_thread() -> None:
    """More would fight each other and the GUI thread. Both programs then give the same bits."""
    threadpool_limits(1)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for SciPy's own, which is loaded when first needed
