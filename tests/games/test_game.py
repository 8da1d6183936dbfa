"""The public `Game`, and the piles of a `Deal`."""

import copy
import pickle
from dataclasses import replace
from random import Random

import pytest

from solitaire_solver import (
    Game,
    InputError,
    LimitError,
    Limits,
    MoojubRules,
    Rules,
    format_deal,
    format_transcript,
    hint,
    numbered_deal,
    parse_deal,
    read_deal,
    solve,
    verify,
)
from solitaire_solver.games.cards import PACK
from tests.support.helpers import DATA, HARD_LOSS, cli, solvitaire

RULE_SETS = [Rules(), Rules(1, 2, False), MoojubRules(), MoojubRules("free"), MoojubRules("free", 2)]


def seen(game):
    return game.position, game.moves, game.score, game.won, game.legal_moves()


def random_game(seed, rules, most):
    game, random = Game(numbered_deal(seed, rules=rules)), Random(seed)
    while len(game.moves) < most and game.legal_moves():
        game.play(random.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_agrees_with_the_referee_and_undo_restores_every_position(rules):
    for seed in range(12):
        deal, random, history = numbered_deal(seed, rules=rules), Random(seed), []
        game = Game(deal)
        for _ in range(250):
            if history and (random.random() < 0.2 or not game.legal_moves()):
                last = game.moves[-1]
                assert (game.undo(), seen(game)) == (last, history.pop())
            else:
                history.append(seen(game))
                game.play(random.choice(game.legal_moves()))
            replayed = verify(deal, game.moves)
            assert (replayed.illegal_move, replayed.score, replayed.won) == (None, game.score, game.won)
        while history:
            game.undo()
            assert seen(game) == history.pop()
        assert game.position == deal


@pytest.mark.parametrize("rules", RULE_SETS)
def test_just_the_listed_moves_are_legal_and_another_changes_nothing(rules):
    klondike, moojub = ["w", "f", *(f"t{n}" for n in range(1, 8))], [f"f{n}" for n in range(1, 12)]
    sources, targets = (klondike, klondike) if isinstance(rules, Rules) else (["r1", "r2", "r3", "r4"], moojub)
    moves = ["draw", "redeal", "deal", "", *(f"{card} {a} {b}" for card in PACK for a in sources for b in targets)]
    for seed in range(6):
        game, accepted = random_game(seed, rules, 7 * seed), []
        before = seen(game)
        for move in moves:
            try:
                game.play(move)
            except InputError:
                continue
            accepted.append(game.undo())
        assert (sorted(accepted), seen(game)) == (sorted(game.legal_moves()), before)


def test_an_error_names_its_cause():
    game = Game(numbered_deal(24))
    for action, cause in [
        (lambda: game.play("redeal"), "only when the stock is empty"),
        (lambda: game.play(None), "a move is a string"),
        (game.undo, "no move to take back"),
        (lambda: Game(read_deal(DATA / "klondike-unseen.txt")), "needs every card"),
    ]:
        with pytest.raises(InputError, match=cause):
            action()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_any_position_is_solved_and_written_down(rules):
    wins, positions = 0, []
    for seed in range(20):
        game = random_game(seed, rules, 4 * seed)
        result = solve(game.position)
        positions.append(game.position)
        for text in (format_deal(game.position), format_deal(game.position).replace("\n", "\r\n").lower()):
            again = parse_deal(text)
            assert (again.solitaire, again.rules) == (game.position.solitaire, rules)
        assert parse_deal(format_transcript(replace(result, moves=()), "html")).solitaire == game.position.solitaire
        for move in result.moves or ():
            game.play(move)
        assert game.won == result.verdict.is_win
        wins += game.won
        positions.append(game.position)
        assert solve(game.position).verdict.is_win == game.won
    assert wins
    rows = cli("batch - --jobs 1", input="\n".join(map(format_deal, positions)))
    assert [row.split("\t")[1] for row in rows.stdout.splitlines()] == [solve(deal).verdict for deal in positions]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("r2:", "r5:", "there is no r5"),
        ("f2:", "f7:", "there is no f7"),
        ("r2:", "r1:", "given twice"),
        ("f1: AC 2C", "f1: 2C AC", "builds up in one suit"),
        ("f1: AC 2C\nf2: AD", "f1: AC\nr3: AD\nf2: 2C", "differ in suit"),
        ("r1: 3C 4C\nr2: 5C 6C", "r1: 3C 4C 5C\nr2: 6C", "has been dealt 2"),
        ("stock: 8C", "r3: 8C\nstock:", "dealt in fours"),
        ("r4: 7C", "7C", "in no pile"),
    ],
)
def test_an_impossible_position_of_moojub_is_refused(old, new, cause):
    stock = " ".join(PACK[7:13] + PACK[14:])
    text = f"game: moojub\nstock: {stock}\nr1: 3C 4C\nr2: 5C 6C\nr4: 7C\nf1: AC 2C\nf2: AD\n"
    assert parse_deal(text).foundations == ("2C", "AD")
    with pytest.raises(InputError, match=cause):
        parse_deal(text.replace(old, new))


