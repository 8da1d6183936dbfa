import json
import pickle
from textwrap import dedent

import pytest

from solitaire_solver import Game, Rules, format_deal, numbered_deal, solve
from solitaire_solver.studies.statistics.intervals import paired_difference
from tests.support.helpers import DATA, cli, process

GREEDY = """
import random

def choose(view, moves):
    good = [move for move in moves if move.endswith(" f") or " w " in move]
    return random.choice(good) if good else None if view.current_pass > 2 else moves[-1]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def write(folder, name, code):
    (path := folder / name).parent.mkdir(exist_ok=True)
    path.write_text(dedent(code))


def summary(*arguments):
    result = cli("strategy --json", *arguments)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def games_in(path):
    return [json.loads(line) | {"seconds": 0} for line in path.read_text().splitlines()]


def test_a_player_is_handed_just_the_view_and_the_legal_moves(folder):
    spy = """
        import pickle
        from mine import choose as greedy
        def choose(*handed):
            with open("handed", "ab") as file:
                file.write(pickle.dumps(handed).hex().encode() + b"\\n")
            move = greedy(*handed)
            handed[1].clear()
            return move
        """
    write(folder, "mine.py", GREEDY)
    write(folder, "spy.py", spy)
    summary("24 --player spy:choose --draw 2 --jobs 1 --moves -o games.jsonl")
    handed = [pickle.loads(bytes.fromhex(line)) for line in (folder / "handed").read_text().split()]
    game, moves = Game(numbered_deal(24, rules=Rules(2))), games_in(folder / "games.jsonl")[0]["moves"]
    for (view, legal), move in zip(handed, [*moves, None], strict=True):
        assert (view, view.seed, legal) == (game.view, None, game.legal_moves())
        if move:
            game.play(move)
    assert len(moves) > 20


@pytest.mark.parametrize(
    ("body", "kind", "reason"),
    [
        ("return 1 / 0", "raised", "at move 1 it raised ZeroDivisionError: division by zero (mine.py, line 2)"),
        ("raise SystemExit", "raised", "at move 1 it raised SystemExit (mine.py, line 2)"),
        ("return choose(view, moves)", "raised", "RecursionError"),
        ("raise ValueError('=a\\n\\x1b[2Jb' * 999)", "raised", "ValueError: =a [2Jb=a"),
        ("return 'redeal'", "illegal", "its move 1, 'redeal', is illegal: the waste is turned over only when"),
        ("return ''", "illegal", "its move 1, '', is illegal"),
        ("return 0", "illegal", "its move 1 is 0, which is no string"),
        ("return moves[:1]", "illegal", "which is no string"),
        ("return moves[-1]", "circles", "came to one position 21 times"),
    ],
)
def test_a_fault_loses_the_game_and_the_run_goes_on(folder, body, kind, reason):
    write(folder, "mine.py", f"def choose(view, moves):\n    {body}\n")
    played = cli("strategy 1..5 --player tips --player mine:choose --jobs 1 -o games.jsonl")
    assert (played.exit_code, played.stderr.count("Warning: mine:choose loses pysolfc 1")) == (0, 1)
    assert (reason in played.stderr, "lost 5 by " in played.stdout) == (True, True)
    ours, own = summary("1..5 --player tips --player mine:choose --jobs 1 -o games.jsonl")
    assert (ours["faults"], own["faults"], own["faults_by_kind"][kind], own["wins"]) == (0, 5, 5, 0)
    assert [row["fault"] for row in games_in(folder / "games.jsonl")] == [None, kind] * 5


def test_giving_up_is_no_fault_and_printing_spoils_no_row(folder):
    write(
        folder, "mine.py", "print('loading')\ndef choose(view, moves):\n    import os\n    os.system('echo thinking')\n"
    )
    for jobs in (1, 2):
        output, errors = process(f"strategy 1..4 --player mine:choose --json --jobs {jobs}").communicate()
        assert (json.loads(output)["faults"], errors.count("thinking")) == (0, 4)


def test_a_game_has_a_last_move(folder, monkeypatch):
    monkeypatch.setattr("solitaire_solver.studies.tournament.players.MOST_MOVES", 30)
    write(folder, "mine.py", "def choose(view, moves):\n    return moves[-1]\n")
    summary("1 --player mine:choose --jobs 1 --moves -o games.jsonl")
    assert [(row["fault"], len(row["moves"])) for row in games_in(folder / "games.jsonl")] == [("circles", 30)]


def test_a_player_that_kills_its_process_costs_no_other_a_game(folder):
    dies = "import os\ndef choose(view, moves):\n    return os._exit(1) if view.columns[0] == ('QH',) else None\n"
    write(folder, "mine.py", dies)
    own, ours = summary("1..3 --player mine:choose --player quick --jobs 2")
    assert (own["abandoned"], own["maybe_winnable"], ours["abandoned"]) == (1, 0, 0)
    assert ours["wins"] == summary("1..3 --player quick --jobs 1")[0]["wins"] > 0


def test_games_are_the_same_on_any_number_of_cores(folder):
    write(
        folder,
        "mine.py",
        GREEDY.replace("return random.choice(good)", "import numpy; return str(numpy.random.choice(good))"),
    )
    write(folder, "other.py", GREEDY)
    for jobs in (1, 2):
        summary(f"1..40 --player mine:choose --player other:choose --moves --jobs {jobs} -o {jobs}.jsonl")
    assert games_in(folder / "1.jsonl") == games_in(folder / "2.jsonl")


@pytest.mark.parametrize("name", ["bots.mine:choose", "bots/mine.py:choose", "./bots/mine:bot.choose"])
def test_a_module_may_be_in_a_folder_and_import_its_neighbours(folder, name):
    write(folder, "bots/mine.py", "from . import greedy as bot\nfrom .greedy import choose")
    write(folder, "bots/greedy.py", GREEDY)
    [row] = summary("1..3 --jobs 2 --player", name)
    assert (row["player"].startswith("bots.mine:"), row["faults"], row["mean_score"] > 0) == (True, 0, True)
    assert {path.name for path in (folder / "bots").iterdir()} == {"greedy.py", "mine.py"}


@pytest.mark.parametrize(
    ("code", "name", "message"),
    [
        (
            "",
            "mine",
            "there is no player 'mine'; choose from random, tips, guide, quick, best, or give module:function",
        ),
        ("", "yours:choose", "No module named 'yours'"),
        ("", "mine:choose", "mine.py has no `choose`"),
        ("", "random:choose", "the name `random` is taken"),
        ("", "mine:", "is not `module:function`"),
        ("", "../mine:choose", "with a module in the current folder"),
        ("choose = 3", "mine:choose", "is not a function"),
        ("def choose(:", "mine:choose", "SyntaxError: invalid syntax (mine.py, line 1)"),
        ("import nothing", "mine:choose", "No module named 'nothing' (mine.py, line 1)"),
        ("exit(0)", "mine:choose", "cannot load mine:choose: SystemExit"),
    ],
)
def test_a_player_that_cannot_be_loaded_is_refused_before_any_game(folder, code, name, message):
    write(folder, "mine.py", code)
    write(folder, "random.py", "choose = print")
    refused = cli("strategy 1..5 -o games.jsonl --player tips --player", name)
    assert (refused.exit_code, message in refused.stderr) == (2, True), refused.stderr
    assert not (folder / "games.jsonl").exists()


@pytest.mark.parametrize(
    "code",
    [
        "from bots.greedy import choose",
        "def choose(*given):\n    from bots import greedy\n    return greedy.choose(*given)",
        "import os, sys\nsys.path.append(os.path.abspath('bots'))\nfrom greedy import choose\nsys.path.pop()",
    ],
)
def test_games_of_changed_code_are_not_taken_for_its_own(folder, code):
    write(folder, "mine.py", code)
    write(folder, "bots/greedy.py", GREEDY)
    summary("4..7 --player tips --jobs 1 -o games.jsonl")
    command = "1..5 --player mine:choose --jobs 1 -o games.jsonl"
    first, before = summary(command), (folder / "games.jsonl").read_bytes()
    (folder / "bots" / "greedy.py").write_bytes(GREEDY.replace("\n", "\r\n").encode())
    assert summary(command) == first
    write(folder, "bots/greedy.py", "def choose(view, moves): pass")
    refused = cli("strategy", command)
    assert (refused.exit_code, "the code of mine:choose has changed" in refused.stderr) == (2, True)
    assert (folder / "games.jsonl").read_bytes() == before
    assert summary(command, "--force")[0]["mean_score"] == 0 < first[0]["mean_score"]
    assert [row["seed"] for row in games_in(folder / "games.jsonl") if row["player"] == "tips"] == list("4567")


def test_two_players_share_no_module_and_move_no_file(folder):
    core = """
        import dataclasses, pickle
        @dataclasses.dataclass
        class Memory:
            move: str
        def choose(view, moves):
            import settings
            return pickle.loads(pickle.dumps(Memory(settings.MOVE))).move
        """
    write(folder, "core.py", core)
    write(folder, "settings.py", "")
    for name, move in (("one", None), ("two", "redeal")):
        write(
            folder,
            f"{name}.py",
            f"import os, settings\nsettings.MOVE = {move!r}\nfrom core import choose\nos.chdir('..')",
        )
    one, two = summary("1..4 --player one:choose --player two:choose --jobs 1 -o games.jsonl")
    assert (one["faults"], two["faults_by_kind"]["illegal"], len(games_in(folder / "games.jsonl"))) == (0, 4, 8)


def test_a_package_has_its_data_and_a_stray_file_does_no_harm(folder, monkeypatch):
    monkeypatch.setenv("PYTHONSAFEPATH", "1")  # as for the installed command
    code = """
        import sibling
        from importlib.resources import files
        MOVE = (files(__package__) / "move").read_text() + open("ending").read()
        def choose(view, moves):
            return None if view.waste else MOVE
        """
    files = {"my-bot/mine.py": code, "my-bot/sibling.py": "", "my-bot/move": "dr", "ending": "aw", "queue.py": "1 / 0"}
    for name, text in files.items():
        write(folder, name, text)
    output, errors = process("strategy 1..4 --player my-bot/mine.py:choose --jobs 2 --json").communicate()
    assert (json.loads(output)["faults"], errors) == (0, "")


def test_each_is_compared_with_the_first_and_with_the_winnable_deals(folder):
    rows = summary("1..120 --player quick --player tips --player random --draw 2 --jobs 1 -o games.jsonl")
    games = games_in(folder / "games.jsonl")
    won = {
        row["player"]: {game["seed"] for game in games if game["won"] and game["player"] == row["player"]}
        for row in rows
    }
    verdicts = [solve(numbered_deal(seed, rules=Rules(2))).verdict for seed in range(1, 121)]
    assert [game["verdict"] for game in games] == [verdict for verdict in verdicts for _ in rows]
    assert (rows[0]["gain"], rows[0]["gain_interval"]) == (None, None)
    for row in rows:
        own, winnable = won[row["player"]], verdicts.count("winnable")
        assert (row["wins"], row["winnable"], row["winnable_share"]) == (len(own), winnable, len(own) / winnable)
        if row is not rows[0]:
            gain = paired_difference(len(own - won["quick"]), len(won["quick"] - own), 120)
            assert (row["gain"], *row["gain_interval"], row["gain_over"]) == (*gain, "quick")
            assert row["gain"] == pytest.approx(row["win_rate"] - rows[0]["win_rate"])


@pytest.mark.slow
def test_tips_from_outside_wins_what_ours_does(monkeypatch):
    monkeypatch.chdir(DATA.parent)
    ours, own = summary("1..600 --player tips --player benchmarks.outside_tips:choose --jobs 1")
    assert own["gain_interval"][0] < 0 < own["gain_interval"][1]
    assert (own["faults"], own["gain_interval"][1] - own["gain_interval"][0] < ours["win_rate"] / 2) == (0, True)


def test_a_file_of_deals_is_played_under_each_ones_rules(folder):
    deals = [numbered_deal(seed, rules=Rules(1 + 2 * (seed % 2))) for seed in range(1, 13)]
    texts = [*map(format_deal, deals), "game: moojub\n" + " ".join(["AS"] * 3), cli("deal 1 --game moojub").stdout]
    write(folder, "deals.txt", "\n".join(texts))
    played = cli("strategy deals.txt --player quick --jobs 1 --json -o games.jsonl --moves")
    assert (played.exit_code, played.stderr.count("Error: line"), "Klondike only" in played.stderr) == (2, 2, True)
    rows = map(json.loads, played.stdout.splitlines())
    assert [(row["rules"]["draw"], row["games"], row["shuffle"]) for row in rows] == [(3, 6, None), (1, 6, None)]
    for deal, row in zip(deals, games_in(folder / "games.jsonl"), strict=True):
        game = Game(deal)
        for move in row["moves"]:
            game.play(move)
        assert (row["won"], row["score"], row["title"]) == (game.won, game.score, deal.name)
