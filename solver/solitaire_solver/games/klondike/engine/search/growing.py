"""Memory for the tables and graphs, taken as they grow."""

import cython

from solitaire_solver.support.memory import SPARE, system_has

if not cython.compiled:
    from ..native import *


@cython.cfunc
def enlarged(block: Block, size: Word, new_size: Word) -> Block:
    """The block, if any, with zeros after it; or NULL, with the block as it was, if the system refuses."""
    if new_size > SPARE and not system_has(new_size - size):  # a small one is not worth asking about
        return cython.NULL
    return reallocate_zeroed(block, size, new_size)
