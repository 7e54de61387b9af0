"""`pixmill run`, `needs` and `info`, on programs that were linked against stand-ins for NPP."""

import signal
import subprocess
import sys

import pytest

from generator.paths import ROOT
from generator.spec.vocabulary import LIBRARIES

PIXMILL = f"PYTHONPATH={ROOT}/build/python {sys.executable} -m pixmill"
THEIRS = """
const int* nppGetLibVersion(void) { static const int version[] = {99, 9, 9}; return version; }
void nppsSumGetBufferSize_32f(void) {}
"""
PRINTS_VERSION = """
#include <stdio.h>
const int* nppGetLibVersion(void);
int main(void) { printf("%d.%d", nppGetLibVersion()[0], nppGetLibVersion()[1]); }
"""
ASKS_A_SIZE = "void nppsSumGetBufferSize_32f(void); void ask(void) { nppsSumGetBufferSize_32f(); }"
DRIVER = r"""
#include <stdio.h>
int cuInit(int flags) { return flags; }
int cuDriverGetVersion(int* version) { *version = 12040; return 0; }
int cuDeviceGetCount(int* count) { *count = 2; return 0; }
int cuDeviceGet(int* device, int index) { *device = 7 + index; return 0; }
int cuDeviceGetName(char* name, int size, int card) {
  return snprintf(name, size, "Card %d", card) < 0;
}
int cuDeviceGetAttribute(int* value, int which, int card) {
  *value = which == 75 ? card : 5;
  return 0;
}
"""


@pytest.fixture
def linked(sh, tmp_path):
    """Builds ./program against theirs/libnppc.so.VERSION and theirs/libnpps.so.VERSION."""

    def build(version, source=PRINTS_VERSION, options=""):
        major = version.split(".")[0]
        (tmp_path / "theirs").mkdir()
        (tmp_path / "program.c").write_text(source)
        (tmp_path / "theirs.c").write_text(THEIRS)
        for name, symbols in {"nppc": "nppGet*", "npps": "npps*"}.items():
            soname = f"lib{name}.so.{major}"
            (tmp_path / "map").write_text(f"{soname} {{ global: {symbols}; local: *; }};")
            flags = f"-shared -fPIC -Wl,-soname,{soname},--version-script=map"
            sh(f"gcc theirs.c {flags} -o theirs/lib{name}.so.{version}", cwd=tmp_path)
        sh("PATH=$PATH:/sbin ldconfig -n theirs", cwd=tmp_path)
        sh(f"gcc program.c theirs/*.so.{major} {options} -o program", cwd=tmp_path)

    return build


def pixmill(line, folder):
    done = subprocess.run(
        line.replace("pixmill", PIXMILL, 1), shell=True, cwd=folder, capture_output=True, text=True
    )
    return done.returncode, done.stdout, done.stderr


def test_a_binary_of_each_release_gives_its_output(sh, here, toolkit, edition, release):
    include, theirs = release
    libraries = " ".join(f"-l:lib{name}.so.{edition.version[0]}" for name in LIBRARIES)
    runtime = f"-I{toolkit}/include -L{toolkit}/lib64 -lcudart_static -lstdc++"
    sh(f"gcc release_client.c -I{include} -L{theirs} {libraries} {runtime}", cwd=here)
    line = f"{PIXMILL} run --edition {edition.name} ./a.out host"
    recorded = ROOT / "tests/recorded/editions" / edition.name / "release_client.out"
    assert sh(line, cwd=here, PIXMILL_LIKE_NPP="all") == recorded.read_text()


@pytest.mark.parametrize(
    ("installed", "answer"),
    [("12.2.3.2", "12.0"), ("12.2.5.2", "12.4"), ("13.1.0.1", "13.0"), ("13.2.0.93", "13.2")],
)
def test_the_release_that_it_would_load_decides(linked, tmp_path, installed, answer):
    linked(installed)
    assert pixmill("LD_LIBRARY_PATH=theirs pixmill run ./program", tmp_path) == (0, answer, "")


def test_the_toolkit_that_built_it_comes_first(linked, tmp_path):
    linked("12.4.1.87", options="-Wl,-rpath,/usr/local/cuda-12.1/lib64")
    assert pixmill("LD_LIBRARY_PATH=theirs pixmill run ./program", tmp_path) == (0, "12.0", "")


