"""Games drawn as video, with gliding cards, cards that are held, pop-ups, undos and dropped frames."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from PIL import Image, ImageDraw

from solitaire_solver import Deal, Game, Rules, numbered_deal, solve
from solitaire_solver.games.cards import PACK, RANK, SUITS, Card, card_of
from solitaire_solver.training.vision.drawing import scenery
from solitaire_solver.training.vision.drawing.artwork import Artwork
from solitaire_solver.training.vision.drawing.brushes import stamp
from solitaire_solver.training.vision.drawing.chance import Chance
from solitaire_solver.training.vision.drawing.decks import Deck
from solitaire_solver.training.vision.drawing.layouts import Pile, Point, Table, laid_out

RATE = 12  # frames a second
_DROPPED = 0.08  # of all frames, one at a time
_STALLS = 0.004  # for each frame, of 3 to 6 frames in a row
_UNDOS, _HELD, _POP_UPS = 0.03, 0.04, 0.015  # for each move
_UNDER_WAY = 0.2  # of recordings
_MOST_MOVES = 140

Spots = dict[Card, tuple[Point, bool]]  # where each card lies and whether it is face up, from the lowest


class Played(NamedTuple):
    positions: list[Deal]  # all that the screen goes through
    moves: tuple[str, ...]  # those that stand


def played(seed: int) -> Played:
    """The solver's win, or a careless game, with moves that are taken back."""
    chance = Chance(seed)
    game = Game(numbered_deal(seed, rules=Rules(draw=chance.choice([1, 3]))))
    win = solve(game.position).moves if chance.maybe(0.6) else None
    line = list(islice(win or _careless(chance, Game(game.position)), _MOST_MOVES))
    start = chance.randrange(len(line) // 3 + 1) if chance.maybe(_UNDER_WAY) else 0
    for move in line[:start]:
        game.play(move)
    positions = [game.position]
    for move in line[start:]:
        if chance.maybe(_UNDOS):
            strayed = 0
            for _ in islice(_careless(chance, game), chance.randint(1, 3)):
                positions.append(game.position)
                strayed += 1
            for _ in range(strayed):
                game.undo()
                positions.append(game.position)
        game.play(move)
        positions.append(game.position)
    return Played(positions, tuple(line[start:]))


def _careless(chance: Chance, game: Game) -> Iterator[str]:
    """No card moves between columns twice, as moving it back would look just like an undo."""
    shifted = {move[:2] for move in game.moves if move[3:4] == move[-2] == "t"}
    for _ in range(chance.randint(50, 100)):
        moves = [move for move in game.legal_moves() if " f " not in move and move[:2] not in shifted]
        if not moves:
            return
        game.play(move := chance.choices(moves, [3 if " " in move else 1 for move in moves])[0])
        shifted |= {move[:2]} if move[3:4] == move[-2] == "t" else set()
        yield move


class Screen:
    """One app, with its deck, layout and felt."""

    def __init__(self, seed: int, artwork: Artwork, positions: list[Deal]) -> None:
        chance = Chance(seed)
        self.seed, self.width = seed, chance.randint(64, 100)
        self.deck = Deck(chance, artwork, self.width, None)
        self.suits, self.fans_three = chance.sample(SUITS, 4), chance.maybe(0.5)
        self.origin: Point = 0, 0
        self.is_mirrored = len(self._piles(numbered_deal(1))[0].cards) > 1
        points = [at for deal in positions for pile in self._piles(deal) for _, at in [(None, pile.at), *pile.cards]]
        (left, top), (right, bottom) = (map(end, zip(*points, strict=True)) for end in (min, max))
        side, above = chance.uniform(0.05, 0.6), chance.uniform(0.5, 1.2)
        self.origin = side - left, above - top
        wide, tall = right - left + 1 + 2 * side, bottom - top + above + 2.2
        self.felt = scenery.felt(
            chance, artwork, (2 * round(wide * self.width / 2), 2 * round(tall * self.width / 2)), self.width
        )
        scenery.controls(chance, artwork, self.felt, (0, 0, self.felt.width, 0.7 * above * self.width), self.width)
        marked = {kind: chance.maybe(share) for kind, share in (("foundation", 0.96), ("column", 0.7), ("stock", 0.85))}
        for index, pile in enumerate(self._piles(positions[0])):
            if marked.get(pile.kind):
                stamp(self.felt, self.deck.empty(pile.kind, index % 4), *self._middle(pile.at))

    def has_piles_apart(self, deal: Deal) -> bool:
        """The layouts were made for training, and some have a waste that fans out over a foundation."""
        _, waste, *foundations = self._piles(deal, [0, 1, 2])[7:]
        tall = self.deck.size[1] / self.width
        return all(
            abs(x - it.at[0]) > 0.98 or abs(y - it.at[1]) > tall for _, (x, y) in waste.cards for it in foundations
        )

    def _piles(self, deal: Deal, waste: list[int] | None = None) -> list[Pile]:
        columns = [
            (down, [*map(PACK.index, cards[down:])]) for cards, down in zip(deal.columns, deal.hidden, strict=True)
        ]
        shown = deal.waste[-3 if self.fans_three or deal.solitaire.rules != Rules(draw=1) else -1 :]
        table = Table(columns, [0] * 4, waste or [*map(PACK.index, shown)], True)
        deck = self.deck
        least = max(0.028, deck.least_step / self.width)
        return laid_out(Chance(self.seed), table, deck.size[1] / self.width, deck.index_depth, least)

    def spots(self, deal: Deal) -> Spots:
        *columns, stock, waste = (piles := self._piles(deal))[:9]
        columns = columns[:: -1 if self.is_mirrored else 1]
        spots: Spots = dict.fromkeys(reversed(deal.stock), (stock.at, False))
        spots |= dict.fromkeys(deal.waste, (waste.at, True))
        spots |= {PACK[card]: (at, True) for card, at in waste.cards if card is not None}
        for pile, cards in zip(columns, deal.columns, strict=True):
            spots |= {real: (at, card is not None) for (card, at), real in zip(pile.cards, cards, strict=True)}
        for top in deal.foundations:
            at = piles[9 + self.suits.index(top[1])].at
            spots |= {card_of(rank + 1, SUITS.index(top[1])): (at, True) for rank in range(RANK[top])}
        return spots

    def picture(self, spots: Spots) -> Image.Image:
        picture, deck = self.felt.copy(), self.deck
        for at, (card, is_up) in {at: (card, is_up) for card, (at, is_up) in spots.items()}.items():
            x, y = self._middle(at)
            if deck.shadow:
                stamp(picture, deck.shadow, x + deck.shadow_shift[0], y + deck.shadow_shift[1])
            stamp(picture, deck.face(PACK.index(card)) if is_up else deck.back, x, y)
        return picture

    def _middle(self, at: Point) -> Point:
        x, y = (round((place + shift) * self.width) for place, shift in zip(at, self.origin, strict=True))
        return x + self.width / 2, y + self.deck.size[1] / 2


def _between(before: Spots, after: Spots, share: float) -> Spots:
    """The cards that are in flight lie on top. Each turns over half way."""
    spots, eased = {}, share * share * (3 - 2 * share)
    for card in sorted(after, key=lambda card: abs(after[card][0][0] - before[card][0][0]) > 0.99):
        (x, y), (to_x, to_y) = before[card][0], after[card][0]
        spots[card] = (x + (to_x - x) * eased, y + (to_y - y) * eased), (after if share > 0.5 else before)[card][1]
    return spots


def _frames(chance: Chance, screen: Screen, positions: list[Deal]) -> Iterator[tuple[Image.Image, int]]:
    """Each picture, and for how many frames it stays."""
    gliding = chance.randint(1, 4)
    yield screen.picture(screen.spots(positions[0])), RATE
    for before, after in pairwise(map(screen.spots, positions)):
        held = chance.randrange(gliding) if chance.maybe(_HELD) else None
        for step in range(gliding):
            yield screen.picture(_between(before, after, (step + 1) / (gliding + 1))), 8 if step == held else 1
        yield (still := screen.picture(after)), chance.randint(3, 9)
        if chance.maybe(_POP_UPS):
            covered, (x, y) = still.copy(), (chance.uniform(0.05, 0.4) * side for side in still.size)
            ImageDraw.Draw(covered).rounded_rectangle((x, y, still.width - x, y + still.height / 3), 12, chance.grey())
            yield from ((covered, chance.randint(4, 20)), (still, 4))
    yield screen.picture(screen.spots(positions[-1])), RATE


def draw_recording(seed: int, artwork: Artwork, path: Path) -> None:
    chance, positions = Chance(seed), played(seed).positions
    screen = Screen(seed, artwork, positions)
    with av.open(path, "w") as file:
        options = {"crf": str(chance.randint(20, 28)), "preset": "superfast", "threads": "1"}
        stream = file.add_stream("libx264", RATE, options)
        stream.width, stream.height = screen.felt.size
        frames = chain.from_iterable(
            [av.VideoFrame.from_ndarray(np.asarray(picture), "rgb24").reformat(format="yuv420p")] * count
            for picture, count in _frames(chance, screen, positions)
        )
        stalled = 0
        for number, frame in enumerate(frames):
            stalled = chance.randint(3, 6) if chance.maybe(_STALLS) else max(0, stalled - 1)
            if not number or not (stalled or chance.maybe(_DROPPED)):
                frame.pts, frame.time_base = number, Fraction(1, RATE)
                file.mux(stream.encode(frame))
        file.mux(stream.encode())
