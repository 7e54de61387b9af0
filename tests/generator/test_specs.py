"""What the generator makes of good and bad spec files."""

import shutil
import subprocess
import sys

import pytest

from generator.c.files import build_files
from generator.paths import ROOT
from generator.spec.catalogue import expand, select
from generator.spec.document import SpecError
from generator.spec.load import load

SHARED = [ROOT / "spec/enums.yaml", ROOT / "spec/common.yaml"]
ABS = """\
format: 1
header: nppi_arithmetic_and_logical_operations
ops:
  - op: Abs
    doc: Absolute value, ±0 apart.
    form: unary
    kernel: {skeleton: map, op: Abs, of: src, in: distance}
    variants:
      - {depth: [16s, 32f], layout: [C1, AC4], place: [out, in]}
    examples:
      - {variant: 16s_C1R, given: {pSrc: -5}, expect: {pDst: 5}}
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mine.yaml"


def generate(file, text):
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    spec = load([*SHARED, file])
    functions = expand(spec)
    return functions, build_files(spec, functions)


def command(spec, *arguments, hash_seed="0"):
    return subprocess.run(
        [sys.executable, "-m", "generator", "--spec", spec, *arguments],
        cwd=ROOT,
        env={"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
    )


def test_a_product_gives_every_combination_and_shares_kernels(file):
    functions, _ = generate(file, ABS)
    assert len(functions) == 8
    assert {f.implementation for f in functions} == {"Map<Abs<Npp16s>>", "Map<Abs<Npp32f>>"}
    assert [functions[3].prototype(symbol) for symbol in functions[3].symbols] == [
        "NppStatus nppiAbs_16s_AC4IR_Ctx(Npp16s* pSrcDst, int nSrcDstStep, NppiSize oSizeROI, "
        "NppStreamContext nppStreamCtx)",
        "NppStatus nppiAbs_16s_AC4IR(Npp16s* pSrcDst, int nSrcDstStep, NppiSize oSizeROI)",
    ]


@pytest.mark.parametrize(
    ("good", "bad", "line", "message"),
    [
        ("form:", "from:", 6, "unknown key 'from'"),
        ("    form:", "    doc: Again.\n    form:", 6, "repeated key 'doc' (first on line 5)"),
        ("place:", "layout:", 9, "repeated key 'layout'"),
        ("32f]", "33f]", 9, "unknown depth '33f'; did you mean '32f'?"),
        ("AC4]", "C5]", 9, "unknown layout 'C5'"),
        ("32f]", "16s]", 9, "repeated symbol nppiAbs_16s_C1R"),
        ("[16s, 32f]", "[]", 9, "expected at least one"),
        ("unary", "unery", 6, "unknown form 'unery'; did you mean 'unary'?"),
        ("unary", "[unary, binary]", None, "repeated parameter 'pDst'"),
        ("unary", "{pSrc: sauce}", 6, "unknown role 'sauce'"),
        ("unary", "{pSrc: {role: source, extent: mast}}", 6, "unknown extent 'mast'"),
        ("format: 1", "format: 2", 1, "unknown format '2'"),
        ("format: 1\n", "", 1, "missing key 'format'"),
        ("    doc: Absolute value, ±0 apart.\n", "", 4, "missing key 'doc'"),
        ("skeleton: map", "skeleton: mop", 7, "unknown skeleton 'mop'; did you mean 'map'?"),
        ("of: src", "of: sorc", 7, "unknown template argument 'sorc'"),
        ("16s_C1R", "8u_C1R", 11, "Abs has no variant '8u_C1R'"),
        ("pDst: 5", "pOut: 5", 11, "unknown parameter 'pOut'"),
        ("pDst: 5", "pDst: five", 11, "found 'five'"),
        ("pDst: 5", "pDst: [[1, 2], [3]]", 11, "rows of one length"),
        ("    form", "\tform", 6, "invalid YAML: a tab indents this line"),
        ("format: 1", "format:\u00a01", 1, "no-break space"),
        ("format: 1", "```yaml\nformat: 1", 1, "Markdown fence"),
        ("pDst: 5", "pDst: [5", 11, "invalid YAML: did not find"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(file, good, bad, line, message):
    with pytest.raises(SpecError) as error:
        generate(file, ABS.replace(good, bad))
    assert message in str(error.value)
    assert line is None or str(error.value).startswith(f"{file}:{line}: ")


@pytest.mark.parametrize(
    ("text", "message"), [(b"", "1: the file is empty"), (ABS.encode("cp1252"), "5: not UTF-8")]
)
def test_an_unreadable_file_is_named(file, text, message):
    with pytest.raises(SpecError, match=f"mine.yaml:{message}"):
        generate(file, text)


@pytest.mark.parametrize(
    "text", ["\ufeff" + ABS, ABS.replace("\n", "\r\n"), "\ufeff" + ABS.replace("\n", "\r\n")]
)
def test_a_bom_and_crlf_change_nothing(file, text):
    assert generate(file, text)[1] == generate(file, ABS)[1]


def test_patterns_select_by_either_name_and_must_match(file):
    functions, _ = generate(file, ABS)
    chosen = select(functions, ["nppiAbs_16s_C1R_Ctx", "*32f_AC4R"])
    assert [f.name for f in chosen] == ["nppiAbs_16s_C1R", "nppiAbs_32f_AC4R"]
    with pytest.raises(ValueError, match="no function matches 'nppiAbz"):
        select(functions, ["nppiAbz*"])


def test_a_refused_or_repeated_run_leaves_earlier_output_alone(tmp_path):
    spec, out = tmp_path / "spec", tmp_path / "out"
    spec.mkdir()
    for shared in SHARED:
        shutil.copy(shared, spec)

    def files():
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in out.iterdir()}

    (spec / "mine.yaml").write_bytes(ABS.encode())
    assert command(spec, "build", out).returncode == 0
    before = files()
    assert command(spec, "build", out).returncode == 0
    (spec / "mine.yaml").write_bytes(ABS.replace("32f]", "33f]").encode())
    refused = command(spec, "build", out)
    assert refused.returncode == 1
    assert refused.stderr.startswith(f"error: {spec}/mine.yaml:9: unknown depth")
    assert files() == before


def test_output_is_deterministic(tmp_path):
    outputs = []
    for seed in "12":
        assert command(ROOT / "spec", "build", tmp_path / seed, hash_seed=seed).returncode == 0
        outputs.append({path.name: path.read_bytes() for path in (tmp_path / seed).iterdir()})
    assert outputs[0] == outputs[1]
