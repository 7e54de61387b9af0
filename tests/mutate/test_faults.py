"""./run mutate is too slow for every change, but its list must keep up with the source."""

import pytest
from mutate import ROOT, read_faults


@pytest.mark.parametrize("fault", read_faults(), ids=lambda fault: fault.fault)
def test_a_fault_can_still_be_planted(fault, functions):
    source = (ROOT / "runtime" / fault.file).read_text()
    assert fault.planted_in(source) != source
    assert any(function.name == fault.function for function in functions)
