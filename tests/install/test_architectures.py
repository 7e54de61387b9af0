"""The architectures that a build chooses, given a stand-in for the tool that lists the cards."""

import json
import os
import re
import shutil

import pytest

from generator.paths import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")


@pytest.mark.parametrize(
    ("cards", "codes"),
    [("6.1", ["sm_75", "compute_75"]), ("12.0 6.1 8.6 8.6", ["sm_120", "sm_86", "compute_86"])],
)
def test_a_card_that_is_too_old_is_passed_over_and_the_lowest_gets_ptx(sh, tmp_path, cards, codes):
    lister = tmp_path / "nvidia-smi"
    lister.write_text(f"#!/bin/sh\necho {cards}\n")
    lister.chmod(0o755)
    said = sh(
        f"meson setup build {ROOT} -Dwheel=true -Donly=nppiAbs_16s_C1R",
        cwd=tmp_path,
        PATH=f"{tmp_path}:{os.environ['PATH']}",
    )
    assert "Passing over this machine's sm_61" in said
    assert f"every GPU from sm_{codes[-1].removeprefix('compute_')} on" in said
    commands = json.loads((tmp_path / "build/compile_commands.json").read_text())
    command = next(entry["command"] for entry in commands if entry["file"].endswith("upload.cu"))
    assert re.findall(r",code=(\w+)", command) == codes
