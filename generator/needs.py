"""Which functions an existing program calls, and which edition it needs."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

from generator.c.editions import Editions
from generator.spec.editions import Edition
from generator.spec.function import Function
from generator.spec.model import Spec


def write_needs(functions: Sequence[Function], binary: Path, file: Path | None) -> str:
    """Writes the file of symbols that -Donly takes, and returns a report."""
    file = file or Path(f"{binary.name}.symbols")
    needed = _undefined_symbols(binary)
    if file.exists() and not _is_list_of_symbols(file):
        raise ValueError(f"{file} exists and is no list of symbols; name another file")
    offered = {symbol for function in functions for symbol in function.symbols}
    ours = {name for name in needed if re.match(r"npp[is]?[A-Z_]|pixmill[A-Z]", name)}
    present, lacking = sorted(needed & offered), sorted(ours - offered)
    if not present and not lacking:
        raise ValueError(f"{binary} imports no NPP function; was NPP linked statically?")
    lines = [*present, *(f"# pixmill lacks {symbol}" for symbol in lacking)]
    file.write_text("".join(f"{line}\n" for line in lines))
    report = f"Wrote {len(present)} symbols to {file}; build them with -Donly={file}"
    return "\n".join([report, *(f"pixmill lacks {symbol}" for symbol in lacking)])


def advise(spec: Spec, functions: Sequence[Function], binary: Path) -> str:
    """Its edition, and where pixmill's results there differ from NPP's in what it calls."""
    needed = _undefined_symbols(binary)
    called = [function for function in functions if not needed.isdisjoint(function.symbols)]
    editions = _possible_editions(spec.editions, called, binary)
    lines = ["Its edition is:" if len(editions) == 1 else "It does not tell these editions apart:"]
    lines += [f"  lib/{e.folder}, if it was built against {e.releases}" for e in editions]
    notes: dict[str, dict[str, None]] = {}  # with the functions that each is about, in order
    for function in called:
        in_editions = (Editions(spec).listed(function, edition) for edition in editions)
        for difference in (difference for listed in in_editions for difference in listed):
            note = f"NPP: {difference.npp}\n    pixmill: {difference.ours}"
            notes.setdefault(note, {})[function.name] = None
    lines.append("Differences from NPP in its functions:" + ("" if notes else " none are listed."))
    lines += [f"  {', '.join(names)}\n    {note}" for note, names in notes.items()]
    return "\n".join(lines)


def _possible_editions(
    editions: Sequence[Edition], called: Sequence[Function], binary: Path
) -> list[Edition]:
    """Releases share their sonames, so each clue narrows the choice unless it would leave none."""
    libraries = _readelf("--dynamic", binary)
    # nvcc records its release, and a search path may name a toolkit.
    traces = re.findall(rb"(?:tools, release |/cuda-)(\d+\.\d)\b", binary.read_bytes())
    toolkits = {trace.decode() for trace in traces}
    clues: list[Callable[[Edition], object]] = [
        lambda edition: f"libpixmill-npp-{edition.name}.so" in libraries,
        lambda edition: re.search(rf"libnpp\w+\.so\.{edition.version[0]}\b", libraries),
        lambda edition: toolkits.intersection(edition.toolkits),
        lambda edition: all(function.product.since <= edition.name for function in called),
    ]
    possible = list(editions)
    for clue in clues:
        possible = list(filter(clue, possible)) or possible
    return possible


def _is_list_of_symbols(file: Path) -> bool:
    lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return all(re.fullmatch(r"\s*([A-Za-z][\w*?]*\s*)?(#.*)?", line) for line in lines)


def _undefined_symbols(binary: Path) -> set[str]:
    """Of a program, a library or an object file."""
    return set(re.findall(r" UND (\w+)", _readelf("--syms", binary)))


def _readelf(option: str, binary: Path) -> str:
    command = ["readelf", option, "--wide", str(binary.absolute())]
    listing = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if listing.returncode != 0:
        raise ValueError(f"cannot read {binary}: {listing.stderr.strip().splitlines()[-1]}")
    return listing.stdout
