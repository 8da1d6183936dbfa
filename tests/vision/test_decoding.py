"""The rules decide among the readings, whatever the networks are."""

from solitaire_solver.games.cards import RANK, SUIT
from solitaire_solver.vision.counting import likely_counts
from solitaire_solver.vision.doubts import doubts_in
from solitaire_solver.vision.runs import column_readings
from solitaire_solver.vision.strips import Face, Strip
from solitaire_solver.vision.tables import likely_cards, likely_tables

FRESH = ["KS", "9H", "4C", "JD", "2S", "7D", "QC"]


def spread(weights, size):
    return [0.997 * weights.get(index, 0) + 0.003 / size for index in range(size)]


def face(at, cards):
    """`cards` is one card, or several with their probabilities."""
    cards = {cards: 1} if isinstance(cards, str) else cards
    ranks = {rank - 1: sum(p for card, p in cards.items() if RANK[card] == rank) for rank in range(1, 14)}
    suits = {suit: sum(p for card, p in cards.items() if SUIT[card] == suit) for suit in range(4)}
    return Face(at, 0.99, spread(ranks, 13), spread(suits, 4))


def strip(hidden, *cards, counts=None):
    faces = [face(0.1 * hidden + 0.3 * index, each) for index, each in enumerate(cards)]
    return Strip(faces, 0, {"none": 0.001, "down": 0.001, "up": 0.998}, spread(counts or {hidden: 1}, 8))


def decoded(**changed):
    strips = [changed.get(f"t{index + 1}", strip(index, card)) for index, card in enumerate(FRESH)]
    cards = likely_cards([column_readings(each) for each in strips])
    tables = likely_tables(cards, likely_counts(strips, list(cards[0].readings)), stock_shows=1)
    doubts = doubts_in(tables, set())
    columns = {name: " ".join(card for card, _ in pile) for name, pile in tables[0].piles()}
    return columns, [*doubts.counts, *(card for cards in doubts.cards.values() for card in cards)], doubts.likely


def test_a_clear_table_has_no_doubt():
    columns, unsure, likely = decoded()
    assert (columns["t3"], unsure, likely) == ("?? ?? 4C", [], {})


def test_a_doubtful_card_comes_with_its_likely_answers():
    _, unsure, likely = decoded(t2=strip(1, {"9H": 0.7, "8H": 0.3}))
    assert (unsure, likely["t2"][:2]) == (["9H"], (("??", "9H"), ("??", "8H")))


def test_no_card_comes_twice():
    columns, unsure, _ = decoded(t2=strip(1, {"JD": 0.7, "JH": 0.3}))
    assert (columns["t2"], unsure) == ("?? JH", [])


def test_a_run_settles_a_rank():
    columns, unsure, _ = decoded(t1=strip(0, "KS", {"8H": 0.6, "QH": 0.4}, "JC"))
    assert (columns["t1"], unsure) == ("KS QH JC", [])


def test_a_card_that_only_the_rules_put_there_is_unsure():
    columns, unsure, likely = decoded(t1=strip(0, "KS", "3H", "JC"))
    assert (columns["t1"], "QH" in unsure, "t1" in likely) == ("KS QH JC", True, True)


def test_the_size_of_the_stock_and_the_spacing_settle_a_count():
    assert decoded(t7=strip(6, "QC", counts={5: 0.9, 6: 0.1}))[:2] == decoded()[:2]
    columns, unsure, _ = decoded(t1=strip(0, "KS", "QH", "JC"), t6=strip(4, "7D", counts={3: 0.6, 4: 0.4}))
    assert (columns["t6"], "t5" in unsure) == ("?? ?? ?? ?? 7D", False)
