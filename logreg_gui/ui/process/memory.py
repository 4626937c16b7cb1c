"""Handing freed memory back to the system."""

import ctypes
import sys


def give_back_memory() -> None:
    """glibc keeps what each thread has freed: some 100 MB after reading a million rows."""
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)
