import pytest

from generator.catalogue import expand
from generator.emit import ROOT
from generator.load import load


@pytest.fixture(scope="session")
def spec():
    return load(sorted((ROOT / "spec").rglob("*.yaml")))


@pytest.fixture(scope="session")
def functions(spec):
    return expand(spec)
