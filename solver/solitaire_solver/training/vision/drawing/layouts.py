"""Where an app puts its piles, and how far apart their cards are. Lengths are in card widths."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .chance import Chance

Point = tuple[float, float]


@dataclass
class Table:
    """Cards are indexes in the pack."""

    columns: list[tuple[int, list[int]]]  # how many are face down, and those face up
    foundations: list[int | None]
    waste: list[int]
    has_stock: bool


@dataclass
class Pile:
    kind: str
    at: Point  # the top left of its place
    cards: list[tuple[int | None, Point]] = field(default_factory=list)  # lowest first; None is face down


def random_table(chance: Chance) -> Table:
    """Shaped like a game, but any card may lie anywhere: the networks must look, and the rules are applied later."""
    progress = chance.weighted({0.0: 1, chance.random(): 4})
    count = chance.weighted({7: 92, 8: 4, 10: 3, 9: 1})
    columns = []
    for index in range(count):
        hidden = min(index, 6) if chance.maybe(1 - progress) else chance.randint(0, min(index, 6))
        length = 1 if chance.maybe(1 - progress) else min(13, 1 + int(chance.expovariate(0.3)))
        if count == 8:
            hidden, length = 0, chance.randint(4, 8)
        if progress and chance.maybe(0.25 if hidden == 0 else 0.025):
            length = 0
        columns.append((hidden, [chance.randrange(52) for _ in range(length)]))
    tops = [13 * suit + (chance.randrange(13) if chance.maybe(0.65) else 0) for suit in chance.sample(range(4), 4)]
    waste = [chance.randrange(52) for _ in range(chance.weighted({0: 2, 1: 1.5, 2: 1, 3: 6}))]
    foundations = [top if chance.maybe(progress * 1.3) else None for top in tops]
    return Table(columns, foundations, waste, has_stock=chance.maybe(0.82) or not waste)


def laid_out(chance: Chance, table: Table, height: float, index_depth: float, least: float) -> list[Pile]:
    """`height` is a card's, `index_depth` how far down its rank reaches, and `least` the least step between backs."""
    pitch = 1 + chance.scale(0.02, 0.6)
    fan = 0 if chance.maybe(0.4) else chance.uniform(0.13, 0.48)
    stock, waste, foundations, (across, down) = _places(chance, len(table.columns), pitch, height, fan)
    up = index_depth * chance.uniform(0.9, 1.7) if chance.maybe(0.75) else chance.triangular(0.15, 0.62, 0.3)
    piles = _columns(chance, table, pitch, height, min(0.62, max(0.15, up)), least)
    thickness = (chance.uniform(-0.01, 0.03), chance.uniform(-0.03, 0.03)) if chance.maybe(0.25) else (0, 0)

    def heap(kind: str, at: Point, cards: Sequence[int | None], step: Point) -> Pile:
        return Pile(kind, at, [(card, (at[0] + step[0] * n, at[1] + step[1] * n)) for n, card in enumerate(cards)])

    piles.append(heap("stock", stock, [None] * chance.randint(1, 4) * table.has_stock, thickness))
    piles.append(heap("waste", waste, [*table.waste], (across * fan, down * fan) if fan else thickness))
    for at, top in zip(foundations, table.foundations, strict=True):
        piles.append(heap("foundation", at, [] if top is None else [top] * (1 + top % 13 // 3), thickness))
    return piles


def _columns(chance: Chance, table: Table, pitch: float, height: float, up: float, least: float) -> list[Pile]:
    """`up` is the step after a face-up card."""
    down = up if chance.maybe(0.2) and up < 0.45 else max(least, min(up, chance.scale(0.03, 0.45)))
    longest = chance.uniform(3.5, 8)
    squeezes_backs = chance.maybe(0.6)
    piles = []
    for index, (hidden, cards) in enumerate(table.columns):
        steps = [down] * hidden + [up] * len(cards)
        squeeze = min(1, (longest - height) / (sum(steps[:-1]) + 1e-9))
        steps = [max(least, down * (squeeze if squeezes_backs else 1))] * hidden + [max(0.13, up * squeeze)] * len(
            cards
        )
        faces: list[int | None] = [*[None] * hidden, *cards]
        x = index * pitch
        piles.append(Pile("column", (x, 0), [(card, (x, sum(steps[:n]))) for n, card in enumerate(faces)]))
    if chance.maybe(0.06):
        for pile, other in zip(piles, [pile.cards for pile in reversed(piles)], strict=True):
            pile.cards = [(card, (pile.at[0], y)) for card, (_, y) in other]
    return piles


def _places(
    chance: Chance, columns: int, pitch: float, height: float, fan: float
) -> tuple[Point, Point, list[Point], Point]:
    """The stock, the waste's lowest card, the foundations, and the way that the waste fans."""
    last, gap = (columns - 1) * pitch, chance.scale(0.1, 0.9)
    row, spread = -height - gap, pitch if chance.maybe(0.7) else chance.uniform(1.02, pitch * 1.15)
    step, is_stock_left = height + chance.scale(0.03, 0.3), chance.maybe(0.58)
    match chance.weighted({"above": 70, "sides": 15, "one side": 7, "below": 4, "stock beside": 4}):
        case "above" | "below" as where:
            wider = chance.uniform(-0.3, 1) if chance.maybe(0.2) else 0
            left, right = -wider * chance.choice([0, 1, 1]), last + wider
            fan_room, shift = 2 * fan, chance.weighted({0: 6, chance.uniform(0, 0.4): 2})
            y = row if where == "above" else chance.uniform(5, 7.5)
            found_y = row if where == "below" else y
            near = min(pitch, spread) + shift
            if is_stock_left:
                stock, waste, first = (left, y), (left + near, y), right - 3 * spread
                if chance.maybe(0.06):
                    stock, waste = (left + near + fan_room, y), (left, y)
            else:
                stock, waste, first = (right, y), (right - near - fan_room, y), left
                if chance.maybe(0.12):
                    stock, waste = (right - near - fan_room, y), (right - fan_room, y)
            way = 1
            if chance.maybe(0.04 if is_stock_left else 0.2):
                waste, way = (waste[0] + fan_room, y), -1
            return stock, waste, [(first + n * spread, found_y) for n in range(4)], (way, 0)
        case "stock beside":
            x = -1 - gap if is_stock_left else last + 1 + gap
            first = chance.uniform(0, last - 3 * spread)
            return (x, row), (x, row + step), [(first + n * spread, row) for n in range(4)], (0, 1)
        case "one side":
            x, y = last + pitch + chance.uniform(0.1, 1), chance.choice([0, chance.uniform(-0.3, 0.3)])
            square = [(x + n % 2 * spread, y + step + gap + n // 2 * step) for n in range(4)]
            if is_stock_left and chance.maybe(0.5):
                return (0, row), (pitch, row), [(x, row + n * step) for n in range(4)], (1, 0)
            return (x, y), (x + spread, y), square, (1, 0)
    sides, y = [-1.1 - gap, last + 1.1 + gap], chance.weighted({0: 2, chance.uniform(-0.3, 1): 2})
    stock_x, found_x = sides if is_stock_left else sides[::-1]
    found_y = chance.choice([0, y])
    foundations = [(found_x, found_y + n * step) for n in range(4)]
    if chance.maybe(0.5):
        return (stock_x, y), (stock_x, y + step + chance.uniform(0, 0.5)), foundations, (0, 1)
    return (stock_x, y + step + 2 * fan + chance.uniform(0, 1.5)), (stock_x, y), foundations, (0, 1)
