# cython: cdivision=True
"""Other programs' random number generators, as the swaps that they make in a pack. Compiled, to speed batches."""

from collections.abc import Sequence

import cython


def swapped(pack: bytes, places: bytes, others: bytes) -> bytes:
    cards: bytearray = bytearray(pack)
    step: cython.Py_ssize_t
    for step in range(len(places)):
        place: cython.int = places[step]
        other: cython.int = others[step]
        card: cython.int = cards[place]
        cards[place] = cards[other]
        cards[other] = card
    return bytes(cards)


@cython.final
@cython.cclass
class _Twister:
    """MT19937. Python's `random` cannot seed it as C++ does, and takes longer than an easy deal's search to set up."""

    words = cython.declare(cython.uint[624])  # type: ignore[misc,valid-type]
    index: cython.uint

    @cython.cfunc
    def seed_with_word(self, seed: cython.uint) -> None:
        index: cython.uint
        for index in range(624):
            self.words[index] = seed
            seed = 1812433253 * (seed ^ seed >> 30) + index + 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def next_word(self) -> cython.uint:
        index: cython.uint = self.index
        after: cython.uint = index + 1 if index < 623 else 0
        far: cython.uint = index + 397 if index < 227 else index - 227
        word: cython.uint = self.words[index] >> 31 << 31 | self.words[after] & 0x7FFFFFFF
        word = self.words[far] ^ word >> 1 ^ (word & 1) * cython.cast(cython.uint, 0x9908B0DF)
        self.words[index], self.index = word, after
        word ^= word >> 11
        word ^= word << 7 & cython.cast(cython.uint, 0x9D2C5680)
        word ^= word << 15 & cython.cast(cython.uint, 0xEFC60000)
        tempered: cython.uint = word ^ word >> 18
        return tempered


_BEFORE_THE_KEY = cython.declare(_Twister, _Twister())
_BEFORE_THE_KEY.seed_with_word(19650218)


@cython.cfunc
def _seeded_as_python_does(seeds: Sequence[int]) -> list[_Twister]:
    """Seeds up to four generators as Python does. Each step waits for the last, so four take no longer than one."""
    keys = cython.declare(cython.uint[12])  # type: ignore[misc,valid-type]
    sizes, parts = cython.declare(cython.uint[4]), cython.declare(cython.uint[4])  # type: ignore[misc,valid-type]
    last = cython.declare(cython.uint[4])  # type: ignore[misc,valid-type]
    words = cython.declare(cython.p_uint[4])  # type: ignore[misc,type-arg,valid-type]
    twisters: list[_Twister] = [_Twister.__new__(_Twister) for _ in range(4)]
    lane: cython.int
    for lane in range(4):
        seed: object = seeds[min(lane, len(seeds) - 1)]
        twister: _Twister = twisters[lane]
        keys[lane], keys[4 + lane], keys[8 + lane] = seed & 0xFFFFFFFF, seed >> 32 & 0xFFFFFFFF, seed >> 64  # type: ignore[operator]
        sizes[lane], parts[lane] = 3 if keys[8 + lane] else 2 if keys[4 + lane] else 1, 0
        twister.words = _BEFORE_THE_KEY.words
        words[lane], last[lane] = twister.words, twister.words[0]
    index: cython.uint = 1
    for _ in range(624):
        for lane in range(4):
            part: cython.uint = parts[lane]
            key: cython.uint = keys[4 * part + lane] + part
            last[lane] = (words[lane][index] ^ (last[lane] ^ last[lane] >> 30) * 1664525) + key
            words[lane][index], parts[lane] = last[lane], part + 1 if part + 1 < sizes[lane] else 0
        index = index + 1 if index < 623 else 1
    for _ in range(623):
        for lane in range(4):
            last[lane] = (words[lane][index] ^ (last[lane] ^ last[lane] >> 30) * 1566083941) - index
            words[lane][index] = last[lane]
        index = index + 1 if index < 623 else 1
    for lane in range(4):
        words[lane][0] = 0x80000000
    return twisters[: len(seeds)]


def python_shuffles(seeds: Sequence[int], pack: bytes, places: bytes) -> list[bytes]:
    """For each seed, the cards at `places` after PySolFC's shuffle, which swaps from the end by Python's `random`."""
    cards, dealt = cython.declare(cython.uchar[256]), cython.declare(cython.uchar[256])  # type: ignore[misc,valid-type]
    shuffles = []
    twister: _Twister
    place: cython.int
    for first in range(0, len(seeds), 4):
        for twister in _seeded_as_python_does(seeds[first : first + 4]):
            for place in range(len(pack)):
                cards[place] = pack[place]
            for place in range(len(pack) - 1, 0, -1):
                high: cython.double = twister.next_word() >> 5
                share: cython.double = (high * 2.0**26 + (twister.next_word() >> 6)) / 2.0**53
                other: cython.int = cython.cast(cython.int, share * (place + 1))
                cards[place], cards[other] = cards[other], cards[place]
            for place in range(len(places)):
                dealt[place] = cards[places[place]]
            shuffles.append(cython.cast(cython.p_char, dealt)[: len(places)])
    return shuffles


def microsoft_c_swaps(seed: cython.ulonglong) -> bytes:
    """The swaps from the end by Microsoft C's `rand`, with the wider numbers that PySolFC takes from seed 2^31 on."""
    swaps: bytearray = bytearray()
    word: cython.uint = cython.cast(cython.uint, seed)
    size: cython.uint
    for size in range(52, 1, -1):
        word = 214013 * word + 2531011
        number: cython.uint = (word >> 16) + 1 if seed >> 32 else word >> 16 & 0x7FFF | seed >> 31 << 15
        swaps.append(number % size)
    return bytes(swaps)


def twister_swaps(seed: cython.uint) -> bytes:
    """The swaps from the end of the pack by C++'s MT19937."""
    twister: _Twister = _Twister()
    twister.seed_with_word(seed)
    swaps: bytearray = bytearray()
    while len(swaps) < 51:
        size: cython.ulonglong = 52 - len(swaps)
        place: cython.ulonglong = twister.next_word() // ((cython.cast(cython.ulonglong, 1) << 32) // size)
        if place < size:
            swaps.append(place)
    return bytes(swaps)


@cython.cfunc
def _signed_shift(word: cython.uint, places: cython.int) -> cython.uint:
    return word >> places | (~cython.cast(cython.uint, 0) << (32 - places) if word >> 31 else 0)


def klondike_solver_places(seed: cython.uint) -> bytes:
    """The places that Klondike-Solver swaps, two by two."""
    value: cython.uint = seed
    mix: cython.uint = 51651237
    twist: cython.uint = 895213268
    places: bytearray = bytearray()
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
    return bytes(places)


def greenfelt_places(seed: cython.ulonglong) -> bytes:
    """The places that greenfelt.net swaps with each place in turn, seven times through the pack."""
    places: bytearray = bytearray()
    for _ in range(7 * 52):
        seed = 16807 * seed % 0x7FFFFFFF
        places.append(seed % 52)
    return bytes(places)
