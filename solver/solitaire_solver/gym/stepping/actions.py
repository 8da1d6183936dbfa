"""The move that each action stands for, if it is legal."""

import cython

from solitaire_solver.gym.encoding import ACTION_COUNT, ACTIONS

if not cython.compiled:
    from ...games.klondike.engine.native import *
    from ...games.klondike.engine.search.bits import fitting_on, next_after, packed_of_bit, tops_of
    from .board import FOUNDATION_PILE, STOCK_PILE, WASTE_PILE, Board

ALL_ACTIONS = cython.declare(cython.int, ACTION_COUNT)
TURN = cython.declare(cython.int, ACTIONS["turn"].start)
WASTE_UP = cython.declare(cython.int, ACTIONS["waste_up"].start)
WASTE_DOWN = cython.declare(cython.int, ACTIONS["waste_down"].start)
COLUMN_UP = cython.declare(cython.int, ACTIONS["column_up"].start)
WHOLE_RUN = cython.declare(cython.int, ACTIONS["whole_run"].start)
PART_OF_RUN = cython.declare(cython.int, ACTIONS["part_of_run"].start)
WORRY_BACK = cython.declare(cython.int, ACTIONS["worry_back"].start)
PART_TO_SPACE = cython.declare(cython.int, ACTIONS["part_to_space"].start)


@cython.final
@cython.cclass
class LegalActions:
    """The legal actions, each with its move: a card, a source and a target in fields of 6, 4 and 4 bits."""

    actions = cython.declare(cython.short[256])  # type: ignore[misc,valid-type]
    moves = cython.declare(cython.short[256])  # type: ignore[misc,valid-type]
    size: cython.int

    @cython.cfunc
    @cython.exceptval(check=False)
    def move_of(self, action: cython.int) -> cython.int:
        """The move that an action stands for, or 0 if it is not legal."""
        for index in range(self.size):
            if self.actions[index] == action:
                return self.moves[index]
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def offer(self, action: cython.int, card: cython.int, source: cython.int, target: cython.int) -> cython.void:
        self.actions[self.size], self.moves[self.size] = action, card | source << 6 | target << 10
        self.size += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def list_for(self, board: Board) -> cython.void:
        self.size = 0
        if board.drawn < board.talon_size:
            self.offer(TURN, 0, STOCK_PILE, WASTE_PILE)
        elif board.may_redeal():
            self.offer(TURN, 0, WASTE_PILE, STOCK_PILE)
        waste: Cards = bit(board.talon[board.drawn - 1]) if board.drawn else 0
        if waste & next_after(board.found):
            self.offer(WASTE_UP, lowest(waste), WASTE_PILE, FOUNDATION_PILE)
        has_space: cython.bint = False
        for column in range(7):
            if board.size[column]:
                top: cython.int = board.card_at(column, board.size[column] - 1)
                if bit(top) & next_after(board.found):
                    self.offer(COLUMN_UP + column, top, column, FOUNDATION_PILE)
                self.list_onto(board, column, fitting_on(bit(top)), waste)
            else:
                self.list_onto(board, column, DECK if board.any_space else KINGS, waste)
                if board.any_space and not has_space:
                    self.list_parts(board, column)
                has_space = True

    @cython.cfunc
    @cython.exceptval(check=False)
    def list_onto(self, board: Board, target: cython.int, fitting: Cards, waste: Cards) -> cython.void:
        """Lists the moves onto one column, except that of a whole column to an empty one, which changes nothing."""
        if waste & fitting:
            self.offer(WASTE_DOWN + target, lowest(waste), WASTE_PILE, target)
        falling: Cards = tops_of(board.found) & fitting if board.worry_back else 0
        while falling:
            suit: cython.int = packed_of_bit(lowest(falling)) // 13
            self.offer(WORRY_BACK + 7 * suit + target, lowest(falling), FOUNDATION_PILE, target)
            falling &= falling - 1
        for source in range(7):
            if board.runs[source] & fitting:
                head: cython.int = board.card_at(source, board.face_down[source])
                if bit(head) & fitting and (board.size[target] or board.face_down[source]):
                    self.offer(WHOLE_RUN + 7 * source + target, head, source, target)
                elif board.size[target]:
                    self.offer(PART_OF_RUN + 7 * source + target, lowest(board.runs[source] & fitting), source, target)

    @cython.cfunc
    @cython.exceptval(check=False)
    def list_parts(self, board: Board, space: cython.int) -> cython.void:
        for source in range(7):
            for cards in range(1, board.size[source] - board.face_down[source]):
                card: cython.int = board.card_at(source, board.size[source] - cards)
                self.offer(PART_TO_SPACE + 12 * source + cards - 1, card, source, space)

    @cython.cfunc
    @cython.exceptval(check=False)
    def write_mask(self, mask: cython.p_char) -> cython.void:
        for index in range(self.size):
            mask[self.actions[index]] = 1
