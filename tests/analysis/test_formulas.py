import json
import re
import shutil
import subprocess
from hashlib import sha256
from itertools import product
from random import Random

import pytest

from solitaire_solver import Deal, Limits, SolverError, Verdict, parse_deal, solve
from solitaire_solver.analysis.klondike import loss_proofs as losses
from solitaire_solver.formats import dimacs
from solitaire_solver.games.klondike.cpsat import runner
from solitaire_solver.games.klondike.cpsat.formula import Formula
from solitaire_solver.games.klondike.rules import Rules
from solitaire_solver.support.limits import Budget
from tests.support.formulas import rough_win, satisfies
from tests.support.helpers import DATA, cli, few_or_all, piles_and_rules, solvitaire
from tests.support.under_way import random_trial

STORED = DATA.parent / "tests" / "stored"


@pytest.fixture(scope="module")
def loss(tmp_path_factory):
    """Of a deal whose model has a solution until it is refined."""
    path = tmp_path_factory.mktemp("formula") / "loss.cnf"
    assert cli("--seed 8846 --shuffle solvitaire -o", path).exit_code == 1
    return path.read_text("utf-8")


@pytest.fixture(scope="module")
def small_loss():
    results = (solve(Deal(*random_trial(seed, 1000)[:2])) for seed in range(99))
    return losses.formula_of(next(result for result in results if not result.moves), Limits()).text


def test_a_loss_is_proved(loss):
    assert "# refinement: tie" in loss
    assert "# refinement: no jump" in loss
    found = cli("verify - --json", input=loss)
    assert (found.exit_code, json.loads(found.stdout)["proved"]) == (0, True)


def test_the_comments_are_the_deal_file(loss):
    comments = "".join(line[2:] for line in loss.splitlines(True) if line.startswith("c "))
    assert piles_and_rules(parse_deal(comments)) == piles_and_rules(solvitaire(8846))


@pytest.mark.skipif(not shutil.which("cadical"), reason="needs the SAT solver cadical")
def test_another_solver_refutes_it_but_not_without_its_refinements(loss):
    unrefined = dimacs.write(solvitaire(8846), [], losses.model_of(solvitaire(8846).solitaire, []))
    for text, status in ((loss, 20), (unrefined, 10)):
        assert (
            subprocess.run(["cadical", "--strict", "-q"], input=text, text=True, capture_output=True).returncode
            == status
        )


def test_a_stored_formula_keeps_its_clauses():
    """The file is the top of one as model 1 writes it, with the digest of the whole."""
    top = (STORED / "loss-1.cnf").read_text("utf-8")
    stored = dimacs.read(top, {})
    clauses = dimacs.numbered_clauses(losses.model_of(stored.deal.solitaire, stored.refinements))
    assert sha256(str(sorted(map(sorted, clauses))).encode()).hexdigest() in top


def _without_last_clause(text):
    return re.sub(r"(p cnf \d+) (\d+)", lambda p: f"{p[1]} {int(p[2]) - 1}", text[: text.rindex("\n", 0, -1) + 1])


def _with_stock_reversed(text):
    return re.sub("c stock: (.*)", lambda line: "c stock: " + " ".join(line[1].split()[::-1]), text)


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        (lambda text: text.replace("\n", "\r\n").replace(" 0\r", "  0 \r"), 0, "A proved loss"),
        (_with_stock_reversed, 1, "not those of the deal"),
        (lambda text: re.sub(r"c draw: \d", "c draw: 7", text), 1, "not those of the deal"),
        (_without_last_clause, 1, "(1 missing"),
        (lambda text: text + "1 0\n", 1, "(1 added, such as `1 0`"),
        (lambda text: text + "0\n", 1, "(1 added"),
        (lambda text: text.replace("p cnf ", "p cnf 1"), 1, "the header should be"),
        (lambda text: text[:-3], 2, "cut short"),
        (lambda text: text + "one 0\n", 2, "neither a comment nor a clause"),
        (lambda text: text.replace("model: 1", "model: 2"), 2, "later release"),
        (lambda text: "c # refinement: all\n" + text, 2, "line 1: 'all' is no refinement"),
        (lambda text: text[text.index("p cnf") :], 2, "no deal"),
    ],
)
def test_a_changed_formula_is_refused_with_the_cause(small_loss, change, status, cause):
    found = cli("verify -", input=change(small_loss))
    assert (found.exit_code, cause in found.output) == (status, True), found.output


