"""The generator's command line."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from .catalogue import expand, select
from .document import SpecError
from .emit import ROOT, build_files, write
from .load import load
from .manual import manual_files
from .released import release


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="generator", description=__doc__)
    parser.add_argument("--spec", type=Path, default=ROOT / "spec", help="folder of spec files")
    parser.add_argument("--only", action="append", default=[], metavar="PATTERN")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("inputs", help="list the files that the output depends on")
    commands.add_parser("outputs", help="list the files that 'build' writes")
    commands.add_parser("build", help="write sources and headers").add_argument("folder", type=Path)
    commands.add_parser("docs", help="rewrite the generated pages under docs/")
    commands.add_parser("release", help="add the new prototypes to generated/released.txt")
    return parser


def _run(options: argparse.Namespace) -> None:
    spec_files = sorted(options.spec.rglob("*.yaml"))
    if not spec_files:
        raise ValueError(f"no spec files in {options.spec}")
    if options.command == "inputs":
        code = [*ROOT.glob("generator/*.py"), *ROOT.glob("templates/*.j2")]
        print(*spec_files, *sorted(code), sep="\n")
        return
    spec = load(spec_files)
    functions = select(expand(spec), options.only)
    if options.command == "outputs":
        print(*build_files(spec, functions), sep="\n")
    elif options.command == "build":
        write(build_files(spec, functions), options.folder)
    elif options.command == "release":
        release(functions)
    else:
        write(manual_files(spec, functions), ROOT)


def main() -> None:
    try:
        _run(_parser().parse_args())
    except (SpecError, ValueError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
