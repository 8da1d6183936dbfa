# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True, auto_pickle=False
"""The compiled parts of Klondike as one translation unit, so that their small functions inline across files.

A file's imports under `if not cython.compiled` are for readers and type checkers.
"""
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memmove, memset

from solitaire_solver.games.klondike.engine.native cimport *

include "search/pruning.py"
include "search/stopping.py"
include "search/growing.py"
include "search/bits.py"
include "search/state.py"
include "search/stock.py"
include "search/tuning.py"
include "search/layout.py"
include "search/moves.py"
include "search/order.py"
include "search/sleep.py"
include "search/mirror.py"
include "search/outlook.py"
include "search/dead_ends.py"
include "search/scenes.py"
include "search/pairs.py"
include "search/traps.py"
include "search/table.py"
include "solution/line.py"
include "search/dfs.py"
include "search/schedule.py"
include "solution/length.py"
include "solution/arranging.py"
include "solution/tidy.py"
include "solution/spelling.py"
include "shortest/steps.py"
include "shortest/hosts.py"
include "shortest/passes.py"
include "shortest/bound.py"
include "shortest/graph.py"
include "shortest/expander.py"
include "shortest/shortener.py"
include "solution/polish.py"
include "solution/easy.py"
include "playouts/sampling.py"
include "playouts/plans.py"
include "playouts/judge.py"
include "playouts/casual.py"
include "playouts/effort.py"
include "learned/horizon.py"
include "learned/features.py"
include "learned/lookahead.py"
include "learned/self_play.py"
