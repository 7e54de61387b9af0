"""Files of symbols: what -Donly reads, and ./run needs writes."""

import re
import subprocess

import pytest

from generator.needs import advise, write_needs
from generator.offer import offer_of
from generator.paths import ROOT
from generator.spec.catalogue import select
from generator.spec.document import SpecError

CALLER = """\
void nppiAbs_16s_C1R_Ctx(void), nppsAdd_32f(void), nppiLevitate_8u_C1R(void), puts_twice(void);
void use(void) { nppiAbs_16s_C1R_Ctx(); nppsAdd_32f(); nppiLevitate_8u_C1R(); puts_twice(); }
"""
LISTED = "nppiAbs_16s_C1R_Ctx\nnppsAdd_32f\n# pixmill lacks nppiLevitate_8u_C1R\n"


@pytest.fixture(scope="module")
def offer(spec, functions):
    return offer_of(spec, functions)


def compiled(folder, source, *options):
    binary = folder / "caller.so"
    command = ["gcc", "-xc", "-", "-shared", "-fPIC", "-s", "-o", binary, *options]
    subprocess.run(command, input=source, text=True, check=True)
    return binary


def computing(functions):
    return {function.name for function in functions if function.computes}


def test_a_pattern_needs_no_ctx_where_a_function_has_no_legacy_twin(functions):
    assert computing(select(functions, ["pixmillResizeAntialias_8u_C?R"])) == {
        f"pixmillResizeAntialias_8u_C{channels}R" for channels in (1, 3, 4)
    }


def test_needs_lists_what_a_binary_calls_and_only_builds_that(functions, offer, tmp_path):
    file = tmp_path / "list"
    file.write_text("nppiOld*  # from an earlier run\n")
    report = write_needs(offer, compiled(tmp_path, CALLER), file)
    assert report.splitlines()[1:] == ["pixmill lacks nppiLevitate_8u_C1R"]
    assert file.read_text() == LISTED
    assert computing(select(functions, [], [file])) == {"nppiAbs_16s_C1R", "nppsAdd_32f"}


@pytest.mark.parametrize(
    ("soname", "extra", "folders"),
    [
        ("libnppif.so.12", "", ["pixmill-npp-12.0", "pixmill-npp-12.4"]),
        ("libnppif.so.12", "-Wl,-rpath,/usr/local/cuda-12.3/lib64", ["pixmill-npp-12.0"]),
        ("libnppif.so.13", "", ["pixmill-npp", "pixmill-npp-13.2"]),
        ("libnppif.so.13", "-DnppiNot_8u_C1R=nppiP010ToRGB_8u_P2C3R_Ctx", ["pixmill-npp-13.2"]),
        ("libpixmill-npp-12.4.so.0", "", ["pixmill-npp-12.4"]),
    ],
)
def test_needs_names_the_edition(offer, tmp_path, soname, extra, folders):
    library = compiled(tmp_path, "", f"-Wl,-soname,{soname}").rename(tmp_path / soname)
    source = "void nppiNot_8u_C1R(void); void use(void) { nppiNot_8u_C1R(); }"
    binary = compiled(tmp_path, source, "-Wl,--no-as-needed", "-xnone", library, *extra.split())
    assert re.findall(r"lib/([\w.-]+),", advise(offer, binary)) == folders


def test_needs_lists_the_differences_that_the_editions_keep(offer, tmp_path):
    names = ["nppiFilterCannyBorder_8u_C1R", "nppiFilter_32f_C1R"]
    source = "".join(f"void {name}(void); void use_{name}(void) {{ {name}(); }}" for name in names)
    advice = advise(offer, compiled(tmp_path, source))
    assert "  nppiFilterCannyBorder_8u_C1R\n    NPP: Has no hysteresis." in advice
    assert "repeats the ROI's edge" not in advice
    assert "HistogramEven" not in advice


def test_run_needs_works_in_the_callers_folder(tmp_path):
    compiled(tmp_path, CALLER)
    subprocess.run([ROOT / "run", "needs", "caller.so"], cwd=tmp_path, check=True)
    assert (tmp_path / "caller.so.symbols").read_text() == LISTED


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("script", "cannot read .*script: .*Not an ELF file"),
        ("absent", "cannot read .*absent: .*No such file"),
        (".", "cannot read .*not an ordinary file"),
        ("caller.so", "imports no NPP function"),
    ],
)
def test_needs_refuses_what_is_no_program_that_calls_npp(offer, tmp_path, name, message):
    (tmp_path / "script").write_text("#!/bin/sh\necho nppiAbs_16s_C1R_Ctx is not called here\n")
    compiled(tmp_path, "void use(void) {}")
    with pytest.raises(ValueError, match=message):
        write_needs(offer, tmp_path / name, tmp_path / "list")
    assert not (tmp_path / "list").exists()


@pytest.mark.parametrize("name", ["caller.so", "caller.c"])
def test_needs_overwrites_only_a_list_of_symbols(offer, tmp_path, name):
    binary = compiled(tmp_path, CALLER)
    (tmp_path / "caller.c").write_text(CALLER)
    before = (tmp_path / name).read_bytes()
    with pytest.raises(ValueError, match=f"{name} exists and is no list of symbols"):
        write_needs(offer, binary, tmp_path / name)
    assert (tmp_path / name).read_bytes() == before


def test_a_file_takes_patterns_comments_a_bom_and_crlf(functions, tmp_path):
    file = tmp_path / "list"
    file.write_bytes("\ufeffnppiAbs_16s_C1*  # both places\r\n\r\n nppsAdd_32f\r\n".encode())
    assert computing(select(functions, ["nppiNot_8u_C1R"], [file])) == {
        "nppiAbs_16s_C1R",
        "nppiAbs_16s_C1IR",
        "nppsAdd_32f",
        "nppiNot_8u_C1R",
    }


def test_a_file_that_names_nothing_is_refused(functions, tmp_path):
    file = tmp_path / "list"
    file.write_text("# pixmill lacks nppiLevitate_8u_C1R\n")
    with pytest.raises(SpecError, match=f"^{file}:1: the file names no function$"):
        select(functions, [], [file])


def test_an_unknown_symbol_is_named_with_its_line(functions, tmp_path):
    file = tmp_path / "list"
    file.write_text("nppsAdd_32f\n\nnppiAbz_16s_C1R\n")
    with pytest.raises(SpecError, match=f"^{file}:3: no function matches 'nppiAbz_16s_C1R'$"):
        select(functions, [], [file])


def test_a_program_in_place_of_its_list_is_named(functions, tmp_path):
    binary = compiled(tmp_path, CALLER)
    with pytest.raises(SpecError, match=f"^{binary}:1: this is no UTF-8 text; ./run needs"):
        select(functions, [], [binary])
