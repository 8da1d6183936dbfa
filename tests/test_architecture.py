"""Imports run one way, and the public surface is what it was."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import solitaire_solver

PACKAGE = Path(solitaire_solver.__file__).parent


def imports(pattern):
    found = set()
    for path in PACKAGE.glob(pattern):
        package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                found.add(resolve_name("." * node.level + (node.module or ""), package))
    assert found
    return found


def own(names):
    return {name.removeprefix("solitaire_solver.") for name in names if name.startswith("solitaire_solver")}


def test_the_library_knows_nothing_of_terminals():
    assert not {name.split(".")[0] for name in imports("**/*.py")} & {"click", "tqdm", "solitaire_cli"}


@pytest.mark.parametrize("game", ["klondike", "moojub"])
def test_a_referee_imports_only_the_rules_and_the_cards(game):
    names = own(imports(f"{game}/referee.py") | imports(f"{game}/rules.py"))
    assert names <= {"cards", "errors", f"{game}.rules", f"{game}.position", f"{game}.notation"}


@pytest.mark.parametrize(
    "pattern",
    [
        "klondike/search/*.py",
        "klondike/solution/*.py",
        "klondike/shortest/*.py",
        "klondike/cpsat/*.py",
        "moojub/search.py",
    ],
)
def test_no_search_uses_a_referee(pattern):
    assert not [name for name in imports(pattern) if "referee" in name or "replay" in name]


def test_the_models_take_nothing_from_the_search():
    assert not [name for name in imports("klondike/cpsat/[!b]*.py") if "engine" in name or "search" in name]


def test_an_easy_deal_loads_no_heavy_library():
    code = """
import sys
from solitaire_cli.main import main
main(["--seed", "24"], standalone_mode=False)
sys.exit(str({"ortools", "tqdm", "distributed", "matplotlib", "psutil", "Cython"} & set(sys.modules) or ""))"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr.strip() == ""


def test_public_names():
    assert set(solitaire_solver.__all__) == {
        *(
            "Deal",
            "Rules",
            "MoojubRules",
            "Limits",
            "Verdict",
            "Result",
            "Transcript",
            "Verification",
            "Analysis",
            "Hint",
        ),
        *("numbered_deal", "parse_deal", "read_deal", "format_deal", "read_transcript", "format_transcript"),
        *("solve", "verify", "analyze", "hint", "InputError", "InputWarning", "SolverError"),
    }
