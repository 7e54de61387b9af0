"""Draws a benchmark run's JSON as the chart in docs/performance.md. Needs Matplotlib."""

from __future__ import annotations

import argparse
import math
from collections import defaultdict
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from report import Row, mean, read_run, speedup


def _draw(axes: Axes, sets: dict[str, list[Row]]) -> None:
    labels = [f"{name} ({len(rows)})" for name, rows in sets.items()]
    speeds = [mean(rows, speedup) for rows in sets.values()]
    bars = axes.barh(labels, speeds, label="pixmill")
    axes.bar_label(bars, fmt="%.2f", label_type="center", color="white")
    limits = [mean(rows, lambda row: row.npp / row.copy) for rows in sets.values()]
    axes.plot(limits, labels, "k|", markersize=12, label="a plain copy, if in range")
    axes.axvline(1, color="orange", linewidth=1, label="NPP")
    axes.set(xlabel="speed beside NPP, geometric mean", xlim=(0, 1.2 * max(speeds)))
    axes.margins(y=0.01)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the file from --benchmark_out")
    parser.add_argument("picture", type=Path)
    options = parser.parse_args()
    device, rows, _ = read_run(options.run)
    sets: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        # A region's time depends on its picture, so regions.py times those.
        is_timed = not math.isnan(row.npp) and not row.spec.startswith("regions/")
        if row.scene == "4k" and row.headline and is_timed:
            sets[row.spec.rpartition("/")[2].replace("_", " ")].append(row)
    names = sorted(sets, key=lambda name: mean(sets[name], speedup))

    half = len(names) // 2
    figure, panels = plt.subplots(1, 2, figsize=(12, 1.2 + 0.24 * half), layout="constrained")
    _draw(panels[0], {name: sets[name] for name in names[half:]})
    _draw(panels[1], {name: sets[name] for name in names[:half]})
    panels[0].legend(loc="lower right")
    figure.suptitle(f"3840×2160 on {device}")
    figure.savefig(options.picture, dpi=80)


if __name__ == "__main__":
    main()
