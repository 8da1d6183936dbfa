"""Solves an easy deal of a batch, from its cards to its moves, in one call."""

import cython

from solitaire_solver.support.limits import LEAST_TABLE, never

if not cython.compiled:
    from ..native import *
    from ..search.schedule import Schedule
    from .polish import polished
    from .spelling import spell_packed


def win_if_easy(schedule: Schedule, cards: bytes, most_nodes: Word, tidied: cython.bint) -> tuple[str, bytes]:
    """How the search ends, and the packed moves of a win. If it is unfinished, the schedule can be run on."""
    schedule.deal(cards)
    ending: str = schedule.run(most_nodes, never, LEAST_TABLE)
    if ending != "won":
        return ending, b""
    steps: bytes = schedule.real.winning_line()
    return ending, spell_packed(schedule.problem, polished(schedule.problem, steps, never) if tidied else steps)