def test_a_search_path_in_the_binary_does_not_keep_theirs(sh, linked, tmp_path):
    linked("13.0.1.2", options=f"-Wl,--disable-new-dtags,-rpath,{tmp_path}/theirs")
    assert sh("./program", cwd=tmp_path) == "99.9"
    assert pixmill("pixmill run ./program", tmp_path) == (0, "13.0", "")


def test_a_guess_is_announced(linked, tmp_path):
    linked("12")
    status, output, said = pixmill("pixmill run ./program", tmp_path)
    assert (status, output) == (0, "12.4")
    assert "so it gets 12.4. To choose, give --edition 12.0 for NPP 12.0 to 12.2.3 or" in said


def test_no_guess_is_made_that_could_overwrite_a_variable(sh, linked, tmp_path):
    linked("12", PRINTS_VERSION + ASKS_A_SIZE, "-shared -fPIC -Dmain=inner")
    (tmp_path / "outer.c").write_text("int inner(void); int main(void) { inner(); }")
    sh(f"gcc outer.c {tmp_path}/program -Wl,-rpath-link,theirs -o outer", cwd=tmp_path)
    status, output, said = pixmill("pixmill run ./outer", tmp_path)
    assert (status, output) == (2, "")
    assert "the types of nppsSumGetBufferSize_32f depend on that" in said
    assert pixmill("pixmill run --edition 12.0 ./outer", tmp_path) == (0, "12.0", "")


def test_a_script_that_loads_npp_by_name_gets_the_edition(tmp_path):
    code = "import ctypes as c; f = c.CDLL('libnppc.so.13').nppGetLibVersion; "
    code += "f.restype = c.POINTER(c.c_int); print(f()[:2])"
    line = f'pixmill run --edition 13.2 {sys.executable} -c "{code}"'
    assert pixmill(line, tmp_path) == (0, "[13, 2]\n", "")


@pytest.mark.parametrize("words", ["-- --help", "--edition 1 -h", "a -- b", "echo echo", ""])
def test_the_programs_arguments_are_its_own(tmp_path, words):
    assert pixmill(f"pixmill run --edition 13.0 echo {words}", tmp_path) == (0, f"{words}\n", "")


def test_its_status_and_signals_are_its_own(tmp_path):
    assert pixmill("pixmill run --edition 13.0 sh -c 'exit 7'", tmp_path)[0] == 7
    status, _, _ = pixmill("pixmill run --edition 13.0 sh -c 'kill -XFSZ $$'", tmp_path)
    assert status in (-signal.SIGXFSZ, 128 + signal.SIGXFSZ)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("./absent", "there is no program ./absent"),
        ("program", "write ./program for the one here"),
        ("./program.c", "make it executable"),
        ("--edition 11 ./program", "there is no edition 11; choose from 12.0, 12.4, 13.0, 13.2"),
        ("--edition 13.0 ./program", "needs libnppc.so.12, which edition 13.0 lacks"),
    ],
)
def test_run_refuses_with_the_cause(linked, tmp_path, words, message):
    linked("12")
    status, output, said = pixmill(f"pixmill run {words}", tmp_path)
    assert (status, output) == (2, "")
    assert message in said


def test_needs_writes_a_file_only_when_asked(linked, tmp_path):
    linked("13")
    before = set(tmp_path.iterdir())
    _, report, _ = pixmill("pixmill needs program", tmp_path)
    assert report.startswith("pixmill has 1 of the 1 that it imports.\nIt does not tell")
    assert set(tmp_path.iterdir()) == before
    pixmill("pixmill needs program list", tmp_path)
    assert (tmp_path / "list").read_text() == "nppGetLibVersion\n"


def test_info_names_the_driver_and_each_card(sh, tmp_path):
    (tmp_path / "driver.c").write_text(DRIVER)
    sh("gcc -shared -fPIC driver.c -o libcuda.so.1", cwd=tmp_path)
    _, report, _ = pixmill("LD_LIBRARY_PATH=. pixmill info", tmp_path)
    facts = dict(map(str.strip, line.split(":", 1)) for line in report.splitlines())
    assert facts["editions"] == "12.0, 12.4, 13.0, 13.2"
    assert facts["driver"] == "for CUDA 12.4"
    assert (facts["GPU 0"], facts["GPU 1"]) == ("Card 7 (sm_75)", "Card 8 (sm_85)")
    assert facts["usable GPUs"].startswith("0")
