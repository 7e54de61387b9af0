"""Draws filters' times against mask size, as in docs/performance.md. Needs Matplotlib."""

from __future__ import annotations

import argparse
import re
from pathlib import Path

import matplotlib.pyplot as plt
from report import Row, read_run

# These have a benchmark setting for each of many sizes.
_OPS = ("FilterBox", "FilterGaussAdvanced", "FilterMin", "Dilate", "FilterMedian")


def _side(row: Row) -> int:
    """Of a square mask, or else 0."""
    match = re.fullmatch(r"oMaskSize=(\d+)x\1|nFilterTaps=(\d+)", row.setting)
    return int(match[1] or match[2]) if match else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the file from --benchmark_out")
    parser.add_argument("picture", type=Path)
    options = parser.parse_args()
    device, rows, _ = read_run(options.run)

    figure, panels = plt.subplots(
        1, len(_OPS), figsize=(12, 3.6), sharey=True, layout="constrained"
    )
    for op, axes in zip(_OPS, panels, strict=True):
        timed = (row for row in rows if (row.function, row.scene) == (f"nppi{op}_8u_C1R", "4k"))
        own = sorted(filter(_side, timed), key=_side)
        sides = list(map(_side, own))
        axes.plot(sides, [row.npp for row in own], "o-", color="grey", label="NPP")
        axes.plot(sides, [row.ours for row in own], "o-", label="pixmill")
        axes.plot(sides, [row.copy for row in own], "k:", label="a plain copy")
        axes.set(title=op, xlabel="side of the mask", yscale="log", xticks=[3, 7, 15, 21, 31])
    panels[0].set_ylabel("µs a call")
    panels[0].legend()
    figure.suptitle(f"8u, one channel, 3840×2160 on {device}")
    figure.savefig(options.picture, dpi=80)


if __name__ == "__main__":
    main()
