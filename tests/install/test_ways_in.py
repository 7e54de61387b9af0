"""Each way to move a program over, as docs/migrating.md gives it."""

import ctypes
import re
import shutil
import sys

import pytest

from generator.paths import ROOT
from generator.spec.vocabulary import LIBRARIES

ANSWER = "32767 5 7\n"


@pytest.fixture
def pkg_config(prefix, libdir):
    return f"pkg-config --define-variable=prefix={prefix} {libdir}/pkgconfig/pixmill.pc"


def test_pkg_config(sh, here, libdir, pkg_config):
    sh(f"gcc -std=c99 client.c $({pkg_config} --cflags --libs) -o client", cwd=here)
    assert sh("./client", cwd=here, LD_LIBRARY_PATH=libdir) == ANSWER


def test_static_linking(sh, here, pkg_config):
    flags = sh(f"{pkg_config} --static --cflags --libs").replace("-lpixmill", "-l:libpixmill.a")
    sh(f"gcc client.c -o client {flags}", cwd=here)
    assert "pixmill" not in sh("readelf -d client", cwd=here)
    assert sh("./client", cwd=here) == ANSWER


def test_an_unchanged_link_line(sh, here, libdir, headers):
    folder = libdir / "pixmill-npp"
    sh("gcc client.c -lnppial -lnppc -o client", cwd=here, CPATH=headers, LIBRARY_PATH=folder)
    assert sh("./client", cwd=here, LD_LIBRARY_PATH=folder) == ANSWER


def test_an_unchanged_static_link_line(sh, here, libdir, headers, toolkit):
    libraries = f"-lnppial_static -lnppc_static -L{toolkit}/lib64 -lcudart_static"
    sh(f"g++ -xc client.c -I{headers} -L{libdir}/pixmill-npp {libraries} -o client", cwd=here)
    assert sh("./client", cwd=here) == ANSWER


def test_find_package(sh, here, prefix):
    sh(f"cmake -S cmake_package -B b -DCMAKE_PREFIX_PATH={prefix} && cmake --build b", cwd=here)
    assert sh("b/client", cwd=here) == ANSWER


@pytest.mark.usefixtures("toolkit")
def test_an_unchanged_cmake_project(sh, here, libdir, headers):
    configure = f"cmake -S cmake_toolkit -B b -DCMAKE_PREFIX_PATH={libdir}/pixmill-npp"
    sh(f"{configure} && cmake --build b", cwd=here, CPATH=headers)
    assert "libpixmill-npp-13.0.so.0" in sh("readelf -d b/client", cwd=here)
    assert sh("b/client", cwd=here) == ANSWER


@pytest.mark.parametrize(
    ("project", "root"),
    [("cmake_toolkit", "CUDAToolkit_ROOT"), ("cmake_legacy", "CUDA_TOOLKIT_ROOT_DIR")],
)
def test_a_cmake_project_that_finds_nvidias_npp(sh, here, libdir, toolkit_with_npp, project, root):
    configure = f"cmake -S {project} -D{root}={toolkit_with_npp}"
    sh(f"{configure} -B plain", cwd=here)
    assert f"={toolkit_with_npp}/" in sh("grep CUDA_nppial_LIBRARY: plain/CMakeCache.txt", cwd=here)
    redirect = f"-DCMAKE_PROJECT_INCLUDE={libdir}/pixmill-npp/pixmill.cmake"
    sh(f"{configure} -B b {redirect} && cmake --build b", cwd=here)
    assert "libnpp" not in sh("readelf -d b/client", cwd=here)
    assert sh("b/client", cwd=here) == ANSWER


@pytest.mark.parametrize("ending", ["", "_static"])
def test_an_unchanged_nvcc_line(sh, here, libdir, headers, toolkit_with_npp, ending):
    folder = libdir / "pixmill-npp"
    shutil.copy(here / "client.c", here / "client.cu")
    line = f"{toolkit_with_npp}/bin/nvcc client.cu -lnppial{ending} -lnppc{ending} -o client"
    sh(line, cwd=here, NVCC_PREPEND_FLAGS=f"-I{headers} -L{folder} -Xlinker -rpath={folder}")
    assert "libnpp" not in sh("readelf -d client", cwd=here)
    assert sh("./client", cwd=here) == ANSWER


