"""Small games judged by plain exhaustive search over the referee's moves: the yardstick for every search."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, islice
from random import Random

from solitaire_solver.games.cards import RANK, UNKNOWN, card_of
from solitaire_solver.games.klondike.hidden.view import View, mapped
from solitaire_solver.games.klondike.position import Position
from solitaire_solver.games.klondike.referee import Referee
from solitaire_solver.games.klondike.rules import Rules

MOST_STATES = 2500  # a larger game is passed over
# About one game in 20,000 turns on the finest points, such as swapping twins on the foundations. These do.
SHARP_SEEDS = (976, 1194, 2229, 23914, 24851, 29968, 34307, 38364, 39170)
SHARP_SEEDS_FOR_ANY_SPACE = (208, 41299, 77638)
# A bit for each of seed 1's first games that is too large. Finding that out again would take most of the time.
TOO_LARGE = {
    (1, "kings"): int(
        "6718700c888c92161035128068c83022c0808025818122809021c018b200a3048713081b0e008300"
        "a85455e3162192b1048e12080069351b13ecd062c281e0c0172fe080a84992a0110242808104b",
        16,
    ),
    (1, "any"): 0x25350243049825B,
}


@dataclass(frozen=True)
class Case:
    position: Position
    rules: Rules
    length: int | None  # of the shortest win
    score: int

    @property
    def winnable(self) -> bool:
        return self.length is not None


def random_game(random: Random, spaces: str = "kings") -> tuple[Position, Rules]:
    """The top three to seven ranks in one to four columns, some with more cards up, half after a few random moves."""
    ranks, columns, tallest = random.randint(3, 7), random.randint(1, 4), random.choice([3, 5, 7, 7])
    heights = tuple(13 - ranks + random.choice([0, 0, random.randrange(ranks)]) for _ in range(4))
    cards = [card_of(rank + 1, suit) for suit, height in enumerate(heights) for rank in range(height, 13)]
    random.shuffle(cards)
    dealt = [tuple(cards.pop() for _ in range(min(random.randint(1, tallest), len(cards)))) for _ in range(columns)]
    if len(cards) > 24:
        return random_game(random, spaces)
    drawn = random.choice([0, random.randint(0, len(cards))])
    face_down = tuple(max(0, len(column) - 1) for column in dealt)
    rules = Rules(
        random.choice([1, 1, 2, 3, 3, 4, 5]), random.choice([None, None, None, 1, 2, 3]), random.random() < 0.6, spaces
    )
    position = Position(tuple(dealt), face_down, tuple(cards[drawn:]), tuple(cards[:drawn]), heights)
    for _ in range(random.choice([0, random.randrange(30)])):
        moves = [move for move in Referee(position, rules).legal_moves() if " f " not in move]
        position = after(position, rules, random.choice(moves)) if moves else position
    return position, rules


def plain(position: Position, rules: Rules) -> Position:
    """The order of the columns is nothing, and nor is the pass when there is no limit."""
    columns, face_down = zip(*sorted(zip(position.columns, position.face_down, strict=True)), strict=True)
    current_pass = position.current_pass if rules.passes else 1
    return Position(columns, face_down, position.stock, position.waste, position.foundations, current_pass)


def after(position: Position, rules: Rules, move: str) -> Position:
    game = Referee(position, rules)
    game.play(move)
    return plain(game.position(), rules)


def judge(start: Position, rules: Rules, most_states: int = MOST_STATES) -> dict[Position, Case] | None:
    """Every position that can be reached, with its shortest win and its best score; None if there are too many."""
    left_out = min(start.foundations)  # these ranks are no part of the small deck
    positions = [plain(start, rules)]
    numbers = {positions[0]: 0}
    parents: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for number, position in enumerate(positions):
        for move in Referee(position, rules).legal_moves():
            if RANK.get(move[:2], 13) > left_out:
                child = after(position, rules, move)
                if (known := numbers.setdefault(child, len(positions))) == len(positions):
                    positions.append(child)
                parents[known].append((number, move != "redeal"))
        if len(positions) > most_states:
            return None

    scores: dict[int, int] = {}
    for best in sorted(range(len(positions)), key=lambda number: -sum(positions[number].foundations)):
        waiting = [best]
        while waiting:
            if (number := waiting.pop()) not in scores:
                scores[number] = sum(positions[best].foundations)
                waiting += [parent for parent, _ in parents[number]]
    lengths: dict[int, int] = {}
    nearest = deque((number, 0) for number, position in enumerate(positions) if sum(position.foundations) == 52)
    while nearest:
        number, length = nearest.popleft()
        if number not in lengths:
            lengths[number] = length
            for parent, cost in parents[number]:
                (nearest.append if cost else nearest.appendleft)((parent, length + cost))
    return {position: Case(position, rules, lengths.get(n), scores[n]) for n, position in enumerate(positions)}


def judged_games(seed: int, spaces: str = "kings") -> Iterator[dict[Position, Case]]:
    """An endless run of games that have some play in them."""
    random, too_large = Random(seed), TOO_LARGE.get((seed, spaces), 0)
    for number in count():
        game = random_game(random, spaces)
        if not too_large >> number & 1 and (cases := judge(*game)) and len(cases) > 20:
            yield cases


def cases_from(cases: dict[Position, Case], most: int) -> list[Case]:
    """The start, and a spread of the positions in which most cards are still to be freed."""
    start, *rest = cases.values()
    rest.sort(key=lambda case: -sum(case.position.face_down) - len(case.position.stock) - len(case.position.waste))
    early = rest[: max(most, len(rest) // 2)]
    return [start, *early[:: max(1, len(early) // most)][: most - 1]]


def can_show_a_card(view: View) -> bool | None:
    """None if there are too many positions."""
    left_out, seen, waiting = min(view.position.foundations), {plain(view.position, view.rules)}, [view]
    while waiting and len(seen) < MOST_STATES:
        view = waiting.pop()
        for move in view.legal_moves():
            if RANK.get(move[:2], 13) > left_out:
                if not (child := view.after(move)):
                    return True
                if (position := plain(child.position, view.rules)) not in seen:
                    seen.add(position)
                    waiting.append(child)
    return None if waiting else False


def judged_views(seed: int, spaces: str) -> Iterator[tuple[View, bool]]:
    """Small games with a few cards unseen, mostly deep ones, and whether some line shows one."""
    random = Random(seed)
    while True:
        position, rules = random_game(random, spaces)
        deep = [
            cards[random.randrange(down) // 2]
            for cards, down in zip(position.columns, position.face_down, strict=True)
            if down
        ]
        if rules.passes and random.random() < 0.7:
            position = replace(position, current_pass=rules.passes)
            deep += position.waste[:-1][:2]
        unseen = {card for card in deep if random.random() < 0.5}
        view = View(mapped(position, lambda card, unseen=unseen: UNKNOWN if card in unseen else card), rules)
        if unseen and (can_show := can_show_a_card(view)) is not None:
            yield view, can_show


@cache
def some_views() -> list[tuple[View, bool]]:
    return [*islice(judged_views(1, "kings"), 2500), *islice(judged_views(1, "any"), 300)]


def most_cards_unaided(view: View) -> int | None:
    """With stand-ins that are never played, nor played on. None if there are too many positions."""
    left_out, unseen, waiting = min(view.position.foundations), view.unseen(), [plain(view.filled(), view.rules)]
    seen = set(waiting)
    while waiting and len(seen) < MOST_STATES:
        position = waiting.pop()
        barred = [f"t{n}" for n, column in enumerate(position.columns, 1) if column and column[-1] in unseen]
        for move in Referee(position, view.rules).legal_moves():
            is_played = move[:2] not in unseen and move[-2:] not in barred and RANK.get(move[:2], 13) > left_out
            if is_played and (child := after(position, view.rules, move)) not in seen:
                seen.add(child)
                waiting.append(child)
    return None if waiting else max(sum(position.foundations) for position in seen)
