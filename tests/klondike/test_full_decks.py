"""What must hold between the verdicts of full deals, and at the limits."""

import json
import sys
from dataclasses import replace
from statistics import mean
from threading import Event, Thread

import pytest

from solitaire_solver import (
    InputError,
    Limits,
    Rules,
    SolverError,
    Verdict,
    analyze,
    format_deal,
    numbered_deal,
    parse_deal,
    read_deal,
    solve,
    verify,
)
from solitaire_solver.games.klondike import backends
from solitaire_solver.games.klondike.engine import compiled as engine
from solitaire_solver.games.outcomes import SearchOutcome
from solitaire_solver.support.limits import never
from tests.support.checks import LOST, PLENTY, UNFINISHED, WON
from tests.support.helpers import DATA, HARD_LOSS, cli, piles_and_rules, solvitaire
from tests.support.large import check_endgames, check_shortening, check_without

SEEDS = range(7000, 7150)


def worries_back(moves):
    return any(" f t" in move for move in moves)


def wins(deal):
    verdict = solve(deal, backend="dfs").verdict
    assert verdict is not Verdict.UNKNOWN
    return verdict.is_win


@pytest.mark.parametrize(
    "rising",
    [
        [{"worry_back": False}, {}],
        [{"passes": 1}, {"passes": 2}, {"passes": 3}, {"passes": 10}, {}],
        [
            {"draw": 1, "passes": 1, "worry_back": False},
            {"draw": 1, "passes": 1},
            {"draw": 1, "passes": 2},
            {"draw": 1},
        ],
        [{"draw": 24}, {"draw": 12}, {"draw": 6}, {"draw": 3}, {"draw": 1}],
        [{"draw": 8}, {"draw": 4}, {"draw": 2}],
    ],
)
def test_an_easier_game_keeps_every_win(rising):
    for seed in SEEDS:
        verdicts = [wins(solvitaire(seed, **rules)) for rules in rising]
        assert verdicts == sorted(verdicts), seed


def test_swapping_the_red_suits_changes_no_verdict():
    for deal in map(solvitaire, SEEDS):
        assert wins(deal) == wins(parse_deal(format_deal(deal, "cards").translate(str.maketrans("HD", "DH"))))


@pytest.mark.parametrize("rule", engine.PRUNING)
@pytest.mark.parametrize("rules", [{}, {"draw": 1}, {"passes": 3, "worry_back": False}])
def test_no_rule_changes_a_verdict(rule, rules):
    compared = 0
    for seed in SEEDS[:40]:
        deal = solvitaire(seed, **rules)
        schedule = engine.Schedule(engine.Problem(deal.piles, deal.rules, engine.ALL_PRUNING ^ engine.PRUNING[rule]))
        if (ending := schedule.run(30_000, never, PLENTY)) != "unfinished":
            assert (ending == "won") == wins(deal), seed
            compared += 1
    assert compared >= 10


@pytest.mark.parametrize("rule", ["sleep", "mirror"])
def test_a_rule_that_leans_on_losses_makes_no_false_one(rule):
    check_without(engine, rule, range(20_000, 26_000))


def test_the_rules_of_the_shortest_win_keep_it():
    assert check_shortening(engine, range(1000, 1400)) > 40
    assert check_endgames(engine, range(1000, 1500)) > 400


def test_node_count_signature():
    """Any change to the search's behaviour shows here. If it is meant, put in the new counts."""
    rule_sets = [{}, {"draw": 1}, {"worry_back": False}, {"passes": 3}, {"draw": 1, "passes": 1}]
    counts = [sum(solve(solvitaire(seed, **rules), backend="dfs").nodes for seed in range(100)) for rules in rule_sets]
    assert counts == [19722, 6454, 46072, 154681, 151123]


def test_wins_are_tidy():
    results = [result for seed in SEEDS if (result := solve(solvitaire(seed))).moves]
    assert mean(result.length for result in results) <= 125
    assert sum(worries_back(result.moves) for result in results) <= len(results) / 20
    for result in results[:30]:
        moves = result.moves
        for first, move in enumerate(moves):
            if " " in move:
                assert not verify(result.deal, moves[:first] + moves[first + 1 :]).won
            elif move == "redeal":  # a whole pass takes some card
                rest = [later for later in moves[first + 1 :] if later != "draw"]
                assert " w " in next(later for later in rest if " w " in later or later == "redeal")


def test_a_win_that_needs_worry_back():
    deal = read_deal(DATA / "klondike-worry-back.txt")
    assert worries_back(solve(deal).moves)
    assert not wins(replace(deal, rules=Rules(worry_back=False)))


@pytest.mark.parametrize(
    ("limits", "reason"), [(Limits(seconds=0.01), "time limit"), (Limits(memory=48 << 20), "memory limit")]
)
def test_a_limit_gives_unknown(limits, reason):
    result = solve(solvitaire(HARD_LOSS), backend="dfs", limits=limits)
    assert (result.verdict, result.moves) == (Verdict.UNKNOWN, None)
    assert reason in result.reason


@pytest.mark.parametrize("buffer", [1, 5, 20, 60])
def test_a_full_move_buffer_is_never_a_verdict(buffer):
    outcomes = set()
    for deal in map(solvitaire, SEEDS[:60]):
        outcome = engine.Search(engine.Problem(deal.piles, deal.rules).tuned(buffer=buffer), 24).dive(5000, PLENTY)
        assert outcome in (UNFINISHED, WON if wins(deal) else LOST)
        outcomes.add(outcome)
    assert UNFINISHED in outcomes


