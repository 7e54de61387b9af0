"""The generator's command line."""

from __future__ import annotations

import argparse
import gc
import json
import sys
from pathlib import Path

from generator.c.files import build_files, forwarding_headers, renderers
from generator.emit import write
from generator.manual import manual_files
from generator.needs import advise, write_needs
from generator.offer import offer_of
from generator.paths import ROOT
from generator.python.package import package_files
from generator.released import release
from generator.spec.catalogue import expand, select
from generator.spec.document import SpecError
from generator.spec.format_1 import FORMAT_1_FILE
from generator.spec.load import load, load_editions


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="generator", description=__doc__)
    parser.add_argument("--spec", type=Path, default=ROOT / "spec", help="folder of spec files")
    parser.add_argument("--extra", type=Path, help="folder of more spec files, and their headers")
    parser.add_argument("--only", action="append", default=[], metavar="PATTERN")
    parser.add_argument("--only-file", action="append", default=[], type=Path, metavar="FILE")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("inputs", help="list the files that the output depends on")
    commands.add_parser("outputs", help="list the files that 'build' writes")
    commands.add_parser("editions", help="list each edition's name, folder and type of sizes")
    commands.add_parser("build", help="write sources and headers").add_argument("folder", type=Path)
    package = commands.add_parser("package", help="write the Python package's generated files")
    package.add_argument("folder", type=Path)
    commands.add_parser("docs", help="rewrite the generated pages under docs/")
    commands.add_parser("release", help="add what is new to the lists in generated/")
    needs = commands.add_parser("needs", help="write the file of symbols that a program calls")
    needs.add_argument("binary", type=Path)
    needs.add_argument("file", type=Path, nargs="?", help="default: ./BINARY.symbols")
    return parser


def _spec_files(folder: Path) -> list[Path]:
    found = (file for file in folder.rglob("*") if file.suffix.lower() in (".yaml", ".yml"))
    # Hidden files and folders are other tools'.
    files = sorted(f for f in found if "/." not in f"/{f.relative_to(folder).as_posix()}")
    if not files:
        raise ValueError(f"no spec files in {folder}")
    return files


def _run(options: argparse.Namespace) -> None:
    spec_files = _spec_files(options.spec)
    extra_files = _spec_files(options.extra) if options.extra else []
    if options.command == "inputs":
        code = [*ROOT.glob("generator/**/*.py"), *ROOT.glob("templates/*.j2"), FORMAT_1_FILE]
        print(*spec_files, *extra_files, *options.only_file, *sorted(code), sep="\n")
        return
    if options.command == "editions":
        for edition in load_editions(options.spec / "editions.yaml"):
            print(edition.name, edition.folder, edition.size_type)
        return
    spec = load(spec_files, extra_files)
    every_function = expand(spec)
    functions = select(every_function, options.only, options.only_file)
    if options.command == "outputs":
        print(*renderers(spec, functions), sep="\n")
    elif options.command == "build":
        forwarding = forwarding_headers() if extra_files else {}
        write(build_files(spec, functions) | forwarding, options.folder)
    elif options.command == "needs":
        offer = offer_of(spec, functions)
        print(write_needs(offer, options.binary, options.file))
        print(advise(offer, options.binary))
    elif options.command == "package":
        # A function's signature must not depend on which of its variants were built.
        write(package_files(spec, every_function), options.folder)
        write({"_offer.json": json.dumps(offer_of(spec, functions))}, options.folder)
    elif options.command == "release":
        release(spec, functions)
    else:
        write(manual_files(spec, functions), ROOT)


def main() -> None:
    gc.disable()  # The model lives to the end, so collecting only takes time.
    try:
        _run(_parser().parse_args())
    except (SpecError, ValueError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
