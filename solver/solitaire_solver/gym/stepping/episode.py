"""One game from its deal to its end, in actions and rewards."""

from typing import Any

import cython

from solitaire_solver.games.klondike import scoring
from solitaire_solver.games.klondike.notation import move_name
from solitaire_solver.games.moves import Transcript
from solitaire_solver.gym.encoding import REPORT, REWARDS, last_pass_told
from solitaire_solver.support.errors import InputError, rejection

if not cython.compiled:
    from ...games.deal import Deal
    from ...games.klondike.engine.native import *
    from ...games.klondike.engine.search.bits import packed_of_bit
    from .actions import ALL_ACTIONS, TURN, LegalActions
    from .board import FOUNDATION_PILE, STOCK_PILE, WASTE_PILE, Board
    from .observing import ALL_ENTRIES, observe
    from .progress import can_progress

ALL_REPORTED = cython.declare(cython.int, len(REPORT))
CARD_DOLLARS = cython.declare(cython.int, scoring.CARD)
UP_POINTS = cython.declare(cython.int, scoring.UP)
WASTE_POINTS = cython.declare(cython.int, scoring.FROM_WASTE)
TURNED_POINTS = cython.declare(cython.int, scoring.TURNED)
BACK_POINTS = cython.declare(cython.int, scoring.BACK)


@cython.final
@cython.cclass
class Episode:
    is_over = cython.declare(cython.bint, visibility="readonly")
    deal: Any
    played: bytearray  # packed
    board: Board
    choices: LegalActions
    steps: cython.long
    last_pass: cython.int
    is_for_money: cython.bint
    is_standard: cython.bint
    points: cython.int
    reward: cython.int  # its place in REWARDS

    def __init__(self, deal: "Deal", reward: str = "cards") -> None:
        """Starts a deal in which every card is known."""
        start, rules = deal.solitaire.position, deal.solitaire.rules
        self.deal, self.played, self.reward = deal, bytearray(), REWARDS.index(reward)
        self.board, self.choices, self.last_pass = Board(start, rules), LegalActions(), last_pass_told(rules)
        self.is_for_money, self.is_standard = rules.is_for_money, rules.scoring == "standard"
        self.points = scoring.points_at(start, rules) or 0
        self.update_actions()

    def transcript(self) -> Transcript:
        moves = [move_name(bytes(self.played[at : at + 3])) for at in range(0, len(self.played), 3)]
        return Transcript(self.deal, tuple(moves))

    def move_of(self, action: int) -> str | None:
        """The name of the move that an action stands for, or None if it is not legal."""
        move: cython.int = self.choices.move_of(action) if 0 <= action < ALL_ACTIONS else 0
        return move_name(bytes([packed_of_bit(move & 63), move >> 6 & 15, move >> 10])) if move else None

    @cython.cfunc
    def update_actions(self) -> None:
        self.is_over = not can_progress(self.board)
        if self.is_over:
            self.choices.size = 0
        else:
            self.choices.list_for(self.board)

    @cython.cfunc
    def play(self, move: cython.int) -> None:
        card: cython.int = move & 63
        source: cython.int = move >> 6 & 15
        target: cython.int = move >> 10
        has_turned: cython.bint = self.board.play(card, source, target)
        self.played.append(packed_of_bit(card))
        self.played.append(source)
        self.played.append(target)
        if self.is_for_money:
            self.points += CARD_DOLLARS * ((target == FOUNDATION_PILE) - (source == FOUNDATION_PILE))
        elif self.is_standard:
            self.points = max(0, self.points + self.standard_points(source, target) + TURNED_POINTS * has_turned)
        if self.board.found == DECK and (fault := self.deal.solitaire.referee().fault_in_win(bytes(self.played))):
            raise rejection(self.deal.name, fault)
        self.update_actions()

    @cython.cfunc
    def standard_points(self, source: cython.int, target: cython.int) -> cython.int:
        if target == STOCK_PILE:
            return scoring.redeal_points(self.board.draw, self.board.current_pass)
        if target == FOUNDATION_PILE:
            return UP_POINTS
        return WASTE_POINTS if source == WASTE_PILE else BACK_POINTS if source == FOUNDATION_PILE else 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def earned(self) -> cython.int:
        if self.reward == 0:
            return count(self.board.found)
        return self.points if self.reward == 1 else self.board.found == DECK


def step_all(
    episodes: list[Episode], actions: list[Any], most_steps: cython.long
) -> tuple[bytearray, bytearray, bytearray]:
    """Steps each episode, and gives the observations, masks and reports. An action of None only observes.

    An illegal action counts as a step, and changes nothing. With `most_steps` at 0, none is truncated.
    """
    size: cython.Py_ssize_t = len(episodes)
    assert len(actions) == size
    for action in actions:
        if action is not None and not 0 <= action < ALL_ACTIONS:
            raise InputError(f"an action is a whole number from 0 to {ALL_ACTIONS - 1}, not {action!r}")
    observations, masks = bytearray(size * ALL_ENTRIES), bytearray(size * ALL_ACTIONS)
    reports = bytearray(size * ALL_REPORTED * cython.sizeof(cython.int))
    entries: cython.p_char = observations
    mask: cython.p_char = masks
    report: cython.p_int = cython.cast(cython.p_int, cython.cast(cython.p_char, reports))
    for lane in range(size):
        episode: Episode = episodes[lane]
        before: cython.int = episode.earned()
        is_illegal: cython.bint = False
        if (action := actions[lane]) is not None and not episode.is_over:
            move: cython.int = episode.choices.move_of(action)
            episode.steps, is_illegal = episode.steps + 1, not move
            if move:
                episode.play(move)
        observe(episode.board, episode.last_pass, entries)
        episode.choices.write_mask(mask)
        mask[TURN] |= episode.is_over  # a policy needs one action to choose, even where none is taken
        report[0], report[1] = episode.is_over, 0 < most_steps <= episode.steps
        report[2], report[3] = episode.board.found == DECK, is_illegal
        report[4], report[5], report[6] = episode.earned() - before, count(episode.board.found), episode.points
        entries, mask, report = entries + ALL_ENTRIES, mask + ALL_ACTIONS, report + ALL_REPORTED
    return observations, masks, reports
