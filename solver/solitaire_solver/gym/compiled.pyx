# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""The environment's steps as one translation unit, with the engine's sets of cards."""
from libc.string cimport memmove

from solitaire_solver.games.klondike.engine.native cimport *

include "../games/klondike/engine/search/bits.py"
include "stepping/board.py"
include "stepping/progress.py"
include "stepping/actions.py"
include "stepping/observing.py"
include "stepping/episode.py"
