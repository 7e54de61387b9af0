"""Spec files written for the first release still mean what they did."""

import tarfile
from pathlib import Path

from generator.paths import RELEASED
from generator.released import prototypes
from generator.spec.catalogue import expand
from generator.spec.load import load


def test_the_first_releases_specs_give_released_prototypes(tmp_path):
    with tarfile.open(Path(__file__).with_name("format_1.tar.gz")) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (tmp_path / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    found = prototypes(expand(load(sorted(tmp_path.iterdir()))))
    assert len(found) == 6556
    assert found <= set(RELEASED.read_text().splitlines())
