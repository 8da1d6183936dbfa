"""Deals that agree with a view: the unseen cards shuffled among the unseen places."""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import next_random


@cython.cfunc
@cython.exceptval(check=False)
def random_below(seed: WordPtr, limit: cython.int) -> cython.int:
    seed[0] = next_random(seed[0])
    return (seed[0] >> 32) * limit >> 32


@cython.cfunc
@cython.exceptval(check=False)
def shuffle_unseen(known: LayoutPtr, layout: LayoutPtr, state: StatePtr, unseen: Cards, seed: WordPtr) -> cython.void:
    """Shuffles the unseen cards in `layout` and `state`, which are copies of a game with them in any order."""
    shuffle = cython.declare(Shuffle)
    size: cython.int = 0
    for card in range(64):
        shuffle.becomes[card] = card
        if bit(card) & unseen:
            shuffle.unseen[size] = card
            size += 1
            other: cython.int = shuffle.unseen[random_below(seed, size)]
            shuffle.becomes[card], shuffle.becomes[other] = shuffle.becomes[other], card
    for card in range(64):
        layout.home[shuffle.becomes[card]] = known.home[card]
        layout.under[shuffle.becomes[card]] = (
            bit(shuffle.becomes[lowest(known.under[card])]) if known.under[card] else 0
        )
    state.stock = 0
    for place in range(count(known.ordered) - 1, -1, -1):
        layout.stock_card[place] = shuffle.becomes[known.stock_card[place]]
        state.stock |= bit(layout.stock_card[place])
        layout.stock_from[place] = state.stock


@cython.cfunc
@cython.exceptval(check=False)
def any_of(cards: Cards, seed: WordPtr) -> cython.int:
    for _ in range(random_below(seed, count(cards))):
        cards &= cards - 1
    return lowest(cards)
