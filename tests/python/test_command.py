import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pixmill
import pytest
from numpy.testing import assert_array_equal
from picture_files import files, load, save, write_png
from PIL import ExifTags, Image, ImageCms
from samples import noise

RGB = noise((12, 16, 3)) * 2
RGBA = noise((12, 16, 4)) * 2


def test_list_takes_a_part_or_a_glob(command):
    def names(pattern):
        return [line.split()[0] for line in command("list", pattern)[1].splitlines()]

    assert {"filter_median", "nppiFilterMedian_8u_C1R"} <= set(names("MEDIAN"))
    assert names("nppiAbs_16s_C1*") == ["nppiAbs_16s_C1R", "nppiAbs_16s_C1IR"]
    assert {"resize", "pixmillNV12ToTensorBatch_8u16f_P2P3R"} <= set(names(""))
    assert command("list", "zzz") == (1, "", "pixmill: nothing matches 'zzz'\n")


def test_explain_gives_what_the_spec_says(command, functions):
    function = next(f for f in functions if f.name == "nppiResize_8u_C3R")
    text = " ".join(command("explain", function.symbol)[1].split())
    facts = [function.prototype(function.symbol), function.op.formula, function.op.rounding]
    for fact in [*facts, *(difference.npp for difference in function.differences)]:
        assert " ".join(fact.replace("[geometry](../../geometry.md)", "geometry").split()) in text
    assert "16f" not in text


def test_explain_takes_python_names_and_suggests(command):
    assert "pixmillResizeCrop_8u_C3R" in command("explain", "resize")[1]
    status, _, messages = command("explain", "nppiAbs_16s_C1")
    assert (status, "did you mean nppiAbs_16s_C1R" in messages) == (1, True)


def test_explain_gives_a_pipelines_stages(command):
    text = command("explain", "pixmillRGBToTensor_8u32f_C3P3R")[1]
    assert "`pixmillResizeCrop_8u_C3R` → `nppiConvert_8u32f_C3R`" in text
    assert ".md" not in text


