"""The committed pages that follow from the specs."""

from __future__ import annotations

from collections.abc import Sequence

from .catalogue import Function
from .emit import grouped, render
from .model import Spec


def manual_files(spec: Spec, functions: Sequence[Function]) -> dict[str, str]:
    """The path, from the project's root, and text of each page."""
    pages = {
        page: grouped(members, lambda f: f.op)
        for page, members in grouped(functions, lambda f: f.op.where.file.stem).items()
    }
    files = {
        "docs/reference/README.md": render("reference_index.md", pages=pages),
        "docs/differences.md": render("differences.md", spec=spec),
    }
    for page, ops in pages.items():
        files[f"docs/reference/{page}.md"] = render("reference.md", page=page, ops=ops)
    return files
