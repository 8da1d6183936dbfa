import io
from random import Random

import pytest

from solitaire_solver import MoojubRules, Rules, format_transcript, numbered_deal, read_transcript, solve, verify
from solitaire_solver.formats.text.moves import moves_in
from solitaire_solver.formats.text.narration import narrate
from tests.support.helpers import DATA

STORED = DATA.parent / "tests" / "stored"


@pytest.mark.parametrize("format", ["text", "json", "html"])
@pytest.mark.parametrize("rules", [Rules(), Rules(1, 2, False), MoojubRules(), MoojubRules("free", 2)])
def test_a_transcript_holds_all_that_verify_needs(format, rules):
    result = solve(numbered_deal(24, rules=rules))
    deal, moves = read_transcript(io.BytesIO(format_transcript(result, format).encode()))
    assert (deal.piles, deal.rules, moves) == (result.deal.piles, rules, result.moves)


def test_moves_as_people_type_them():
    typed = "1. Draw\n2) 10h W T3, as t1 f  # a comment\n 4-6. draw 3 times\n7;REDEAL;\n2♣ t2 f\ndraw x2 nonsense"
    assert moves_in(typed) == [
        "draw",
        "TH w t3",
        "AS t1 f",
        *["draw"] * 3,
        "redeal",
        "2C t2 f",
        "draw",
        "draw",
        "nonsense",
    ]


def test_words_name_what_turns_up():
    moves = ["AC t3 f", "8C t4 t2", "6S t6 t5", "7D t5 t2", "draw"]
    assert [str(told) for told in narrate(numbered_deal(24), moves)[3:]] == [
        "7♦ and the cards on it from column 5 to column 2, turning up 3♣",
        "Draw, turning up A♦",
    ]


@pytest.mark.parametrize("rules", [Rules(), MoojubRules()])
def test_a_damaged_win_is_rejected_at_or_after_the_damage(rules):
    result, random = solve(numbered_deal(1 if isinstance(rules, MoojubRules) else 24, rules=rules)), Random(1)
    for index, move in enumerate(result.moves[:-1]):
        head, tail = result.moves[:index], result.moves[index + 1 :]
        dropped = verify(result.deal, head + tail)
        assert not dropped.won
        assert dropped.illegal_move is None or dropped.illegal_move > index
        if " " in move:
            changed = random.choice([rank for rank in "A23456789TJQK" if rank != move[0]]) + move[1:]
            found = verify(result.deal, (*head, changed, *tail))
            assert found.illegal_move == index + 1
            assert found.reason.startswith(f"move {index + 1}, '{changed}', is illegal: ")
        if move == "redeal":
            assert verify(result.deal, (*head, tail[0], move, *tail[1:])).illegal_move == index + 1


@pytest.mark.parametrize("name", ["win-1.txt", "win-1.json"])
def test_format_1_still_opens(name):
    deal, moves = read_transcript(STORED / name)
    assert deal.piles == numbered_deal(24).piles
    assert verify(deal, moves).won
