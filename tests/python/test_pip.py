"""pip builds a wheel from a git URL, and what it installs runs outside the checkout."""

import os
import subprocess
import sys

import pytest
from PIL import Image

from generator.paths import ROOT

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
SMALL_BUILD = [
    "-Dcuda=disabled",
    "-Doptimization=0",
    "-Dextra_spec=examples/extra_spec",
    "-Donly=myMotionMask_8u_C1R,nppiNot_8u_C1R",
]


def run(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pip")
    # A repository of the working tree, so that edits count before they are committed.
    git = ["git", f"--git-dir={folder}/source/.git", f"--work-tree={ROOT}"]
    run("git", "init", folder / "source")
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=test", "-c", "user.email=", "commit", "--message=Snapshot")
    settings = [f"--config-settings=setup-args={option}" for option in SMALL_BUILD]
    offline = ["--no-deps", "--no-index", "--no-cache-dir"]
    run(
        *PIP,
        "wheel",
        *offline,
        "--no-build-isolation",
        *settings,
        f"git+file://{folder}/source",
        cwd=folder,
    )
    run(*PIP, "install", *offline, "--target", folder / "site", *folder.glob("*.whl"))
    return folder / "site"


def outside(site, *words):
    return run(*words, cwd=site.parent, env=os.environ | {"PYTHONPATH": str(site)})


def test_the_wheel_holds_the_package_alone(site):
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"bin", "pixmill"}
    source = ROOT / "python/pixmill"
    modules = [path.relative_to(source) for path in source.rglob("*.py")]
    for name in [*modules, "_operations.pyi", "py.typed"]:
        assert (site / "pixmill" / name).exists()


def test_the_package_needs_no_more_than_numpy(site):
    program = """
import sys, numpy, pixmill
result = pixmill.not_(numpy.uint8([[5]]))
print(pixmill.__file__, result, {"dask", "PIL", "yaml"} & set(sys.modules))
try:
    pixmill.mean(numpy.uint8([[5]]))
except TypeError as error:
    print(error)
"""
    lines = outside(site, sys.executable, "-c", program).splitlines()
    assert lines[0] == f"{site}/pixmill/__init__.py [[250]] set()"
    assert lines[-1] == "Variants: none in this build of the library."


def test_a_users_pipeline_is_a_function(site):
    program = """
import numpy, pixmill
print(pixmill.my_motion_mask(numpy.uint8([[10, 50]]), numpy.uint8([[12, 10]]), 20).tolist())
"""
    assert outside(site, sys.executable, "-c", program) == "[[0, 255]]\n"


def test_the_command_is_installed(site):
    Image.new("L", (2, 2), 5).save(site.parent / "a.png")
    outside(site, site / "bin/pixmill", "apply", "not_", "a.png", "-o", "b.png")
    assert Image.open(site.parent / "b.png").getpixel((0, 0)) == 250
    listed = outside(site, site / "bin/pixmill", "list", "nppiN*")
    assert [line.split()[0] for line in listed.splitlines()] == ["nppiNot_8u_C1R"]
