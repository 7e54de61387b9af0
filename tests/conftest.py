import pytest

from generator.paths import ROOT
from generator.spec.catalogue import expand
from generator.spec.load import load


@pytest.fixture(scope="session")
def spec():
    return load(sorted((ROOT / "spec").rglob("*.yaml")))


@pytest.fixture(scope="session")
def functions(spec):
    return expand(spec)
