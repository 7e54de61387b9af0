"""A progress bar on standard error, which other lines can pass."""

from __future__ import annotations

import sys
from typing import TextIO

_WIDTH = 30


class Progress:
    def __init__(self, total: int, *, shown: bool) -> None:
        self._total, self._done, self._shown = total, 0, shown
        self._draw()

    def advance(self) -> None:
        self._done += 1
        self._draw()

    def print(self, line: str, file: TextIO) -> None:
        self._write(f"\r{' ' * len(self._bar())}\r")
        print(line, file=file, flush=True)
        self._draw()

    def _bar(self) -> str:
        return f"[{'#' * (_WIDTH * self._done // self._total):{_WIDTH}}] {self._done}/{self._total}"

    def _draw(self) -> None:
        self._write(f"\r{self._bar()}" + ("\n" if self._done == self._total else ""))

    def _write(self, text: str) -> None:
        if self._shown:
            print(text, end="", file=sys.stderr, flush=True)
