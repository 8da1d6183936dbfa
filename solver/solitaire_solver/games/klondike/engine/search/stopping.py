"""The check by which compiled work learns that it must stop."""

import cython

from solitaire_solver.support.limits import Stop

if not cython.compiled:
    from ..native import *


@cython.cfunc
def must_stop(stop: Stop) -> cython.bint:
    """Whether to stop. Asking also lets other threads run, and Ctrl-C through."""
    with cython.nogil:
        pass
    PyErr_CheckSignals()
    return stop()
