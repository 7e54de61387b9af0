"""A small ./run dist, whose wheel and tarball work outside the checkout."""

import platform
import shutil
import sys
import zipfile

import pytest

from generator.paths import ROOT

pytest.importorskip("auditwheel", reason="auditwheel is not installed; .ci/run shows how")
pytestmark = pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")

ONLY = "nppsSum_32f,nppsMalloc_8u,nppiAbs_16s_C1IR"
ANSWER = "12.0: sum 7, next 77, status -14 1\n"


@pytest.fixture(scope="module")
def dist(sh, tmp_path_factory):
    tree = tmp_path_factory.mktemp("checkout")
    sh(
        f"git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t {tree}",
        cwd=ROOT,
    )
    sh(f"./run dist -Donly={ONLY}", cwd=tree)
    published = (tree / "dist").rename(tmp_path_factory.mktemp("published") / "dist")
    shutil.rmtree(tree)
    return published


@pytest.fixture(scope="module")
def unpacked(sh, dist):
    sh("tar xf dist/*.tar.gz", cwd=dist.parent)
    return next(dist.parent.glob("pixmill-*"))


@pytest.fixture
def client(sh, here, unpacked):
    flags = f"-DPIXMILL_NPP_EDITION=120 -DPIXMILL_NO_CUDA_HEADERS -I{unpacked}/include/pixmill"
    sh(f"gcc -c sizes_client.c {flags}", cwd=here)
    return here


def test_one_wheel_serves_every_python_and_has_the_notices(dist):
    (wheel,) = dist.glob("*.whl")
    assert wheel.name.endswith(f"-py3-none-manylinux_2_34_{platform.machine()}.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {"LICENSE", "NOTICE"} <= {name.partition("/licenses/")[2] for name in names}
    assert [name for name in names if ".libs" in name] == []


def test_the_tarball_works_wherever_it_is_unpacked(sh, client, unpacked):
    flags = f"$(PKG_CONFIG_PATH={unpacked}/lib/pkgconfig pkg-config --libs pixmill-npp-12.0)"
    sh(f"gcc sizes_client.o {flags}", cwd=client)
    assert sh("./a.out", cwd=client, LD_LIBRARY_PATH=unpacked / "lib/pixmill-npp-12.0") == ANSWER
    assert (unpacked / "share/doc/pixmill/NOTICE").exists()


def test_the_wheels_command_starts_a_program(sh, client, dist, unpacked):
    sh(
        f"{sys.executable} -m pip install -q --no-deps --no-index --target site {dist}/*.whl",
        cwd=client,
    )
    sh(f"gcc sizes_client.o -L{unpacked}/lib -lpixmill-npp-12.0", cwd=client)
    assert sh("site/bin/pixmill run ./a.out", cwd=client, PYTHONPATH="site") == ANSWER
    info = sh("site/bin/pixmill info", cwd=client, PYTHONPATH="site")
    assert "the CPU, sm_75, sm_80, sm_86, sm_90, sm_100, sm_120\n" in info
