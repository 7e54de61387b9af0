"""Help is true, and in its own words."""

import re

import pixmill
import pytest
from pixmill import _catalogue as catalogue
from samples import call_of, operations, run

every_operation = pytest.mark.parametrize("operation", operations(), ids=lambda op: op.name)


def help_of(name):
    return " ".join(getattr(pixmill, name).__doc__.split())


def works(operation, variant, name, word):
    images, options = call_of(operation, variant)
    if word == "area":
        options["shape"] = (5, 5)
    try:
        run(operation, images, options | {name: word})
    except (TypeError, ValueError):
        return False
    return True


@every_operation
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_the_choices_are_those_that_work(operation):
    for name in operation.options:
        taking = [
            (variant, catalogue.words(argument.element))
            for variant in operation.variants
            for argument in variant.function.arguments
            if argument.parameter == name and catalogue.words(argument.element)
        ]
        # Help speaks of images. A threshold on signals takes two comparisons more.
        taking = [pair for pair in taking if pair[0].outputs[0].channels] or taking
        if taking:
            listed = re.search(rf" {name}: .*?One of (.*?)\.", help_of(operation.name))[1]
            working = {
                w for w in taking[0][1] if any(works(operation, v, name, w) for v, _ in taking)
            }
            assert set(re.findall(r"\w+", listed)) == working, name


@every_operation
def test_no_parameter_is_described_by_its_c_name(operation):
    assert not re.findall(r"\w+: C's \w+", help_of(operation.name))


def test_surprises_are_warned_of():
    assert "negative responses become 0" in help_of("filter_sobel_horiz")
    assert "structural_similarity" in help_of("ssim")


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("blur", {"gaussian_blur", "filter_gauss", "filter_box"}),
        ("flip", {"mirror", "nppiMirror_8u_C1R"}),
        ("pad", {"copy_const_border", "copy_wrap_border"}),
        ("Bayer", {"cfa_to_rgb"}),
        ("template", {"cross_corr_valid_norm", "sqr_distance_same_norm"}),
        ("crop", {"crop"}),
        ("tensor", {"to_tensor"}),
    ],
)
def test_list_searches_descriptions(command, word, expected):
    assert expected <= {line.split()[0] for line in command("list", word)[1].splitlines()}


def test_explain_takes_what_list_gives(command):
    assert command("explain", "crop")[1].startswith("crop(top")
