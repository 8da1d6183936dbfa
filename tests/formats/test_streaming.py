import io
import json
import tracemalloc
from itertools import product

import pytest

from solitaire_solver import (
    InputError,
    InputWarning,
    MoojubRules,
    Rules,
    format_deal,
    format_transcript,
    numbered_deal,
    parse_deal,
    solve,
)
from solitaire_solver.formats.deals.layouts.table import WRITTEN
from solitaire_solver.formats.transcripts.many import deals_in
from solitaire_solver.support.sources import bounded_lines
from tests.formats.examples import CLEAN, DEAL, UNDER_WAY, WIN, board, kpat_save, printout, start, talon

pytestmark = pytest.mark.filterwarnings("ignore::solitaire_solver.InputWarning")
DEALS = [numbered_deal(seed) for seed in (1, 2, 3)]


def read(text, after=0, **overrides):
    return [(line, deal) for line, [deal] in deals_in(bounded_lines(io.StringIO(text)), [overrides], after)]


def starts(deals):
    return [getattr(deal, "piles", None) for deal in deals]


@pytest.mark.parametrize("gap", ["", "\n", "\n# next\n", "\nAnother deal\n"])
@pytest.mark.parametrize("format", WRITTEN)
def test_many_deals(format, gap):
    assert starts(deal for _, deal in read(gap.join(format_deal(deal, format) for deal in DEALS))) == starts(DEALS)


@pytest.mark.parametrize("damage", [lambda text: text[:-5] + "\n", lambda text: text.replace("5", "X", 1)])
@pytest.mark.parametrize("format", WRITTEN)
def test_a_bad_deal_costs_no_other(format, damage):
    first, second, third = (format_deal(deal, format) for deal in DEALS)
    second = damage(second.removesuffix("\n 9:\n10:\n11:\n12:\n"))
    found = read("\n".join([first, second, third]))
    assert starts(deal for _, deal in found) == [DEALS[0].piles, None, DEALS[2].piles]
    assert isinstance(found[1][1], InputError)
    line = int(str(found[1][1]).split()[1].rstrip(":"))
    assert first.count("\n") < line <= (first + second).count("\n") + 1


def test_settings():
    lists = "".join(format_deal(deal, "cards") for deal in DEALS)
    assert [(line, deal.rules.draw) for line, deal in read("draw: 1\n" + lists)] == [(2, 1), (3, 1), (4, 1)]
    assert {deal.rules.draw for _, deal in read("draw: 1\n" + lists, draw=2)} == {2}
    mixed = [
        numbered_deal(1, rules=rules) for rules in (Rules(1), MoojubRules(decks=2), MoojubRules(), Rules(passes=2))
    ]
    assert [deal.rules for _, deal in read("".join(map(format_deal, mixed)))] == [deal.rules for deal in mixed]


@pytest.mark.parametrize("format", ["text", "json"])
def test_transcripts_and_game_numbers(format):
    text = "".join(format_transcript(solve(deal), format) for deal in DEALS)
    assert starts(deal for _, deal in read(text)) == starts(DEALS)
    assert [deal.seed for _, deal in read("Game: 5\nGame: 6\n")] == [5, 6]


def test_an_overlong_deal_is_refused_and_the_next_is_read():
    found = read("AS " * 100_000 + "\n" + format_deal(DEALS[0], "cards"))
    assert "at most 65,536" in str(found[0][1])
    assert (found[1][0], found[1][1].piles) == (2, DEALS[0].piles)


MIXED = [
    *(format_deal(DEAL, format) for format in WRITTEN),
    printout(DEAL),
    CLEAN + "\n".join(WIN[:9]) + "\n",
    format_deal(DEAL, "klondike-solver")[:78] + "\n" + format_deal(DEAL, "klondike-solver")[78:],
    json.dumps(json.loads(format_deal(DEAL, "solvitaire")), indent=2) + "\n",
    format_transcript(solve(DEAL)),
    format_transcript(solve(DEAL), "html"),
    format_deal(UNDER_WAY),
    talon(start(UNDER_WAY)),
    board(start(DEAL), hide=False),
    format_deal(numbered_deal(5, rules=MoojubRules(decks=2))),
    kpat_save(numbered_deal(1, shuffle="kpat", rules=Rules(1)), [["draw"]]),
]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_any_format_may_follow_any_other(gap):
    alone = {text: parse_deal(text) for text in MIXED}
    for texts in product(MIXED, repeat=2):
        found = [(getattr(deal, "piles", deal), getattr(deal, "rules", None)) for _, deal in read(gap.join(texts))]
        assert found == [(alone[text].piles, alone[text].rules) for text in texts], texts


