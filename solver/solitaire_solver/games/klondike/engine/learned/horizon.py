"""How far the known cards can get by themselves, in the generous game of dead_ends.py. It is used for no proof."""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import below, fitting_on, open_types, runs_from_ace
    from ..search.outlook import begin_outlook, may_show, take_freely, take_in_turn, want
    from ..search.state import next_up, placeable, uncoverable
    from ..search.stock import cards_at


@cython.cfunc
@cython.exceptval(check=False)
def horizon_of(layout: LayoutPtr, state: StatePtr, notes: CardNotesPtr) -> Horizon:
    horizon = cython.declare(Horizon)
    tops: Cards = state.anchored & DECK
    hosts: Cards = tops | state.loose
    up: Cards = state.found
    spare: Cards = state.stock & layout.hand
    fillers: Cards = layout.fillers if state.spaces else 0
    outlook = cython.declare(Outlook)
    stock: OutlookPtr = cython.address(outlook)
    begin_outlook(layout, state, stock, layout.limited)
    horizon.rising = next_up(state) & ~(hosts & ~uncoverable(state))
    horizon.fitting = placeable(layout, state)
    horizon.showing = horizon.shown = spare | cards_at(layout, state.reach)
    horizon.soon = horizon.wanted = 0
    rounds: cython.int = 0
    is_growing: cython.bint = True
    while is_growing:
        slots: Cards = open_types(hosts, state.loose & ~up)
        risen: Cards = runs_from_ace(up | spare | (hosts & slots)) ^ up
        up |= risen
        fillers |= layout.fillers if up & state.loose & KINGS else 0
        fitting: Cards = fitting_on(slots) | fillers
        wanted: Cards = (fitting | up | (up + ACES) & ~hosts) & DECK & ~horizon.wanted
        lowered: Cards = fitting & (spare | (up & layout.returnable)) & ~hosts
        stalled: cython.bint = not (risen | lowered | (wanted & tops))
        if layout.limited:
            taken: Cards = take_in_turn(layout, stock, (horizon.wanted | wanted) & state.stock, stalled, up)
        else:
            want(layout, state, stock, wanted & state.stock & ~layout.hand)
            taken = take_freely(layout, stock)
        is_growing = taken != 0 or not stalled
        spare |= taken
        hosts |= lowered
        horizon.wanted |= wanted
        rounds += 1
        horizon.soon = horizon.wanted if rounds <= 3 else horizon.soon
        wanted &= tops
        while wanted:
            fillers |= 0 if layout.under[lowest(wanted)] else layout.fillers
            wanted &= wanted - 1
    horizon.moved, horizon.risen = horizon.wanted & (tops | spare), up ^ state.found
    depths: Places = stock.gone | stock.gone >> 1
    if state.redeals if layout.limited else stock.gone:
        depths = may_show(layout, stock, not layout.limited) | (stock.gone if layout.limited else 0)
    depths &= below(count(stock.filled))
    while depths:
        horizon.shown |= bit(notes.order[lowest(depths) + 2])
        depths &= depths - 1
    return horizon
