"""`pixmill needs` and `pixmill run`, for programs that were linked against NPP."""

from __future__ import annotations

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NoReturn

from . import needs
from .needs import Edition, Offer

_PACKAGE = Path(__file__).resolve().parents[1]


@cache
def offer() -> Offer:
    offered: Offer = json.loads((_PACKAGE / "_offer.json").read_text())
    return offered


def report_needs(binary: Path, file: Path | None) -> None:
    print(needs.write_needs(offer(), binary, file) if file else needs.count_needs(offer(), binary))
    print(needs.advise(offer(), binary))


@dataclass(frozen=True)
class _Linkage:
    """What the loader makes of a program. A script has none."""

    npp: dict[str, Path | None]  # each of NPP's libraries that it needs, and where that is found
    importers: list[Path]  # the program's files that need them

    @classmethod
    def of(cls, program: Path, environment: Mapping[str, str]) -> _Linkage:
        listing = subprocess.run(
            ["ldd", "-v", program],
            env={**environment, "LC_ALL": "C"},
            capture_output=True,
            check=False,
        )
        libraries, _, versions = os.fsdecode(listing.stdout).partition("Version information:")
        found = re.findall(r"^\t(libnpp\w+\.so\.\d+) => (?:not found|(.+) \(0x)", libraries, re.M)
        importers = re.findall(r"^\t(\S.*):\n(?:\t\t.*\n)*?\t\tlibnpp", versions, re.M)
        return cls(
            {soname: Path(path) if path else None for soname, path in found},
            [path for path in map(Path, importers) if not path.name.startswith("libnpp")],
        )


def run(command: Sequence[str], edition_name: str | None) -> NoReturn:
    """Replaces this process, so that signals and the exit status are the program's own."""
    found = shutil.which(command[0]) or _refuse_missing(command[0])
    program = Path(found).absolute()
    linkage = _Linkage.of(program, os.environ)
    edition = _named(edition_name) if edition_name else _deduced(program, linkage)
    folder = _PACKAGE / edition["folder"]
    for soname in linkage.npp:
        if not (folder / soname).exists():
            raise ValueError(f"{program} needs {soname}, which edition {edition['name']} lacks")
    # The package's own folder serves a program that was linked against pixmill's names.
    environment = _prepended(os.environ, "LD_LIBRARY_PATH", [folder, _PACKAGE])
    # A DT_RPATH comes before that variable, but not before a library that is already loaded.
    places = _Linkage.of(program, environment).npp.values()
    if any(place and place.parent != folder for place in places):
        environment = _prepended(
            environment, "LD_PRELOAD", sorted(folder.glob("libnpp*.so.*[0-9]"))
        )
    # Python ignores these, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    try:
        os.execve(program, list(command), environment)
    except OSError as error:
        raise ValueError(f"cannot start {program}: {error.strerror}") from None


def _refuse_missing(name: str) -> NoReturn:
    if Path(name).is_file():
        hint = "make it executable" if "/" in name else f"write ./{name} for the one here"
        raise ValueError(f"{name} is no program that can be started; {hint}")
    raise ValueError(f"there is no program {name}")


def _named(name: str) -> Edition:
    editions = {edition["name"]: edition for edition in offer()["editions"]}
    if name not in editions:
        raise ValueError(f"there is no edition {name}; choose from {', '.join(editions)}")
    return editions[name]


def _deduced(program: Path, linkage: _Linkage) -> Edition:
    clues = needs.clues_in({program, *linkage.importers}) | linkage.npp.keys()
    called = needs.functions_among(offer(), clues)
    possible = needs.possible_editions(offer(), called, clues)
    if (installed := _installed_edition(linkage)) in possible:
        return installed
    if len(possible) == 1:
        return possible[0]
    choices = " or ".join(f"--edition {e['name']} for {e['releases']}" for e in possible)
    doubt = f"{program.name} does not show which NPP it was built for"
    sized = [function["name"] for function in called if function["has_sizes"]]
    if sized and len({edition["size_type"] for edition in possible}) > 1:
        raise ValueError(f"{doubt}, and the types of {sized[0]} depend on that; give {choices}")
    usual = next((e for e in possible if e["name"] == offer()["own_edition"]), possible[-1])
    print(
        f"pixmill: {doubt}, so it gets {usual['name']}. To choose, give {choices}", file=sys.stderr
    )
    return usual


def _installed_edition(linkage: _Linkage) -> Edition | None:
    """Of the release that the program would otherwise load, whose files a toolkit names in full."""
    for place in filter(None, linkage.npp.values()):
        if numbers := re.search(r"\.so\.(\d+(?:\.\d+)+)$", place.resolve().name):
            version = list(map(int, numbers[1].split(".")))
            return next((e for e in offer()["editions"][::-1] if e["oldest"] <= version), None)
    return None


def _prepended(environment: Mapping[str, str], name: str, paths: Sequence[Path]) -> dict[str, str]:
    separators = ": " if name == "LD_PRELOAD" else ":;"
    if unfit := set(separators) & set(str(_PACKAGE)):
        raise ValueError(f"{name} cannot hold {_PACKAGE}; install to a path with no '{min(unfit)}'")
    items = filter(None, [*map(str, paths), environment.get(name)])
    return {**environment, name: ":".join(items)}
