import pytest

from solitaire_solver import Rules
from solitaire_solver.games.klondike.position import Position
from solitaire_solver.games.klondike.referee import Referee
from solitaire_solver.support.errors import IllegalMoveError

POSITION = Position(
    columns=((), ("9C", "8H", "7S"), ("KD", "8D"), ("3C", "2H"), ("3S",), ("4D", "KS"), ("9S",)),
    face_down=(0, 0, 1, 0, 0, 1, 0),
    stock=("5C", "6C", "7C", "8C"),
    waste=("AS", "AH"),
    foundations=(2, 2, 0, 0),
)


def test_legal_moves():
    assert set(Referee(POSITION, Rules()).legal_moves()) == {
        *("draw", "AH w f", "2D f t5", "8H t2 t7", "7S t2 t3", "8D t3 t7", "2H t4 t5", "KS t6 t1"),
    }


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("AS w f", "only the top card of the waste"),
        ("AH w t4", "alternating colours"),
        ("8D t3 t5", "build down"),
        ("KD t3 t1", "not face up"),
        ("9S t7 t1", "only a king"),
        ("3C t4 f", "covered"),
        ("3S t5 f", "from the ace"),
        ("AC f t4", "only the top card of a foundation"),
        ("2C f f", "another pile"),
        ("9S t7 w", "only by a draw"),
        ("redeal", "only when the stock is empty"),
        ("9S t7 t8", "CARD FROM TO"),
    ],
)
def test_an_illegal_move_names_its_rule_and_changes_nothing(move, rule):
    game = Referee(POSITION, Rules())
    with pytest.raises(IllegalMoveError, match=rule):
        game.play(move)
    assert game.position() == POSITION


def test_a_run_moves_whole_and_an_uncovered_card_turns_up():
    game = Referee(POSITION, Rules())
    game.play("8H t2 t7")
    game.play("KS t6 t1")
    assert game.position().columns[6] == ("9S", "8H", "7S")
    assert game.position().face_down == (0, 0, 1, 0, 0, 0, 0)


def test_draws_redeals_and_passes():
    game = Referee(POSITION, Rules(passes=2))
    for move in ("draw", "draw"):
        game.play(move)
    assert game.position().waste == ("AS", "AH", "5C", "6C", "7C", "8C")
    with pytest.raises(IllegalMoveError, match="nothing to draw"):
        game.play("draw")
    game.play("redeal")
    assert game.position().stock == ("AS", "AH", "5C", "6C", "7C", "8C")
    for move in ("draw", "draw"):
        game.play(move)
    with pytest.raises(IllegalMoveError, match="no further pass"):
        game.play("redeal")


def test_no_worry_back():
    with pytest.raises(IllegalMoveError, match="without worry-back"):
        Referee(POSITION, Rules(worry_back=False)).play("2D f t5")
