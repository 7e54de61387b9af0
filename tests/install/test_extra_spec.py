"""A user's folder outside the checkout gives a library that passes its generated tests."""

import json
import shutil
from pathlib import Path

from generator.paths import ROOT


def link_matrix(sh, build):
    """With the checks that ./run test has compiled, which serve any rows."""
    archives = " ".join(f"'{ROOT}/build/tests/lib{name}.a'" for name in ("harness", "checks"))
    nvcc = shutil.which("nvcc")
    cuda = f"-L{Path(nvcc).resolve().parents[1]}/lib64 -lcudart_static" if nvcc else ""
    sh(
        f"g++ -std=c++20 -DPIXMILL_NO_CUDA_HEADERS -Igenerated -I'{ROOT}/include' -I'{ROOT}/tests' "
        f"generated/rows.cpp -Wl,--whole-archive {archives} -Wl,--no-whole-archive {cuda} "
        "$(pkg-config --libs gtest) -Wl,--disable-new-dtags,-rpath,'$ORIGIN' -o matrix",
        cwd=build,
    )


def test_a_variant_an_op_and_pipelines(sh, tmp_path):
    folder = shutil.copytree(ROOT / "examples/extra_spec", tmp_path / "my specs")
    shutil.copy(Path(__file__).with_name("edge_cases.yaml"), folder)
    (tmp_path / "wanted").write_text("my*\nnppiAbs_32s_*\nnppiFilter_16u_C2R\n")
    build = tmp_path / "build"
    options = f"-Dextra_spec='{folder}' -Donly={tmp_path}/wanted"
    quick = "-Dcuda=disabled -Dtests=disabled -Doptimization=0"
    sh(f"meson setup {build} {options} {quick} && ninja -C {build} libpixmill.so.0", cwd=ROOT)
    link_matrix(sh, build)
    sh(
        "./matrix --gtest_filter='cpu/*-*/tall_image.*' --gtest_brief --gtest_output=json",
        cwd=build,
    )
    report = json.loads((build / "test_detail.json").read_text())
    ran = {f"{s['name']}.{test['name']}" for s in report["testsuites"] for test in s["testsuite"]}
    assert ran >= {
        "cpu/examples.nppiAbs_32s_C1R",
        "cpu/results.nppiFilter_16u_C2R",
        "cpu/examples.mySolarize_8u_C1R",
        "cpu/invariants.mySolarize_16u_C3IR",
        "cpu/equals_chain.myStraightenPage_8u_C3C1R",
        "cpu/examples.myMotionMask_8u_C1R",
        "cpu/equals_chain.myCurve",
        "cpu/examples.myLocalRange_8u_C1R",
        "cpu/examples.myLocalRangeBorder_8u_C1R",
        "cpu/invariants.myLocalRangeBorder_32f_C3R",
    }
