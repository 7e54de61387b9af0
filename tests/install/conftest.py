"""An installed pixmill outside the checkout, from the build that ./run test has made."""

import json
import os
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from generator.paths import ROOT
from generator.spec.editions import OWN_EDITION
from generator.spec.load import load_editions

EDITIONS = load_editions(ROOT / "spec/editions.yaml")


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


@pytest.fixture(scope="session")
def toolkit_with_npp(sh, toolkit, nvidia_npp, tmp_path_factory):
    """A CUDA Toolkit that has NVIDIA's NPP, as a full one does."""
    include, libraries = nvidia_npp
    if include.is_relative_to(toolkit):
        return toolkit
    root = tmp_path_factory.mktemp("cuda") / "toolkit"
    sh(f"cp -rs --dereference {toolkit} {root}")
    # nvcc finds the rest of its toolkit from its own place.
    sh(f"cp --remove-destination {toolkit}/bin/nvcc {root}/bin")
    for folder in {root, *root.glob("targets/*")}:
        sh(f"ln -s {include}/npp*.h {folder}/include")
        for place in folder.glob("lib*"):
            for library in libraries.glob("libnpp*.so.13"):
                (place / library.name).symlink_to(library)
                (place / library.stem).symlink_to(library)
    return root


@pytest.fixture(scope="session", params=EDITIONS, ids=lambda edition: edition.name)
def edition(request):
    return request.param


@pytest.fixture(scope="session")
def release(request, edition):
    """NVIDIA's headers and libraries of the release that the edition answers as."""
    if edition.name == OWN_EDITION:
        return request.getfixturevalue("nvidia_npp")
    version = ".".join(edition.version)
    for root in (ROOT / ".venv/npp-releases" / version).glob("nvidia/*"):
        if (root / "include/npp.h").exists():
            return root / "include", root / "lib"
    pytest.skip(f"NVIDIA's NPP {version} is not installed; .ci/run shows how")


@pytest.fixture
def here(tmp_path):
    return shutil.copytree(Path(__file__).parent, tmp_path / "clients")


@pytest.fixture
def passed_tests(sh, tmp_path):
    """Builds a small library, and runs on it the checks that ./run test has compiled."""

    def run(tree, options, references=()):
        build = tmp_path / "build"
        quick = "-Dcuda=disabled -Dtests=disabled -Doptimization=0"
        sh(f"meson setup {build} {options} {quick} && ninja -C {build} libpixmill.so.0", cwd=tree)
        archives = [ROOT / f"build/tests/lib{name}.a" for name in ("harness", "checks")]
        nvcc = shutil.which("nvcc")
        cuda = f"-L{Path(nvcc).resolve().parents[1]}/lib64 -lcudart_static" if nvcc else ""
        sh(
            f"g++ -std=c++20 -DPIXMILL_NO_CUDA_HEADERS -Igenerated -I'{ROOT}/include' "
            f"-I'{ROOT}/tests' generated/rows.cpp {shlex.join(map(str, references))} "
            f"-Wl,--whole-archive {shlex.join(map(str, archives))} -Wl,--no-whole-archive {cuda} "
            "$(pkg-config --libs gtest) -Wl,--disable-new-dtags,-rpath,'$ORIGIN' -o matrix && "
            "./matrix --gtest_filter='cpu/*-*/tall_image.*:*/editions.*' "
            "--gtest_brief --gtest_output=json",
            cwd=build,
        )
        suites = json.loads((build / "test_detail.json").read_text())["testsuites"]
        return {
            f"{suite['name']}.{test['name']}" for suite in suites for test in suite["testsuite"]
        }

    return run
