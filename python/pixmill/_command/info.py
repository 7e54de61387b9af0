"""`pixmill info`: what was built, and what this machine offers it."""

from __future__ import annotations

import ctypes
from pathlib import Path

from .._library import entry_point, gpu_count, gpu_obstacle
from .._nvrtc import load_nvrtc
from .._version import __version__, gpu_architectures
from .programs import offer

# Of the driver's CUdevice_attribute.
_CAPABILITY_MAJOR, _CAPABILITY_MINOR = 75, 76


def info() -> None:
    load_nvrtc()
    driver, cards = _driver_and_cards()
    facts = {
        "pixmill": f"{__version__}, in {Path(__file__).resolve().parents[1]}",
        "functions": f"{len(offer()['functions']):,}",
        "editions": ", ".join(edition["name"] for edition in offer()["editions"]),
        "built for": ", ".join(["the CPU", *(f"sm_{name}" for name in gpu_architectures)]),
        "driver": driver,
        **{f"GPU {index}": card for index, card in enumerate(cards)},
        "NVRTC": (entry_point("pixmillFuseCompiler")() or b"none, so nothing fuses").decode(),
        "usable GPUs": "; ".join(filter(None, [str(gpu_count()), gpu_obstacle()])),
    }
    print("\n".join(f"{name + ':':13}{fact}" for name, fact in facts.items()))


def _driver_and_cards() -> tuple[str, list[str]]:
    """From the driver itself, which also knows the cards that this build cannot use."""
    try:
        cuda = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return "none", []

    def answer(function: str, *arguments: int) -> int:
        number = ctypes.c_int()
        cuda[function](ctypes.byref(number), *arguments)
        return number.value

    def card(index: int) -> str:
        device, name = answer("cuDeviceGet", index), ctypes.create_string_buffer(256)
        cuda.cuDeviceGetName(name, len(name), device)
        major = answer("cuDeviceGetAttribute", _CAPABILITY_MAJOR, device)
        minor = answer("cuDeviceGetAttribute", _CAPABILITY_MINOR, device)
        return f"{name.value.decode()} (sm_{major}{minor})"

    version = answer("cuDriverGetVersion")
    driver = f"for CUDA {version // 1000}.{version % 1000 // 10}"
    if error := cuda.cuInit(0):
        return f"{driver}, which finds no GPU (error {error})", []
    return driver, list(map(card, range(answer("cuDeviceGetCount"))))
