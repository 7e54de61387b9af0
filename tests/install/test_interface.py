"""The installed headers and symbols: alone, beside CUDA's, and compared with NVIDIA's."""

import re

import pytest

from generator.emit import grouped

STRICT = "-fsyntax-only -Wall -Wextra -Werror -pedantic"
LANGUAGES = ["gcc -xc -std=c99", "g++ -xc++ -std=c++11"]


def without_comments(text):
    return re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.DOTALL)


def test_exports_are_the_declared_functions_under_npps_version_nodes(
    sh, libdir, headers, functions
):
    table = sh(f"nm -D --defined-only {libdir}/libpixmill.so.0")
    exported = {name for _, kind, name in map(str.split, table.splitlines()) if kind != "A"}
    nodes = {"pixmill": "PIXMILL_1"}
    assert exported == {
        f"{symbol}@@{nodes.get(f.library, f'lib{f.library}.so.13')}"
        for f in functions
        for symbol in f.symbols
    }
    text = "".join(header.read_text() for header in headers.glob("*.h"))
    declared = re.findall(r"^/\*\* .+ \*/\n[\w* ]+ (\w+)\(", text, flags=re.MULTILINE)
    assert sorted(declared) == sorted(name.split("@")[0] for name in exported)


def test_the_library_needs_nothing_of_cuda_to_load(sh, libdir):
    needed = re.findall(r"NEEDED.*\[(.+)\]", sh(f"readelf -d {libdir}/libpixmill.so.0"))
    assert needed
    assert [name for name in needed if re.search("cuda|npp|nvidia", name)] == []


@pytest.mark.parametrize("compiler", LANGUAGES)
def test_each_header_compiles_alone(sh, headers, compiler):
    names = sorted(headers.glob("npp*.h"))
    assert len(names) == 21
    sh(f"{compiler} {STRICT} {headers}/pixmill.h {' '.join(map(str, names))}")


@pytest.mark.parametrize("compiler", LANGUAGES)
@pytest.mark.parametrize("own_include", ["", "-DPIXMILL_NO_CUDA_HEADERS"])
@pytest.mark.parametrize("order", [("npp.h", "cuda_runtime.h"), ("cuda_runtime.h", "npp.h")])
def test_headers_agree_with_cudas(sh, tmp_path, headers, toolkit, compiler, own_include, order):
    source = tmp_path / "both.c"
    includes = "".join(f"#include <{header}>\n" for header in order)
    source.write_text(includes + "int f(void) { return cudaStreamSynchronize(nppGetStream()); }\n")
    sh(f"{compiler} {STRICT} {own_include} -I{headers} -isystem {toolkit}/include {source}")


def test_prototypes_are_nvidias(sh, tmp_path, toolkit, nvidia_npp, functions):
    """Declaring a C function again with another type is an error."""
    include, _ = nvidia_npp
    for header, members in grouped(functions, lambda f: f.header).items():
        if header in ("pixmill", "nppcore"):  # NPP 13 dropped all of nppcore.h but the version.
            continue
        lines = [f"#include <{header}.h>"]
        for f in members:
            lines.append(f"static_assert(sizeof(&{f.symbol}) > 0);")
            lines += [f'extern "C" {f.prototype(symbol)};' for symbol in f.symbols]
        (tmp_path / f"{header}.cpp").write_text("\n".join(lines))
    sh(f"g++ -fsyntax-only -I{include} -I{toolkit}/include *.cpp", cwd=tmp_path)


def test_version_nodes_are_nvidias(sh, nvidia_npp, functions):
    _, folder = nvidia_npp
    theirs = set(sh(f"nm -D --defined-only {folder}/libnpp*.so.13").split())
    ours = [f for f in functions if f.header not in ("pixmill", "nppcore")]
    assert {f"{f.symbol}@@lib{f.library}.so.13" for f in ours} - theirs == set()


def test_constants_and_layouts_are_nvidias(sh, tmp_path, headers, toolkit, nvidia_npp):
    include, _ = nvidia_npp
    text = without_comments((include / "nppdefs.h").read_text() + (include / "npp.h").read_text())
    values = re.findall(r"#define (NPP_(?:M[IA]|VER|HOG|CONT)\w+)", text)
    for kind, body, name in re.findall(
        r"typedef (enum|struct)[^{;]*{(.*?)}\s*(\w+);", text, re.DOTALL
    ):
        values += [f"sizeof({name})", f"alignof({name})"]
        if kind == "enum":
            values += re.findall(r"(?:^|,)\s*(\w+)", body)
            continue
        for field in re.findall(r"(\w+)(?:\[\d+\])*\s*;", body):
            values += [f"offsetof({name}, {field})", f"sizeof({name}::{field})"]
    assert {"NPP_VERSION", "NPP_STEP_ERROR", "offsetof(NppStreamContext, hStream)"} <= set(values)
    prints = "".join(f'printf("{value} %La\\n", (long double)({value}));\n' for value in values)
    source = f"#include <npp.h>\n#include <stddef.h>\n#include <stdio.h>\nint main() {{ {prints} }}"
    (tmp_path / "values.cpp").write_text(source)
    ours, theirs = (
        sh(f"g++ -I{folder} -I{toolkit}/include values.cpp && ./a.out", cwd=tmp_path).splitlines()
        for folder in (headers, include)
    )
    assert ours == theirs
