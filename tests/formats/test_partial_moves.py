"""Moves as people type them, in transcripts."""

import io
import json
from random import Random

import pytest

from solitaire_solver import (
    Game,
    InputError,
    InputWarning,
    MoojubRules,
    format_deal,
    numbered_deal,
    read_transcript,
    solve,
)
from solitaire_solver.formats.deals.writing import cards_text
from solitaire_solver.formats.text.narration import narrate
from tests.support.helpers import cli

DEAL = numbered_deal(24)
EXACT = ("AC t3 f", "8C t4 t2", "draw", "AD w f", "7D t5 t2")
END = "foundations: KC KD QH QS\nwaste: KS\n1: KH\n2:\n3:\n4:\n5:\n6:\n7:\n"


def moves_of(text, deal=DEAL):
    return read_transcript(io.BytesIO(((deal if isinstance(deal, str) else format_deal(deal)) + text).encode())).moves


@pytest.mark.parametrize("heading", ["", "moves:\n", "My moves\n"])
@pytest.mark.parametrize(
    "text",
    [
        "ac up\n8c 2\nd\nad up\n7d 2",
        "ac up, 8c on 9h, d, ad up, 7d on 8c",
        "1. AC to the foundation\n2. 8C to column 2\n3. D\n4. Move the A♦ home\n5. 7♦ onto the 8♣",
        "ac->f\n8c -> 9h\ndraw\nAD w f\n7d→t2",
        "t3 f\ncol 4 to col 2\nd\nwaste up\n7d from 5 to 2",
        "1,ac,up\r\n2,8c,2\r\n3,d\r\n4,ad,up\r\n5,7d,2\r\n",
    ],
)
def test_every_way_of_typing_gives_the_exact_moves(heading, text):
    assert moves_of(heading + text) == EXACT


def test_under_a_heading_a_number_may_have_a_colon():
    assert moves_of("moves:\n1: ac up\n2: 8c 2\n3: d") == EXACT[:3]


def test_in_json():
    text = json.dumps({"deal": cards_text(DEAL), "moves": ["ac up", "8c 2", "d"]})
    assert moves_of("", text) == EXACT[:3]


@pytest.mark.parametrize("deal", [DEAL, numbered_deal(2, rules=MoojubRules("free"))], ids=lambda deal: deal.game)
def test_our_own_words_are_read(deal):
    moves = solve(deal).moves
    assert moves_of("\n".join(told.action for told in narrate(deal, moves)), deal) == moves


@pytest.mark.parametrize("seed", range(10))
def test_a_card_and_its_target_are_enough(seed):
    game, random = Game(numbered_deal(seed)), Random(seed)
    for _ in range(150):
        game.play(random.choice(game.legal_moves()))
    brief = [f"{move[:2]} {move[-1].replace('f', 'up')}".lower() if " " in move else "d" for move in game.moves]
    assert moves_of("\n".join(brief), numbered_deal(seed)) == game.moves


def test_where_two_moves_fit_both_are_named():
    with pytest.raises(InputError, match="move 1, 'KS to an empty column', may be `KS w t2` or `KS w t3` or"):
        moves_of("ks to an empty column", END)


@pytest.mark.parametrize(
    ("typed", "status", "reason"),
    [
        ("5c 2", 1, "alternating colours"),
        ("5c on 9h", 1, "alternating colours"),
        ("9h up", 1, "from the ace"),
        ("7h 4", 1, "not face up"),
        ("8c on 9d", 2, "9♦ is not on top"),
    ],
)
def test_a_wish_that_cannot_be_met_is_never_taken_for_another(typed, status, reason):
    result = cli("verify -", input=format_deal(DEAL) + f"d\n{typed}\nac up\n")
    assert (result.exit_code, "move 2" in result.output, reason in result.output) == (status, True, True)


def test_a_slip_in_a_column_is_no_move():
    with pytest.raises(InputError, match="'9' is not a card"):
        moves_of("", format_deal(DEAL).replace("[7H] 9H", "7H 9"))


def test_in_a_batch_they_stay_with_their_deal():
    result = cli("batch - --json", input=format_deal(DEAL) + "ac up\n8c 2\n" + cards_text(numbered_deal(1)))
    rows = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(row["title"], "foundations: AC" in row["deal"]) for row in rows] == [("pysolfc 24", True), (None, False)]


def test_commas_part_moves_and_colons_part_words():
    assert moves_of("ac f, t4 t2; turn the stock") == moves_of("moves:\nAC:t3:f\n8C:t4:t2\ndraw") == EXACT[:3]


@pytest.mark.parametrize("note", ["result: draw", "player: D"])
def test_a_note_is_no_move(note):
    with pytest.warns(InputWarning, match="left out"):
        assert moves_of(note) == ()
