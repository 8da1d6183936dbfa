"""Imports run one way, and the public surface is what it was."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import solitaire_solver
from solitaire_cli import remedies
from solitaire_cli.main import COMMANDS
from solitaire_solver.support.errors import ErrorKind
from tests.support.helpers import DATA

PACKAGE = Path(solitaire_solver.__file__).parent

# From the bottom up. A module imports from its own part and from lower layers, never from a part beside it.
LAYERS = [
    ["version"],
    ["support"],
    ["games"],
    ["vision"],
    ["formats", "training"],
    ["analysis"],
    ["guide", "studies", "gym"],
    ["__init__"],
]
GAMES_LAYERS = [
    ["__init__", "cards", "settings"],
    ["outcomes", "layout", "shuffles"],
    ["verification", "svg"],
    ["interface"],
    ["klondike", "moojub"],
    ["registry"],
    ["rules"],
    ["deal"],
    ["moves", "points"],
    ["result"],
    ["solve"],
    ["game"],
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
    ["solitaire"],
]
FORMATS_LAYERS = [
    ["__init__", "text"],
    ["deals", "pages", "results"],
    ["dimacs"],
    ["transcripts"],
    ["source"],
    ["puzzles"],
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


@pytest.mark.parametrize(
    ("folder", "layers"),
    [("", LAYERS), ("games/", GAMES_LAYERS), ("games/klondike/", KLONDIKE_LAYERS), ("formats/", FORMATS_LAYERS)],
)
def test_imports_run_one_way(folder, layers):
    assert upward_imports(folder, layers) == set()


def modules_where(holds):
    paths = (path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))
    return {path.removesuffix(".py") for path in paths if holds(path)}


def test_only_the_code_of_a_game_knows_that_game():
    """All else goes through `Solitaire`. These few choose among the games, or ask for one by its type."""
    of_klondike = (
        "games/klondike/",
        "analysis/klondike/",
        "guide/",
        "gym/",
        "training/",
        "studies/tournament/",
        "vision/",
    )
    knowing = modules_where(
        lambda path: (
            any(name.startswith(("games.klondike", "games.moojub")) for name in own(imports(path)))
            and not path.startswith((*of_klondike, "games/moojub/", "formats/deals/layouts/"))
        )
    )
    assert knowing == {
        *("__init__", "games/registry", "games/deal", "analysis/analyze"),
        *("formats/deals/assembly", "formats/deals/writing", "formats/deals/grammar/rules_in_words"),
        *(
            "formats/deals/unsure",
            "formats/dimacs",
            "analysis/remarks",
            "studies/generating/levels",
            "studies/batch/bulk",
        ),
    }


def test_no_code_tests_a_games_name():
    tests = re.compile(r"""[=!]= "(klondike|moojub)"|" in \S+\.features\b""")
    # This one reads the name of another program's game.
    assert modules_where(lambda path: tests.search((PACKAGE / path).read_text("utf-8"))) == {
        "formats/deals/layouts/kpat"
    }


def messages_in(path):
    """Its strings, other than docstrings."""
    nodes = list(ast.walk(ast.parse((PACKAGE / path).read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]


def test_the_library_names_no_command_or_option():
    commands = "|".join(name for name in COMMANDS if name != "deal")  # which is also a move
    named = re.compile(rf"(?<![-\w])--(?!memory-limit)[a-z]{{2}}| -o\b|`({commands})[` ]")  # that one is Dask's
    assert modules_where(lambda path: any(named.search(str(text)) for text in messages_in(path))) == set()


def test_the_command_has_words_for_every_kind_of_error():
    source = "".join(path.read_text("utf-8") for path in Path(remedies.__file__).parent.rglob("*.py"))
    plain = {"INVALID", "NO_STOCK", "CARD_AWAITED", "TABLE_IS_WHOLE", "MOVES_DO_NOT_FIT"}  # their own message says all
    assert {kind.name for kind in ErrorKind if f"ErrorKind.{kind.name}" not in source} <= plain


def test_the_library_knows_nothing_of_terminals():
    """But for the progress bar that a program may ask for."""
    of_terminals = {"click", "tqdm", "prompt_toolkit", "solitaire_cli"}
    knowing = modules_where(lambda path: {name.split(".")[0] for name in imports(path)} & of_terminals)
    assert knowing == {"support/progress"}


@pytest.mark.parametrize("game", ["klondike", "moojub"])
def test_a_referee_imports_only_the_rules_and_the_cards(game):
    names = own(imports(f"games/{game}/referee.py") | imports(f"games/{game}/rules.py"))
    assert names <= {
        "games.cards",
        "support.errors",
        "games.settings",
        f"games.{game}.rules",
        f"games.{game}.position",
        f"games.{game}.notation",
    }


@pytest.mark.parametrize(
    "pattern",
    [
        "games/klondike/engine/**/*.py",
        "games/klondike/shortening.py",
        "games/klondike/cpsat/*.py",
        "games/moojub/search.py",
    ],
)
def test_no_search_uses_a_referee(pattern):
    assert imports(pattern)
    assert not [name for name in imports(pattern) if "referee" in name or "verif" in name or "games.moves" in name]


def test_the_models_take_nothing_from_the_search():
    assert not [name for name in imports("games/klondike/cpsat/[!b]*.py") if "engine" in name or "search" in name]


def test_an_easy_deal_loads_no_heavy_library():
    code = """
import sys
from solitaire_cli.main import main
main(["--seed", "24"], standalone_mode=False)
heavy = {"ortools", "tqdm", "distributed", "matplotlib", "psutil", "Cython", "prompt_toolkit"}
heavy |= {"PIL", "onnxruntime", "av"}
sys.exit(str(heavy & set(sys.modules) or ""))"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr.strip() == ""


@pytest.mark.parametrize("deal", [["--seed", "24"], [DATA / "klondike-easy.txt"]])
def test_an_easy_deal_loads_no_grammar_and_nothing_that_writes(deal):
    code = "import sys, solitaire_cli.main as it; it.main(standalone_mode=False); sys.exit(' '.join(sys.modules))"
    loaded = subprocess.run([sys.executable, "-c", code, *deal], capture_output=True).stderr
    assert b"engine.compiled" in loaded
    assert not re.findall(rb"deals\.grammar|formats\.(?:transcripts|results)|support\.files|studies", loaded)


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
        *("Game", "rate", "Guide", "Advice", "LimitError", "scan", "Scan", "Recording"),
        *("solve_many", "play_many", "PlayedGame"),
    }