def test_a_chain_equals_the_python_calls(apply):
    save("a.png", RGB)
    save("b.png", RGB[::-1])
    chain = """abs_diff('b.png') | filter([[0.5, 0.5]], border=mirror)
        | rotate(5) | resize((6, None)) | rgb_to_gray"""
    apply(chain, "a.png", "-o", "out.tif")
    blurred = pixmill.filter(pixmill.abs_diff(RGB, RGB[::-1].copy()), [[0.5, 0.5]], border="mirror")
    expected = pixmill.rgb_to_gray(pixmill.resize(pixmill.rotate(blurred, 5), (6, 8)))
    assert_array_equal(load("out.tif"), expected)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_a_chain_takes_the_region_functions(apply, dtype):
    grey = RGB[..., 0].astype(dtype)
    mask = (grey > np.median(grey)).astype(dtype) * (np.iinfo(dtype).max // 2 + 1)
    markers = np.zeros_like(grey)
    markers[2, 3], markers[9, 12] = 1, 2
    for name, pixels in {"grey": grey, "mask": mask, "markers": markers}.items():
        save(f"{name}.tif", pixels)
    for chain, source, expected in [
        ("label(4)", "mask", pixmill.label(mask, 4)),
        ("distance_transform | sqr", "mask", pixmill.sqr(pixmill.distance_transform(mask))),
        ("flood_fill((2, 3), 1, tolerance=60)", "grey", pixmill.flood_fill(grey, (2, 3), 1, 60)),
        ("watershed('markers.tif')", "grey", pixmill.watershed(grey, markers)),
        ("watershed('markers.tif', 'mask.tif')", "grey", pixmill.watershed(grey, markers, mask)),
    ]:
        apply(chain, f"{source}.tif", "-o", "out.tif")
        assert_array_equal(load("out.tif"), expected, strict=True)

    def printed(chain, source):
        return json.loads(apply(chain, source).split("\t")[1])

    assert printed("threshold_otsu", "grey.tif") == pixmill.threshold_otsu(grey)
    stats = pixmill.region_stats(pixmill.label(mask), grey)
    columns = {name: column.tolist() for name, column in stats.items()}
    assert printed("label | region_stats('grey.tif')", "mask.tif") == columns


def test_a_region_function_says_what_it_cannot_take(command):
    save("a.png", RGB)
    status, _, messages = command("apply", "label", "a.png", "-o", "out.tif")
    assert (status, "must be (height, width)" in messages) == (1, True)
    status, _, messages = command("apply", "threshold_otsu | not_", "a.png")
    assert (status, "threshold_otsu gives numbers" in messages) == (2, True)


def test_a_measure_is_printed(apply):
    save("a.png", RGB)
    name, numbers = apply("not_ | min_max", "a.png").split("\t")
    assert (name, json.loads(numbers)) == (
        "a.png",
        [f(~RGB, (0, 1)).tolist() for f in (np.min, np.max)],
    )


def test_alpha_moves_with_its_pixels_and_is_otherwise_kept(apply):
    save("a.png", RGBA)
    apply("not_ | transpose | rgb_to_gray", "a.png", "-o", "grey.png")
    grey = pixmill.rgb_to_gray(~RGBA)
    assert_array_equal(load("grey.png"), np.dstack([grey, RGBA[..., 3]]).transpose(1, 0, 2))
    apply("alpha_premul", "a.png", "-o", "multiplied.png")
    assert_array_equal(load("multiplied.png"), pixmill.alpha_premul(RGBA))
    apply("copy_const_border((14, 18), 1, 1, (9, 8, 7))", "a.png", "-o", "framed.png")
    assert load("framed.png")[0, 0].tolist() == [9, 8, 7, 255]


def test_alpha_is_dropped_when_asked(apply):
    save("a.png", RGBA)
    apply("copy", "a.png", "-o", "b.bmp", "--drop-alpha")
    assert_array_equal(load("b.bmp"), RGBA[..., :3])


@pytest.mark.parametrize("channels", [(), (3,), (4,)])
@pytest.mark.parametrize(("given", "written"), [("png", "tif"), ("tif", "png")])
def test_sixteen_bits_stay_whole(apply, channels, given, written):
    pixels = np.random.default_rng(0).integers(0, 65536, (12, 16, *channels), np.uint16)
    cv2.imwrite(f"a.{given}", pixels)
    apply("mirror(horizontal)", f"a.{given}", "-o", f"b.{written}")
    assert_array_equal(cv2.imread(f"b.{written}", cv2.IMREAD_UNCHANGED), pixels[::-1], strict=True)
    apply("mirror(horizontal)", f"b.{written}", "-o", f"c.{given}")
    assert_array_equal(cv2.imread(f"c.{given}", cv2.IMREAD_UNCHANGED), pixels, strict=True)


def test_sixteen_bits_of_grey_with_alpha_stay_whole(apply):
    pixels = np.random.default_rng(0).integers(0, 65536, (12, 16, 4), np.uint16)
    cv2.imwrite("a.png", pixels)
    apply("color_to_gray((0, 1, 0))", "a.png", "-o", "b.png")
    apply("copy", "b.png", "-o", "c.png")
    assert_array_equal(cv2.imread("c.png", cv2.IMREAD_UNCHANGED), pixels[..., [1, 1, 1, 3]])


def test_a_pgms_sixteen_bits_stay_sixteen(apply):
    pixels = np.uint16(RGB[..., 0]) * 250
    cv2.imwrite("a.pgm", pixels)
    apply("copy", "a.pgm", "-o", "b.png")
    assert_array_equal(load("b.png"), pixels, strict=True)


def test_alpha_follows_a_change_of_depth(apply):
    save("a.png", RGBA)
    apply("scale(uint16)", "a.png", "-o", "b.png")
    assert_array_equal(
        cv2.imread("b.png", cv2.IMREAD_UNCHANGED)[..., 3], np.uint16(RGBA[..., 3]) * 257
    )


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
def test_pictures_are_turned_upright_once(apply, suffix):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    save(f"plain.{suffix}", RGB)
    save(f"turned.{suffix}", RGB, exif=exif)
    apply("copy", f"turned.{suffix}", "-o", "out.png")
    assert_array_equal(load("out.png"), np.rot90(load(f"plain.{suffix}"), -1))
    assert ExifTags.Base.Orientation not in Image.open("out.png").getexif()


def test_sixteen_bit_colour_is_turned_too_and_keeps_its_other_tags(apply):
    pixels, exif = np.uint16(RGB) * 250, Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "maker"})
    write_png("a.png", pixels, eXIf=exif.tobytes()[6:])
    apply("copy", "a.png", "--in-place")
    assert_array_equal(cv2.imread("a.png", cv2.IMREAD_UNCHANGED)[..., ::-1], np.rot90(pixels, -1))
    assert dict(Image.open("a.png").getexif()) == {ExifTags.Base.Make: "maker"}


@pytest.mark.parametrize(
    ("mode", "name", "options", "result"),
    [
        ("1", "a.png", {}, "L"),
        ("L", "a.png", {}, "L"),
        ("LA", "a.png", {}, "LA"),
        ("P", "a.gif", {}, "RGB"),
        ("P", "a.png", {"transparency": 0}, "RGBA"),
        ("CMYK", "a.jpg", {}, "RGB"),
        ("CMYK", "a.tif", {}, "RGB"),
    ],
)
def test_modes(apply, mode, name, options, result):
    Image.fromarray(RGB).convert(mode).save(name, **options)
    apply("copy", name, "-o", "out.png")
    assert_array_equal(load("out.png"), np.asarray(Image.open(name).convert(result)), strict=True)


