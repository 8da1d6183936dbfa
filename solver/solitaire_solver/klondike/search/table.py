"""The transposition table: open addressing over whole keys, so that no two states are ever confused."""

import cython

if not cython.compiled:
    from ..native import *
    from .bits import below
    from .pruning import TRIED_STOCK
    from .stock import filled_places, turned_up


@cython.cfunc
@cython.exceptval(check=False)
def home_slot(table: TablePtr, key: Word) -> Word:
    return ((key ^ key >> 29) * GOLDEN >> 32) * table.size >> 32


@cython.cfunc
@cython.exceptval(check=False)
def table_bytes(table: TablePtr) -> Word:
    return table.size * cython.sizeof(Entry)


@cython.cfunc
@cython.exceptval(check=False)
def discard(table: TablePtr) -> cython.void:
    release(table.entries, table_bytes(table))
    table.entries, table.size, table.used = cython.NULL, 0, 0


@cython.cfunc
@cython.exceptval(check=False)
def reserve(table: TablePtr, more: Word, growth: Word, most_bytes: Word) -> cython.bint:
    """Make room for more entries, so that a probe always ends. False if that would take more than `most_bytes`."""
    needed: Word = table.used + more
    if 2 * needed <= table.size:
        return True
    # The old entries are held while they are copied, so a table that cannot grow twice more grows to its limit.
    limit: Word = min(most_bytes // cython.sizeof(Entry), bit(32) - 1)
    size: Word = growth * needed if 4 * growth * needed < limit else limit - min(limit, table.size)
    grown: Table = Table(cython.NULL, size, table.used)
    if grown.size > table.size:
        grown.entries = cython.cast(EntryPtr, allocate_zeroed(table_bytes(cython.address(grown))))
    if grown.entries:
        copy_entries(table, cython.address(grown))
        discard(table)
        table[0] = grown
    return 8 * needed <= 7 * table.size


@cython.cfunc
@cython.exceptval(check=False)
def copy_entries(old: TablePtr, new: TablePtr) -> cython.void:
    for index in range(old.size):
        if old.entries[index].key:
            slot: Word = home_slot(new, old.entries[index].key)
            while new.entries[slot].key:
                slot = slot + 1 if slot + 1 < new.size else 0
            new.entries[slot] = old.entries[index]


@cython.cfunc
@cython.exceptval(check=False)
def claim(layout: LayoutPtr, table: TablePtr, state: StatePtr) -> EntryPtr:
    """Narrow the state's reach to the cards not yet tried from it, and give its entry; NULL if nothing is new.

    TRIED_STOCK: a line from here takes some one stock card next, and what follows does not depend on where the stock
    stood before. So a card is tried once from each key, and again only with more redeals left. A visit also covers the
    cards of a fresh pass with one redeal fewer.
    """
    own: EntryPtr = cython.NULL
    seen: cython.bint = False
    slot: Word = home_slot(table, state.key)
    while table.entries[slot].key:
        entry: EntryPtr = table.entries + slot
        slot = slot + 1 if slot + 1 < table.size else 0
        if entry.key != state.key:
            continue
        tried: Places = entry.visit & below(24)
        redeals: cython.int = entry.visit >> 24 & 31
        if not layout.pruning & TRIED_STOCK and (redeals != state.redeals or tried != state.reach):
            continue
        if redeals == state.redeals:
            own = entry
        if entry.visit >> 31 and redeals >= state.redeals:
            seen = True
            if redeals > state.redeals:
                tried |= turned_up(layout, filled_places(layout, state))
            state.reach &= ~tried
            state.later = 0
    if seen and not state.reach:
        return cython.NULL
    if not own:
        own = table.entries + slot
        own.key, own.visit = state.key, state.redeals << 24
        table.used += 1
    return own
