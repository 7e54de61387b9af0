"""The arguments and the limits of a pipeline whose stages are not all per pixel."""

import pytest

from generator.paths import SPECS
from generator.spec.document import SpecError
from generator.spec.load import load
from generator.spec.pipelines import fuse

BLUR = "{call: nppiFilterBoxBorder_8u_C1R, set: {oMaskSize: [3, 3], oAnchor: [1, 1]}}"
OPENING = "format: 1\npipelines:\n  - pipeline: myChain\n    doc: Some calls.\n"


@pytest.fixture
def pipeline(spec, functions, tmp_path):
    def make(stages, more=""):
        file = tmp_path / "mine.yaml"
        file.write_text(f"{OPENING}    stages: [{', '.join(stages)}]\n    {more}\n")
        (read,) = load([SPECS / "editions.yaml", SPECS / "enums.yaml"], [file]).pipelines
        return fuse(read, {function.name: function for function in functions}, spec.enums)[0]

    return make


@pytest.mark.parametrize(
    ("stages", "names"),
    [
        (["nppiNot_8u_C1R", BLUR], "eBorderType pDst nDstStep"),
        ([BLUR, "nppiCountInRange_8u_C1R"], "eBorderType aCounts aLowerBound aUpperBound"),
        (
            [BLUR, "nppiWarpAffine_8u_C1R"],
            "eBorderType oSrcSize oSrcROI aCoeffs eInterpolation pDst nDstStep",
        ),
    ],
)
def test_it_supplies_its_stages_sizes_and_scratch(pipeline, stages, names):
    arguments = pipeline(stages).arguments
    assert " ".join(argument.name for argument in arguments) == f"pSrc nSrcStep {names} oSizeROI"


@pytest.mark.parametrize(
    ("stages", "more", "message"),
    [
        (["nppiFilterBox_8u_C1R"], "", "take its Border form"),
        (["nppiTranspose_8u_C1R"], "", "its op does not fuse"),
        (["nppiCountInRange_8u_C1R", BLUR], "", "only the last stage can measure"),
        (["nppiRGBToYUV420_8u_C3P3R", BLUR], "", "or write subsampled chroma"),
        (["nppiResize_8u_P3R", BLUR], "", "only the last can write planes"),
        ([BLUR, "nppiNot_8u_C1IR"], "", "none can be in place"),
        ([BLUR], "batch: myChains", "must all be per pixel"),
        ([BLUR], "compiled_for: [{eBorder: 1}]", "did you mean 'eBorderType'?"),
        ([BLUR], "compiled_for: [{eBorderType: 0.5}]", "NppiBorderType '0.5'"),
        (["nppiAndC_8u_C1R"], "compiled_for: [{aConstants: 1}]", "drop compiled_for"),
    ],
)
def test_what_it_cannot_do_is_refused_with_file_and_line(pipeline, stages, more, message):
    with pytest.raises(SpecError, match=r"mine\.yaml:\d+: ") as error:
        pipeline(stages, more)
    assert message in str(error.value)
