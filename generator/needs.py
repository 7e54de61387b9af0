"""Which functions an existing program calls."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from generator.spec.function import Function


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


def _is_list_of_symbols(file: Path) -> bool:
    lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return all(re.fullmatch(r"\s*([A-Za-z][\w*?]*\s*)?(#.*)?", line) for line in lines)


def _undefined_symbols(binary: Path) -> set[str]:
    """Of a program, a library or an object file."""
    command = ["readelf", "--syms", "--wide", str(binary.absolute())]
    listing = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if listing.returncode != 0:
        raise ValueError(f"cannot read {binary}: {listing.stderr.strip().splitlines()[-1]}")
    return set(re.findall(r" UND (\w+)", listing.stdout))
