import doctest
import re
import subprocess
import sys

import pytest

from solitaire_solver import numbered_deal, parse_deal, solve
from tests.support.helpers import DATA

ROOT = DATA.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
ENGINE_PAGES = {"search.md", "development.md", "benchmarks.md"}
ENGINE_WORDS = re.compile(
    r"\b(?!(?-i:Node\b))(?:(?:host|slot|dive|ladder|rung|beam|node|lid|twin|trap|snapshot)s?"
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


def first_block(page, language):
    return (ROOT / "docs" / page).read_text("utf-8").split(f"```{language}\n")[1].split("```")[0]


@pytest.mark.parametrize(("page", "language"), [("deals.md", "text"), ("formats.md", "json")])
def test_the_example_deal(page, language):
    assert solve(parse_deal(first_block(page, language))).verdict.is_win


def test_the_study(tmp_path):
    (tmp_path / "study.py").write_text(code := first_block("studies.md", "python"))
    done = subprocess.run([sys.executable, "study.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    *_, one, _, _, _, _, unlimited, unknown = (line.split() for line in done.stdout.splitlines())
    wins = sum(solve(numbered_deal(seed)).verdict.is_win for seed in range(1, 1001))
    assert (one[0], unlimited[0], float(unlimited[2]), unknown[0]) == ("1.0", "inf", wins / 10, "0")
    assert float(one[2]) < float(one[1]) < float(unlimited[2]) < float(unlimited[1])
    assert (len(code.splitlines()) <= 20, (tmp_path / "passes.png").read_bytes()[:4]) == (True, b"\x89PNG")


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
