"""What must hold for pixmill's own specs."""

from dataclasses import replace

from generator.c.operations import operations
from generator.manual import manual_files
from generator.paths import ROOT
from generator.released import broken_promises, broken_prototypes
from generator.spec.catalogue import select


def test_no_released_prototype_overload_or_python_parameter_has_changed_or_gone(spec, functions):
    assert broken_promises(spec, functions) == []


def test_a_changed_python_default_and_a_missing_overload_are_caught(spec, functions):
    def changed(argument):
        facts = replace(argument.parameter.facts, python_default="0.05")
        return replace(argument, parameter=replace(argument.parameter, facts=facts))

    harris = next(f for f in functions if f.name == "nppiFilterHarrisCornersBorder_8u32f_C1R")
    operands = tuple(changed(a) if a.name == "nK" else a for a in harris.operands)
    others = [f for f in functions if f is not harris and f.name != "nppiAbs_16s_C1R"]
    assert [
        line
        for line in broken_promises(spec, [*others, replace(harris, operands=operands)])
        if not line.startswith("NppStatus")
    ] == [
        "abs(ImageView<Npp16s, 1>, ImageView<Npp16s, 1>)",
        "filter_harris_corners: k=0.04 by name",
    ]


def test_a_changed_or_missing_prototype_is_caught(functions):
    victim = next(f for f in functions if f.name == "nppiAbs_16s_C1R")
    others = [f for f in functions if f is not victim]
    for changed in ([], [replace(victim, operands=victim.operands[::-1])]):
        assert broken_prototypes(others + changed) == sorted(map(victim.prototype, victim.symbols))


def test_generated_pages_are_current(spec, functions):
    pages = manual_files(spec, functions)
    stale = [path for path, text in pages.items() if (ROOT / path).read_bytes() != text.encode()]
    assert stale == [], "use ./run docs"


def test_every_computing_op_states_its_formula(functions):
    assert {f.op.name for f in functions if f.computes and not f.op.formula} == set()


def test_a_selection_brings_size_queries_and_the_default_stream(functions):
    names = {f.name for f in select(functions, ["nppiDotProd_32u64f_C4R"])}
    assert {name for name in names if name.startswith("nppi")} == {
        "nppiDotProd_32u64f_C4R",
        "nppiDotProdGetBufferHostSize_32u64f_C4R",
    }
    assert {"nppSetStream", "pixmillLastError"} <= names


def test_typed_operations_are_named_after_their_functions(functions):
    names = {operation.function.name: operation.name for operation in operations(functions)}
    assert names["nppiLUT_Cubic_8u_AC4IR"] == "lut_cubic_no_alpha"
    assert names["nppiAlphaComp_32u_AC4R"] == "alpha_comp"
    assert names["nppiRectStdDev_32s_C1RSfs"] == "rect_std_dev"
    assert names["nppiFilter32f_8u16s_C3R"] == "filter32f"
