"""How many threads the linear algebra may use. Import this before NumPy."""

import os

from threadpoolctl import threadpool_limits

# For the libraries that have yet to load. Nothing else limits Accelerate, which macOS has.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["VECLIB_MAXIMUM_THREADS"] = "1"


def use_one_thread() -> None:
    """More would fight each other and the GUI thread. Every program then gives the same bits."""
    threadpool_limits(1)