def test_a_deal_shows_its_piles_as_its_file_does():
    game = Game(numbered_deal(24))
    for move in ("AC t3 f", "draw"):
        game.play(move)
    deal = game.position
    lines = dict(line.split(":") for line in format_deal(deal).splitlines())
    for name in ("stock", "waste", "foundations"):
        assert [str(card) for card in getattr(deal, name)] == lines[name].split() != []
    assert [list(column) for column in deal.columns] == [
        lines[str(n)].replace("[", "").replace("]", "").split() for n in range(1, 8)
    ]
    assert deal.hidden == (0, 1, 1, 3, 4, 5, 6)


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize("rules", [Rules(), MoojubRules("free")])
def test_a_copy_plays_on_by_itself(clone, rules):
    game = random_game(1, rules, 10)
    before, other = seen(game), clone(game)
    assert seen(other) == before
    other.play(other.legal_moves()[0])
    assert seen(game) == before != seen(other)


@pytest.mark.parametrize("is_made_afresh", [False, True])
@pytest.mark.parametrize("seed", [8, 251, 4227, 24])
def test_following_the_next_move_ends_in_the_win(seed, is_made_afresh):
    game = Game(numbered_deal(seed))
    while move := game.next_move():
        moves, game = game.moves, Game(numbered_deal(seed)) if is_made_afresh else game
        for played in (*moves[len(game.moves) :], move):
            game.play(played)
        assert len(game.moves) < 400
    assert game.won


@pytest.mark.parametrize("rules", [Rules(), Rules(1, 2, False), MoojubRules("free")])
def test_the_next_move_keeps_up_with_a_player_who_strays(rules):
    for seed in range(1, 13):
        game, random = Game(numbered_deal(seed, rules=rules)), Random(seed)
        for _ in range(30):
            if game.moves and random.random() < 0.1:
                game.undo()
            elif game.legal_moves():
                game.play((random.random() < 0.8 and game.next_move()) or random.choice(game.legal_moves()))
        can_win = solve(game.position).verdict.is_win
        while (move := game.next_move()) and len(game.moves) < 500:
            game.play(move)
        assert game.won == can_win


def test_a_limit_is_not_taken_for_a_loss():
    with pytest.raises(LimitError, match="time limit"):
        Game(solvitaire(HARD_LOSS)).next_move(limits=Limits(seconds=0.01))


def in_sight(deal):
    face_up = [card for column, hidden in zip(deal.columns, deal.hidden, strict=True) for card in column[hidden:]]
    return {*face_up, *deal.waste}


@pytest.mark.parametrize("rules", [Rules(), Rules(1, 2, False), Rules(4, spaces="any"), MoojubRules("free")])
def test_a_view_has_just_the_cards_that_the_moves_have_shown(rules):
    for seed in range(8):
        game = random_game(seed, rules, 120)
        views, shown = [], set()
        again = Game(numbered_deal(seed, rules=rules))
        for move in game.moves:
            position, view = again.position, again.view
            shown |= in_sight(position)
            piles = [*position.columns, position.stock, position.waste]
            assert [*view.columns, view.stock, view.waste] == [
                tuple(card if card in shown else "??" for card in pile) for pile in piles
            ]
            assert (view.hidden, view.foundations, view.rules) == (position.hidden, position.foundations, rules)
            assert view.current_pass == 1 + again.moves.count("redeal")
            views.append(view)
            again.play(move)
        while views:
            again.undo()
            assert again.view == views.pop()


def test_a_view_does_not_name_its_deal_or_a_deduced_card():
    view = Game(deal := numbered_deal(24)).view
    assert (view.seed, view.shuffle, view.title, format_deal(view).count("??")) == (None, None, None, 45)
    deduced = parse_deal(format_deal(deal).replace(last := deal.stock[-1], "??"))
    assert (deduced.stock[-1], last.encode() in pickle.dumps(Game(deduced).view)) == (last, False)


def test_a_hint_on_a_view_does_not_peek():
    text = format_deal(deal := numbered_deal(24))
    one, other = deal.columns[6][0], deal.stock[-1]
    games = Game(deal), Game(parse_deal(text.replace(one, "xx").replace(other, one).replace("xx", other)))
    for game in games:
        game.play("AC t3 f")
    assert games[0].position != games[1].position
    assert hint(games[0].view) == hint(games[1].view)
    assert hint(games[0].view).plan[0] in games[0].legal_moves()
