"""Draws a benchmark run's JSON as the chart in docs/performance.md. Needs Matplotlib."""

from __future__ import annotations

import argparse
from collections import defaultdict
from pathlib import Path

import matplotlib.pyplot as plt
from report import Row, mean, read_run, speedup


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the file from --benchmark_out")
    parser.add_argument("picture", type=Path)
    options = parser.parse_args()
    device, rows, _ = read_run(options.run)
    sets: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.scene == "4k" and row.headline:
            sets[row.spec.replace("_", " ")].append(row)
    names = sorted(sets, key=lambda name: mean(sets[name], speedup))

    figure, axes = plt.subplots(figsize=(8, 1.4 + 0.3 * len(names)), layout="constrained")
    labels = [f"{name} ({len(sets[name])})" for name in names]
    bars = axes.barh(labels, [mean(sets[name], speedup) for name in names], label="pixmill")
    axes.bar_label(bars, fmt="%.2f", label_type="center", color="white")
    limits = [mean(sets[name], lambda row: row.npp / row.copy) for name in names]
    axes.plot(limits, labels, "k|", markersize=12, label="a plain copy")
    axes.axvline(1, color="grey", linewidth=1, label="NPP")
    axes.set(xlabel="speed beside NPP, geometric mean", title=f"3840×2160 on {device}")
    axes.legend(loc="lower right")
    figure.savefig(options.picture, dpi=100)


if __name__ == "__main__":
    main()