def test_a_line_that_is_too_deep_is_never_a_verdict():
    """With no pruning at all, cards go up and down until the path is as deep as it may be."""
    for deal in filter(wins, map(solvitaire, SEEDS[:40])):
        assert engine.Search(engine.Problem(deal.piles, deal.rules, 0), 24).dive(20_000, PLENTY) in (UNFINISHED, WON)


def test_the_referee_sees_every_win(monkeypatch):
    monkeypatch.setattr(backends, "polished", lambda problem, steps, stop: steps[:-1])
    with pytest.raises(SolverError, match="referee"):
        solve(solvitaire(2))


def test_shortest_is_proved_or_says_that_it_is_not():
    deal = solvitaire(1_000_007)
    best = solve(deal, goal="shortest")
    assert best.optimal
    assert best.length == best.lower_bound < solve(deal).length
    cramped = solve(deal, goal="shortest", limits=Limits(memory=48 << 20))
    assert (cramped.verdict, cramped.optimal) == (Verdict.WINNABLE, False)
    assert "memory" in cramped.reason
    assert cramped.lower_bound <= best.length <= cramped.length


@pytest.mark.parametrize("rules", ["", "--passes 3", "--draw 1 --spaces any --memory 50M"])
def test_threads_find_the_very_same_shortest_win(rules):
    one, three = (json.loads(cli(f"--seed 24 --shortest --json --jobs {jobs}", rules).stdout) for jobs in (1, 3))
    assert one | {"seconds": 0} == three | {"seconds": 0}
    assert one["nodes"] > 30_000


@pytest.mark.parametrize("jobs", [0, 1025, 1.5, "two"])
def test_jobs_are_a_whole_number(jobs):
    with pytest.raises(InputError, match="jobs must be"):
        Limits(jobs=jobs)


def test_with_the_proof_out_of_reach_more_room_gives_a_shorter_win():
    deal = numbered_deal(500_001, rules=Rules(draw=1))
    small, large = (solve(deal, goal="shortest", limits=Limits(memory=memory << 20)) for memory in (48, 96))
    assert not small.optimal
    assert small.lower_bound <= large.lower_bound <= large.length < small.length - 5


def test_lost_lines_do_not_crowd_the_wins_out_of_a_beam():
    problem = engine.Problem(*piles_and_rules(numbered_deal(600_093, rules=Rules(draw=1))))
    lengths = []
    for sieve in (None, engine.Sieve(problem, PLENTY)):
        (beam := engine.Shortener(problem, 180, PLENTY, never, engine.Bound(problem), sieve=sieve)).beam(256)
        lengths.append(beam.length)
    assert lengths[0] == 180 > 145 > lengths[1]


def test_a_best_score_cut_short_is_not_called_optimal():
    result = solve(solvitaire(HARD_LOSS), goal="max-score", backend="dfs", limits=Limits(seconds=0.05))
    assert (result.verdict, result.optimal) == (Verdict.UNKNOWN, False)


def test_other_threads_run_during_a_dive():
    """One dive is all the search, so a thread that sees it under way has not waited for its end."""
    problem = engine.Problem(*piles_and_rules(solvitaire(HARD_LOSS)))
    search, begun, seen = engine.Search(problem, 24), Event(), []
    watcher = Thread(target=lambda: (begun.wait(), seen.append(search_is_over)))
    search_is_over, interval = False, sys.getswitchinterval()
    watcher.start()
    sys.setswitchinterval(1000)  # so that only the dive can let go
    try:
        begun.set()
        search.dive(1_000_000, 1 << 28)
        search_is_over = True
    finally:
        sys.setswitchinterval(interval)
    watcher.join()
    assert seen == [False]


def test_a_table_of_losses_is_not_used_for_a_lower_goal():
    schedule = engine.Schedule(engine.Problem(*piles_and_rules(solvitaire(1))))
    assert schedule.run(1 << 30, never, PLENTY) == "lost"
    with pytest.raises(ValueError, match="higher goal"):
        schedule.aim_at(5)


def test_a_loss_that_only_the_best_score_proves_is_credited_to_the_search(monkeypatch):
    monkeypatch.setattr(backends, "decide", lambda *_: SearchOutcome(Verdict.UNKNOWN, "cpsat", 0))
    result = solve(solvitaire(1), goal="max-score")
    assert (result.verdict, result.backend) == (Verdict.UNWINNABLE, "dfs")


def test_a_win_that_belies_a_proof_is_a_fault(monkeypatch):
    deal = read_deal(DATA / "klondike-easy.txt")
    win = solve(deal).moves
    real_decide = backends.decide
    first_is_lost = iter([SearchOutcome(Verdict.UNWINNABLE, "dfs", 0)] * 2)
    monkeypatch.setattr(backends, "decide", lambda *arguments: next(first_is_lost, None) or real_decide(*arguments))
    with pytest.raises(SolverError, match="best score wins"):
        solve(deal, goal="max-score")
    with pytest.raises(SolverError, match="lost after 3 moves"):
        analyze(deal, win[:3])
    monkeypatch.setattr(backends, "shortest_line", lambda *_: (b"", 500, 0))
    with pytest.raises(SolverError, match="below the proved bound"):
        solve(deal, goal="shortest")
