"""Makes a line one that a person would play, by small edits that are kept only if it stays legal and no longer."""

import cython

from solitaire_solver.support.errors import SolverError

if not cython.compiled:
    from ..native import *
    from ..search.bits import below, fitting_on, last_of, recoloured, whole_types
    from ..search.layout import Problem
    from ..search.state import next_up, placeable, uncoverable
    from ..search.stock import find_reach
    from .arranging import arranged
    from .length import advance, ending, starting_progress
    from .line import insert_step, next_step_of, remove_step, steps_of


@cython.final
@cython.cclass
class Editor:
    """Edits a line as it walks along it. `here` is the game just before step `index`; edits are tried on `draft`."""

    layout: LayoutPtr
    start: Progress
    here: Progress
    index: cython.int
    length: cython.int
    end: Word  # the key of the line's last state
    line: Steps
    draft: Steps

    @cython.cfunc
    @cython.exceptval(check=False)
    def rewind(self) -> cython.void:
        self.here, self.index = self.start, 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def step_on(self) -> cython.void:
        advance(self.layout, cython.address(self.here), self.line.steps[self.index])
        self.index += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def new_draft(self) -> StepsPtr:
        self.draft.size = self.line.size
        memcpy(self.draft.steps, self.line.steps, self.line.size)
        return cython.address(self.draft)

    @cython.cfunc
    @cython.exceptval(check=False)
    def keep_draft(self, saving: cython.int) -> cython.bint:
        """Adopt the draft if it is legal, has the same end, and saves at least so many moves."""
        after: Progress = ending(self.layout, cython.address(self.here), cython.address(self.draft), self.index)
        if after.length < 0 or after.state.key != self.end or after.length > self.length - saving:
            return False
        self.length, self.line.size = after.length, self.draft.size
        memcpy(self.line.steps, self.draft.steps, self.draft.size)
        return True

    @cython.cfunc
    @cython.exceptval(check=False)
    def drop_detours(self) -> cython.void:
        """Where a card moves twice, try it with neither step, or with only the second, made now or then."""
        size: cython.int = -1
        while size != self.line.size:
            size = self.line.size
            self.rewind()
            while self.index < self.line.size:
                if not self.drop_detour(self.line.steps[self.index] & 63):
                    self.step_on()

    @cython.cfunc
    @cython.exceptval(check=False)
    def drop_detour(self, card: cython.int) -> cython.bint:
        second: cython.int = next_step_of(cython.address(self.line), card, self.index + 1)
        if second == self.line.size:
            return False
        draft: StepsPtr = self.new_draft()
        remove_step(draft, self.index)
        goes_up: cython.bint = self.line.steps[self.index] & UP
        if (bit(card) & self.here.state.loose and goes_up) or (
            bit(card) & self.here.state.found and self.line.steps[second] & UP
        ):
            remove_step(draft, second - 1)
            return self.keep_draft(0)
        if self.keep_draft(0):
            return True
        remove_step(draft, second - 1)
        insert_step(draft, self.index, self.line.steps[second])
        return self.keep_draft(0)

    @cython.cfunc
    @cython.exceptval(check=False)
    def play_early(self) -> cython.void:
        """Before drawing, make the moves that are there to be made, and take the stock cards that come by."""
        self.rewind()
        while self.index < self.line.size:
            if self.costs_more_than_a_move() and not self.promote_from_columns():
                self.promote_from_stock()
            self.step_on()

    @cython.cfunc
    @cython.exceptval(check=False)
    def costs_more_than_a_move(self) -> cython.bint:
        after: Progress = self.here
        advance(self.layout, cython.address(after), self.line.steps[self.index])
        return after.length > self.here.length + 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def promote_from_columns(self) -> cython.bint:
        state: StatePtr = cython.address(self.here.state)
        rising: Cards = next_up(state) & (state.anchored | state.loose) & uncoverable(state)
        cards: Cards = rising | (state.anchored & placeable(self.layout, state))
        cards &= ~bit(self.line.steps[self.index] & 63)
        while cards:
            if self.promote(lowest(cards)):
                return True
            cards &= cards - 1
        return False

    @cython.cfunc
    @cython.exceptval(check=False)
    def promote_from_stock(self) -> cython.void:
        """Try the cards that show on the way to the next one taken, in the order in which they show."""
        state: State = self.here.state
        find_reach(self.layout, cython.address(state))
        playable: Cards = next_up(cython.address(state)) | placeable(self.layout, cython.address(state))
        waste: Places = state.key & below(state.cursor)
        ahead: Places = ~(waste ^ last_of(waste)) & state.reach
        places: Word = ahead | cython.cast(Word, (state.reach | state.later) & ~ahead) << 32
        while places:
            card: cython.int = self.layout.stock_card[lowest(places) & 31]
            if card == self.line.steps[self.index] & 63 or (bit(card) & playable and self.promote(card)):
                return
            places &= places - 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def promote(self, card: cython.int) -> cython.bint:
        """Try the card now: up for good, or else to a column."""
        state: StatePtr = cython.address(self.here.state)
        first: cython.int = next_step_of(cython.address(self.line), card, self.index)
        if first == self.line.size:
            return False
        if bit(card) & next_up(state):
            draft: StepsPtr = self.new_draft()
            later: cython.int = first
            ends_up: cython.bint = False
            while later < draft.size:
                ends_up = draft.steps[later] & UP
                remove_step(draft, later)
                later = next_step_of(draft, card, later)
            insert_step(draft, self.index, card | UP)
            if ends_up and self.keep_draft(0):
                return True
        if not bit(card) & placeable(self.layout, state) & ~state.loose or (
            self.line.steps[first] & UP and bit(card) & state.anchored
        ):
            return False
        draft = self.new_draft()
        if not self.line.steps[first] & UP:
            remove_step(draft, first)
        insert_step(draft, self.index, card)
        return self.keep_draft(draft.size - self.line.size)

    @cython.cfunc
    @cython.exceptval(check=False)
    def wait_out_hops(self) -> cython.void:
        """Postpones a card that needs a hop to go up, as later it may need none. Cards that follow it up wait too."""
        self.rewind()
        while self.index < self.line.size:
            card: cython.int = self.line.steps[self.index] & 63
            if bit(card) & self.here.state.stock or not self.costs_more_than_a_move() or not self.postpone(card):
                self.step_on()

    @cython.cfunc
    @cython.exceptval(check=False)
    def postpone(self, card: cython.int) -> cython.bint:
        draft: StepsPtr = self.new_draft()
        waiting: Cards = bit(card)
        front: cython.int = self.index
        for later in range(self.index + 1, draft.size):
            step: cython.int = draft.steps[later]
            it: Cards = bit(step & 63)
            if step & UP and (it >> 1 | recoloured(whole_types(it)) >> 1) & waiting:
                waiting |= it
                continue
            remove_step(draft, later)
            insert_step(draft, front, step)
            front += 1
            if step & UP and it & fitting_on(bit(card)):
                return self.keep_draft(1)
        return False


def tidy(problem: Problem, steps: bytes, has_detours: bool = True) -> bytes:
    """A line with the same end and no more moves. Seeking detours takes most of the time, and a short line has few."""
    steps = arranged(problem, steps)
    if len(steps) > LONGEST_LINE:
        return steps
    editor: Editor = Editor()
    editor.layout, editor.start = cython.address(problem.layout), starting_progress(problem)
    editor.line.size = len(steps)
    memcpy(editor.line.steps, cython.cast(cython.p_char, steps), len(steps))
    after: Progress = ending(editor.layout, cython.address(editor.start), cython.address(editor.line), 0)
    editor.length, editor.end = after.length, after.state.key
    if editor.length < 0:
        raise SolverError("a search gave steps that cannot be played")
    if has_detours:
        editor.drop_detours()
    editor.play_early()
    editor.wait_out_hops()
    if has_detours:
        editor.drop_detours()
    return steps_of(cython.address(editor.line))
