"""What people bring from other solvers and games."""

import json
import random
import re
import shlex
from dataclasses import replace

import pytest

from solitaire_solver import Game, InputError, Rules, analyze, format_deal, numbered_deal, parse_deal, solve, verify
from solitaire_solver.games.moves import deal_after
from tests.formats.examples import (
    CLEAN,
    DEAL,
    UNDER_WAY,
    WIN,
    board,
    kpat_save,
    position_in,
    printout,
    read,
    start,
    talon,
)
from tests.support.helpers import cli


def unseen(position, stock=False):
    columns = zip(position.columns, position.face_down, strict=True)
    hidden = replace(position, columns=tuple(("??",) * n + cards[n:] for cards, n in columns))
    return replace(hidden, stock=("??",) * len(position.stock)) if stock else hidden


def test_every_point_of_a_first_pass_reads_back():
    for played in range(WIN.index("redeal")):
        position = start(deal_after(DEAL, WIN[:played]))
        assert position_in(talon(position)) == position
        for text in (board(position), board(position).expandtabs(4), "Deal:\n" + board(position).replace("\t", ",")):
            assert position_in(text) == unseen(position)
    assert position_in(board(start(DEAL), hide=False)) == start(DEAL)


def test_klondike_solver_finds_its_columns():
    assert format_deal(DEAL, "pysol").splitlines()[1:3] == [": 5C", ": <7H> 9H"]


def test_minimal_klondikes_printout():
    assert position_in(printout(DEAL)) == position_in(printout(DEAL).partition("\n")[2]) == start(DEAL)
    whole = (
        printout(DEAL) + "\nMoves: HB IG @@AL KL\n\n(Deal Result: SolvedMinimal Foundation: 52 Moves: 95)\nDone 00:01\n"
    )
    with pytest.warns(UserWarning, match="lines 21 to 22 were left out.*no moves were played; line 19"):
        assert start(parse_deal(whole)) == start(DEAL)


def test_solvitaires_json_in_capitals_and_numbers():
    text = format_deal(DEAL, "solvitaire")
    numbered = re.sub('"([AJQK])', lambda rank: '"' + {"A": "1", "J": "11", "Q": "12", "K": "13"}[rank[1]], text)
    for form in (text, numbered):
        assert position_in(re.sub('[cdhs]"(?=, "[0-9AJQK])', lambda suit: suit[0].upper(), form)) == start(DEAL)
        assert position_in(json.dumps(json.loads(form), indent=2)) == start(DEAL)
    assert parse_deal(json.dumps(json.loads(text) | {"draw": 1})).rules.draw == 1


@pytest.mark.parametrize("label", ["Stock:\n", "my draw stack: ", "stockpile: "])
def test_a_stock_above_a_list_of_the_tableau(label):
    cards = format_deal(DEAL, "cards").split()
    assert position_in(f"{label}{' '.join(cards[28:])}\nTableau:\n{'/'.join(cards[:28])}") == start(DEAL)


FACE_UP = [column[-1] for column in start(DEAL).columns]
STOCK = " ".join(start(DEAL).stock)


