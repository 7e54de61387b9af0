"""Prints a benchmark run's JSON as Markdown tables of pixmill, NPP and a plain copy."""

from __future__ import annotations

import argparse
import json
import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Row:
    """Times are microseconds a call, and NaN where NPP did not run."""

    function: str
    setting: str
    scene: str
    spec: str
    op: str
    headline: bool
    ours: float
    npp: float
    copy: float
    host: float
    npp_host: float
    large: float  # for a batch, the same pixels as one image
    separate: float  # for a chain, pixmill's calls without a scope
    first: float  # and the host's time for its first scope


def read_run(path: Path) -> tuple[str, list[Row], list[str]]:
    """The device, the rows that ran, and a line for each that failed."""
    run = json.loads(path.read_bytes())
    rows, failures = [], []
    for entry in run["benchmarks"]:
        function, setting, scene = entry["name"].split("/")[:3]
        if entry.get("error_occurred"):
            failures.append(f"{function}/{setting}/{scene}: {entry['error_message']}")
            continue
        spec, op, *flags = entry["label"].split()
        keys = ("real_time", "npp_us", "copy_us", "host_us", "npp_host_us", "large_us")
        times = (entry.get(key, math.nan) for key in (*keys, "separate_us", "first_us"))
        rows.append(Row(function, setting, scene, spec, op, "headline" in flags, *times))
    return run["context"]["device"], rows, failures


def mean(rows: Iterable[Row], value: Callable[[Row], float]) -> float:
    """Of the rows that have the value."""
    values = [number for number in map(value, rows) if not math.isnan(number)]
    return statistics.geometric_mean(values) if values else math.nan


def speedup(row: Row) -> float:
    return row.npp / row.ours


def _print_table(heads: Sequence[str], lines: Iterable[Sequence[object]]) -> None:
    print()
    for line in (heads, ["---"] * len(heads), *lines):
        cells = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in line)
        print("|", " | ".join(cell.replace("nan", "") for cell in cells), "|")


def _print_rows(rows: Iterable[Row]) -> None:
    _print_table(
        ("function", "setting", "scene", "pixmill µs", "NPP µs", "copy µs", "NPP / pixmill"),
        ((r.function, r.setting, r.scene, r.ours, r.npp, r.copy, speedup(r)) for r in rows),
    )


def _print_summary(rows: Iterable[Row]) -> None:
    sets: dict[tuple[str, str, str], list[Row]] = defaultdict(list)
    for row in rows:
        sets[row.scene, row.op, row.setting].append(row)
        if row.headline:
            sets[row.scene, "all", "headline"].append(row)
    _print_table(
        (
            *("scene", "op", "setting", "functions", "NPP / pixmill", "worst"),
            *("pixmill / copy", "host µs", "NPP's host µs"),
        ),
        (
            (
                *(*key, len(members), mean(members, speedup), min(map(speedup, members))),
                mean(members, lambda row: row.ours / row.copy),
                mean(members, lambda row: row.host),
                mean(members, lambda row: row.npp_host),
            )
            for key, members in sorted(sets.items(), key=lambda item: item[0][0])
        ),
    )


def _print_batches(rows: Iterable[Row]) -> None:
    scenes: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        scenes[row.scene].append(row)
    _print_table(
        ("batch", "functions", "pixmill / one large image", "NPP's loop / pixmill"),
        (
            (scene, len(members), mean(members, lambda r: r.ours / r.large), mean(members, speedup))
            for scene, members in scenes.items()
        ),
    )


def _print_chains(rows: Iterable[Row]) -> None:
    _print_table(
        (
            *("chain", "scene", "NPP µs", "separate µs", "fused µs", "copy µs"),
            *("NPP / fused", "host µs", "first ms"),
        ),
        (
            (r.op, r.scene, r.npp, r.separate, r.ours, r.copy, speedup(r), r.host, r.first / 1000)
            for r in rows
        ),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the file from --benchmark_out")
    parser.add_argument("--summary", action="store_true", help="only the geometric means")
    options = parser.parse_args()
    device, rows, failures = read_run(options.run)
    print(f"Device: {device}")
    if not options.summary:
        _print_rows(rows)
    _print_summary(rows)
    if batches := [row for row in rows if not math.isnan(row.large)]:
        _print_batches(batches)
    if chains := [row for row in rows if not math.isnan(row.first)]:
        _print_chains(chains)
    for failure in failures:
        print("failed:", failure)


if __name__ == "__main__":
    main()
