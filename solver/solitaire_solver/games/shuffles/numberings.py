"""How other programs turn a game number into a deal. Cards are packed."""

from collections.abc import Callable, Iterable, Sequence
from math import factorial
from typing import NamedTuple

from ...support.errors import InputError, quoted
from ...support.values import as_whole
from ..cards import RANKS, packed
from . import generators

FIRST_LARGE_PYSOLFC = 32000  # from this seed on, PySolFC uses another generator


def _by_rank(suits: str) -> bytes:
    return packed(rank + suit for rank in RANKS for suit in suits)


def _by_suit(suits: str) -> bytes:
    return packed(rank + suit for suit in suits for rank in RANKS)


_PYSOL_SMALL, _PYSOL, _SOLVITAIRE = _by_rank("CDHS"), _by_suit("CSHD"), _by_rank("CHSD")
_KLONDIKE_SOLVER, _GREENFELT, _MICROSOFT = _by_suit("CDSH"), _by_suit("CDHS"), _by_suit("SHCD")
_PLACES = bytes(range(2 * 52))


def _falling_swaps(pack: bytes, others: bytes) -> bytes:
    return generators.swapped(pack, _PLACES[len(pack) - 1 : 0 : -1], others)


def _at_places(places: bytes, pack: bytes) -> bytes:
    return places.translate(pack.ljust(256))


def microsoft_c_pack(seed: int) -> bytes:
    return _falling_swaps(_PYSOL_SMALL, generators.microsoft_c_swaps(seed))[::-1]


def pysolfc_pack(seed: int, decks: int = 1) -> bytes:
    """The pack in the order dealt. Two decks are always shuffled as the large numbers are."""
    if seed < FIRST_LARGE_PYSOLFC and decks == 1:
        return microsoft_c_pack(seed)
    return generators.python_shuffles([seed], _PYSOL * decks, _PLACES[52 * decks - 1 :: -1])[0]


# PySolFC deals the face-down rows first, each from the right, and then the face-up cards from the right.
_PYSOL_DEALING = [(row, column) for row in range(6) for column in range(6, row, -1)] + [
    (n, n) for n in range(6, -1, -1)
]
_PYSOL_PLACES = bytes(_PYSOL_DEALING.index(spot) for spot in sorted(_PYSOL_DEALING)) + _PLACES[28:52]
_SOLVITAIRE_DEALING = [(row, column) for row in range(7) for column in range(6, row - 1, -1)]
_SOLVITAIRE_PLACES = bytes(27 - _SOLVITAIRE_DEALING.index(at) for at in sorted(_SOLVITAIRE_DEALING)) + _PLACES[28:52]


def _pysolfc(seed: int) -> bytes:
    return _at_places(_PYSOL_PLACES, pysolfc_pack(seed))


def _many_of_pysolfc(seeds: Sequence[int]) -> Iterable[bytes]:
    if min(seeds, default=0) < FIRST_LARGE_PYSOLFC:
        return map(_pysolfc, seeds)
    return generators.python_shuffles(seeds, _PYSOL, _at_places(_PYSOL_PLACES, _PLACES[51::-1]))


def _pysolfc_ms(seed: int) -> bytes:
    return _at_places(_PYSOL_PLACES, microsoft_c_pack(seed))


def _solvitaire(seed: int) -> bytes:
    return _at_places(_SOLVITAIRE_PLACES, _falling_swaps(_SOLVITAIRE, generators.twister_swaps(seed)))


def _klondike_solver(seed: int) -> bytes:
    places = generators.klondike_solver_places(seed)
    return generators.swapped(_KLONDIKE_SOLVER, places[::2], places[1::2])


def _greenfelt(seed: int) -> bytes:
    return generators.swapped(_GREENFELT, 7 * _PLACES[:52], generators.greenfelt_places(seed))[::-1]


def _microsoft(seed: int) -> bytes:
    others = []
    for size in range(52, 1, -1):
        seed, other = divmod(seed, size)
        others.append(other)
    return _falling_swaps(_MICROSOFT, bytes(others))[::-1]


class Numbering(NamedTuple):
    row_order: Callable[[int], bytes]
    seeds: range
    draw: int = 3  # the default of its program
    draws_without_worry_back: tuple[int, ...] = ()
    all_at_once: Callable[[Sequence[int]], Iterable[bytes]] | None = None  # a quicker way to deal many seeds

    def row_orders(self, seeds: Sequence[int]) -> Iterable[bytes]:
        return self.all_at_once(seeds) if self.all_at_once else map(self.row_order, seeds)


NUMBERINGS = {
    "pysolfc": Numbering(_pysolfc, range(10**20), all_at_once=_many_of_pysolfc),
    "pysolfc-ms": Numbering(_pysolfc_ms, range(1, 2**33), draw=1),
    "solvitaire": Numbering(_solvitaire, range(2**31)),
    "klondike-solver": Numbering(_klondike_solver, range(2**31)),
    "greenfelt": Numbering(_greenfelt, range(2**32)),
    "microsoft": Numbering(_microsoft, range(factorial(52))),
    "kpat": Numbering(microsoft_c_pack, range(1, 2**31), draw=1, draws_without_worry_back=(3,)),
}


def numbering_named(shuffle: str) -> Numbering:
    if shuffle not in NUMBERINGS:
        raise InputError(f"there is no numbering {shuffle!r}; choose from {', '.join(NUMBERINGS)}")
    return NUMBERINGS[shuffle]


def plain_seed(shuffle: str, seed: object) -> int:
    """The seed as an int, or raises unless the numbering has it."""
    seeds = numbering_named(shuffle).seeds
    if (number := as_whole(seed)) is None:
        raise InputError(f"a seed must be a whole number or its digits, not {quoted(str(seed))}")
    if number not in seeds:
        raise InputError(f"{shuffle} seeds run from {seeds.start} to {seeds.stop - 1}")
    return number