def test_a_forged_refinement_is_refused():
    """Forbidding the only first move makes true clauses of a false loss."""
    deal = parse_deal("stock:\nfoundations: KC KD KH QS\n1: KS\n2:\n3:\n4:\n5:\n6:\n7:")
    forged = [dimacs._refinement_from(f"no jump after from 13 13 13 12 to KS with 13 13 13 {top}") for top in (12, 13)]
    found = cli("verify -", input=dimacs.write(deal, forged, losses.model_of(deal.solitaire, forged)))
    assert (found.exit_code, "refinement" in found.output) == (1, True)


def test_a_winnable_deal_has_no_proof(tmp_path):
    written = cli(DATA / "klondike-under-way.txt", "-o", tmp_path / "win.cnf")
    assert (written.exit_code, "proves no loss" in written.stderr) == (0, True)
    found = cli("verify", tmp_path / "win.cnf")
    assert (found.exit_code, "the deal is winnable" in found.stdout) == (1, True)
    assert "this is a formula" in cli(tmp_path / "win.cnf").stderr
    assert cli("--game moojub --seed 1 -o", tmp_path / "moojub.cnf").exit_code == 2


def test_limits_and_failed_checks_prove_nothing(small_loss, monkeypatch):
    assert cli("verify - --time-limit 0.001", input=small_loss).exit_code == 3
    assert "time limit" in losses.formula_of(solve(solvitaire(8846)), Limits(seconds=0.001)).shortfall
    run = runner.Runner._run
    monkeypatch.setattr(runner.Runner, "_run", lambda self, formula, _: run(self, formula, runner.sat.SatParameters()))
    with pytest.raises(SolverError, match="does not pass the check"):
        losses.check(dimacs.read(small_loss, {}), Limits())


@few_or_all("seeds", range(14, 18), range(24))
def test_games_under_way_are_proved_lost_just_when_they_are(seeds):
    kinds = set()
    for seed in seeds:
        result = solve(Deal(*random_trial(seed, 1000)[:2]))
        found = losses.check(dimacs.read(losses.formula_of(result, Limits()).text, {}), Limits())
        assert found.proved == (result.verdict is Verdict.UNWINNABLE), seed
        kinds.add((found.proved, result.deal.rules.worry_back))
    assert {(True, True), (True, False), (False, True)} <= kinds


def test_real_wins_satisfy_the_formula():
    kinds = []
    for seed in range(36):
        position, rules, random = random_trial(seed, 1000)
        if seed % 6 == 0:
            position, rules = solvitaire(seed).piles, Rules(3, random.choice([None, 3]), seed % 12 == 0)
        if win := rough_win(position, rules, random):
            assert satisfies(position, rules, win, random), seed
            kinds.append((rules.worry_back, rules.passes is None, " f t" in " ".join(win)))
    assert {(True, False, True), (True, True, True), (False, False, False)} <= set(kinds)


@pytest.mark.parametrize("worry_back", [True, False])
def test_a_win_at_draw_1_does_not_satisfy_the_formula_of_draw_3(worry_back):
    position, rules = piles_and_rules(solvitaire(2, draw=1, worry_back=worry_back))
    assert not satisfies(position, rules, rough_win(position, rules, Random(0)), Random(0), Rules(3, None, worry_back))


@pytest.mark.parametrize("most", range(5))
def test_counting_clauses(most):
    for values in product([False, True], repeat=4):
        formula = Formula()
        flags = [formula.flag() for _ in values]
        formula.at_most(most, flags)
        for flag, value in zip(flags, values, strict=True):
            formula.clause(flag if value else ~flag)
        assert (runner.Runner(Budget(Limits())).solve(formula) is not None) == (sum(values) <= most)