@pytest.mark.parametrize("stock", ["stock: 24", "Stock,24", "my deck: 24 cards", "stock: [24]", "talon:" + " x" * 24])
@pytest.mark.parametrize(
    "column",
    [
        lambda n, card: f"{n + 1}: [{n}] {card.lower()}",
        lambda n, card: f"({n}) {card}",
        lambda n, card: f"- {n + 1}: {card} ({n} hidden)",
        lambda n, card: f"Pile #{n + 1}: {n} hidden, {card}",
        lambda n, card: f"{['1st', 'second', '3rd', 'fourth', '5th', '6th', 'seventh'][n]} column: {'? ' * n}{card}",
        lambda n, card: f"{n + 1}. {'X ' * n}{card}",
        lambda n, card: f"{'??' * n}{card}",
        lambda n, card: f"{card}{',x' * (6 - n)}",
        lambda n, card: f"{'on my table = ' * (n == 0)}{card}{' ?' * (6 - n)}",
    ],
)
def test_unknown_cards_and_counts(column, stock):
    tableau = "".join(column(n, card) + "\n" for n, card in enumerate(FACE_UP))
    assert position_in(tableau + stock) == unseen(start(DEAL), stock=True)
    for label in ("the deck (as I draw it) :", "cards left in the deck:", "my stock is"):
        assert position_in(f"{tableau}\n{label} {STOCK}") == unseen(start(DEAL))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (talon(start(UNDER_WAY)).replace("==>", ""), "line 2: an arrow is out of place"),
        (talon(start(UNDER_WAY)) + "waste: AS", "line 10: the waste is given twice"),
        (printout(DEAL).replace(" 2D", "+2D"), "line 6: only a fresh deal"),
        (printout(DEAL).replace("051073", "073051"), "line 1: these digits are not the deal"),
        (board(start(DEAL)).replace("\t", " "), "line 5: .* needs its tabs"),
        (board(start(DEAL)).replace("Stock | Waste", "Reserve"), "line 11: 'Reserve' has no place"),
        (format_deal(DEAL, "diagram").replace("-9S", " 9S"), "line 4: only a fresh deal"),
        (format_deal(DEAL, "solvitaire").replace("{", '{"hole": ["AS"], '), 'no "hole"'),
        (format_deal(DEAL, "solvitaire").replace("{", '{"stock": [], '), "'stock' is given twice"),
        ('{"shuffle": "pysolfc", "seed": 1, "rules": {"build": "any"}}', "'build' is not a setting"),
        (CLEAN.replace("stock", "stock (bottom first)"), "line 1: .*in reverse"),
        (CLEAN.replace("3:", "3 (top card first):"), "line 4: .*in reverse"),
        (CLEAN.replace(" KC ", "\nturned over: KC "), "line 2: 'turned over' is not a pile"),
        (CLEAN.replace("stock: ", "stock (last drawn first):\n"), "line 1: .*in reverse"),
        ("Columns (top card first):\n" + format_deal(DEAL, "columns"), "line 1: .*in reverse"),
        ("Columns:\n" + format_deal(DEAL, "rows"), "line 2: columns run from the shortest"),
        (format_deal(DEAL, "columns").replace("\n", " | ", 6), "line 1: these are columns on one line"),
        (CLEAN.replace("stock", "already drawn"), "line 1: 'already drawn' is not a pile"),
        (CLEAN.partition("\n")[2], "`stock: 24`"),
        ("game: moojub\n" + format_deal(DEAL, "pysol"), "line 4: a Moojub deal is one list"),
    ],
    ids=lambda text: repr(text[:30]),
)
def test_errors_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_deal(text)


@pytest.mark.parametrize(
    ("number", "meant"),
    [
        ("24", ("pysolfc", "24", 3)),
        ("#ms24", ("pysolfc", "24", 1)),
        ("#ms32000", ("pysolfc-ms", "32000", 1)),
        ("#00000000000000123456", ("pysolfc", "123456", 1)),
        ("1,234,567", ("pysolfc", "1234567", 3)),
        ("https://greenfelt.net/klondike?game=815", ("greenfelt", "815", 1)),
        ("greenfelt.net/klondike3?x=1&game=815#top", ("greenfelt", "815", 3)),
    ],
)
def test_game_numbers_as_they_are_shown(number, meant):
    for arguments in (f"deal {number}", f"deal --seed {number}"):
        row = json.loads(cli(arguments, "--json").stdout)
        assert (row["shuffle"], row["seed"], row["rules"]["draw"]) == meant
    assert json.loads(cli("deal --json --draw 2", number).stdout)["rules"]["draw"] == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("#ms8589934592", "from 1 to 8589934591"),
        ("#ms24 --shuffle kpat", "is a pysolfc number"),
        ("https://greenfelt.net/freecell?game=5", "'freecell' is not"),
        ("https://greenfelt.net/klondike", "no game number"),
        ("--seed twelve", "takes a game number"),
        ("--seed 0 --shuffle kpat", "from 1 to 2147483647"),
    ],
)
def test_game_numbers_that_are_refused(arguments, message):
    result = cli(arguments)
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_a_file_is_preferred_to_a_number(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "7").write_text(CLEAN)
    assert position_in(cli("deal 7").stdout) == start(DEAL)