def test_settings_at_the_top_hold_for_every_format_unless_it_has_its_own():
    found = read("draw: 2\npasses: 5\n\n" + "\n".join(MIXED))
    for text, (_, deal) in zip(MIXED, found, strict=True):
        has_own = any(word in text for word in ("game: ", "kpat", '"rules"'))
        assert deal.rules == (parse_deal(text).rules if has_own else Rules(2, 5))


@pytest.mark.parametrize("format", WRITTEN)
def test_a_deals_own_settings_reach_no_other(format):
    cards = format_deal(DEAL, format).replace("draw: 3\n", "")
    found = read(f"{cards}\ndraw: 1\n{cards}\n{cards}draw: 2\n\n{cards}")
    assert [deal.rules.draw for _, deal in found] == [3, 1, 2, 3]


def test_settings_that_may_be_meant_otherwise_are_not_passed_in_silence():
    with pytest.warns(InputWarning, match="settings from line 1 are the first deal's alone"):
        assert [deal.rules.draw for _, deal in read("draw: 1\n" + CLEAN * 2)] == [1, 3]
    with pytest.raises(InputError, match="line 9: this setting may be for the deal above it or the one below"):
        read((CLEAN + "draw: 1\n") * 2)
    with pytest.raises(InputError, match="line 1: 'build' is not a setting"):
        read("build: any suit\n\n" + CLEAN * 2)


@pytest.mark.parametrize("format", WRITTEN)
def test_a_lost_line_costs_no_other_deal(format):
    first, second, third = (format_deal(deal, format) for deal in DEALS)
    for dropped in second.splitlines(keepends=True):
        found = starts(deal for _, deal in read("\n".join([first, second.replace(dropped, "", 1), third])))
        assert (found[0], found[-1], len(found) <= 3) == (DEALS[0].piles, DEALS[2].piles, True), dropped


def test_memory_does_not_grow_with_the_file():
    def peak(deals):
        file = io.StringIO((CLEAN + "\nSome prose\n# and a comment\n\n") * deals + "More prose\n\n" * 5 * deals)
        # Python keeps 2,000 freed tuples of each small size, and filling that store would look like growth.
        spare = [(0,) * size for size in range(1, 21) for _ in range(2000)]
        del spare
        tracemalloc.start()
        with pytest.warns(InputWarning):
            assert sum(1 for _ in deals_in(bounded_lines(file), [{}], None)) == deals
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(3)  # compiles the patterns, which only the first reading pays for
    assert peak(600) < 1.5 * peak(100)


DIGITS, PYSOL = format_deal(DEAL, "klondike-solver"), format_deal(DEAL, "pysol")


@pytest.mark.parametrize("top", ["title: Mine\ngame: klondike\ndraw: 1\npasses: 3\n", "draw: 1\n\npasses: 3\n"])
def test_all_of_a_header_holds(top):
    assert [deal.rules for _, deal in read(top + DIGITS * 2)] == [Rules(1, 3)] * 2


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("game: klondike\ndraw: 1\n" + PYSOL * 2, "first deal's alone"),
        ("draw: 1\n" + PYSOL + format_deal(DEAL, "solvitaire"), "first deal's alone"),
        ("Game: 1\nGame 3\nGame: 4\n", "line 2 was left out"),
        (DIGITS + "ms24\n" + DIGITS, "line 2 was left out"),
    ],
)
def test_what_may_have_been_meant_otherwise_is_named(text, warning):
    with pytest.warns(InputWarning, match=warning):
        assert len(read(text)) == 2


def test_stray_cards_cost_no_deal():
    found = read(f"{CLEAN}\n7H 8S\n\n{CLEAN}")
    assert starts(deal for _, deal in found) == [DEAL.piles, None, DEAL.piles]
    assert str(found[1][1]).startswith("line 10: ")
