"""The end of a plan as the network sees it: each card by its own state and its neighbours', whatever its suit."""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import below, first_host, lower_in_suit, recoloured, twins
    from ..search.state import foundation_tops, uncoverable
    from ..search.stock import cards_at, filled_places, find_reach
    from .horizon import horizon_of

# The first kind of each family. A card's ease says when it could be played: now, some day, or not without a new card.
NO_KIND = cython.declare(cython.int, 0)
FOUND_KIND = cython.declare(cython.int, 1)  # on top, or not
LOOSE_KIND = cython.declare(cython.int, 3)  # uncovered, or not
UNSEEN_KIND = cython.declare(cython.int, 5)  # by ease
STOCK_KIND = cython.declare(cython.int, 8)  # by ease, and by when it shows
ANCHORED_KIND = cython.declare(cython.int, 17)  # by ease, and with no card under it, one or two, or more
KINDS = cython.declare(cython.int, 26)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def put(writer: FeatureWriterPtr, value: cython.int, values: cython.int) -> cython.void:
    writer.next[0] = writer.first_row + value
    writer.next += 1
    writer.first_row += values


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def pair_of(one: cython.int, other: cython.int) -> cython.int:
    """Numbers an unordered pair of values. For n values there are n (n + 1) / 2 numbers."""
    return (max(one, other) * (max(one, other) + 1) >> 1) + min(one, other)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def up_to(most: cython.int, cards: Cards) -> cython.int:
    return min(most, count(cards))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def has(cards: Cards, card: cython.int) -> cython.int:
    return cards >> card & 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def height_of(state: StatePtr, column: cython.int) -> cython.int:
    return state.key >> HEIGHT_SHIFT + 3 * column & 7


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def unseen_in(state: StatePtr) -> Cards:
    return DECK & ~(state.found | state.anchored | state.loose | state.stock)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def redeals_in(layout: LayoutPtr, state: StatePtr) -> cython.int:
    """The redeals that are left, counted up to 3."""
    return min(3, cython.cast(cython.int, state.redeals)) if layout.limited else 3


@cython.cfunc
@cython.exceptval(check=False)
def turning_column(layout: LayoutPtr, end: StatePtr) -> cython.int:
    """The column in which a card is about to turn up."""
    heights: Word = end.key >> HEIGHT_SHIFT
    tops: Cards = end.anchored & DECK
    while tops:
        heights &= ~(7 * bit(3 * layout.home[lowest(tops)]))
        tops &= tops - 1
    return lowest(heights) // 3


@cython.cfunc
@cython.exceptval(check=False)
def note_depths(layout: LayoutPtr, end: StatePtr, notes: CardNotesPtr) -> cython.void:
    memset(notes, 0, cython.sizeof(CardNotes))
    memset(notes.order, NOBODY, cython.sizeof(notes.order))
    places: Places = filled_places(layout, end)
    for depth in range(1, count(places) + 1):
        card: cython.int = layout.stock_card[lowest(places)]
        notes.depth[card], notes.order[depth + 1] = depth, card
        notes.undrawn += card == NOBODY
        places &= places - 1
    notes.depth[NOBODY] = 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def note_family(
    notes: CardNotesPtr, cards: Cards, kind: cython.int, horizon: HorizonPtr, by_ease: cython.int
) -> cython.void:
    while cards:
        card: cython.int = lowest(cards)
        now: cython.int = has(horizon.rising | horizon.fitting, card)
        notes.ease[card] = 0 if now else 2 - has(horizon.wanted, card)
        notes.kind[card] = kind + by_ease * notes.ease[card]
        cards &= cards - 1


