"""The manual's links lead somewhere, and its index leaves no page out."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
INDEX = ROOT / "docs" / "README.md"
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


def prose(page):
    """Return a page's text without its code blocks."""
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """Return the anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Yield the file and the anchor, which may be empty, of each relative link on a page."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    """Return the links of a page whose file or heading does not exist."""
    return [
        f"{file.name}#{anchor}"
        for file, anchor in sorted(set(links(page)))
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_and_anchor_resolves(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `title`\n[a](#a-title) [b](page.md#gone) [c](gone.md)\n", encoding="utf-8")
    assert broken_links(page) == ["gone.md#", "page.md#gone"]


def test_the_index_or_a_folders_own_index_lists_every_page():
    indexes = (ROOT / "docs").rglob("README.md")
    listed = {file for index in indexes for file, _ in links(index)}
    pages = {page.resolve() for page in (ROOT / "docs").rglob("*.md") if page != INDEX}
    assert pages - listed == set()
