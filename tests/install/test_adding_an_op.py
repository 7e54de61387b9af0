"""The ops of docs/adding-an-op.md, put where it says in a copy of the tree, pass their tests."""

import re
import shutil

from generator.paths import ROOT


def test_the_pages_ops_build_and_pass(sh, passed_tests, tmp_path):
    unwanted = shutil.ignore_patterns(".*", "build*", "docs", "recorded")
    tree = shutil.copytree(ROOT, tmp_path / "tree", ignore=unwanted)
    page = (ROOT / "docs/adding-an-op.md").read_text()
    blocks = re.findall(r"```\w+\n(?:#|//) (\S+/\S+)\n(.*?)```", page, re.DOTALL)
    for path, text in blocks:
        (tree / path).write_text(text)
    references = [tree / path for path, _ in blocks if path.startswith("tests/")]
    assert passed_tests(tree, "-Donly='pixmillNegate*,pixmillDespeckle*'", references) >= {
        "cpu/results.pixmillNegate_16s_AC4IR",
        "cpu/examples.pixmillNegate_16s_C1R",
        "cpu/examples.pixmillDespeckle_8u_C1R",
        "cpu/results.pixmillDespeckleBorder_16u_C3R",
    }
