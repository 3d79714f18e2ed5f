"""Handing freed memory back to the system."""

import ctypes
import platform


def release_freed_memory() -> None:
    """Counting frees many small arrays, whose pages glibc would keep: near 2 GB for six million words."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