@pytest.mark.parametrize(
    ("command", "deal"),
    [
        ("KlondikeSolver.exe /DC 3 /G 12 /R", numbered_deal(12, shuffle="klondike-solver")),
        ("/game 12 /states 9000 /mvs", numbered_deal(12, shuffle="klondike-solver", rules=Rules(1))),
        (f"./KlondikeSolver -D {format_deal(DEAL, 'klondike-solver').strip()}", replace(DEAL, rules=Rules(1))),
        ("Klondike.exe -D 3 815", numbered_deal(815, shuffle="greenfelt")),
    ],
)
def test_a_pasted_command_line_gets_ours(command, deal):
    for result in (cli(command), cli("-", input=command)):
        program, *arguments = shlex.split(result.stderr.splitlines()[-1])
        assert (result.exit_code, program) == (2, "solitaire-solve")
        found = parse_deal(cli("deal", *arguments).stdout)
        assert (start(found), found.rules) == (start(deal), deal.rules)


KPAT = numbered_deal(1130951477, shuffle="kpat", rules=Rules(3, worry_back=False))
KPAT_WIN = solve(KPAT).moves


@pytest.mark.parametrize("deal", [KPAT, numbered_deal(2026245358, shuffle="kpat", rules=Rules(1))])
def test_a_kpat_game_is_a_transcript(deal):
    moves = solve(deal).moves
    steps = [[move] for move in moves]
    assert read(kpat_save(deal, steps)) == (deal, moves, "")
    assert read(kpat_save(deal, steps, current=9))[1] == moves[:9]
    hurried = [moves[n : n + 2] for n in range(0, len(moves), 2)]
    assert verify(*read(kpat_save(deal, hurried))[:2]).won


@pytest.mark.parametrize("seed", range(1, 13))
def test_any_two_moves_may_be_one_step_of_a_kpat_game(seed):
    game, chance = Game(deal := numbered_deal(seed, shuffle="kpat", rules=Rules(1))), random.Random(seed)
    for _ in range(120):
        game.play(chance.choice(game.legal_moves()))
    hurried = [game.moves[n : n + 2] for n in range(0, 120, 2)]
    assert deal_after(*read(kpat_save(deal, hurried))[:2]).columns == game.position.columns


def test_analyze_names_the_move_that_lost_a_kpat_game():
    deal, win = KPAT, KPAT_WIN
    played, blunder = next(
        (played, move)
        for played in range(len(win))
        for move, verdict in analyze(deal, win[:played]).options.items()
        if verdict == "unwinnable"
    )
    save = kpat_save(deal, [[move] for move in (*win[:played], blunder)])
    assert json.loads(cli("analyze - --json", input=save).stdout)["losing_move"] == played + 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"klondike"', '"freecell"', "is 'freecell'"),
        ('options="3"', 'options="2"', "draws 1 or 3"),
        ("<kpat-game ", '<!DOCTYPE kpat-game [<!ENTITY a "b">]><kpat-game ', "no DOCTYPE or entities"),
        ("</kpat-game>", "", "XML cannot be read"),
        ("<kpat-game ", "<!DOCTYPE kpat><dealer ", "old format"),
        ('rank="ace"', 'rank="one"', "state 1 .*'one of"),
        ('pile="pile" position="2"', 'pile="pile" position="0"', "no legal moves lead to it"),
    ],
)
def test_kpat_games_that_are_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        read(kpat_save(KPAT, [[move] for move in KPAT_WIN[:20]]).replace(old, new))
