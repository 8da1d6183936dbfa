# cython: cdivision=True, infer_types=True, auto_pickle=False
"""The compiled search of Moojub, with its C types."""
from solitaire_solver.games.moojub.native cimport *

include "search.py"
