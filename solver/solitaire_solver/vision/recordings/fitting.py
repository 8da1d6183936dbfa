"""How well a board explains a sighting, pile by pile. Each cost is the negative logarithm of a likelihood."""

import math
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from ...games.cards import PACK, RANK, SUIT, Card, twin_of
from ...games.klondike.position import COLUMNS
from ..runs import face_at_the_top
from ..strips import Face
from .beliefs import Belief
from .board import FOUNDATIONS, STOCK, WASTE, Board, Homes, Point
from .guesses import Guess
from .sightings import Sight, Sighting

WRONG = 2.5  # a pile whose misfit is more than this is not as the board has it

_MISREAD, _MISREAD_IN_THE_FAN, _MISREAD_IF_COVERED = 8.0, 5.5, 2.0  # the most that a card can cost by its looks
_HALF_SEEN = 4.5  # and one that has never been seen uncovered
_STRAY = 6.5  # a card that shows, and is not on the board there: it is in flight
_MISSING, _MISSING_TOO = 4.5, 1.3  # a card that does not show, and each further one at the end of its column
_STRAY_IN_THE_WASTE = 10.0  # it must also pay for being a new card, as a draw does
_LIFTED = 5.0  # the waste's top card is in the player's hand
_MISCOUNTED = 0.4  # little, as the reader miscounts a column alike in every frame
_STOCK_MISREAD = 2.4, 6.0  # until its cards have once been told from an empty place, and after
_MOVED = 6.0  # a foundation that is not where it was
_WORST_COLUMN = 22.0
_TWIN_MISREAD = 0.03  # how often a covered card is read with the other suit of its colour
_ALIKE = 0.45  # a likelihood that is as good as any, or long runs whose suits do not show would cost much
_TWICE, _TWICE_BY_ITS_TWIN = 0.02, 0.1  # the weight of a new card that looks like one that has been seen


class Match(NamedTuple):
    pile: int
    depth: int  # from the top of the pile, which is 1
    face: Face


class Fit(NamedTuple):
    cost: float = 0
    misfit: float = 0  # the part of it that is owed to errors, and not to new cards
    matches: tuple[Match, ...] = ()

    def plus(self, cost: float, misfit: float, *matches: Match) -> "Fit":
        return Fit(self.cost + cost, self.misfit + misfit, self.matches + matches)


@lru_cache(8192)
def _cost_of_a_seen_card(belief: Belief, face: Face, is_whole: bool) -> float:
    likelihood = max(belief.looks.meets(face), belief.odds.meets(face))
    as_its_twin = belief.looks.meets(face._replace(suits=face.suits[::-1]))
    likelihood = (likelihood + _TWIN_MISREAD * as_its_twin * (not (is_whole and belief.whole.weight))) / (
        max(face.ranks) * max(face.suits)
    )
    return -math.log(min(1, likelihood / _ALIKE))


