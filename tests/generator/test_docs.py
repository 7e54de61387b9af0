"""The pages point to things that exist."""

import re

from generator.paths import ROOT

PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def test_every_link_leads_to_a_page_and_heading():
    def is_broken(page, path, anchor):
        target = page.parent / path if path else page
        return not target.exists() or (anchor and anchor not in anchors(target))

    assert [
        f"{page.name}: {path}#{anchor}"
        for page in PAGES
        for path, anchor in set(re.findall(r"]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()))
        if (path or anchor) and is_broken(page, path, anchor)
    ] == []


def test_every_path_that_a_page_quotes_exists():
    quoted = r"`((?:runtime|spec|generator|generated|tests|bench|examples)/[a-z_0-9/.]*)`"
    paths = {path for page in PAGES for path in re.findall(quoted, page.read_text())}
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_examples_of_extending_are_those_that_are_built():
    page = (ROOT / "docs/extending.md").read_text()
    blocks = re.findall(r"```\w+\n(?:#|//) (\w+\.\w+)\n(.*?)```", page, re.DOTALL)
    assert len(blocks) == 4
    for name, text in blocks:
        built = (ROOT / "examples/extra_spec" / name).read_text()
        assert "".join(text.split()) in "".join(built.split())
