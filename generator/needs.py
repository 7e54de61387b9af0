"""Which functions an existing program calls, and which edition it needs.

The `pixmill` command holds a copy of this file, so it imports nothing of the generator's.
"""

from __future__ import annotations

import re
import shutil
import subprocess
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import TypedDict


class Edition(TypedDict):
    name: str
    folder: str
    releases: str
    oldest: list[int]  # the version of the first of those releases
    toolkits: list[str]
    size_type: str


class Function(TypedDict):
    name: str
    symbols: list[str]
    since: str  # the edition whose release added it
    has_sizes: bool  # its prototype depends on the edition
    differences: dict[str, list[int]]  # by edition, as places in the offer's list


class Offer(TypedDict):
    """What one build of pixmill offers a program."""

    editions: list[Edition]  # oldest first
    own_edition: str
    functions: list[Function]
    differences: list[str]


def write_needs(offer: Offer, binary: Path, file: Path | None) -> str:
    """Writes the file of symbols that -Donly takes, and returns a report."""
    file = file or Path(f"{binary.name}.symbols")
    present, lacking = _present_and_lacking(offer, binary)
    if file.exists() and not _is_list_of_symbols(file):
        raise ValueError(f"{file} exists and is no list of symbols; name another file")
    lines = [*present, *(f"# pixmill lacks {symbol}" for symbol in lacking)]
    file.write_text("".join(f"{line}\n" for line in lines))
    report = f"Wrote {len(present)} symbols to {file}; build them with -Donly={file}"
    return "\n".join([report, *(f"pixmill lacks {symbol}" for symbol in lacking)])


def count_needs(offer: Offer, binary: Path) -> str:
    present, lacking = _present_and_lacking(offer, binary)
    report = f"pixmill has {len(present)} of the {len(present) + len(lacking)} that it imports."
    return "\n".join([report, *(f"pixmill lacks {symbol}" for symbol in lacking)])


def advise(offer: Offer, binary: Path) -> str:
    """Its edition, and where pixmill's results there differ from NPP's in what it calls."""
    called = functions_among(offer, _undefined_symbols(binary))
    editions = possible_editions(offer, called, clues_in([binary]))
    lines = ["Its edition is:" if len(editions) == 1 else "It does not tell these editions apart:"]
    lines += [
        f"  {e['name']}, in lib/{e['folder']}, if it was built against {e['releases']}"
        for e in editions
    ]
    names: dict[int, dict[str, None]] = {}  # of the functions that each difference is in, in order
    for function in called:
        for edition in editions:
            for difference in function["differences"].get(edition["name"], []):
                names.setdefault(difference, {})[function["name"]] = None
    lines.append("Differences from NPP in its functions:" + ("" if names else " none are listed."))
    lines += [f"  {', '.join(names[place])}\n    {offer['differences'][place]}" for place in names]
    return "\n".join(lines)


def functions_among(offer: Offer, symbols: set[str]) -> list[Function]:
    return [each for each in offer["functions"] if not symbols.isdisjoint(each["symbols"])]


def clues_in(binaries: Iterable[Path]) -> set[str]:
    """The names of NPP's functions and libraries, and of CUDA's releases, that they mention."""
    # nvcc records its release, and a search path may name a toolkit.
    patterns = (
        rb"(npp[is]?[A-Z_]\w+)",
        rb"(libnpp\w+\.so\.\d+)",
        rb"(libpixmill-npp-[\d.]+)\.so",
        rb"tools, release (\d+\.\d)\b",
        rb"/cuda-(\d+\.\d)\b",
    )
    contents = map(Path.read_bytes, binaries)
    return {clue.decode() for data in contents for p in patterns for clue in re.findall(p, data)}


def possible_editions(
    offer: Offer, called: Collection[Function], clues: Collection[str]
) -> list[Edition]:
    """Releases share their sonames, so each test narrows the choice unless it would leave none."""
    majors = {clue.rpartition(".")[2] for clue in clues if clue.startswith("libnpp")}
    tests: list[Callable[[Edition], bool]] = [
        lambda edition: f"libpixmill-npp-{edition['name']}" in clues,
        lambda edition: str(edition["oldest"][0]) in majors,
        lambda edition: any(toolkit in clues for toolkit in edition["toolkits"]),
        lambda edition: all(function["since"] <= edition["name"] for function in called),
    ]
    possible = offer["editions"]
    for test in tests:
        possible = list(filter(test, possible)) or possible
    return possible


def _present_and_lacking(offer: Offer, binary: Path) -> tuple[list[str], list[str]]:
    needed = _undefined_symbols(binary)
    offered = {symbol for function in offer["functions"] for symbol in function["symbols"]}
    ours = {name for name in needed if re.match(r"npp[is]?[A-Z_]|pixmill[A-Z]", name)}
    present, lacking = sorted(needed & offered), sorted(ours - offered)
    if not present and not lacking:
        raise ValueError(f"{binary} imports no NPP function; was NPP linked statically?")
    return present, lacking


def _is_list_of_symbols(file: Path) -> bool:
    lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return all(re.fullmatch(r"\s*([A-Za-z][\w*?]*\s*)?(#.*)?", line) for line in lines)


def _undefined_symbols(binary: Path) -> set[str]:
    """Of a program, a library or an object file."""
    if not shutil.which("readelf"):
        raise ValueError("listing a binary's functions needs readelf; install binutils")
    command = ["readelf", "--syms", "--wide", str(binary.absolute())]
    listing = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if listing.returncode != 0:
        raise ValueError(f"cannot read {binary}: {listing.stderr.strip().splitlines()[-1]}")
    return set(re.findall(r" UND (\w+)", listing.stdout))
