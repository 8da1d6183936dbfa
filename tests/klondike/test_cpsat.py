import pytest

from solitaire_solver import Limits, SolverError, Verdict, read_deal, solve
from solitaire_solver.games.klondike import backends
from solitaire_solver.games.klondike.cpsat import backend
from solitaire_solver.games.klondike.cpsat.runner import Runner
from solitaire_solver.games.klondike.cpsat.snapshots import Snapshots
from solitaire_solver.games.klondike.engine import compiled as engine
from solitaire_solver.games.outcomes import SearchOutcome
from solitaire_solver.support.limits import Budget
from tests.support.checks import check_cpsat, replayed_score
from tests.support.exhaustive import cases_from
from tests.support.helpers import DATA, HARD_LOSS, few_or_all, solvitaire


@few_or_all("stride", 9, 1)
def test_small_decks_under_every_rule(games, stride):
    for number, game in enumerate(games[::stride]):
        check_cpsat(cases_from(game, 2)[number % 2])


@few_or_all("stride", 7, 1)
def test_the_worry_back_model_alone_on_small_decks(games, stride):
    """The other model usually wins first, which would hide a fault in this one."""
    for case in (cases_from(game, 2)[-1] for game in games[::stride]):
        if case.rules.worry_back:
            model = Snapshots(case.position, case.rules)
            steps = backend.with_worry_back(case.position, case.rules, model, Runner(Budget(Limits()), float("inf")))
            assert (steps is not None) == case.winnable, case
            if steps:
                problem = engine.Problem(case.position, case.rules)
                assert replayed_score(case, engine.spell(problem, backend.line_of(problem, steps))) == 52


@pytest.mark.parametrize(
    "rules", [{}, {"draw": 1}, {"draw": 1, "passes": 1}, {"passes": 3, "worry_back": False}, {"draw": 24}]
)
def test_full_deals_agree_with_the_search(rules):
    for deal in (solvitaire(1, **rules), solvitaire(2, **rules)):
        result = solve(deal, backend="cpsat")
        assert (result.verdict, result.backend) == (solve(deal, backend="dfs").verdict, "cpsat")


def test_it_runs_no_other_search(monkeypatch):
    monkeypatch.delattr(backends, "Schedule")
    monkeypatch.delattr(backends, "polished")
    assert solve(read_deal(DATA / "klondike-worry-back.txt"), backend="cpsat").verdict is Verdict.WINNABLE


def test_a_loss_whose_relaxation_has_a_solution():
    deal = solvitaire(8846)
    assert Runner(Budget(Limits()), float("inf")).solve(Snapshots(deal.piles, deal.rules)) is not None
    assert solve(deal, backend="cpsat").verdict is Verdict.UNWINNABLE


def test_auto_hands_over_and_back(monkeypatch):
    assert solve(solvitaire(2)).backend == "dfs"
    hard = solve(solvitaire(HARD_LOSS))
    assert (hard.verdict, hard.backend) == (Verdict.UNWINNABLE, "cpsat")
    monkeypatch.setattr(backends, "HAND_BACK_WORK", 1e-9)
    back = solve(solvitaire(HARD_LOSS))
    assert (back.verdict, back.backend) == (Verdict.UNWINNABLE, "dfs")


def test_both_fails_loudly_on_a_disagreement(monkeypatch):
    assert solve(solvitaire(2), backend="both").verdict is Verdict.WINNABLE
    monkeypatch.setattr(backend, "decide", lambda *_: SearchOutcome(Verdict.UNWINNABLE, "cpsat", 0))
    with pytest.raises(SolverError, match="disagree"):
        solve(solvitaire(2), backend="both")


@pytest.mark.parametrize(
    ("limits", "reason"), [(Limits(seconds=0.01), "time limit"), (Limits(memory=64 << 20), "memory limit")]
)
def test_a_limit_gives_unknown(limits, reason):
    result = solve(solvitaire(2), backend="cpsat", limits=limits)
    assert result.verdict is Verdict.UNKNOWN
    assert reason in result.reason
