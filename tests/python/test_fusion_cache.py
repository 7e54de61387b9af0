"""Compiled kernels on the disk, and life without a compiler. Each run is a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pixmill
import pytest

pytestmark = pytest.mark.skipif(not pixmill.c.pixmillFuseCompiler(), reason="no NVRTC")

PROGRAM = """
import numpy as np, pixmill
chain = pixmill.fuse(lambda image: pixmill.mul_c(pixmill.add_c(image, 1), 3))
assert (chain(np.ones((4, 4), np.uint8)) == 6).all()
print(pixmill.explain())
"""


def start(cache, **settings):
    package = str(Path(pixmill.__file__).parents[1])
    settings |= {"PIXMILL_CACHE": str(cache), "PIXMILL_FUSE_FOR": "90", "PYTHONPATH": package}
    return subprocess.Popen(
        [sys.executable, "-c", PROGRAM],
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        text=True,
    )


def fuses(cache, **settings):
    process = start(cache, **settings)
    explanation = process.communicate()[0]
    assert process.returncode == 0
    assert explanation.startswith("fused") or "NVRTC was not found" in explanation
    return explanation.startswith("fused")


def is_cached(cache):
    return fuses(cache, PIXMILL_NVRTC="")


def test_processes_share_one_private_file(tmp_path):
    cache = tmp_path / "new" / "cache"
    assert not is_cached(cache)
    for process in [start(cache) for _ in range(3)]:
        assert process.communicate()[0].startswith("fused")
    (file,) = cache.iterdir()
    assert (cache.stat().st_mode & 0o777, file.stat().st_mode & 0o777) == (0o700, 0o600)
    assert is_cached(cache)


@pytest.mark.parametrize("damage", [lambda b: b[:-9], lambda b: b[:-1] + b"?", lambda b: b""])
def test_a_damaged_file_costs_a_compile(tmp_path, damage):
    assert fuses(tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert not is_cached(tmp_path)
    assert fuses(tmp_path)
    assert is_cached(tmp_path)


def test_a_folder_that_cannot_be_made_or_that_others_may_write_is_not_used(tmp_path):
    assert fuses(tmp_path)
    tmp_path.chmod(0o777)
    assert not is_cached(tmp_path)
    (file,) = tmp_path.iterdir()
    assert fuses(file / "below")


def test_the_oldest_kernels_make_room_and_other_files_stay(tmp_path):
    names = ["notes.kernel", *(f"{number:016x}.kernel" for number in range(3))]
    for age, name in enumerate(names):
        with (tmp_path / name).open("wb") as file:
            file.truncate(30 << 20)
        os.utime(tmp_path / name, (age, age))
    assert fuses(tmp_path)
    assert [name for name in names if not (tmp_path / name).exists()] == [names[1]]


def test_no_kernel_takes_a_predicate_from_a_saturating_minimum(tmp_path, monkeypatch):
    """ptxas 13.0 gets that predicate backwards, which only a GPU would otherwise show."""
    monkeypatch.setenv("PIXMILL_CACHE", str(tmp_path))
    monkeypatch.setenv("PIXMILL_FUSE_FOR", "90")
    image = np.zeros((8, 32, 4), np.uint8)
    pixmill.fuse(lambda a: pixmill.alpha_premul(pixmill.sub(pixmill.abs_diff(a, a), a)))(image)
    (file,) = tmp_path.iterdir()
    code = b"\x7fELF" + file.read_bytes().partition(b"\x7fELF")[2]
    low, high = np.frombuffer(code, "<u8", len(code) // 16 * 2).reshape(-1, 2).T
    saturates = np.isin(low & 0xFF, (0x46, 0x48)) & (high >> 12 & 1 == 1) & (low >> 12 & 15 == 7)
    assert saturates.any()
    assert not (saturates & (low & 0xFF == 0x48) & (high >> 17 & 7 != 7)).any()
