"""Each row of docs/coming-from.md."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from generator.paths import ROOT

PAGE = (ROOT / "docs/coming-from.md").read_text()
ROWS = re.findall(r"^\| `(.+)` \| `(.+)` \| (inside, )?([\d.]+) \|$", PAGE, re.MULTILINE)


@pytest.fixture(scope="module")
def names():
    defined = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], defined)
    return defined


def test_no_row_is_passed_over():
    assert len(ROWS) == PAGE.count("\n| `") >= 50


@pytest.mark.parametrize(("theirs", "ours", "inside", "most"), ROWS, ids=[row[0] for row in ROWS])
def test_the_two_calls_agree(names, theirs, ours, inside, most):
    if "layout=" in ours:
        torch = pytest.importorskip("torch")
        functional = pytest.importorskip("torchvision.transforms.v2.functional")
        tensor, floats = (torch.from_numpy(names[n]).permute(2, 0, 1) for n in ("rgb", "real"))
        names = names | {"torch": torch, "F": functional, "tensor": tensor, "floats": floats}
    expected, found = (np.asarray(eval(call, names), float) for call in (theirs, ours))
    assert found.shape == expected.shape
    part = np.s_[3:-3, 3:-3] if inside else ...
    assert_allclose(found[part], expected[part], rtol=0, atol=float(most))
