"""docs/testing.md counts the cases of the matrix that ./run test has built."""

import shutil

from generator.paths import ROOT


def test_the_counts_are_current(sh, tmp_path):
    page = ROOT / "docs/testing.md"
    copy = shutil.copy(page, tmp_path)
    sh(f"build/tests/matrix --count-judges '{copy}'", cwd=ROOT)
    assert page.read_text() == (tmp_path / page.name).read_text(), "use ./run judges"
