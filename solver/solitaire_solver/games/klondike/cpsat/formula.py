"""Plain clauses over Booleans, which CP-SAT and any other SAT solver take alike."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from ....support.limits import Stop, never

# As in CP-SAT's own format: a variable's index, or `~index` for its negation.
Literal: TypeAlias = int
Clause: TypeAlias = tuple[Literal, ...]
TRUE: Literal = 0  # no clause holds it or its negation
FALSE: Literal = ~TRUE


def holds(literal: Literal, solution: Sequence[int]) -> bool:
    return bool(solution[literal]) if literal >= 0 else not solution[~literal]


def not_all_alike(a: Literal, b: Literal, c: Literal) -> list[Clause]:
    """The two clauses that forbid three equal literals. They are most of every model, so this must be quick."""
    if a not in (TRUE, FALSE) and b not in (TRUE, FALSE) and c not in (TRUE, FALSE):
        return [(a, b, c), (~a, ~b, ~c)]
    return simplified((a, b, c)) + simplified((~a, ~b, ~c))


def simplified(literals: Clause) -> list[Clause]:
    """The clause without constants or repeats; or none, if it always holds."""
    kept = dict.fromkeys(literals)
    kept.pop(FALSE, None)
    return [] if TRUE in kept or any(~literal in kept for literal in kept) else [tuple(kept)]


class OutOfBudgetError(Exception):
    pass


class Formula:
    def __init__(self, stop: Stop = never) -> None:
        self.stop = stop
        self.variables = 0
        self._clauses: list[Clause] = []

    def clauses(self) -> list[Clause]:
        """All the clauses. Call it before reading `variables`, as it may add some."""
        return self._clauses

    def check_time(self) -> None:
        """Raises if the work is to stop, since building a model takes tenths of a second."""
        if self.stop():
            raise OutOfBudgetError

    def flag(self) -> Literal:
        if self.variables % 64 == 0:
            self.check_time()
        self.variables += 1
        return self.variables

    def clause(self, *literals: Literal) -> None:
        """Requires that at least one of the literals holds."""
        if TRUE not in literals:
            self._clauses += simplified(literals)

    def at_most(self, most: int, literals: Iterable[Literal]) -> None:
        """Requires that at most so many literals hold, by a running count of only what could pass the limit."""
        counted = [literal for literal in literals if literal != FALSE]
        at_least = {0: TRUE}
        for done, literal in enumerate(counted, 1):
            self.clause(~at_least.get(most, FALSE), ~literal)
            before, at_least = at_least, {0: TRUE}
            for count in range(max(1, most + 1 - (len(counted) - done)), min(done, most) + 1):
                at_least[count] = self.flag()
                self.clause(~before.get(count, FALSE), at_least[count])
                self.clause(~before[count - 1], ~literal, at_least[count])

    def both(self, one: Literal, other: Literal) -> Literal:
        if one == FALSE or other == TRUE:
            return one
        if other == FALSE or one == TRUE:
            return other
        both = self.flag()
        self.clause(~one, ~other, both)
        self.clause(~both, one)
        self.clause(~both, other)
        return both

    def either(self, one: Literal, other: Literal) -> Literal:
        return ~self.both(~one, ~other)

    def only_if(self, conditions: Iterable[Literal]) -> Literal:
        """A literal that may be true only if all of these are."""
        flag = self.flag()
        for condition in conditions:
            self.clause(~flag, condition)
        return flag
