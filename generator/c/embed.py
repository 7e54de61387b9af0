"""Writes the C++ file that holds the headers of fused kernels, for NVRTC to compile them from."""

from __future__ import annotations

import argparse
import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from generator.emit import render
from generator.paths import ROOT, RUNTIME

_KERNEL = "fusion/kernel/all.cuh"
# NVRTC has no standard library, so this stands in for each of its headers.
_STANDARD = "fusion/kernel/standard/library.hpp"
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(?:"(?P<own>.*?)"|<(?P<standard>.*?)>).*', re.M)


class _Headers:
    """The texts by name. Each include is rewritten to one of those names."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.texts: dict[str, str] = {}
        self.names: dict[Path, str] = {}
        self._folders = [folder.resolve() for folder in folders]

    def include(self, written: str, beside: Path = RUNTIME) -> str:
        """The line that includes it. One that is not found stays, and NVRTC reports it."""
        places = ((folder / written).resolve() for folder in (beside, *self._folders))
        file = next((place for place in places if place.is_file()), None)
        if file and file not in self.names:
            name = self.names[file] = self._name(file)
            text = file.read_text(encoding="utf-8-sig", errors="replace")
            self.texts[name] = _INCLUDE.sub(lambda line: self._rewritten(line, file), text)
        return f'#include "{self.names[file] if file else written}"'

    def _rewritten(self, line: re.Match[str], file: Path) -> str:
        return self.include(line["own"], file.parent) if line["own"] else self.include(_STANDARD)

    def _name(self, file: Path) -> str:
        inside = (file.relative_to(each) for each in self._folders if file.is_relative_to(each))
        return str(next(inside, f"users/{len(self.names)}/{file.name}"))


def _literal(text: str) -> str:
    """Every byte that C++ could take for more than text is escaped."""
    escaped = re.sub(rb'[^ -~]|["\\?]', lambda byte: b"\\%03o" % byte[0][0], text.encode())
    return f'"{escaped.decode()}"'


def _includes(group: Mapping[str, Sequence[str]], headers: _Headers) -> tuple[str, str, str]:
    users = [
        *(f"#define {name} Users{name}" for name in group["renamed"]),
        *map(headers.include, group["users"]),
        *(f"#undef {name}" for name in group["renamed"]),
    ]
    ours = "".join(f"{headers.include(header)}\n" for header in group["ours"])
    return f" {' '.join(group['symbols'])} ", ours, "".join(f"{line}\n" for line in users)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", type=Path, help="stages.json, among the other generated files")
    parser.add_argument("output", type=Path)
    parser.add_argument("depfile", type=Path)
    options = parser.parse_args()
    headers = _Headers([RUNTIME, ROOT / "include", options.groups.parent])
    headers.include(_KERNEL)
    includes = [_includes(group, headers) for group in json.loads(options.groups.read_bytes())]
    digest = hashlib.sha256(json.dumps(headers.texts, sort_keys=True).encode()).hexdigest()
    values = {"headers": headers.texts, "includes": includes, "digest": digest}
    options.output.write_text(render("embedded.cpp", literal=_literal, **values))
    read = (re.sub(r"([ #])", r"\\\1", str(file)).replace("$", "$$") for file in headers.names)
    options.depfile.write_text(f"{options.output}: {' '.join(read)}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
