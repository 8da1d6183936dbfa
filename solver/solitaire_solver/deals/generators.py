"""Other programs' random number generators, as the swaps that they make in a pack. Compiled, for batches."""

from collections.abc import Sequence
from random import Random

import cython


def swapped(pack: Sequence[str], places: Sequence[int], others: list[int]) -> list[str]:
    cards = list(pack)
    step: cython.Py_ssize_t
    for step, place in enumerate(places):
        cards[place], cards[others[step]] = cards[others[step]], cards[place]
    return cards


def python_swaps(seed: int, cards: cython.int) -> list[int]:
    """The falling swaps of Python's `random`, as PySolFC makes them."""
    fraction, swaps = Random(seed).random, []
    size: cython.int
    for size in range(cards, 1, -1):
        share: cython.double = fraction()
        swaps.append(cython.cast(cython.int, share * size))
    return swaps


def microsoft_c_swaps(seed: cython.uint) -> list[int]:
    """The falling swaps of Microsoft C's `rand`."""
    swaps = []
    size: cython.uint
    for size in range(52, 1, -1):
        seed = (214013 * seed + 2531011) & 0x7FFFFFFF
        swaps.append((seed >> 16) % size)
    return swaps


@cython.cdivision(True)
def twister_swaps(seed: cython.uint) -> list[int]:
    """The falling swaps of MT19937 as C++ seeds it, which Python's `random` cannot do."""
    words = cython.declare(cython.uint[624])  # type: ignore[misc,valid-type]
    index: cython.uint
    for index in range(624):
        words[index] = seed
        seed = 1812433253 * (seed ^ seed >> 30) + index + 1
    swaps: list[int] = []
    index = 0
    while len(swaps) < 51:
        word: cython.uint = words[index] >> 31 << 31 | words[(index + 1) % 624] & 0x7FFFFFFF
        word = words[(index + 397) % 624] ^ word >> 1 ^ (word & 1) * cython.cast(cython.uint, 0x9908B0DF)
        words[index] = word
        index = (index + 1) % 624
        word ^= word >> 11
        word ^= word << 7 & cython.cast(cython.uint, 0x9D2C5680)
        word ^= word << 15 & cython.cast(cython.uint, 0xEFC60000)
        word ^= word >> 18
        size: cython.ulonglong = 52 - len(swaps)
        place: cython.ulonglong = word // ((cython.cast(cython.ulonglong, 1) << 32) // size)
        if place < size:
            swaps.append(place)
    return swaps


@cython.cfunc
def _signed_shift(word: cython.uint, places: cython.int) -> cython.uint:
    return word >> places | (~cython.cast(cython.uint, 0) << (32 - places) if word >> 31 else 0)


def klondike_solver_places(seed: cython.uint) -> list[int]:
    """The places that Klondike-Solver swaps, two by two."""
    value: cython.uint = seed
    mix: cython.uint = 51651237
    twist: cython.uint = 895213268
    places = []
    step: cython.int
    for step in range(1000 + 2 * 269):
        if step == 50:
            value = cython.cast(cython.uint, 0x9417B3AF) ^ seed ^ seed >> 15
        blend: cython.uint = (twist - mix) ^ twist ^ value ^ mix
        mix ^= twist ^ value
        value ^= twist - mix
        twist ^= value ^ blend
        value ^= twist << 7 ^ _signed_shift(mix, 16) ^ blend << 8
        if step >= 1000:
            places.append((value & 0x7FFFFFFF) % 52)
    return places


def greenfelt_places(seed: cython.ulonglong) -> list[int]:
    """The places that greenfelt.net swaps with each place in turn, seven times through the pack."""
    places = []
    for _ in range(7 * 52):
        seed = 16807 * seed % 0x7FFFFFFF
        places.append(seed % 52)
    return places
