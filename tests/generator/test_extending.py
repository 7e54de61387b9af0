"""What the generator makes of a user's variants, ops and pipelines, good and bad."""

import ast
import shutil
import subprocess
import sys

import pytest

from generator.c.files import build_files
from generator.paths import ROOT, SPECS
from generator.python.package import package_files
from generator.spec.catalogue import expand, select
from generator.spec.document import SpecError
from generator.spec.load import load

# Enough of pixmill's specs to build on. All of them take seconds to load.
OURS = ("editions", "enums", "common", "resize", "grey")
MINE = """\
format: 1
ops:
  - op: Halve
    doc: Halves.
    name: my{op}_{depth}_{layout}R
    form: [unary, {nFloor: value}]
    kernel: {skeleton: map, op: Halve, of: src}
    variants:
      - {depth: [8u, 16u], layout: [C1, C3]}
    examples:
      - {variant: 8u_C1R, given: {pSrc: 8, nFloor: 0}, expect: {pDst: 4}}
variants:
  - {like: myHalve_8u_C1R, depth: 32f}
pipelines:
  - pipeline: myThumbnail
    doc: Small, grey and dim.
    stages:
      - nppiRGBToGray_8u_C3C1R
      - pixmillResizeCrop_8u_C1R
      - myHalve_8u_C1R
"""
HEADER = """\
#pragma once
namespace pixmill {
// struct Commented {};
template <class T>
struct Halve {
  struct Layout {};
};
}
"""
NESTED_ALIASES = ", ".join(f"&a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(9))


@pytest.fixture
def generate(tmp_path):
    def run(text=MINE, header=HEADER, more=(), **other_files):
        files = {"mine.yaml": text, "mine.hpp": header}
        files |= {name.replace("_", "."): content for name, content in other_files.items()}
        for name, content in files.items():
            (tmp_path / name).write_text(content, encoding="utf-8")
        ours = sorted(
            {path for name in (*OURS, *more) for path in ROOT.glob(f"spec/**/{name}.yaml")}
        )
        spec = load(ours, sorted(tmp_path.glob("*.yaml")))
        functions = {function.name: function for function in expand(spec)}
        return functions, build_files(spec, select(list(functions.values()), ["my*"]))

    return run


def with_stages(*stages):
    return MINE[: MINE.index("      - nppiRGB")] + "".join(f"      - {s}\n" for s in stages)


def parameters(function):
    return " ".join(argument.name for argument in function.arguments)


def assert_refused(where, message, action):
    with pytest.raises(SpecError) as error:
        action()
    assert message in str(error.value)
    assert str(error.value).startswith(f"{where}: ")


def test_each_kind_gives_symbols_declarations_and_test_rows(generate):
    functions, files = generate()
    assert functions["myThumbnail"].prototype("myThumbnail") == (
        "NppStatus myThumbnail(const Npp8u* pSrc, int nSrcStep, NppiSize oSrcSize, "
        "NppiRect oSrcROI, int eInterpolation, Npp8u nFloor, Npp8u* pDst, int nDstStep, "
        "NppiSize oSizeROI)"
    )
    for name in ("myHalve_16u_C3R", "myHalve_32f_C1R", "myThumbnail"):
        assert f" {name}_Ctx(" in files["pixmill.h"]
        assert f" {name};" in files["exports.map"]
        assert f'.name = "{name}"' in files["rows.cpp"]


def test_only_a_users_pipeline_hides_the_limits_of_saturation(generate):
    _, files = generate()
    hiding = [name for name, text in files.items() if "#define PIXMILL_CHAINS_ANY_OPS" in text]
    assert hiding == ["pipeline_pipeline_0.cu"]


def test_a_selected_pipeline_brings_its_stages(generate):
    functions, _ = generate()
    assert {f.name for f in select(list(functions.values()), ["myThumbnail"])} == {
        "myThumbnail",
        "nppiRGBToGray_8u_C3C1R",
        "pixmillResizeCrop_8u_C1R",
        "myHalve_8u_C1R",
    }


@pytest.mark.parametrize(
    ("stages", "names"),
    [
        (["myHalve_8u_C1R"] * 2, "nFloor1 nFloor2"),
        (["myHalve_8u_C1R", "{call: myHalve_8u_C1R, rename: {nFloor: nLow}}"], "nFloor nLow"),
        (["myHalve_8u_C1R", "{call: myHalve_8u_C1R, set: {nFloor: 3}}"], "nFloor"),
        (["AbsDiff_8u_C1R"] * 2, "pSrc1_1 nSrc1Step1 pSrc1_2 nSrc1Step2"),
        (["AddSquare_8u32f_C1IR", "AbsDiff_32f_C1R"], "pSrc_1 nSrcStep1 pSrc1 nSrc1Step"),
    ],
)
def test_parameters_that_would_clash_get_their_stages_number(generate, stages, names):
    functions, _ = generate(with_stages(*stages), more=["distance", "accumulate"])
    assert parameters(functions["myThumbnail"]) == f"pSrc nSrcStep {names} pDst nDstStep oSizeROI"


def test_a_batch_takes_lists_in_place_of_the_source_and_its_crop(generate):
    functions, _ = generate(MINE + "    batch: myThumbnails\n")
    assert parameters(functions["myThumbnails"]) == (
        "pBatchSrc pBatchROI nBatchSize eInterpolation nFloor pDst nDstStep oSizeROI"
    )


def test_a_whole_number_set_for_a_float_may_round(generate):
    _, files = generate(with_stages("{call: myHalve_32f_C1R, set: {nFloor: -16777217}}"))
    assert "Npp32f nFloor1 = {-16777217.0};" in files["pipeline_pipeline_0.cpp"]


def test_a_users_enum_serves_in_examples_and_as_a_fixed_value(generate):
    text = with_stages("{call: myHalve_8u_C1R, set: {nFloor: MY_HIGH}}")
    text = text.replace("nFloor: value", "nFloor: {role: value, type: MyFloor}")
    _, files = generate(text.replace("r: 0", "r: MY_LOW") + "enums: {MyFloor: [MY_LOW, MY_HIGH]}")
    assert "MyFloor nFloor1 = {MY_HIGH};" in files["pipeline_pipeline_0.cpp"]
    assert "double(MY_LOW)" in files["rows.cpp"]


@pytest.mark.parametrize(
    ("good", "bad", "line", "message"),
    [
        ("format: 1", "format: 2", 1, "unknown format '2'"),
        ("op: Halve, of", "op: Third, of", 7, "unknown op 'Third'"),
        ("op: Halve, of", "op: Commented, of", 7, "unknown op 'Commented'"),
        ("Halve, of: src", "Third, of: src, in: distance", 7, "unknown op 'Third'"),
        ("of: src", "of: src, in: absent", 7, "absent.hpp, which is missing"),
        ("- op: Halve", "- op: ResizeCrop", 3, "the name 'ResizeCrop' is taken, at "),
        ("Halves.", "Halves. */", 4, "expected text without"),
        ("nFloor: 0", "nFloor: NPP_MIN_9U", 11, "unknown constant 'NPP_MIN_9U'"),
        ("my{op}", "my {op}", 5, "expected a name of letters, digits"),
        ("nFloor", "nGröße", 6, "expected an identifier"),
        ("nFloor", "default", 6, "the name 'default' is taken"),
        ("like: myHalve_8u_C1R", "like: myHalf_8u_C1R", 13, "did you mean 'myHalve_8u_C1R'?"),
        ("like: myHalve_8u_C1R", "like: Resize", 13, "several functions; name one, such as"),
        ("depth: 32f", "depth: 16u", 13, "repeated symbol myHalve_16u_C1R (first at "),
        ("depth: 32f", "layout: P3", 13, "has planes, and the map skeleton takes none"),
        ("myHalve_8u_C1R, depth: 32f", "RGBToGray_8u_C3C1R, depth: 64f", 13, "no Npp64f"),
        ("depth: 32f", "layout: C1C3", 13, "C1C3 does not pair its channels as"),
        ("myThumbnail", "nppiResize_8u_C1R", 15, "repeated symbol nppiResize_8u_C1R"),
        ("myThumbnail", "my thumbnail", 15, "expected a function's name"),
        ("myThumbnail", "switch", 15, "the name 'switch' is taken"),
        ("myThumbnail", "remove", 15, "the name 'remove' is taken"),
        ("myThumbnail", "Halve", 15, "the name 'Halve' is taken"),
        ("      - pixmillResizeCrop_8u_C1R\n", "    batch: myAll\n#", 15, "a batch needs a"),
        ("Halves.", '"Hal\\0ves."', 4, "text cannot hold a NUL"),
        ("Halves.", "Halves.\n    returns: int f(); int", 5, "expected a C type, or src*"),
        ("ops:", "enums: {'int x; enum y': [MY_A]}\nops:", 2, "expected an identifier"),
        ("ops:", "enums: {Mine: {MY_A: 99999999999}}\nops:", 2, "needs more than 32 bits"),
        ("nFloor: value", "nFloor: {role: value, shape: -1}", 6, "a bound from 1 to 9999"),
        ("nFloor: value", "pMore: {role: source, extent: [square, 'f()']}", 6, "a parameter or a"),
        ("nFloor: value", "nFloor: {role: value, python: {default: 'f()'}}", 6, "a number, a word"),
        ("Halves.", "Halves.\n    footprint: [square, nSide]", 5, "unknown parameter 'nSide'"),
        ("Halves.", "Halves.\n    footprint: [window, nFloor]", 5, "'window' takes 2 values"),
        ("Halves.", "Halves.\n    footprint: 4", 5, "the odd side of a square"),
        ("nFloor: 0", "nFloor: " + "[" * 600 + "]" * 600, 11, "nested more than 32 deep"),
        ("nFloor: 0", "nFloor: &self [*self]", 11, "aliases stand for more than 200,000 values"),
        ("nFloor: 0", f"nFloor: [&a0 [0], {NESTED_ALIASES}]", 11, "aliases stand for more than"),
        ("ops:", "forms: {unary: {pSrc: source}}\nops:", 2, "'unary' is already defined at"),
        ("ops:", "enums: {Mine: [NPP_SUCCESS]}\nops:", 2, "'NPP_SUCCESS' is already defined at"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(generate, tmp_path, good, bad, line, message):
    assert good in MINE
    where = f"{tmp_path}/mine.yaml:{line}"
    assert_refused(where, message, lambda: generate(MINE.replace(good, bad)))


@pytest.mark.parametrize(
    ("stages", "message"),
    [
        (["nppiSharpen_8u_C1R"], "unknown function 'nppiSharpen_8u_C1R'"),
        (["myHalve_8u_C1R", "myHalve_16u_C1R"], "takes 16u C1, but myHalve_8u_C1R gives 8u C1"),
        (["myHalve_8u_C1R", "myHalve_8u_C3R"], "takes 8u C3, but myHalve_8u_C1R gives 8u C1"),
        (["myHalve_8u_C3R", "Resize_8u_P3R"], "takes 8u P3, but myHalve_8u_C3R gives 8u C3"),
        (["Resize_8u_C1R", "Resize_8u_C1R"], "one resize, warp, remap or padding at most"),
        (["ResizeBatch_8u_C1R"], "does not turn one image into another"),
        (["{call: myHalve_8u_C1R, rename: {nFlour: n}}"], "did you mean 'nFloor'?"),
        (["{call: myHalve_8u_C1R, rename: {nFloor: pDst}}"], "repeated parameter 'pDst'"),
        (["{call: myHalve_8u_C1R, set: {nFloor: 256}}"], "is an Npp8u, which 256 is not"),
        (["{call: myHalve_8u_C1R, set: {nFloor: 0.5}}"], "is an Npp8u, which 0.5 is not"),
        (["{call: myHalve_32f_C1R, set: {nFloor: 1e39}}"], "is an Npp32f, which 1e39 is not"),
        (["{call: myHalve_8u_C1R, set: {nFloor: [1, 2]}}"], "takes 1 values, not 2"),
        (["{call: Resize_8u_C1R, set: {oSrcSize: [1, 2]}}"], "'oSrcSize' cannot be set"),
    ],
)
def test_a_stage_that_does_not_fit_is_named(generate, tmp_path, stages, message):
    where = f"{tmp_path}/mine.yaml:{17 + len(stages)}"
    assert_refused(where, message, lambda: generate(with_stages(*stages)))


@pytest.mark.parametrize(
    ("stages", "message"),
    [
        (["nppsAbs_16s"], "it works on signals"),
        (["Resize_8u_P3R", "YUV420ToRGB_8u_P3C3R"], "only the first stage can read subsampled"),
    ],
)
def test_signals_and_subsampled_chroma_have_their_limits(generate, tmp_path, stages, message):
    more = ["distance", "chroma_layouts", "from_luma_chroma", "to_luma_chroma"]
    where = f"{tmp_path}/mine.yaml:{17 + len(stages)}"
    assert_refused(where, message, lambda: generate(with_stages(*stages), more=more))


def test_a_pipeline_has_at_most_32_stages(generate, tmp_path):
    functions, _ = generate(with_stages(*["myHalve_8u_C1R"] * 32))
    assert len(functions["myThumbnail"].stages) == 32
    text = with_stages(*["myHalve_8u_C1R"] * 33)
    assert_refused(f"{tmp_path}/mine.yaml:18", "from 1 to 32 stages", lambda: generate(text))


def test_an_op_in_another_namespace_is_not_found(generate, tmp_path):
    header = HEADER.replace("namespace pixmill", "namespace mine")
    where = f"{tmp_path}/mine.yaml:7"
    assert_refused(where, "lacks it in namespace pixmill", lambda: generate(header=header))


@pytest.mark.parametrize("taken", ["struct Abs {};", "class Span : Base {};", "using Index = int;"])
def test_a_type_that_pixmill_has_is_refused(generate, tmp_path, taken):
    header = HEADER.replace("// struct Commented {};", taken)
    message = f"is taken, at {ROOT}/runtime/"
    assert_refused(f"{tmp_path}/mine.hpp:3", message, lambda: generate(header=header))


def test_a_name_that_pixmill_took_after_the_release_stays_the_users(generate):
    text = MINE.replace("op: Halve, of", "op: Square, of")
    _, files = generate(text, HEADER.replace("Halve", "Square"))
    unit = next(text for name, text in files.items() if name.startswith("extra_mine"))
    assert "#define Square UsersSquare\n#include" in unit


@pytest.mark.parametrize(
    ("variant", "more", "message"),
    [
        ("ResizeSqrPixel_8u_C1R_Advanced, layout: C3", ["antialias"], "takes no layout but C1"),
        ("Integral_8u32s_C1R, layout: C3", ["integral"], "takes no layout but C1"),
        ("Transpose_8u_C4R, layout: AC4", ["transpose"], "takes no layout but C1, C2, C3, C4"),
        ("Transpose_8u_C1R, place: in", ["transpose"], "would overwrite pixels"),
        ("Resize_8u_C1R, place: in", [], "would overwrite pixels"),
        ("RGBToHSV_8u_C3R, depth: 16u", ["hue"], "takes no depth but 8u"),
        ("RGBToHSV_8u_C3R, layout: C1", ["hue"], "source has 3 channels or more"),
        (
            "Max_32f_C3R, depth: 64f",
            ["reductions", "extrema"],
            "three channels only of real numbers",
        ),
    ],
)
def test_a_variant_that_its_op_cannot_compute_is_refused(
    generate, tmp_path, variant, more, message
):
    text = MINE.replace("myHalve_8u_C1R, depth: 32f", f"{variant}, name: 'myVariant_{{depth}}'")
    assert_refused(f"{tmp_path}/mine.yaml:13", message, lambda: generate(text, more=more))


def test_a_window_op_gets_its_border_form(generate):
    text = MINE[: MINE.index("    examples")].replace("map,", "window,") + "    footprint: 5\n"
    functions, _ = generate(text, more=["*"])
    assert parameters(functions["myHalveBorder_8u_C3R"]) == (
        "pSrc nSrcStep oSrcSize oSrcOffset pDst nDstStep oSizeROI nFloor eBorderType"
    )


@pytest.mark.parametrize(
    ("form", "signature"),
    [
        ("{nOut: value}", "image, out_, *, out=None, layout=None"),
        ("{nCall: value, nLambda: value}", "image, call_, lambda_, *, out=None, layout=None"),
        (
            "{nLevel: value, aLevel: value, nImage: value}",
            "image, level, level_, image_, *, out=None, layout=None",
        ),
        (
            "{nDivisor: value, aConstants: value}",
            "image, constant, *, divisor=1, out=None, layout=None",
        ),
        (
            "{nFloor: {role: value, python: {name: least, default: 2}}}",
            "image, *, least=2, out=None, layout=None",
        ),
    ],
)
def test_a_parameter_gets_a_python_name_of_its_own(tmp_path, form, signature):
    text = MINE[: MINE.index("    examples")].replace("{nFloor: value}", form)
    (tmp_path / "mine.yaml").write_text(text.replace("Halves.", '\'Halves """ \\N.\''))
    spec = load([SPECS / "enums.yaml", SPECS / "common.yaml"], [tmp_path / "mine.yaml"])
    module = package_files(spec, expand(spec))["_operations.py"]
    compile(module, "_operations.py", "exec")
    function = ast.parse(module).body[-1]
    assert ast.unparse(function.args) == signature
    assert ast.get_docstring(function).startswith('Halves """ \\N.')


def test_two_of_a_users_headers_cannot_define_one_type(generate, tmp_path):
    other = MINE[: MINE.index("    examples")].replace("- op: Halve", "- op: Other")
    message = f"the name 'Halve' is taken, at {tmp_path}/mine.hpp:5"
    where = f"{tmp_path}/other.hpp:5"
    assert_refused(where, message, lambda: generate(other_yaml=other, other_hpp=HEADER))


def test_a_header_may_have_the_name_of_one_of_pixmills(generate, tmp_path):
    _, files = generate(MINE.replace("of: src", "of: src, in: grey"), grey_hpp=HEADER)
    assert f'#include "{tmp_path}/grey.hpp"' in files["pipeline_pipeline_0.cpp"]
    assert '#include "ops/colour/grey.hpp"' in files["pipeline_pipeline_0.cpp"]


def test_too_many_variants_are_refused_before_any_is_made(generate, tmp_path):
    """These would be ten billion, each a repeat that expansion would complain of first."""
    axes = {"depth": "8u", "layout": "C1", "place": "out", "from": "RGB", "to": "RGB"}
    vast = ", ".join(f"{axis}: [{', '.join([word] * 100)}]" for axis, word in axes.items())
    text = MINE.replace("depth: 32f", vast)
    assert_refused(f"{tmp_path}/mine.yaml:13", "past 100,000 variants", lambda: generate(text))


def test_the_command_prints_one_line_and_writes_nothing(tmp_path):
    folder = shutil.copytree(ROOT / "examples/extra_spec", tmp_path / "mine")
    (folder / "solarize.hpp").unlink()
    (folder / ".another_tools.yaml").write_text("language: c")
    command = [sys.executable, "-m", "generator", "--extra", folder, "--only", "my*"]
    done = subprocess.run(
        [*command, "build", tmp_path / "out"], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr == (
        f"error: {folder}/solarize.yaml:9: this kernel needs {folder}/solarize.hpp or "
        "runtime/ops/solarize.hpp, which is missing\n"
    )
    assert not (tmp_path / "out").exists()
