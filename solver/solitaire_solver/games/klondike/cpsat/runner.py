"""Runs CP-SAT within a budget."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from math import inf
from threading import Event

from ortools.sat.python import cp_model_helper as sat

from ....support.ctrl_c import ctrl_c_postponed
from ....support.errors import SolverError
from ....support.limits import MEGABYTE, Budget
from ....support.memory import prepare_threads, system_has
from .formula import Formula, OutOfBudgetError

MEMORY_MARGIN = 24 * MEGABYTE  # what CP-SAT may take between two checks of the memory
BYTES_PER_CLAUSE = 400  # taken while a model loads, when CP-SAT cannot be stopped


def _model_of(formula: Formula) -> sat.CpModelProto:
    """Builds CP-SAT's model directly, as importing `cp_model`, with pandas, would take longer than most deals."""
    model, clauses = sat.CpModelProto(), formula.clauses()
    if not system_has(BYTES_PER_CLAUSE * len(clauses)):
        raise MemoryError
    model.parse_text_format("variables{domain:[1,1]}" + "variables{domain:[0,1]}" * formula.variables)
    add = model.constraints.add
    for number, clause in enumerate(clauses):
        if number % 1024 == 0:
            formula.check_time()
        add().bool_or.literals.extend(clause)
    return model


def _halt(solver: sat.SolveWrapper, running: Future[sat.CpSolverResponse]) -> None:
    while not running.done():
        solver.stop_search()
        wait([running], 0.01)


def _two_threads() -> ThreadPoolExecutor:
    """Starts both threads now, as the one that halts the solver must not fail to start when memory is short."""
    if not prepare_threads(1):
        raise MemoryError
    threads, both_started = ThreadPoolExecutor(2), Event()
    try:
        for _ in range(2):
            threads.submit(both_started.wait)
    except RuntimeError:
        raise MemoryError from None
    finally:
        both_started.set()
    return threads


class Runner:
    """Runs CP-SAT on one worker, so that results are reproducible and a batch has a core for each job.

    OR-Tools may abort if an allocation fails, so it is stopped while the system still has some memory.
    """

    def __init__(self, budget: Budget, most_work: float = inf) -> None:
        self.budget, self.work_left, self.conflicts = budget, most_work, 0
        budget.begin_to_watch_memory()

    def solve(self, formula: Formula) -> list[int] | None:
        """The value of each variable, or None if there is no solution."""
        response = self._run(formula, sat.SatParameters())
        return None if response.status == sat.CpSolverStatus.INFEASIBLE else list(response.solution)

    def refutes(self, formula: Formula) -> bool:
        """Whether there is no solution, by a proof that has passed OR-Tools' LRAT checker."""
        settings = sat.SatParameters()
        settings.check_lrat_proof = settings.log_search_progress = settings.log_to_response = True
        settings.log_to_stdout = False
        response = self._run(formula, settings)
        if response.status != sat.CpSolverStatus.INFEASIBLE:
            return False
        if "LRAT_status: VALID" not in response.solve_log.splitlines():  # the status stays INFEASIBLE all the same
            raise SolverError("CP-SAT finds no solution, but its proof does not pass the check")
        return True

    def _run(self, formula: Formula, settings: sat.SatParameters) -> sat.CpSolverResponse:
        if self.work_left <= 0 or self._must_stop():
            raise OutOfBudgetError
        model, solver = _model_of(formula), sat.SolveWrapper()
        settings.num_workers, settings.catch_sigint_signal = 1, False
        settings.max_deterministic_time = self.work_left
        # On these models presolve, inprocessing, probing, symmetry and the linear relaxation cost more than they save.
        settings.cp_model_presolve = settings.use_sat_inprocessing = False
        settings.cp_model_probing_level = settings.symmetry_level = settings.linearization_level = 0
        solver.set_parameters(settings)
        response = self._watch(solver, model)
        self.conflicts += response.num_conflicts
        self.work_left -= response.deterministic_time
        if response.status == sat.CpSolverStatus.MODEL_INVALID:
            raise SolverError(f"CP-SAT refuses the model: {response.solution_info}")
        if response.status == sat.CpSolverStatus.UNKNOWN:
            raise OutOfBudgetError
        return response

    def _watch(self, solver: sat.SolveWrapper, model: sat.CpModelProto) -> sat.CpSolverResponse:
        with ctrl_c_postponed() as presses:
            threads = _two_threads()
            running: Future[sat.CpSolverResponse] = threads.submit(solver.solve, model)
            try:
                while not wait([running], 0.01).done and not presses and not self._must_stop():
                    pass
            finally:
                # CP-SAT ignores a halt while it loads a model, and a caller who has cancelled need not wait.
                threads.submit(_halt, solver, running)
                threads.shutdown(wait=not self.budget.is_cancelled())
            if not running.done():
                raise OutOfBudgetError
            return running.result()

    def _must_stop(self) -> bool:
        if self.budget.is_over() or self.budget.bytes_left() < MEMORY_MARGIN:
            return True
        if not system_has(MEMORY_MARGIN):
            raise MemoryError
        return False
