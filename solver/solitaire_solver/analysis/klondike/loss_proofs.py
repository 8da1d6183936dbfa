"""Writes a deal's formula, and checks one. The clauses are those of the CP-SAT backend's models."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ...formats import dimacs
from ...games.deal import require_klondike
from ...games.klondike.cpsat.departures import Dealt, Departures
from ...games.klondike.cpsat.formula import OutOfBudgetError
from ...games.klondike.cpsat.one_way import OneWay
from ...games.klondike.cpsat.snapshots import Snapshots
from ...games.klondike.cpsat.walk import Jump, Refinement, can_be_walked
from ...games.klondike.solitaire import Klondike
from ...games.outcomes import Verdict
from ...games.result import Result
from ...games.solve import solve
from ...support.errors import SolverError
from ...support.limits import Budget, Limits, require_room_for_or_tools
from ...support.memory import NO_MEMORY


class WrittenFormula(NamedTuple):
    text: str
    shortfall: str | None  # why it may have a solution, though no win is known


class ProofCheck(NamedTuple):
    """The result of checking a formula. `proved` is None if a limit was met."""

    proved: bool | None
    reason: str | None = None


def model_of(game: Klondike, refinements: Iterable[Refinement]) -> Departures:
    """The deal's model with these refinements, built afresh so that its variables are always numbered alike."""
    position, rules = game.position, game.rules
    if not rules.worry_back:
        return OneWay(position, rules)
    model = Snapshots(position, rules)
    for refinement in refinements:
        model.refine(refinement)
    return model


def formula_of(result: Result, limits: Limits) -> WrittenFormula:
    """Writes a result's formula. Unless the deal is won, the model is first refined until it has no solution."""
    game, refinements, shortfall = require_klondike(result.deal, "a formula"), [], None
    position, rules = game.position, game.rules
    if rules.worry_back and not result.verdict.is_win:
        model, budget = Snapshots(position, rules), Budget(limits)
        try:
            require_room_for_or_tools()
            from ...games.klondike.cpsat.backend import with_worry_back
            from ...games.klondike.cpsat.runner import Runner

            win = with_worry_back(position, rules, model, Runner(budget))
        except OutOfBudgetError:
            win, shortfall = None, budget.exhausted()
        except MemoryError:
            win, shortfall = None, NO_MEMORY
        if win is not None and result.verdict is Verdict.UNWINNABLE:
            raise SolverError(f"the backends disagree: {result.backend} says unwinnable, and the formula gives a win")
        refinements = model.refinements
    return WrittenFormula(dimacs.write(result.deal, refinements, model_of(game, refinements)), shortfall)


def check(file: dimacs.FormulaFile, limits: Limits) -> ProofCheck:
    """Whether the file's clauses are those of its deal, and a checked proof refutes them."""
    game = require_klondike(file.deal, "a formula")
    file.deal.require_every_card()
    budget = Budget(limits)
    try:
        return _check(file, game, budget)
    except OutOfBudgetError:
        return ProofCheck(None, budget.exhausted())
    except MemoryError:
        return ProofCheck(None, NO_MEMORY)


def _check(file: dimacs.FormulaFile, game: Klondike, budget: Budget) -> ProofCheck:
    if not all(_holds_for_every_win(game, refinement) for refinement in file.refinements):
        return ProofCheck(False, "a refinement in the comments does not hold for their deal")
    model = model_of(game, file.refinements)
    if difference := _difference(file, dimacs.numbered_clauses(model), model.variables):
        return ProofCheck(False, difference)
    require_room_for_or_tools()
    from ...games.klondike.cpsat.runner import Runner

    if Runner(budget).refutes(model):
        return ProofCheck(True)
    winnable = solve(file.deal, limits=budget.limits).verdict.is_win
    return ProofCheck(False, "the formula has a solution" + (", and the deal is winnable" if winnable else ""))


def _holds_for_every_win(game: Klondike, refinement: Refinement) -> bool:
    """Whether a refinement is sound. A tie or a fence holds at any departure; a jump is checked."""
    position, rules = game.position, game.rules
    named = [*refinement.gone, refinement.next.card] if isinstance(refinement, Jump) else [refinement.card]
    if not rules.worry_back or len(set(named)) < len(named) or not {*named} <= {None, *Dealt(position).in_place}:
        return False
    return not (isinstance(refinement, Jump) and can_be_walked(position, rules, refinement))


def _difference(file: dimacs.FormulaFile, clauses: list[list[int]], variables: int) -> str | None:
    """Describes how the file's clauses differ from these, ignoring the order of clauses and of literals."""
    given, wanted = (Counter(tuple(sorted(clause)) for clause in listed) for listed in (file.clauses, clauses))
    faults = [
        f"{odd.total():,} {what}, such as `{' '.join(map(str, [*next(iter(odd)), 0]))[:60]}`"
        for odd, what in ((wanted - given, "missing"), (given - wanted, "added"))
        if odd
    ]
    if faults:
        return f"the clauses are not those of the deal and rules in the comments ({'; '.join(faults)})"
    if file.header != (variables, len(clauses)):
        return f"the header should be `p cnf {variables} {len(clauses)}`"
    return None