def test_a_meson_subproject_without_cuda(sh, here):
    copy = here / "meson_subproject/subprojects/pixmill"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns("build*", ".*"))
    options = "-Dpixmill:only=nppiAbs_16s_C1IR -Dpixmill:cuda=disabled --force-fallback-for=pixmill"
    assert "CPU back end alone" in sh(f"meson setup b meson_subproject {options}", cwd=here)
    sh("ninja -C b", cwd=here)
    assert sh("b/client", cwd=here) == ANSWER
    exported = sh("nm -D --defined-only b/subprojects/pixmill/libpixmill.so", cwd=here)
    assert re.findall(r" (nppi\w+)@", exported) == ["nppiAbs_16s_C1IR", "nppiAbs_16s_C1IR_Ctx"]


def test_dlopen_by_npps_names(sh, libdir, edition):
    endings = [".so", f".so.{edition.version[0]}"]
    names = [f"lib{library}{ending}" for library in LIBRARIES for ending in endings]
    script = f"import ctypes; print({{bool(ctypes.CDLL(n).pixmillLastError) for n in {names}}})"
    assert (
        sh(f'{sys.executable} -c "{script}"', LD_LIBRARY_PATH=libdir / edition.folder) == "{True}\n"
    )


@pytest.mark.parametrize("where", ["host", "gpu"])
def test_a_binary_linked_against_nvidias_npp(sh, here, libdir, toolkit, nvidia_npp, where):
    if where == "gpu" and ctypes.CDLL(str(libdir / "libpixmill.so.0")).pixmillGpuCount() == 0:
        pytest.skip("no GPU")
    include, folder = nvidia_npp
    libraries = " ".join(f"-l:libnpp{name}.so.13" for name in ("if", "ig", "isu", "s", "c"))
    sh(
        f"gcc npp13_client.c -I{include} -I{toolkit}/include -L{folder} {libraries} "
        f"-Wl,--enable-new-dtags,-rpath,{folder} "
        f"-L{toolkit}/lib64 -lcudart_static -lstdc++ -o client",
        cwd=here,
    )
    theirs = sh(f"./client {where}", cwd=here).split("\n", 1)
    ours = sh(
        f"LD_LIBRARY_PATH={libdir}/pixmill-npp:$LD_LIBRARY_PATH ./client {where}", cwd=here
    ).split("\n", 1)
    assert (theirs[0], ours[0]) == ("NVIDIA", "pixmill")
    assert ours[1] == theirs[1]


def test_the_image_class_example(sh, here, libdir, pkg_config):
    shutil.copy(ROOT / "examples/image_class.cpp", here)
    sh(
        f"g++ -std=c++17 -Wall -Wextra -Werror image_class.cpp $({pkg_config} --cflags --libs)",
        cwd=here,
    )
    assert (
        sh(f"LD_LIBRARY_PATH={libdir}:$LD_LIBRARY_PATH ./a.out", cwd=here)
        == "largest change: 4000\n"
    )


def test_the_nv12_example(sh, here, libdir, pkg_config):
    shutil.copy(ROOT / "examples/nv12_scale.c", here)
    sh(f"gcc -std=c99 -Wall -Wextra -Werror nv12_scale.c $({pkg_config} --cflags --libs)", cwd=here)
    lines = sh(f"LD_LIBRARY_PATH={libdir}:$LD_LIBRARY_PATH ./a.out", cwd=here).splitlines()
    colours = [[int(word) for word in line.split()[-3:]] for line in lines]
    primaries = [[255, 0, 0], [0, 255, 0], [0, 0, 255]]
    assert colours == [pytest.approx(colour, abs=3) for colour in primaries]


def test_nothing_is_installed_under_a_name_that_the_toolkit_has(prefix, libdir):
    assert [path.name for path in (prefix / "include").iterdir()] == ["pixmill"]
    assert list(libdir.glob("libnpp*")) == []
    assert sum(path.is_file() for path in libdir.glob("pixmill-npp/libnpp*")) == 3 * len(LIBRARIES)
