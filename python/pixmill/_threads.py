"""How many threads a call on the CPU uses."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from contextlib import contextmanager

from ._library import entry_point, report


def thread_count() -> int:
    """The most threads that a call on the CPU from this thread uses."""
    return int(entry_point("pixmillThreadCount")())


def set_thread_count(count: int) -> None:
    """Sets that for the whole process. 0 leaves it to PIXMILL_THREADS, or else to the machine."""
    # ctypes would wrap a larger number round.
    fitted = max(-1, min(operator.index(count), 2**31 - 1))
    if status := entry_point("pixmillSetThreadCount")(fitted):
        report(status, stacklevel=2)


@contextmanager
def on_one_thread() -> Iterator[None]:
    """For a task of a scheduler that already gives each core a task."""
    set_local_count = entry_point("pixmillSetLocalThreadCount")
    set_local_count(1)
    try:
        yield
    finally:
        set_local_count(0)
