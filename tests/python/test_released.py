"""The released command lines and names still work. tests/generator checks the signatures."""

import inspect

import pixmill
import pytest
from pixmill._command import _parser

from generator.paths import ROOT


@pytest.mark.parametrize(
    "line", (ROOT / "generated/released_commands.txt").read_text().splitlines()
)
def test_a_released_command_line_parses(line):
    _, *words = line.split()
    try:
        assert _parser().parse_args(words).command == words[0]
    except SystemExit as stop:
        assert stop.code == 0


def test_the_package_has_each_released_name_and_every_op_takes_out():
    lines = (ROOT / "generated/released_python.txt").read_text().splitlines()
    for name in {line.partition(":")[0] for line in lines if line}:
        assert inspect.signature(getattr(pixmill, name)).parameters["out"].default is None
    assert {"c", "Error", "gpu_count", "__version__"} <= set(dir(pixmill))
