"""Counts coins that touch, and writes a picture with each in its own colour.

    python count_coins.py [PICTURE] [--out coins.png]

It takes bright, round things on a dark ground. Without a picture it draws some.
"""

from __future__ import annotations

import argparse
from typing import Any

import numpy as np
import pixmill
from PIL import Image, ImageDraw

# In pixels. A mark is a dark spot on a coin, and has less area than a gap between three coins.
SMALLEST_RADIUS, LARGEST_RADIUS, LARGEST_MARK = 10, 40, 20


def draw_coins() -> Any:
    """Thirty, of which each but the first touches another."""
    random = np.random.default_rng(4)
    rows, columns = np.mgrid[:480, :640]
    scene = np.full(rows.shape, 50.0)
    coins = [(240.0, 320.0, 36.0)]
    while len(coins) < 30:
        row, column, reach = coins[random.integers(len(coins))]
        radius, angle = random.uniform(24, 38), random.uniform(0, 2 * np.pi)
        row += (reach + radius - 3) * np.sin(angle)
        column += (reach + radius - 3) * np.cos(angle)
        is_clear = all(np.hypot(row - r, column - c) > radius + s - 4 for r, c, s in coins)
        if is_clear and 45 < row < 435 and 45 < column < 595:
            coins.append((row, column, radius))
    for row, column, radius in coins:
        scene[np.hypot(rows - row, columns - column) < radius] = random.uniform(160, 220)
    return (scene + random.normal(0, 14, scene.shape)).clip(0, 255).astype(np.uint8)


def separate(grey: Any) -> Any:
    """A label for each coin."""
    smooth = pixmill.filter_gauss(grey, 5)
    # What is left under a window that no coin can hold is the ground, however unevenly it is lit.
    window = 2 * LARGEST_RADIUS + 1
    relief = smooth - pixmill.filter_max(pixmill.filter_min(smooth, window), window)
    # Otsu's threshold lies midway, and would cut into the duller coins.
    dark_parts = pixmill.label(relief <= 0.7 * pixmill.threshold_otsu(relief))
    is_mark = pixmill.region_stats(dark_parts)["area"] <= LARGEST_MARK
    is_coin = np.append(True, is_mark)[dark_parts]
    # A coin's middle is further from the ground than anything near it.
    depth = pixmill.distance_transform(is_coin)
    is_middle = depth > pixmill.filter_max(depth, 2 * SMALLEST_RADIUS + 1) - 2
    markers = pixmill.label(is_middle & (depth >= SMALLEST_RADIUS))
    return pixmill.watershed(-depth, markers, is_coin)


def main() -> None:
    parser = argparse.ArgumentParser(description="Counts coins that touch.")
    parser.add_argument("picture", nargs="?")
    parser.add_argument("--out", default="coins.png")
    arguments = parser.parse_args()
    grey = (
        np.asarray(Image.open(arguments.picture).convert("L"))
        if arguments.picture
        else draw_coins()
    )

    labels = separate(grey)
    centres = pixmill.region_stats(labels)["centroid"]
    hues = np.arange(len(centres) + 1)[:, None] * 2.4 + [0, 2.1, 4.2]
    colours = 0.75 + 0.45 * np.sin(hues)
    colours[0] = 1
    picture = Image.fromarray((grey[..., None] * colours[labels]).clip(0, 255).astype(np.uint8))
    for number, (row, column) in enumerate(centres, 1):
        ImageDraw.Draw(picture).text((column, row), str(number), "black", anchor="mm", font_size=16)
    picture.save(arguments.out)
    print(f"{len(centres)} coins; see {arguments.out}")


if __name__ == "__main__":
    main()
