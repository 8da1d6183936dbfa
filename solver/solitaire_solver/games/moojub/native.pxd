# The C types of the search. setup.py makes native.pyi of them, for mypy.
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from solitaire_solver.games.klondike.engine.native cimport bit, highest

cdef enum:
    MOST_CARDS = 104
    LONGEST_GAME = 130      # every card, and a deal for each four

# A state, exactly. It has no padding, as its bytes are compared.
ctypedef struct Key:
    uint64_t tops, twice    # the cards on top of a foundation, and on top of two
    uint32_t held[4]        # of each pile's row
    uint32_t suits          # of the first column, two bits each
    uint32_t dealt          # deals so far
ctypedef Key *KeyPtr

ctypedef struct Board:
    uint8_t rows[4][32]
    int first_dealt[4]      # the place in each row of the next card that the pack gives it
    uint32_t deals          # still to come at the start,
    int opened              # and the foundations then
    uint8_t tops[MOST_CARDS]
    int line[LONGEST_GAME]  # a play is card << 16 | pile << 8 | foundation, and a deal is -1
    int best[LONGEST_GAME]
    int best_size