def test_a_profile_stays_while_it_describes_the_colours(apply):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    save("a.png", RGB, icc_profile=profile)
    for chain, expected in [("copy", profile), ("scale(uint16)", profile), ("rgb_to_gray", None)]:
        apply(chain, "a.png", "-o", "b.png")
        assert Image.open("b.png").info.get("icc_profile") == expected


def test_bad_files_are_named_and_the_rest_go_on(command):
    save("good.png", RGB)
    Path("text.png").write_text("no picture")
    Path("cut.png").write_bytes(Path("good.png").read_bytes()[:200])
    save("film.gif", RGB, save_all=True, append_images=[Image.fromarray(~RGB)])
    cv2.imwrite("deep.ppm", np.uint16(RGB) * 257)
    causes = {
        "text.png": "not a picture",
        "cut.png": "image file is truncated",
        "absent.png": "No such file",
        "film.gif": "it has several frames",
        "deep.ppm": "16-bit colour",
    }
    words = ["rgb_to_gray", *causes, "good.png", "-o", "out", "--format", "bmp", "--progress"]
    status, _, messages = command("apply", *words)
    assert (status, *Path("out").iterdir()) == (1, Path("out/good.bmp"))
    for name, cause in causes.items():
        assert f"pixmill: {name}: {cause}" in messages
    assert "6/6" in messages
    assert messages.endswith("\npixmill: 5 of 6 pictures failed\n")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_no_damage_stops_the_rest(command):
    generator, exif = np.random.default_rng(0), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "maker"
    for suffix in ("jpg", "png", "webp"):
        save(f"{suffix}.{suffix}", RGB, exif=exif)
        whole = Path(f"{suffix}.{suffix}").read_bytes()
        for place in range(whole.index(b"MM\0*"), whole.index(b"maker")):
            damaged = whole[:place] + generator.bytes(1) + whole[place + 1 :]
            Path(f"{suffix}{place}.{suffix}").write_bytes(damaged)
    names = sorted(files())
    status, _, messages = command("apply", "copy", *names, "-o", "out/", "--format", "tif")
    assert status == 1
    for name in names:
        assert Path("out", name).with_suffix(".tif").exists() != (f" {name}: " in messages)


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("not_ a.png -o a.png", 2, "a.png is an input"),
        ("not_ a.png -o .", 2, "a.png is an input"),
        ("not_ a.png -o link.png", 2, "link.png is an input"),
        ("add('b/a.png') a.png -o b/a.png", 2, "b/a.png is an input"),
        ("not_ a.png b/a.png -o c", 2, "would both be written to c/a.png"),
        ("not_ a.png alpha.png -o c.png", 2, "c.png must be a folder"),
        ("not_ a.png link.png --in-place", 2, "the same file"),
        ("not_ a.png", 2, "--output or --in-place"),
        ("not_ a.png -o c.xyz", 2, "suffix of 'c.xyz'"),
        ("filter_gaus a.png -o c.png", 2, "did you mean filter_gauss"),
        ("resize a.png -o c.png", 2, "missing a required argument: 'shape'"),
        ("resize( a.png -o c.png", 2, "cannot read the chain"),
        ("add_c(1+x) a.png -o c.png", 2, "'1 + x' is no number"),
        ("add('c.png') a.png -o d.png", 2, "c.png: "),
        ("mean|not_ a.png -o c.png", 2, "must end the chain"),
        ("mean a.png -o c.png", 2, "printed and not written"),
        ("filter_gauss(4) a.png --in-place", 1, "size must be one of"),
        ("not_ alpha.png -o c.jpg", 1, "JPEG cannot hold alpha"),
        ("scale(uint16) a.png -o c.webp", 1, "WEBP cannot hold 3-channel uint16"),
        ("resize((40,40)) a.png -o c.ico", 1, "ICO cannot hold a picture of 40×40"),
        ("resize((300,300)) a.png -o c.ico", 1, "ICO cannot hold a picture of 300×300"),
        ("resize((40000,None)) a.png -o c.png", 1, "past the limit of 1,073,741,824 pixels"),
        ("crop(0,0,13,1) a.png -o c.png", 1, "needs 13 rows and 1 columns, and there are 12"),
        ("crop(-1,0,1,1) a.png -o c.png", 2, "whole numbers from 0"),
        ("crop(1,1) a.png -o c.png", 2, "missing a required argument: 'height'"),
        ("rotate(9,(4,4),expand=True) a.png -o c.png", 2, "expand chooses the shape"),
        ("not_ b -o c.png", 2, "c.png must be a folder"),
        ("not_ empty -o c", 2, "no pictures in the folder empty"),
        ("not_ a.png -o alpha.png/c.png", 1, "cannot write alpha.png/c.png"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(command, words, status, cause):
    Path("b").mkdir()
    Path("empty").mkdir()
    for name, pixels in [("a.png", RGB), ("b/a.png", RGB), ("alpha.png", RGBA)]:
        save(name, pixels)
    Path("link.png").symlink_to("a.png")
    before = files()
    found, _, messages = command("apply", *words.split())
    assert (found, files()) == (status, before)
    assert cause in messages


def test_in_place_keeps_the_files_mode(apply):
    save("a.png", RGB)
    Path("a.png").chmod(0o600)
    apply("not_", "a.png", "--in-place")
    assert_array_equal(load("a.png"), ~RGB)
    assert Path("a.png").stat().st_mode & 0o777 == 0o600


def test_a_failed_write_leaves_the_old_file(command, monkeypatch):
    def fill_disk(descriptor):
        raise OSError(28, "No space left on device")

    save("a.png", RGB)
    before = files()
    monkeypatch.setattr(os, "fsync", fill_disk)
    status, _, messages = command("apply", "not_", "a.png", "--in-place")
    assert (status, files()) == (1, before)
    assert "No space left" in messages


def test_one_chain_serves_a_mixed_folder(apply):
    Path("in/deeper").mkdir(parents=True)
    for name, pixels in [("rgb.png", RGB), ("grey.PNG", RGB[..., 0]), (".hidden.png", RGB)]:
        save(f"in/{name}", pixels)
    save("in/deep.tif", np.uint16(RGB[..., 0]) * 257)
    Path("in/notes.txt").write_text("no picture")
    apply("rgb_to_gray | scale(uint8)", "in", "-o", "out")
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "deep.tif",
        "grey.PNG",
        "rgb.png",
    ]
    assert_array_equal(load("out/rgb.png"), pixmill.rgb_to_gray(RGB), strict=True)
    assert_array_equal(load("out/grey.PNG"), RGB[..., 0], strict=True)
    assert_array_equal(load("out/deep.tif"), RGB[..., 0], strict=True)


