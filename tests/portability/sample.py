"""Prints the name of one function of each skeleton, and of each family with kernels of its own."""

from generator.paths import ROOT
from generator.spec.catalogue import expand
from generator.spec.load import load

first = {}
for function in expand(load(sorted((ROOT / "spec").rglob("*.yaml")))):
    if function.kernel and function.kernel.skeleton and not function.sizes_scratch_of:
        first.setdefault(function.kernel.skeleton.name, function.symbol)
print(*first.values(), sep="\n")
