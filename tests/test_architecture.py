"""Imports run one way, and the public surface is what it was."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import solitaire_cli
import solitaire_solver

PACKAGE = Path(solitaire_solver.__file__).parent
CLI = Path(solitaire_cli.__file__).parent

# From the bottom up. A module imports from its own part and from lower layers, never from a part beside it.
LAYERS = [
    ["core", "version"],
    ["shuffles", "workers", "own_code"],
    ["klondike", "moojub"],
    ["api", "training"],
    ["text"],
    ["analysis", "pages", "proofs", "result_files"],
    ["transcripts"],
    ["batches", "play"],
    ["studies", "generating"],
    ["front", "gym"],
    ["app"],
    ["__init__"],
]
KLONDIKE_LAYERS = [
    ["__init__", "rules", "position"],
    ["notation", "drawing", "blocking", "scoring"],
    ["referee", "engine"],
    ["cpsat", "shortening", "difficulty"],
    ["backends"],
    ["verified"],
    ["causes", "hidden"],
    ["players"],
    ["mistakes"],
    ["solitaire"],
]
TEXT_LAYERS = [
    ["__init__", "words", "labels", "left_out", "wishes", "game_numbers", "narration"],
    ["lines", "moves", "settings"],
    ["formats", "meaning"],
    ["grammar", "writing"],
    ["assembly"],
    ["reading"],
]


def imports(pattern, root=PACKAGE):
    """Every module that is named, in functions and under conditions too."""
    found = set()
    for path in root.glob(pattern):
        package = ".".join(path.relative_to(root.parent).parts[:-1])
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = resolve_name("." * node.level + (node.module or ""), package)
                for name in (f"{source}.{alias.name}" for alias in node.names):
                    place = PACKAGE.parent.joinpath(*name.split("."))
                    found.add(name if place.is_dir() or any(place.parent.glob(place.name + ".py*")) else source)
    return found


def own(names):
    return {name.removeprefix("solitaire_solver.") for name in names if name.startswith("solitaire_solver")}


def upward_imports(folder, layers):
    """Pairs of parts of the folder of which the first imports the second, though that is not below it."""
    height = {part: number for number, layer in enumerate(layers) for part in layer}
    prefix, pairs = folder.replace("/", "."), set()
    for path in (PACKAGE / folder).rglob("*.py"):
        part = path.relative_to(PACKAGE / folder).parts[0].removesuffix(".py")
        names = own(imports(path.relative_to(PACKAGE).as_posix()))
        others = {name.removeprefix(prefix).split(".")[0] for name in names if name.startswith(prefix)}
        pairs |= {(part, other) for other in others - {part} if height[other] >= height[part]}
    return pairs


@pytest.mark.parametrize(("folder", "layers"), [("", LAYERS), ("klondike/", KLONDIKE_LAYERS), ("text/", TEXT_LAYERS)])
def test_imports_run_one_way(folder, layers):
    assert upward_imports(folder, layers) == set()


def test_the_cli_comes_in_by_the_front_door():
    names = {name for name in imports("**/*.py", CLI) if name.startswith("solitaire_solver")}
    assert {".".join(name.split(".")[:2]) for name in names} == {"solitaire_solver", "solitaire_solver.front"}


def test_workers_know_nothing_of_cards():
    assert own(imports("workers/*.py")) <= {
        *(f"workers.{path.stem}" for path in (PACKAGE / "workers").iterdir()),
        *("core.errors", "core.ctrl_c", "core.memory", "version"),
    }


def test_shared_code_never_tests_which_game_it_is():
    tests = re.compile(r"""[=!]= "(klondike|moojub)"|isinstance\([^)]*(Rules|Position|Referee|Klondike|Moojub)""")
    sources = [*PACKAGE.rglob("*.py"), *CLI.rglob("*.py")]
    # One guards what only Klondike has, and the other reads the name of another program's game.
    assert {path.name for path in sources if tests.search(path.read_text("utf-8"))} == {"deal.py", "kpat.py"}


def test_the_library_knows_nothing_of_terminals():
    assert not {name.split(".")[0] for name in imports("**/*.py")} & {
        "click",
        "tqdm",
        "prompt_toolkit",
        "solitaire_cli",
    }


@pytest.mark.parametrize("game", ["klondike", "moojub"])
def test_a_referee_imports_only_the_rules_and_the_cards(game):
    names = own(imports(f"{game}/referee.py") | imports(f"{game}/rules.py"))
    assert names <= {
        "core.cards",
        "core.errors",
        "core.settings",
        f"{game}.rules",
        f"{game}.position",
        f"{game}.notation",
    }


@pytest.mark.parametrize(
    "pattern",
    [
        "klondike/engine/**/*.py",
        "klondike/shortening.py",
        "klondike/cpsat/*.py",
        "moojub/search.py",
    ],
)
def test_no_search_uses_a_referee(pattern):
    assert imports(pattern)
    assert not [name for name in imports(pattern) if "referee" in name or "verif" in name or "api" in name]


def test_the_models_take_nothing_from_the_search():
    assert not [name for name in imports("klondike/cpsat/[!b]*.py") if "engine" in name or "search" in name]


def test_an_easy_deal_loads_no_heavy_library():
    code = """
import sys
from solitaire_cli.main import main
main(["--seed", "24"], standalone_mode=False)
heavy = {"ortools", "tqdm", "distributed", "matplotlib", "psutil", "Cython", "prompt_toolkit"}
sys.exit(str(heavy & set(sys.modules) or ""))"""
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
        *("Game", "rate", "Guide", "Advice", "LimitError"),
    }
