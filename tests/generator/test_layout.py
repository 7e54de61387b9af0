"""How the tree is arranged."""

import re
import shutil
import subprocess

import pytest

from generator.c.files import build_files, forwarding_headers
from generator.emit import write
from generator.paths import ROOT, RUNTIME, SPECS, feature_of
from generator.spec.skeletons import SKELETONS

LEVELS = {"core": 0, "gpu": 1, "cpu": 1, "fusion": 2, "skeletons": 2, "ops": 3}
HEADERS = sorted(path for path in RUNTIME.rglob("*") if path.suffix in (".hpp", ".cuh"))


def test_includes_run_one_way():
    def is_wrong(own, other):
        return other != own and LEVELS.get(other, -1) >= LEVELS[own]

    wrong = [
        f"{path.relative_to(ROOT)} includes {header}"
        for path in (*HEADERS, *RUNTIME.rglob("*.cpp"))
        for header in re.findall(r'#include "(.*)"', path.read_text())
        if is_wrong(path.relative_to(RUNTIME).parts[0], header.partition("/")[0])
        or ".." in header
        or (header.endswith(".cuh") and path.suffix != ".cuh")
    ]
    assert wrong == []


@pytest.mark.parametrize("compiler", ["g++", "nvcc"])
def test_all_headers_compile_together_under_their_own_and_their_released_paths(
    spec, tmp_path, compiler
):
    if not shutil.which(compiler):
        pytest.skip(f"no {compiler}")
    released = forwarding_headers()
    write(build_files(spec, []) | released, tmp_path)
    paths = [*(str(path.relative_to(RUNTIME)) for path in HEADERS), *released]
    is_cuda = compiler == "nvcc"
    source = tmp_path / ("all.cu" if is_cuda else "all.cpp")
    source.write_text("".join(f'#include "{p}"\n' for p in paths if is_cuda or p.endswith(".hpp")))
    flags = (
        ["--expt-relaxed-constexpr", "-w", "-ptx"]
        if is_cuda
        else ["-fsyntax-only", "-DPIXMILL_NO_CUDA_HEADERS"]
    )
    includes = [f"-I{folder}" for folder in (RUNTIME, ROOT / "include", tmp_path)]
    done = subprocess.run(
        [compiler, "-std=c++20", *flags, *includes, source],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[:3000]


def test_each_skeleton_is_in_the_table_and_states_a_concept():
    folders = {folder.name: folder for folder in (RUNTIME / "skeletons").iterdir()}
    assert folders.keys() == SKELETONS.keys()
    assert [
        name for name, f in folders.items() if "concept " not in (f / "job.hpp").read_text()
    ] == []


def test_one_path_names_a_family_everywhere():
    features = {feature_of(file) for file in SPECS.rglob("*.yaml")}
    recorded = (ROOT / "tests/recorded").glob("*/*.txt")
    own_kernels = (path.parent for path in RUNTIME.glob("ops/*/*/gpu.cuh"))
    assert {f"{path.parent.name}/{path.stem}" for path in (*recorded, *own_kernels)} <= features
