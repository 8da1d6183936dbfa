"""Reasons, hints, grades, puzzles and records."""

import json
import re
from itertools import islice
from random import Random

import pytest

from solitaire_solver import Deal, Limits, Rules, analyze, format_deal, hint, numbered_deal, parse_deal, solve
from solitaire_solver.analysis.klondike.hint_words import hint_lines
from solitaire_solver.analysis.klondike.hints import view_in
from solitaire_solver.analysis.klondike.puzzles import graded, puzzles_in
from solitaire_solver.analysis.klondike.reasons import why_better
from solitaire_solver.analysis.klondike.record import HABITS
from solitaire_solver.formats.deals.writing import game_text
from solitaire_solver.games.cards import PACK, UNKNOWN, hosts_of, pretty
from solitaire_solver.games.klondike.hidden.view import Dealer
from solitaire_solver.games.klondike.players.guide import GUIDE_TIPS, guide_player
from solitaire_solver.games.klondike.players.simple import tips_player, turn_stock
from solitaire_solver.guide.fair_coach import FairCoach
from tests.analysis.test_review import ONE_SPACE, played
from tests.support.helpers import cli

CARDS = {pretty(card): card for card in PACK}


def views_along(seed, rules, player=tips_player):
    deal, moves = played(seed, player, rules=rules)
    dealer = Dealer(deal.piles, rules)
    for move in moves:
        yield dealer.view()
        dealer.play(move)


def tops_by_drawing(view):
    tops = set(view.position.waste[-1:])
    for _ in range(60):
        view = view.later(turn_stock(view))
        tops |= set(view.position.waste[-1:])
    return tops


def is_true(words, view, move, line):
    now, end, other = view.position, view.later(line), view.later([move] if move else [])
    named, used = [CARDS[it] for it in re.findall(r"\w+[♣♦♥♠]", words)], [step[:2] for step in line if " " in step]
    if found := re.fullmatch(r"it turns up a card in column (\d), which has (\d) face down", words):
        return now.face_down[int(found[1]) - 1] == int(found[2]) == end.position.face_down[int(found[1]) - 1] + 1
    if re.match("it (leaves|keeps) the .* for the", words):
        card, (moved, _, target) = named[-1], move.split()
        column = re.search(r"in column (\d)", words)
        lies = (
            now.columns[int(column[1]) - 1] if column else now.stock + now.waste if "stock" in words else view.unseen()
        )
        place = (moved,) if target == "f" else now.columns[int(target[1]) - 1][-1:]
        fits = place[0] in hosts_of(card) if place else card[0] == "K"
        tops = [cards[-1:] for cards in end.position.columns]
        is_kept = moved not in end.position.foundation_cards() if target == "f" else place in tops
        is_taken = not any(cards[-1] in hosts_of(card) for cards in other.position.columns if cards)
        return card in lies and fits and is_taken and (is_kept or card in used)
    if words.endswith(("while it can be had", "within reach in the stock")):
        is_had = named[0] in (used if "had" in words else tops_by_drawing(end))
        return is_had and named[0] in tops_by_drawing(view) - tops_by_drawing(other)
    gain = sum(end.position.foundations) - sum(now.foundations)
    return {
        "it shows more of the stock": line[-1:] == ("draw",) and UNKNOWN in end.position.waste[-view.rules.draw :],
        "it leads to cards of the stock that have not shown": UNKNOWN in end.position.stock,
        "it does more before a pass is spent": move == "redeal" and line[0] != "redeal",
        f"it puts {gain} more card{'s' * (gain != 1)} up": True,
    }[words]


@pytest.mark.parametrize("rules", [Rules(), Rules(1), Rules(scoring="vegas")], ids=str)
def test_each_reason_is_true_of_its_position_and_a_hint_is_short(rules):
    kinds = set()
    for view in (view for seed in (3, 6, 15) for view in islice(views_along(seed, rules), 0, 60, 3)):
        found = hint(seen := Deal(view.position, rules))
        assert len(" ".join(hint_lines(seen, found, "This can be won, whatever the unseen cards are.")).split()) <= 80
        for move in (None, *found.options) if found.plan else ():
            tip, words = why_better(view, move, found.plan)
            assert is_true(words, view, move, found.plan), (words, move, found.plan, view)
            kinds.add(tip)
    assert len(kinds) > 3
    assert kinds <= HABITS.keys() <= {*GUIDE_TIPS, "twin", "other"}


def test_a_hint_has_numbered_steps_a_reason_and_the_runner_up():
    row = json.loads(cli("hint - --json", input=ONE_SPACE).stdout)
    assert (row["why"], row["runner_up"]) == ("It turns up a card in column 7, which has 6 face down.", "redeal")
    assert row["advice"].startswith(f"1. K♥ from column 7 to column 1. {row['why']} Next best: ")
    assert len(json.loads(cli("hint - --json", input=format_deal(numbered_deal(24))).stdout)["advice"].split()) <= 80


