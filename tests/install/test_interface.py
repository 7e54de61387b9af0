"""The installed headers and symbols: alone, beside CUDA's, and compared with NVIDIA's."""

import re

import pytest

STRICT = "-fsyntax-only -Wall -Wextra -Werror -pedantic"
LANGUAGES = ["gcc -xc -std=c99", "g++ -xc++ -std=c++11"]
# 12.0.0.30 gives these one number where its own documentation, and 12.2.3, have an array.
MISDECLARED = {"12.0": ("nppiFloodFillBoundary_8u_C3IR", "nppiFloodFillBoundary_16u_C3IR")}


def without_comments(text):
    return re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.DOTALL)


def exports(sh, library):
    return set(re.findall(r"^\w+ [^A] (\S+)$", sh(f"nm -D --defined-only {library}"), re.M))


def versioned(functions, major):
    nodes = {"pixmill": "PIXMILL_1"}
    return {
        f"{symbol}@@{nodes.get(f.library, f'lib{f.library}.so.{major}')}"
        for f in functions
        for symbol in f.symbols
    }


def test_exports_are_the_declared_functions_under_npps_version_nodes(
    sh, libdir, headers, functions
):
    exported = exports(sh, libdir / "libpixmill.so.0")
    exported -= {name for name in exported if name.endswith("@@PIXMILL_PRIVATE")}
    assert exported == versioned(functions, 13)
    text = "".join(header.read_text() for header in headers.glob("*.h"))
    declared = re.findall(r"^/\*\* .+ \*/\n[\w* ]+ (\w+)\(", text, flags=re.MULTILINE)
    assert sorted(declared) == sorted(name.split("@")[0] for name in exported)


def test_an_edition_exports_every_function_and_holds_no_kernel(sh, libdir, edition, functions):
    major = edition.version[0]
    library = libdir / edition.folder / f"libnppig.so.{major}"
    assert exports(sh, library) == versioned(functions, major)
    assert ".nv_fatbin" not in sh(f"readelf --sections {library}")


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


@pytest.fixture(scope="session")
def shared_functions(sh, edition, release, functions):
    """Those that the edition's release has too."""
    theirs = exports(sh, f"{release[1]}/libnpp*.so.{edition.version[0]}")
    names = {name.split("@")[0] for name in theirs}
    ours = [f for f in functions if f.header not in ("pixmill", "nppcore")]
    shared = [f for f in ours if f.symbol in names]
    assert {f"{f.symbol}@@lib{f.library}.so.{edition.version[0]}" for f in shared} <= theirs
    if edition.number >= 130:
        assert [f.name for f in shared] == [f.name for f in ours if f.product.since <= edition.name]
    return shared


def test_prototypes_are_nvidias(sh, tmp_path, headers, toolkit, edition, release, shared_functions):
    """Declaring a C function again with another type is an error."""
    macros = f"-DPIXMILL_NO_CUDA_HEADERS -DPIXMILL_NPP_EDITION={edition.number}"
    ours = sh(f"gcc -E -P {macros} {headers}/npp.h")
    prototypes = {name: line for line, name in re.findall(r"^(.* (npp\w+)\(.*;)$", ours, re.M)}
    lines = ["#include <npp.h>", re.search(r"typedef \w+ pixmill_size_t;", ours)[0]]
    for function in shared_functions:
        lines.append(f"static_assert(sizeof(&{function.symbol}) > 0);")
        symbols = [s for s in function.symbols if s not in MISDECLARED.get(edition.name, ())]
        lines += [f'extern "C" {prototypes[symbol]}' for symbol in symbols]
    (tmp_path / "again.cpp").write_text("\n".join(lines))
    sh(f"g++ -fsyntax-only -I{release[0]} -I{toolkit}/include again.cpp", cwd=tmp_path)


def test_constants_and_layouts_are_nvidias(sh, tmp_path, headers, toolkit, edition, release):
    include, _ = release
    text = without_comments((include / "nppdefs.h").read_text() + (include / "npp.h").read_text())
    values = re.findall(r"#define (NPP_(?:M[IA]|VER|HOG|CONT)\w+)", text)
    text = re.sub(r"union\s*{(.*?)};", r"\1", text, flags=re.DOTALL)
    for kind, body, name in re.findall(
        r"typedef\s+(enum|struct)[^{;]*{(.*?)}\s*(\w+);", text, re.DOTALL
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
    compiler = f"g++ -DPIXMILL_NPP_EDITION={edition.number}"
    ours, theirs = (
        sh(
            f"{compiler} -I{folder} -I{toolkit}/include values.cpp && ./a.out", cwd=tmp_path
        ).splitlines()
        for folder in (headers, include)
    )
    assert ours == theirs
