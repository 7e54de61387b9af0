"""An installed pixmill outside the checkout, from the build that ./run test has made."""

import os
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from generator.paths import ROOT


@pytest.fixture(scope="session")
def sh():
    def run(line, *, cwd=None, **variables):
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        done = subprocess.run(
            line, shell=True, cwd=cwd, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{line}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"
        return done.stdout

    return run


@pytest.fixture(scope="session")
def prefix(sh, tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage")
    sh(f"meson install --no-rebuild -C {shlex.quote(str(ROOT / 'build'))} --destdir {stage}")
    return next(stage.rglob("include/pixmill/npp.h")).parents[2]


@pytest.fixture(scope="session")
def libdir(prefix):
    return next(prefix.rglob("pixmill-npp")).parent


@pytest.fixture(scope="session")
def headers(prefix):
    return prefix / "include/pixmill"


@pytest.fixture(scope="session")
def toolkit():
    nvcc = shutil.which("nvcc") or pytest.skip("no CUDA Toolkit")
    return Path(nvcc).resolve().parents[1]


@pytest.fixture(scope="session")
def nvidia_npp(toolkit):
    """NVIDIA's NPP 13, in the CUDA Toolkit or from the Python package nvidia-npp."""
    for root in (toolkit, Path(sysconfig.get_path("purelib")) / "nvidia/cu13"):
        for library in root.glob("lib*/libnppc.so.13"):
            return root / "include", library.parent
    pytest.skip("NVIDIA's NPP 13 is not installed")
