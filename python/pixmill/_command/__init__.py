"""The `pixmill` command."""

from __future__ import annotations

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from .._version import __version__
from .browse import NotFound, explain, list_matching
from .info import info
from .programs import report_needs, run

_CHAIN_HELP = """\
A chain is ops with | between them, each written as in Python without its image:

  pixmill apply 'resize((480, None)) | filter_gauss(5) | rgb_to_gray' photo.jpg -o small.png
  pixmill apply 'filter_median(3, border=mirror)' scans/ -o clean/
  pixmill apply 'crop(10, 20, 300, 400) | rotate(90, expand=True)' photo.jpg -o part.jpg
  pixmill apply 'psnr("original.png")' copy.jpg

Words need no quotes, and another image is a file's name. A chain that ends in a measure prints it.
"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pixmill", description="Image primitives, on a GPU or CPU."
    )
    parser.add_argument("--version", action="version", version=f"pixmill {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    listing = commands.add_parser("list", help="list the ops and C functions")
    listing.add_argument(
        "pattern",
        nargs="?",
        default="",
        metavar="PATTERN",
        help="part of a name or a description, or a glob for a whole name",
    )

    explaining = commands.add_parser("explain", help="describe a C function or an op")
    explaining.add_argument("symbol", metavar="SYMBOL", help="such as nppiAbs_16s_C1R or resize")

    commands.add_parser("info", help="show what was built, the driver and the GPUs")

    needing = commands.add_parser("needs", help="show what a binary asks of NPP, and its edition")
    needing.add_argument("binary", type=Path, metavar="BINARY", help="a program or a library")
    needing.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="list its functions here, for -Donly"
    )

    running = commands.add_parser("run", help="start a program with pixmill in the place of NPP")
    running.add_argument("--edition", help="such as 12.4 (default: the one that the program shows)")
    running.add_argument("program", metavar="PROGRAM")
    running.add_argument("arguments", nargs=argparse.REMAINDER, metavar="ARGUMENT")

    applying = commands.add_parser(
        "apply",
        help="run a chain of ops over pictures",
        epilog=_CHAIN_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    applying.add_argument("chain", metavar="CHAIN")
    applying.add_argument(
        "pictures", nargs="+", type=Path, metavar="PICTURE", help="a file, or a folder of them"
    )
    where = applying.add_mutually_exclusive_group()
    where.add_argument("-o", "--output", metavar="PATH", help="a file for one picture, or a folder")
    where.add_argument("--in-place", action="store_true", help="replace each picture")
    applying.add_argument(
        "--format", metavar="SUFFIX", help="for the files in a folder, such as png"
    )
    applying.add_argument(
        "--quality",
        type=int,
        choices=range(1, 101),
        default=95,
        metavar="1-100",
        help="of JPEG and WebP (default: 95)",
    )
    applying.add_argument(
        "--drop-alpha", action="store_true", help="write the colours alone, as JPEG needs"
    )
    applying.add_argument(
        "--device",
        choices=("auto", "cpu", "gpu"),
        default="auto",
        help="default: a GPU if there is one",
    )
    applying.add_argument(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show a bar (default: for several pictures, on a terminal)",
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """0 on success, 1 if a picture failed or nothing matched, and 2 for a wrong command line."""
    words = sys.argv[1:] if arguments is None else arguments
    options = _parser().parse_args(words)
    # End quietly when the reader does, as in `pixmill list | head`.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        if options.command == "list":
            list_matching(options.pattern)
        elif options.command == "explain":
            explain(options.symbol)
        elif options.command == "info":
            info()
        elif options.command == "needs":
            report_needs(options.binary, options.file)
        elif options.command == "run":
            # argparse would drop a "--" that follows the program's name.
            name_at = len(words) - len(options.arguments) - 1
            start = name_at if words[name_at] == options.program else name_at - 1
            run(words[start:], options.edition)
        else:
            from .apply import apply  # The codecs are slow to import.

            return 0 if apply(options) else 1
    except (NotFound, ValueError, OSError) as error:
        print(f"pixmill: {error}", file=sys.stderr)
        return 1 if isinstance(error, NotFound) else 2
    except KeyboardInterrupt:
        # An ordinary exit would wait for the op that is running.
        os._exit(128 + signal.SIGINT)
    return 0
