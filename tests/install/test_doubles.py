"""Which kernels compute in double, which most cards do at a 64th of the rate of floats."""

import math
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from generator.paths import ROOT

# Any kernel may have a few, as for the mean that ends a reduction.
FEW = 16

# The most that the kernels whose names match may have. docs/performance.md lists them for users.
KEPT = {
    r"\bdouble\b|Npp64fc": math.inf,
    # For each element.
    r"Div<(short, int|int|Npp32sc)|RaiseToPower": math.inf,
    r"reduce_kernel<.*(float|Npp32fc|Relative|Logarithms|Distance, Npp\d+sc|long long)": math.inf,
    r"QualityIndex|Integral<float>|RectStdDev|RadialProfile|FillBins|MarchSquares": math.inf,
    # These run only on the cards with fast doubles.
    r"(Spectral|Stored)Products|(transform_\w+|correlate_columns|restore_rows)_kernel": math.inf,
    r"Transform<int|TransformBatch|WarpPastEdges|Hough|nearest_in_rows": math.inf,
    # For each pixel that is written, but not for its taps.
    r"match_kernel|LanczosPass|FitToTensor|FitListToTensor|ResizeAntialias": 100,
    r"large_match_kernel": 200,  # Its loop scores two.
    # Only at the source's edge.
    r"sample_kernel<Transform<": 40,
    # For a table, a list's entry or the last step.
    r"Curve<|InvertBatch|PeakSignalToNoise|total_score|ChooseSplit": 130,
}

FUNCTION = re.compile(r"^(?:\.\w+ )*\.(?:entry|func) +(?:\([^)]*\) *)?(\w+)", re.MULTILINE)
ARITHMETIC = re.compile(r"^\s*(?:@\S+ )?(?!ld\.|st\.|mov\.|selp\.)[a-z][\w.]*\.f64", re.MULTILINE)


@pytest.fixture(scope="module")
def counts(sh):
    """The double instructions in the PTX of each kernel, and of each function that one calls."""
    packaged = Path(sysconfig.get_path("purelib")) / "nvidia/cu13/bin"
    tool = shutil.which("cuobjdump") or shutil.which("cuobjdump", path=packaged)
    if not tool or not shutil.which("nvcc"):
        pytest.skip("no nvcc or no cuobjdump; .ci/run shows how to install it")
    parts = FUNCTION.split(sh(f"'{tool}' -ptx build/libpixmill.so", cwd=ROOT))
    names = subprocess.check_output("c++filt", input="\n".join(parts[1::2]), text=True)
    found = {}
    for name, body in zip(names.splitlines(), parts[2::2], strict=True):
        short = re.sub(r"pixmill::|\([^()]*\)$", "", name)
        found[short] = max(found.get(short, 0), len(ARITHMETIC.findall(body)))
    return found


def test_only_the_listed_kernels_compute_in_double(counts):
    def limit(name):
        return max((most for names, most in KEPT.items() if re.search(names, name)), default=FEW)

    assert {name: count for name, count in counts.items() if count > limit(name)} == {}


@pytest.mark.parametrize("names", KEPT)
def test_each_line_of_the_list_is_needed(counts, names):
    assert any(count > FEW for name, count in counts.items() if re.search(names, name))
