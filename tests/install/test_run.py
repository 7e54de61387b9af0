"""What ./run asks of Meson, seen by a stand-in for it."""

import shutil

import pytest

from generator.paths import ROOT

MESON = '#!/bin/sh\n[ "$1" = --version ] && echo 1.10 || printf "%s\\n" "$@"\n'


@pytest.fixture
def options_for(sh, tmp_path):
    tools = tmp_path / "checkout/.venv/bin"
    tools.mkdir(parents=True)
    shutil.copy(ROOT / "run", tmp_path / "checkout")
    for name, script in {"meson": MESON, "ninja": "#!/bin/sh\n"}.items():
        (tools / name).write_text(script)
        (tools / name).chmod(0o755)

    def run(arguments):
        sh(f"checkout/run build {arguments}", cwd=tmp_path, HOME="/home/of")
        lines = (tmp_path / "checkout/build/setup.log").read_text().splitlines()
        return dict(line.split("=", 1) for line in lines if "=" in line)

    return run


def test_options_that_are_not_given_return_to_their_defaults(options_for):
    assert options_for("") == {"-Dcuda": "auto", "-Dgpu_arch": "", "-Donly": "", "-Dextra_spec": ""}


def test_other_options_reach_meson(options_for):
    options = options_for("-Dcuda_arch=86,90 --prefix=/opt -Dcuda=disabled")
    assert (
        options.items() >= {"-Dgpu_arch": "86,90", "--prefix": "/opt", "-Dcuda": "disabled"}.items()
    )


def test_paths_start_at_the_callers_folder(options_for, tmp_path):
    (tmp_path / "wanted").touch()
    options = options_for("-Dextra_spec='my specs' -Donly='*,wanted,a.symbols,~/b,/c,nppiNot*'")
    assert options["-Dextra_spec"] == f"{tmp_path}/my specs"
    assert options["-Donly"] == f"*,{tmp_path}/wanted,{tmp_path}/a.symbols,/home/of/b,/c,nppiNot*"