def test_an_op_on_colours_takes_grey_as_rgb(apply):
    save("a.png", RGB[..., 0])
    apply("swap_channels((2, 1, 0))", "a.png", "-o", "b.png")
    assert_array_equal(load("b.png"), RGB[..., [0, 0, 0]])


@pytest.mark.parametrize("angle", [90, -90, 180])
def test_crop_and_a_turn_that_keeps_every_pixel(apply, angle):
    save("a.png", RGBA)
    apply(f"crop(1, 2, 5, 9) | rotate({angle}, expand=True)", "a.png", "-o", "b.png")
    expected = Image.fromarray(RGBA).crop((2, 1, 11, 6)).rotate(angle, expand=True)
    assert_array_equal(load("b.png"), np.asarray(expected))


def test_any_angle_can_keep_the_whole_picture(apply):
    save("a.png", np.full((60, 100), 255, np.uint8))
    apply("rotate(30, expand=True)", "a.png", "-o", "b.png")
    assert load("b.png").shape == (102, 117)
    assert np.count_nonzero(load("b.png")) == pytest.approx(6000, rel=0.02)


@pytest.mark.parametrize(
    "chain", ["resize((5, 7))", "resize((31, 23), interpolation=cubic)", "rotate(20)"]
)
def test_clear_pixels_leave_no_fringe(apply, chain):
    pixels = np.zeros((12, 16, 4), np.uint8)
    pixels[3:9, 3:12] = 250, 200, 100, 255
    save("a.png", pixels)
    apply(chain, "a.png", "-o", "b.png")
    result = load("b.png")
    assert (result[..., 3] % 255).any()
    assert (result[result[..., 3] > 0, :3] == (250, 200, 100)).all()


def test_ctrl_c_does_not_wait_for_the_op(tmp_path):
    """The op stands for one that is deaf to signals, as the library's are, and never ends."""
    save(tmp_path / "a.png", RGB)
    program = """
import ctypes, signal, sys
from pixmill import _command, _operations

def endless(image):
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    print(flush=True)
    ctypes.CDLL(None).sleep(1000)

signal.signal(signal.SIGINT, signal.default_int_handler)
_operations.not_ = endless
sys.exit(_command.main(["apply", "not_", "a.png", "-o", "b.png"]))
"""
    environment = os.environ | {"PYTHONPATH": str(Path(pixmill.__file__).parents[1])}
    words = [sys.executable, "-c", program]
    child = subprocess.Popen(words, cwd=tmp_path, env=environment, stdout=subprocess.PIPE)
    try:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.wait(timeout=60) == 130
    finally:
        child.kill()
    assert [path.name for path in tmp_path.iterdir()] == ["a.png"]
