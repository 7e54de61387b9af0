"""Each edition's folder stands in for its release of NPP, and says that it does."""

import ctypes
import re

import numpy as np
import pytest
from pixmill._library import HOST_STREAM, Context

from generator.paths import ROOT
from generator.spec.vocabulary import LIBRARIES

STRICT = "-Wall -Wextra -Werror"


def answer_of(edition):
    step_error = {"13.2": -16}.get(edition.name, -14)
    return f"{edition.name}: sum 7, next 77, status {step_error} 1\n"


@pytest.fixture
def pkg_config(prefix, libdir):
    return f"PKG_CONFIG_PATH={libdir}/pkgconfig pkg-config --define-variable=prefix={prefix}"


def test_a_package_name_picks_the_edition(sh, here, libdir, pkg_config, edition):
    flags = f"$({pkg_config} --cflags --libs pixmill-npp-{edition.name})"
    sh(f"gcc -std=c99 {STRICT} sizes_client.c {flags}", cwd=here)
    assert sh("./a.out", cwd=here, LD_LIBRARY_PATH=libdir) == answer_of(edition)


def test_a_macro_picks_it_on_a_static_link_line(sh, here, libdir, headers, toolkit, edition):
    libraries = f"-lnpps_static -lnppial_static -lnppc_static -L{toolkit}/lib64 -lcudart_static"
    folders = f"-DPIXMILL_NPP_EDITION={edition.number} -I{headers} -L{libdir / edition.folder}"
    sh(f"g++ -xc {STRICT} sizes_client.c {folders} {libraries}", cwd=here)
    assert sh("./a.out", cwd=here) == answer_of(edition)


def test_a_cmake_target_picks_it(sh, here, prefix):
    (here / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.18)\nproject(client C)\nfind_package(pixmill REQUIRED)\n"
        "add_executable(client sizes_client.c)\ntarget_link_libraries(client pixmill::npp-12.0)\n"
    )
    sh(f"cmake -B b -DCMAKE_PREFIX_PATH={prefix} && cmake --build b", cwd=here)
    assert sh("b/client", cwd=here) == "12.0: sum 7, next 77, status -14 1\n"


def test_an_unknown_edition_does_not_compile(sh, headers):
    errors = sh(f"! gcc -fsyntax-only -DPIXMILL_NPP_EDITION=13 {headers}/npp.h 2>&1")
    assert "PIXMILL_NPP_EDITION must be one of 120, 124, 130, 132" in errors


def test_the_log_names_version_edition_and_device_once(sh, here, libdir, pkg_config, edition):
    sh(f"gcc sizes_client.c $({pkg_config} --cflags --libs pixmill-npp-{edition.name})", cwd=here)
    log = sh("./a.out 2>&1 >/dev/null", cwd=here, LD_LIBRARY_PATH=libdir, PIXMILL_LOG=1)
    first, *failures = log.splitlines()
    release = ".".join(edition.version[:3])
    assert re.fullmatch(
        rf"pixmill [\d.]+: edition {edition.name}, as NPP {release}, on \w.+", first
    )
    assert [line.split()[1] for line in failures] == [
        "nppsSum_32f_Ctx:",
        "nppsSumGetBufferSize_32f_Ctx:",
        "nppiAbs_16s_C1IR_Ctx:",
    ]
    assert sh("./a.out 2>&1 >/dev/null", cwd=here, LD_LIBRARY_PATH=libdir) == ""


def test_every_thread_of_a_batch_keeps_the_editions_ways(libdir):
    """13.2 rounds 0.75 up, where libpixmill truncates it."""
    edition = ctypes.CDLL(str(libdir / "pixmill-npp-13.2/libnppicc.so.13"))
    side, frames = 512, 64
    pixels = np.ones((frames, side, side), np.uint8)
    twist = (ctypes.c_float * 12)(0.75)
    stride = (ctypes.c_char_p * 2)(b"pSrcDst", side * side)
    edition.pixmillSetLocalThreadCount(4)
    edition.pixmillBatch(frames, stride, 1)
    status = edition.nppiColorTwist32f_8u_C1IR_Ctx(
        pixels.ctypes, side, ctypes.c_int64(side << 32 | side), twist, Context(HOST_STREAM)
    )
    edition.pixmillSetLocalThreadCount(0)
    assert (status, pixels.min(), pixels.max()) == (0, 1, 1)


def test_editions_and_libpixmill_keep_their_own_ways_in_one_process(libdir):
    paths = ["pixmill-npp-13.2/libnppial.so.13", "libpixmill.so.0", "pixmill-npp/libnppial.so.13"]
    libraries = [ctypes.CDLL(str(libdir / path)) for path in paths]
    pixels, two_by_two = (ctypes.c_short * 4)(), ctypes.c_int64(2 << 32 | 2)
    statuses = [library.nppiAbs_16s_C1IR(pixels, 2, two_by_two) for library in libraries]
    assert statuses == [-16, -14, -14]
    for library, status in zip(libraries, statuses, strict=True):
        library.pixmillStatusName.restype = ctypes.c_char_p
        assert library.pixmillStatusName(status) == b"NPP_STEP_ERROR"


def build_release_client(sh, here, toolkit, flags):
    runtime = f"-I{toolkit}/include -L{toolkit}/lib64 -lcudart_static -lstdc++"
    sh(f"gcc release_client.c {flags} {runtime} -o client", cwd=here)


def recorded_output(edition):
    """What the program printed on NVIDIA's release."""
    return (ROOT / "tests/recorded/editions" / edition.name / "release_client.out").read_text()


def test_source_for_a_release_gives_its_output(sh, here, libdir, toolkit, pkg_config, edition):
    flags = f"$({pkg_config} --cflags --libs pixmill-npp-{edition.name})"
    build_release_client(sh, here, toolkit, flags)
    output = sh(
        "./client host", cwd=here, LD_LIBRARY_PATH=libdir, PIXMILL_LIKE_NPP="canny,histogram"
    )
    assert output == recorded_output(edition)


@pytest.mark.parametrize("where", ["host", "gpu"])
def test_a_binary_for_a_release_gives_its_output(
    sh, here, libdir, toolkit, edition, release, where
):
    if where == "gpu" and ctypes.CDLL(str(libdir / "libpixmill.so.0")).pixmillGpuCount() == 0:
        pytest.skip("no GPU")
    include, theirs = release
    libraries = " ".join(f"-l:lib{name}.so.{edition.version[0]}" for name in LIBRARIES)
    build_release_client(sh, here, toolkit, f"-I{include} -L{theirs} {libraries}")
    if where == "gpu":
        output = sh(f"LD_LIBRARY_PATH={theirs}:$LD_LIBRARY_PATH ./client", cwd=here)
        assert output == recorded_output(edition)
    line = f"LD_LIBRARY_PATH={libdir / edition.folder}:$LD_LIBRARY_PATH ./client {where}"
    assert sh(line, cwd=here, PIXMILL_LIKE_NPP="all") == recorded_output(edition)


def test_each_correction_is_given_up_only_on_request(sh, here, libdir, toolkit, pkg_config):
    build_release_client(sh, here, toolkit, f"$({pkg_config} --cflags --libs pixmill)")

    def lines(request):
        output = sh("./client host", cwd=here, LD_LIBRARY_PATH=libdir, PIXMILL_LIKE_NPP=request)
        return set(output.splitlines())

    for request, changed in {"canny": ["Canny"], "histogram": ["histogram"], "can": []}.items():
        assert [line.split(":")[0] for line in lines(request) - lines("")] == changed
