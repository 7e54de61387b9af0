"""Plants the faults of faults.yaml one at a time in a copy of the tree, and runs the matrix."""

from __future__ import annotations

import argparse
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
COPY = ROOT / "build-mutate"


@dataclass(frozen=True)
class Fault:
    fault: str
    file: str
    right: str
    wrong: str
    function: str

    def planted_in(self, text: str) -> str:
        if (count := text.count(self.right)) != 1:
            raise ValueError(f"{self.fault}: runtime/{self.file} has {count} of {self.right!r}")
        return text.replace(self.right, self.wrong)


def read_faults() -> list[Fault]:
    groups = yaml.safe_load(Path(__file__).with_name("faults.yaml").read_text())
    return [Fault(**entry) for entries in groups.values() for entry in entries]


def _build(*command: str) -> None:
    done = subprocess.run(command, cwd=COPY, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"error: {' '.join(command)} failed\n{done.stdout[-3000:]}{done.stderr}")


def _set_up(functions: Sequence[str]) -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    skipped = [path.name for path in ROOT.glob("build*")]
    shutil.copytree(ROOT, COPY, ignore=shutil.ignore_patterns(".*", "__pycache__", *skipped))
    only = "-Donly=" + ",".join(f"{function}_Ctx" for function in functions)
    _build("meson", "setup", "build", "-Dcuda=disabled", "-Doptimization=0", only)
    _build("ninja", "-C", "build", "libpixmill.so.0", "tests/matrix")


def _failing_checks(functions: Sequence[str]) -> list[str]:
    report = COPY / "report.json"
    report.unlink(missing_ok=True)
    # A tall image takes long without optimisation, and the editions are not built.
    skipped = "*/tall_image.*:*/editions.*"
    wanted = ":".join(f"cpu/*.{function}" for function in functions) + f"-{skipped}"
    command = ["build/tests/matrix", f"--gtest_filter={wanted}", f"--gtest_output=json:{report}"]
    subprocess.run(command, cwd=COPY, capture_output=True)
    if not report.exists():
        return ["a crash"]
    suites = json.loads(report.read_text())["testsuites"]
    return [suite["name"].removeprefix("cpu/") for suite in suites if suite["failures"]]


def _checks_that_catch(fault: Fault) -> list[str]:
    file = COPY / "runtime" / fault.file
    original = file.read_text()
    file.write_text(fault.planted_in(original))
    _build("ninja", "-C", "build", "libpixmill.so.0")
    file.write_text(original)
    return _failing_checks([fault.function])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", type=re.compile, help="of functions")
    pattern = parser.parse_args().pattern
    faults = [fault for fault in read_faults() if pattern.search(fault.function)]
    if not faults:
        sys.exit(f"error: no fault's function matches {pattern.pattern}")
    functions = sorted({fault.function for fault in faults})
    _set_up(functions)
    if failing := _failing_checks(functions):
        sys.exit(f"error: with no fault planted, these fail: {', '.join(failing)}")
    missed = 0
    for fault in faults:
        checks = _checks_that_catch(fault)
        missed += not checks
        verdict = f"caught by {', '.join(checks)}" if checks else "MISSED"
        print(f"{fault.function}: {fault.fault}: {verdict}", flush=True)
    print(f"{len(faults) - missed} of {len(faults)} faults were caught.")
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
