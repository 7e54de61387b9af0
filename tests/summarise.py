"""Adds up JUnit reports into one closing line. A missing report counts as a failure."""

import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree


def outcome(case: ElementTree.Element) -> str:
    if case.find("failure") is not None or case.find("error") is not None:
        return "failed"
    return "skipped" if case.find("skipped") is not None else "passed"


def main() -> None:
    counts: Counter[str] = Counter()
    for report in map(Path, sys.argv[1:]):
        if report.exists():
            counts.update(map(outcome, ElementTree.parse(report).iter("testcase")))
        else:
            print(f"{report} is missing: its program did not finish")
            counts["failed"] += 1
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    sys.exit(counts["failed"] > 0)


if __name__ == "__main__":
    main()
