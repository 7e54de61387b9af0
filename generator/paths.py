"""Where the project's own files lie."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUNTIME = ROOT / "runtime"
SPECS = ROOT / "spec"
RELEASED = ROOT / "generated/released.txt"


def feature_of(spec_file: Path) -> str:
    """The path that names a family everywhere, such as morphology/median. A user's has no group."""
    is_ours = spec_file.is_relative_to(SPECS)
    return str(spec_file.relative_to(SPECS).with_suffix("")) if is_ours else spec_file.stem