@cython.cfunc
@cython.exceptval(check=False)
def note_kinds(layout: LayoutPtr, end: StatePtr, horizon: HorizonPtr, notes: CardNotesPtr) -> cython.void:
    notes.ease[NOBODY] = 3
    note_family(notes, foundation_tops(end), FOUND_KIND, horizon, 0)
    note_family(notes, end.found & ~foundation_tops(end), FOUND_KIND + 1, horizon, 0)
    note_family(notes, end.loose & uncoverable(end), LOOSE_KIND, horizon, 0)
    note_family(notes, end.loose & ~uncoverable(end), LOOSE_KIND + 1, horizon, 0)
    note_family(notes, unseen_in(end), UNSEEN_KIND, horizon, 1)
    note_family(notes, end.stock & horizon.showing, STOCK_KIND, horizon, 1)
    note_family(notes, end.stock & horizon.shown & ~horizon.showing, STOCK_KIND + 3, horizon, 1)
    note_family(notes, end.stock & ~horizon.shown, STOCK_KIND + 6, horizon, 1)
    tops: Cards = end.anchored & DECK
    while tops:
        under: cython.int = height_of(end, layout.home[lowest(tops)]) - 1
        note_family(notes, bit(lowest(tops)), ANCHORED_KIND + 3 * min(2, under + 1 >> 1), horizon, 1)
        tops &= tops - 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def put_whole(
    writer: FeatureWriterPtr,
    layout: LayoutPtr,
    end: StatePtr,
    horizon: HorizonPtr,
    notes: CardNotesPtr,
    rule_facts: RuleFactsPtr,
) -> cython.void:
    unseen: Cards = unseen_in(end)
    now: Cards = horizon.rising | horizon.fitting
    tops: Cards = end.anchored & DECK
    freed: cython.int = 0  # face-down cards under those that may move
    moving: Cards = tops & horizon.moved
    while moving:
        freed += height_of(end, layout.home[lowest(moving)]) - 1
        moving &= moving - 1
    digging: cython.int = height_of(end, turning_column(layout, end)) - 1 if end.anchored & FACE_DOWN else 6
    stage: cython.int = redeals_in(layout, end) if rule_facts.counts_passes else min(5, layout.draw) - 1
    variant: cython.int = rule_facts.for_money if rule_facts.counts_passes else layout.any_space
    put(writer, min(21, count(unseen) - notes.undrawn), 22)
    put(writer, min(3, end.spaces) * 7 + digging, 28)
    put(writer, notes.undrawn if rule_facts.counts_passes else count(end.stock), 25)
    put(writer, up_to(7, unseen & now) * 8 + up_to(15, unseen & ~horizon.wanted) // 2, 64)
    put(writer, stage * 4 + 2 * (layout.returnable != 0) + variant, 20)
    put(
        writer,
        up_to(3, tops & now) * 7 + up_to(6, horizon.risen if rule_facts.counts_passes else tops & ~horizon.moved),
        28,
    )
    put(writer, min(15, freed), 16)
    put(writer, up_to(4, end.stock & now & horizon.showing) * 8 + up_to(7, end.stock & horizon.moved), 40)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def put_card(
    writer: FeatureWriterPtr,
    layout: LayoutPtr,
    end: StatePtr,
    horizon: HorizonPtr,
    notes: CardNotesPtr,
    card: cython.int,
) -> cython.void:
    kind: cython.p_uchar = notes.kind
    lower: Cards = lower_in_suit(card) & ~end.found
    tops: Cards = end.anchored & DECK
    # Up, loose, unseen; then in the stock and anchored, each as it may move or not.
    family: cython.int = has(end.loose, card) + 2 * has(unseen_in(end), card)
    family += (3 + has(~horizon.moved, card)) * has(end.stock, card) + (5 + has(~horizon.moved, card)) * has(tops, card)
    under: cython.int = height_of(end, layout.home[card]) if has(tops, card) else 0
    own: cython.int = family + 2 * (under - 1) if under else family
    ways: cython.int = has(horizon.rising, card) + 2 * has(horizon.fitting, card)
    ways = ways if ways else 4 * has(horizon.soon, card)
    put(writer, (card & 15) * KINDS + kind[card], 13 * KINDS)
    put(writer, family * KINDS + kind[card ^ 32], 7 * KINDS)
    put(writer, pair_of(kind[first_host(card)], kind[first_host(card) ^ 32]), pair_of(KINDS, 0))
    put(writer, pair_of(kind[card + 15 & 63], kind[card + 47 & 63]), pair_of(KINDS, 0))
    put(writer, kind[card - 1 & 63] * 7 + family, 7 * KINDS)
    put(writer, kind[card + 1] * 13 + count(lower), 13 * KINDS)
    hindered: cython.int = up_to(4, lower & unseen_in(end)) * 4 + up_to(3, lower & end.stock & ~horizon.moved)
    put(writer, (family * 20 + hindered) * 2 + up_to(1, lower & tops & ~horizon.moved), 7 * 40)
    put(writer, (own * 5 + ways) * 2 + has(uncoverable(end), card), 19 * 10)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def relation(card: cython.int, other: cython.int) -> cython.int:
    """One of 6 codes: the other card needs this one, to lie on or go up after; is its twin; or is needed by it."""
    if other == NOBODY:
        return 0
    if other | 32 == (card + 15 & 63) | 32:
        return 1
    if other | 32 == first_host(card) | 32:
        return 2
    if other >> 4 == card >> 4:
        return 3 + (other < card)
    return 5 if other == card ^ 32 else 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def put_place(
    writer: FeatureWriterPtr, notes: CardNotesPtr, depth: cython.int, spot: cython.int, movers: cython.int
) -> cython.void:
    """Writes the features of a card's place in an ordered stock.

    `movers` counts the cards before it that can be taken: now, and at some time.
    """
    near: cython.p_uchar = notes.order + depth + 1
    card: cython.int = near[0]
    phase: cython.int = notes.phases[depth]
    kind: cython.p_uchar = notes.kind
    put(writer, spot, 96)
    put(writer, (phase * 10 + stock_kind(kind[near[1]])) * 6 + relation(card, near[1]), 180)
    put(writer, (phase * 10 + stock_kind(kind[near[2]])) * 6 + relation(card, near[2]), 180)
    put(
        writer,
        ((phase * 4 + notes.ease[notes.order[depth]]) * 4 + notes.ease[notes.order[depth - 1]]) * 3 + notes.ease[card],
        144,
    )
    put(writer, (phase * 20 + movers) * 3 + notes.ease[card], 180)
    host: cython.int = first_host(card)
    hosts: cython.int = pair_of(placing(notes, host, depth), placing(notes, host ^ 32, depth))
    put(writer, phase * 28 + hosts, 84)
    child: cython.int = card + 15 & 63
    children: cython.int = pair_of(placing(notes, child, depth), placing(notes, child ^ 32, depth))
    put(writer, phase * 28 + children, 84)
    suit: cython.int = placing(notes, card - 1 & 63, depth) * 7 + placing(notes, card + 1, depth)
    put(writer, phase * 49 + suit, 147)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def stock_kind(kind: cython.int) -> cython.int:
    return max(0, kind - STOCK_KIND + 1)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def placing(notes: CardNotesPtr, other: cython.int, depth: cython.int) -> cython.int:
    """One of 7 codes for where another card lies in the stock, if it does."""
    where: cython.int = notes.depth[other]
    return (1 + 2 * notes.phases[where] + (where < depth)) * (where != 0)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def spot_in_a_pass(rule_facts: RuleFactsPtr, depth: cython.int, drawn: cython.int, stuck: Cards) -> cython.int:
    """How far ahead a card is, with its phase in the next pass; or how deep in the waste, under how many `stuck`."""
    if depth > drawn:
        return min(3, (depth - drawn - 1) // 4) * 3 + rule_facts.phases[depth]
    return 12 + max(0, min(6, drawn - depth) * 3 + up_to(2, stuck) - 2)


@cython.cfunc
@cython.exceptval(check=False)
def note_phases(
    rule_facts: RuleFactsPtr, notes: CardNotesPtr, drawn: cython.int, may_redeal: cython.bint
) -> cython.void:
    memcpy(notes.phases + drawn, rule_facts.phases, 25 - drawn)
    for depth in range(1, drawn + 1):
        notes.phases[depth] = rule_facts.phases[depth] if may_redeal else min(2, drawn - depth)


@cython.cfunc
@cython.exceptval(check=False)
def describe(layout: LayoutPtr, end: StatePtr, rule_facts: RuleFactsPtr, features: FeaturesPtr) -> cython.void:
    all_notes = cython.declare(CardNotes)
    notes: CardNotesPtr = cython.address(all_notes)
    note_depths(layout, end, notes)
    waste: Places = filled_places(layout, end) & below(end.cursor) if layout.limited else 0
    note_phases(rule_facts, notes, count(waste), end.redeals)
    if layout.limited:
        find_reach(layout, end)  # all of it, of which a plan keeps only what is known
    reached: Horizon = horizon_of(layout, end, notes)
    horizon: HorizonPtr = cython.address(reached)
    note_kinds(layout, end, horizon, notes)
    the_writer: FeatureWriter = FeatureWriter(cython.address(features.rows[0]), 0)
    writer: FeatureWriterPtr = cython.address(the_writer)
    put_whole(writer, layout, end, horizon, notes, rule_facts)
    first_row: cython.int = writer.first_row

    size: cython.int = count(filled_places(layout, end))
    stuck: Cards = cards_at(layout, waste) & DECK & ~horizon.wanted
    before: Cards = 0
    for depth in range(1, size + 1):
        card: cython.int = notes.order[depth + 1]
        if card == NOBODY:
            break
        now: cython.int = up_to(3, before & horizon.showing & (horizon.rising | horizon.fitting))
        spot: cython.int = (depth - 1) * 4 + min(3, size - depth)
        if rule_facts.counts_passes:
            stuck &= ~bit(card)
            spot = 32 * min(2, redeals_in(layout, end)) + spot_in_a_pass(rule_facts, depth, count(waste), stuck)
        writer.first_row = first_row
        put_card(writer, layout, end, horizon, notes, card)
        put_place(writer, notes, depth, spot, now * 5 + up_to(4, before & horizon.moved))
        before |= bit(card)

    finished: Cards = end.found & (recoloured(end.found & twins(end.found)) << 1 | ACES)  # no card could lie on these
    others: Cards = DECK & ~before & ~finished
    features.ordered, features.others = count(before), count(others)
    while others:
        writer.first_row = first_row
        put_card(writer, layout, end, horizon, notes, lowest(others))
        others &= others - 1