class Fitter:
    """For one sighting, and boards on which the same cards are `taken` out of the pack."""

    def __init__(self, sighting: Sighting, taken: frozenset[Card | None], ghosts: Collection[int]) -> None:
        """`ghosts` are the parts that look as they did at the start, when an ace may only mark an empty foundation."""
        self.sighting, self.ghosts = sighting, ghosts
        self.free = [
            (
                RANK[card] - 1,
                SUIT[card],
                1 if card not in taken else _TWICE if twin_of(card) in taken else _TWICE_BY_ITS_TWIN,
            )
            for card in PACK
        ]
        self._column, self._waste = cache(self._fit_column), cache(self._fit_waste)
        self._foundations, self._foundation = cache(self._fit_foundations), cache(self._fit_foundation)
        self._new = cache(self._cost_of_a_new_card)

    def fits(self, guess: Guess, before: tuple[Board, list[Fit]] | None = None) -> list[Fit]:
        """By part. Those of a board `before` are kept, where its piles are the same."""
        board, beliefs = guess.board, guess.beliefs
        piles, old = board.piles, before[0].piles if before else [None] * len(board.piles)
        fits = list(before[1]) if before else [Fit()] * len(piles)
        for pile in range(COLUMNS):
            if piles[pile] is not old[pile]:
                run = tuple([beliefs[card] for card in board.face_up(pile)])
                fits[pile] = self._column(pile, board.hidden[pile], run)
        if piles[WASTE] is not old[WASTE] or piles[STOCK] is not old[STOCK]:
            fits[WASTE] = self._waste(tuple([beliefs[card] for card in piles[WASTE][:-5:-1]]))
            fits[STOCK] = self._fit_stock(bool(piles[STOCK]))
        if piles[STOCK + 1 :] != old[STOCK + 1 :]:
            tops = tuple([beliefs[pile[-1]] if pile else None for pile in piles[STOCK + 1 :]])
            fits[STOCK + 1 :] = self._foundations(tops, guess.homes)
        return fits

    def _cost_of_a_new_card(self, belief: Belief, face: Face) -> float:
        ranks, suits = belief.odds
        weights = [
            (ranks[rank] * suits[suit] * weight, face.ranks[rank] * face.suits[suit])
            for rank, suit, weight in self.free
        ]
        likelihood = sum(a * b for a, b in weights) / sum(a for a, _ in weights)
        return -math.log(min(1, likelihood / (max(face.ranks) * max(face.suits))))

    def _card(self, belief: Belief, face: Face, most: float) -> tuple[float, float]:
        """Its cost, and its misfit."""
        if belief.is_seen:
            cost = min(
                most,
                _MISREAD if belief.whole.weight else _HALF_SEEN,
                _cost_of_a_seen_card(belief, face, most == _MISREAD),
            )
            return cost, cost if cost > WRONG else 0
        cost = min(most, self._new(belief, face))
        return cost, max(0, cost - math.log(len(PACK)))

    def _fit_column(self, pile: int, hidden: int, run: tuple[Belief, ...]) -> Fit:
        """Lines the run up with the faces that show, as two texts are compared."""
        strip = self.sighting.columns[pile].strip
        faces, fit = strip.faces, Fit(min(_MISCOUNTED, math.log(max(strip.hidden) / strip.hidden[hidden])))
        agreed = 0
        while agreed < min(len(run), len(faces)) and faces[agreed].certainty > 0.9:
            if (cost := self._card(run[agreed], faces[agreed], _MISREAD)[0]) > 1:
                break
            fit, agreed = fit.plus(cost, 0, Match(pile, len(run) - agreed, faces[agreed])), agreed + 1
        best = [fit]  # by the number of further cards that are accounted for
        for _ in run[agreed:]:
            best.append(best[-1].plus(_MISSING, _MISSING))
        for face in faces[agreed:]:
            stray, faint = _STRAY * face.certainty**2, 2 * (1 - face.certainty)
            row = [best[0].plus(stray, stray)]
            for depth, belief, without, before in zip(
                range(len(run) - agreed, 0, -1), run[agreed:], best[1:], best, strict=False
            ):
                cost, misfit = self._card(
                    belief, face, _MISREAD if depth == 1 or face is faces[-1] else _MISREAD_IF_COVERED
                )
                if before.cost + cost + faint <= min(without.cost + stray, row[-1].cost + _MISSING):
                    row.append(before.plus(cost + faint, misfit + faint, Match(pile, depth, face)))
                else:
                    row.append(min(without.plus(stray, stray), row[-1].plus(_MISSING, _MISSING)))
            best = row
        unseen = _MISSING * strip.last["none"] ** 2 * bool(run)  # an empty place has a faint edge too
        best[-1] = best[-1].plus(unseen, unseen)
        # A card that is not turned up yet hardly counts as missing.
        first = _MISSING * (1 - 0.7 * strip.last["down"] * (len(run) == 1 and not run[0].is_seen))
        for left in range(1, len(best)):
            cost = first + _MISSING_TOO * (left - 1)
            best[-1] = min(best[-1], best[-1 - left].plus(cost, cost))
        return best[-1]._replace(cost=min(_WORST_COLUMN, best[-1].cost))

    def _fit_top(self, sight: Sight | None, pile: int, top: Belief | None) -> Fit:
        shows = sight.strip.last["up"] if sight else 0
        if not top:
            cost = (_STRAY_IN_THE_WASTE if pile == WASTE else _STRAY) * shows**2
            return Fit(cost, cost)
        if not sight or shows < 0.3:
            return Fit(_MISSING, _MISSING)
        cost, misfit = self._card(top, face := face_at_the_top(sight.strip), _MISREAD)
        return Fit(cost + 2 * (1 - shows), misfit, (Match(pile, 1, face),))

    def _fit_waste(self, cards: tuple[Belief, ...]) -> Fit:
        """`cards` are its top ones, from the top. The first may be in the player's hand."""
        lifted = self._fit_fan(cards[1:])
        return min(self._fit_fan(cards), Fit(lifted.cost + _LIFTED, lifted.misfit + _LIFTED))

    def _fit_fan(self, cards: tuple[Belief, ...]) -> Fit:
        """An app need not show any but the first."""
        sight = self.sighting.waste
        fit = self._fit_top(sight, WASTE, cards[0] if cards else None)
        for depth, face in enumerate(sight.fan if sight and sight.strip.last["up"] > 0.5 else (), 2):
            worst = _MISREAD_IN_THE_FAN
            cost, misfit = self._card(cards[depth - 1], face, worst) if depth <= len(cards) else (worst, worst)
            fit = fit.plus(cost, misfit / 3, *[Match(WASTE, depth, face)] * (cost < worst))
        return fit

    def _fit_stock(self, has_cards: bool) -> Fit:
        last = sight.strip.last if (sight := self.sighting.stock) else {"down": 1, "none": 1, "up": 0}
        cost = min(
            _STOCK_MISREAD[self.sighting.is_stock_legible],
            math.log(max(last["down"], last["none"]) / last["down" if has_cards else "none"]),
        )
        return Fit(cost, cost + _MISSING * last["up"] ** 2 * self.sighting.is_stock_legible)

    def _fit_foundations(self, tops: tuple[Belief | None, ...], homes: Homes) -> list[Fit]:
        """An app may keep any suit on any foundation, but does not move it."""
        rows = [
            [self._foundation(part, *it) for it in zip(FOUNDATIONS, tops, homes, strict=True)] for part in FOUNDATIONS
        ]
        first, second, third, fourth = ([fit.cost for fit in row] for row in rows)
        order = min(permutations(range(4)), key=lambda it: first[it[0]] + second[it[1]] + third[it[2]] + fourth[it[3]])
        return [row[suit] for row, suit in zip(rows, order, strict=True)]

    def _fit_foundation(self, part: int, pile: int, top: Belief | None, home: Point | None) -> Fit:
        if not top and part in self.ghosts:
            return Fit()
        fit = self._fit_heap(sight := self.sighting.parts()[part], pile, top)
        return fit.plus(_MOVED, _MOVED) if top and home and sight and not sight.is_at(home) else fit

    def _fit_heap(self, sight: Sight | None, pile: int, top: Belief | None) -> Fit:
        """A rank that is nearly right costs less, which leads the search up a foundation that has grown by several."""
        fit = self._fit_top(sight, pile, top)
        if not (top and fit.matches and fit.misfit):
            return fit
        face = fit.matches[0].face
        short = face.ranks.index(max(face.ranks)) - top.odds.ranks.index(max(top.odds.ranks))
        if short > 0 and face.suits[pile - FOUNDATIONS.start] > 0.3:
            cost = min(fit.cost, _STRAY + 0.4 * short)
            return Fit(cost, cost)
        return fit._replace(matches=())
