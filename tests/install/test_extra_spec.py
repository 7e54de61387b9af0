"""A user's folder outside the checkout gives a library that passes its generated tests."""

import shutil
import sys
from pathlib import Path

from generator.paths import ROOT

HERE = Path(__file__).parent
USES_PYTHON = """
import dask.array, numpy, pixmill
image = numpy.random.default_rng(0).integers(0, 256, (40, 50), numpy.uint8)
windows = numpy.lib.stride_tricks.sliding_window_view(numpy.pad(image, 1, "reflect"), (3, 3))
tiled = pixmill.my_local_range(dask.array.from_array(image, 16), border="mirror").compute()
print(numpy.array_equal(tiled, numpy.ptp(windows, axis=(2, 3))))
"""


def test_a_variant_ops_and_pipelines(sh, passed_tests, tmp_path):
    folder = shutil.copytree(ROOT / "examples/extra_spec", tmp_path / "my specs")
    for file in HERE.glob("edge_cases.*"):
        shutil.copy(file, folder)
    (tmp_path / "wanted").write_text("my*\nnppiAbs_32s_*\nnppiFilter_16u_C2R\n")
    assert passed_tests(ROOT, f"-Dextra_spec='{folder}' -Donly={tmp_path}/wanted") >= {
        "cpu/examples.nppiAbs_32s_C1R",
        "cpu/results.nppiFilter_16u_C2R",
        "cpu/results.myMirror_64f_C3R",
        "cpu/results.myWarpAffine_8u_C2R",
        "cpu/examples.mySolarize_8u_C1R",
        "cpu/invariants.mySolarize_16u_C3IR",
        "cpu/equals_chain.myStraightenPage_8u_C3C1R",
        "cpu/examples.myMotionMask_8u_C1R",
        "cpu/equals_chain.myCurve",
        "cpu/examples.myEdges_8u_C3C1R",
        "cpu/equals_chain.myGlow_8u_C3R",
        *(f"cpu/equals_chain.my{name}" for name in ("CountSpots", "Develop", "Frame")),
        "cpu/examples.myHalve_8u32f_C4R",
        "cpu/equals_chain.myHalveAndDouble",
        "cpu/examples.myLocalRange_8u_C1R",
        "cpu/examples.myLocalRangeBorder_8u_C1R",
        "cpu/invariants.myLocalRangeBorder_32f_C3R",
    }
    sh("ninja python_sources python/pixmill/libpixmill.so.0", cwd=tmp_path / "build")
    (tmp_path / "uses.py").write_text(USES_PYTHON)
    assert sh(f"{sys.executable} uses.py", cwd=tmp_path, PYTHONPATH="build/python") == "True\n"


def test_a_folder_from_the_release_of_format_1_builds_unchanged(passed_tests):
    assert passed_tests(ROOT, f"-Dextra_spec='{HERE}/format_1_folder' -Donly='my*'") >= {
        f"cpu/examples.my{name}R"
        for name in (
            "Square_8u_C1",
            "RiseBorder_16s_C1",
            "UpperMedian_8u_C1",
            "Turn_8u_C2",
            "MotionMask_8u_C1",
        )
    }