def test_following_fair_hints_is_never_an_error_and_they_do_not_peek():
    coach, moves = FairCoach(deal := numbered_deal(24), Limits()), []
    while (found := coach.hint(moves)[1]).plan and len(moves) < 45:
        moves.append(found.plan[0])
    review = analyze(deal, moves, review=True)
    assert ({one.grade for one in review.review}, review.accuracy) == ({None}, 100)
    assert coach.hint([])[1] == hint(deal.as_seen())


def test_the_warning_comes_at_just_the_mistakes_of_the_review():
    deal, moves = played(15, tips_player, 22)
    warned = [bool(FairCoach(deal, Limits()).warning(moves[:number])) for number in range(1, len(moves) + 1)]
    assert warned == [one.kind == "mistake" for one in analyze(deal, moves, review=True).review] != [False] * len(moves)


def test_a_loss_is_not_called_luck_if_the_moves_cost_much(tmp_path):
    cli("strategy 25..25 --player tips --moves --jobs 1 -o", rows := tmp_path / "t.jsonl")
    row = json.loads(cli("analyze --seed 25 --review --json", rows).stdout)
    assert (row["outcome"]["kind"], row["total_cost"] > 0.5, row["accuracy"] < 60) == ("mistake", True, True)
    assert (
        sum(one["best_chance"] - one["win_chance"] for one in row["review"] if one["grade"]) > 0.9 * row["total_cost"]
    )


def test_a_record(tmp_path):
    games = played(15, tips_player, 30), played(6, tips_player, 30), (won := numbered_deal(24), solve(won).moves)
    for name, game in zip("abc", games, strict=True):
        (tmp_path / f"{name}.txt").write_text(game_text(*game), "utf-8")
    *rows, record = map(json.loads, cli("analyze --json", *sorted(tmp_path.iterdir())).stdout.splitlines())
    errors = [one for row in rows for one in row["review"] if one["grade"]]
    assert (record["games"], record["accuracies"], record["wins"]) == (3, [row["accuracy"] for row in rows], 1)
    assert sum(habit["count"] for habit in record["habits"]) == len(errors) > 2
    costs = [habit["cost"] for habit in record["habits"]]
    assert costs == sorted(costs, reverse=True)
    (tmp_path / "c.txt").write_text("no game")
    said = cli("analyze", *sorted(tmp_path.iterdir()))
    assert (said.exit_code, "c.txt" in said.stderr, "You won 0 of 2 games" in said.stdout) == (2, True, True)


def test_a_puzzle_needs_no_unseen_card_and_grades_its_moves():
    puzzles = [puzzle for seed in range(1, 9) for puzzle in puzzles_in(numbered_deal(seed), Limits())]
    assert len(puzzles) > 2
    for puzzle in puzzles:
        seen = parse_deal(puzzle.fields()["deal"])
        assert all(set(cards[:down]) <= {UNKNOWN} for cards, down in zip(seen.columns, seen.hidden, strict=True))
        assert hint(seen).plan[0] == puzzle.best
        assert [graded(seen, puzzle.advice, move).kind for move in (puzzle.best, puzzle.obvious)] == ["right", "wrong"]


def test_puzzles_at_the_terminal(tmp_path):
    cli("generate --puzzles 2 --jobs 1 -o", path := tmp_path / "puzzles.jsonl")
    first, second = map(json.loads, (kept := path.read_text("utf-8")).splitlines())
    said = cli("play", path, input=f"nonsense\n{first['best']}\n{second['obvious']}\n")
    assert (said.exit_code, "Right. The best line" in said.stdout, "cuts the chance" in said.stdout) == (1, True, True)
    assert said.stdout.endswith("1 of 2 right.\n")
    (one := tmp_path / "one.json").write_text(json.dumps(first, indent=2), "utf-8-sig")
    assert cli("play", one, input=first["best"] + "\n").stdout.count("Right.") == 1
    assert (cli("generate --puzzles 1 -o", path).exit_code, path.read_text("utf-8")) == (2, kept)
    (game := tmp_path / "game.txt").write_text(game_text(*(lost := played(6, tips_player, 30))), "utf-8")
    assert "cuts the chance" in cli("play --after 7", game, input=lost[1][7] + "\n").stdout


@pytest.mark.parametrize("tip", [tip for tip in GUIDE_TIPS if tip != "take-back"])
def test_each_tip_of_the_guide_decides_a_move(tip):
    views = (view for seed in range(20) for view in views_along(seed, Rules(), guide_player))

    def choices(view, tips):
        return {tuple(guide_player(view, Random(seed), tips)) for seed in range(4)}

    assert any(choices(view, GUIDE_TIPS) != choices(view, GUIDE_TIPS.keys() - {tip}) for view in views)


def test_the_guide_takes_a_card_back_to_turn_one_up():
    table = (
        "foundations: 7C 7D 7H 4S\nwaste: KS\n1: KH\n2: [1] JC\n3: [2] JS\n4: [3] JD\n5: [3] JH\n6: [4] 8S\n7: [6] 6S"
    )
    view = view_in(parse_deal(table))
    assert guide_player(view, Random(0), GUIDE_TIPS.keys() - {"take-back"}) == []
    assert guide_player(view, Random(0)) in (["7D f t6", "6S t7 t6"], ["7H f t6", "6S t7 t6"])
