import doctest
import re

import pytest

from solitaire_solver import parse_deal, solve
from tests.support.helpers import DATA

ROOT = DATA.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
ENGINE_PAGES = {"search.md", "development.md", "benchmarks.md"}
ENGINE_WORDS = re.compile(
    r"\b(?:(?:host|slot|dive|ladder|rung|beam|node|lid|twin|trap|snapshot)s?"
    r"|tid(?:y|ies|ied|ying)|prun(?:e|es|ed|ing)|diving|dominance|anchored|loose)\b",
    re.IGNORECASE,
)


def without_code_blocks(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """The file and the anchor of each link within the project."""
    for name, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", without_code_blocks(page)):
        yield (page.parent / name if name else page), anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", without_code_blocks(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", ["python.md", "building.md", "agents.md"])
def test_the_library_examples(monkeypatch, page):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(f"docs/{page}", module_relative=False, encoding="utf-8")
    assert (failed, tried > 5) == (0, True)


def test_the_example_deal():
    text = (ROOT / "docs" / "deals.md").read_text("utf-8").split("```text\n")[1].split("```")[0]
    assert solve(parse_deal(text)).verdict.is_win


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target.name


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(ROOT / "README.md")}


@pytest.mark.parametrize("page", [page for page in PAGES if page.name not in ENGINE_PAGES], ids=lambda page: page.name)
def test_the_engines_words_stay_in_its_pages(page):
    prose = re.sub(r"`[^`]*`|\]\([^)]*\)", "", without_code_blocks(page))  # a field may be called `nodes`
    assert ENGINE_WORDS.findall(prose) == []
