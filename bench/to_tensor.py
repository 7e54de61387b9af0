"""Times to_tensor on a GPU beside torchvision and plain PyTorch, in wall time."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import pixmill
import torch
from torchvision.transforms.v2 import functional as vision

SHAPE = [224, 224]
MEAN, STD = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)
CALLS = 50


def microseconds(work: Callable[[], object]) -> float:
    """The best of five rounds."""
    times = []
    for _ in range(5):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(CALLS):
            work()
        torch.cuda.synchronize()
        times.append((time.perf_counter() - start) / CALLS * 1e6)
    return min(times)


def by_torchvision(images: Any, antialias: bool, scales: Any) -> Any:
    def resized(pixels: Any) -> Any:
        return vision.resize(pixels.movedim(-1, -3), SHAPE, antialias=antialias)

    small = torch.stack(list(map(resized, images))) if isinstance(images, list) else resized(images)
    return small.float().sub_(scales[0]).div_(scales[1])


def by_pytorch(images: Any, antialias: bool, scales: Any) -> Any:
    def resized(pixels: Any) -> Any:
        planes = pixels.reshape(-1, *pixels.shape[-3:]).permute(0, 3, 1, 2).float()
        return torch.nn.functional.interpolate(planes, SHAPE, mode="bilinear", antialias=antialias)

    small = torch.cat(list(map(resized, images))) if isinstance(images, list) else resized(images)
    return small.sub_(scales[0]).div_(scales[1])


def main() -> None:
    batch = torch.randint(256, (64, 375, 500, 3), dtype=torch.uint8, device="cuda")
    scenes = {
        "one 1080p frame": torch.randint(256, (1080, 1920, 3), dtype=torch.uint8, device="cuda"),
        "64 of 500×375, as a batch": batch,
        "64 of 500×375, as a list": [picture.clone() for picture in batch],
    }
    scales = torch.tensor([MEAN, STD], device="cuda")[..., None, None]
    print(
        "| pictures | antialias | pixmill, µs | torchvision | PyTorch | the better over pixmill |"
    )
    print("| --- | --- | ---: | ---: | ---: | ---: |")
    for name, images in scenes.items():
        for antialias in (False, True):
            ours = partial(
                pixmill.to_tensor, images, SHAPE, mean=MEAN, std=STD, antialias=antialias
            )
            peers = [
                partial(peer, images, antialias, scales) for peer in (by_torchvision, by_pytorch)
            ]
            torch.testing.assert_close(ours(), peers[1](), rtol=0, atol=2e-3)
            own, *others = map(microseconds, (ours, *peers))
            times = " | ".join(f"{taken:.0f}" for taken in (own, *others))
            print(
                f"| {name} | {'yes' if antialias else 'no'} | {times} | {min(others) / own:.1f} |"
            )


if __name__ == "__main__":
    main()
