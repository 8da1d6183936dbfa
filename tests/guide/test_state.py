"""The terminal and the app are two views of one state, and all that a player has said can be corrected."""

import json
from dataclasses import replace
from random import Random

import pytest

from solitaire_cli.playing.led import LedSession
from solitaire_cli.playing.practice import Coaching, PracticeSession
from solitaire_solver import (
    Game,
    Guide,
    InputError,
    Limits,
    MoojubRules,
    Rules,
    format_deal,
    numbered_deal,
    parse_deal,
    read_transcript,
    solve,
)
from solitaire_solver.formats.transcripts.saving import Saver
from solitaire_solver.games.cards import PACK
from solitaire_solver.games.klondike.hidden.view import in_sight
from solitaire_solver.games.moves import Transcript, deal_after, referee_after
from solitaire_solver.guide import events
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.guide.storing import fields_of, led_game_from, practice_from
from tests.bridge.test_app import RULES, Screen
from tests.support.helpers import cli, hurry
from tests.support.tapping import face_up, piles_of, taps_for

PILE_WORDS = {"f": "foundations", "w": "waste", "stock": "stock", "pass": "pass"}


@pytest.fixture(autouse=True)
def quick_race(monkeypatch):
    hurry(monkeypatch)


def under_way(seed, rules, moves):
    game = Game(numbered_deal(seed, rules=rules))
    for move in (solve(game.position).moves or ["draw"] * 3)[:moves]:
        game.play(move)
    return game.position


def line_for(pile):
    return " ".join(str(getattr(event, "card", getattr(event, "number", ""))) for event in pile).strip()


def cards_turned_up(real, state):
    """The real cards that the state waits for, once its plan is taken; or any, if a slip has made it another game."""
    notes = state.led.after_steps().notes
    unseen = notes.start.unseen()
    try:
        before, now = (referee_after(real, moves).position() for moves in (notes.moves[:-1], notes.moves))
    except ValueError:
        return unseen[: len(notes.awaited())]
    return [card for card in in_sight(now, len(now.waste) - len(before.waste)) if card in unseen][
        : len(notes.awaited())
    ]


def something_said(random, real, state):
    """A line for the terminal, and the taps that mean the same in the app."""
    seen = [card for card in state.position.solitaire.position.cards() if card in PACK]
    if not state.led:
        question = state.entry.question()
        if state.entry.is_fresh:
            card = random.choice([face_up(real)[int(question.pile[1]) - 1]] * 5 + list(question.cards[:1]))
            return card, [events.GiveCard(card)]
        counts = zip(state.position.hidden, real.hidden, strict=True)
        wrong = [number for number, (given, true) in enumerate(counts, 1) if given != true]
        if wrong and question.pile == "f" and random.random() < 0.4:
            return f"retype {wrong[0]}", [events.ReenterPile(f"t{wrong[0]}")]
        pile = piles_of(real).get(question.pile, [events.GiveNumber(0)])
        if question.pile in ("t5", "t6", "t7") and len(pile) > 1 and pile[0].number and random.random() < 0.2:
            pile = [events.GiveNumber(pile[0].number - 1), *pile[1:]]
        return line_for(pile), pile
    moves = [] if state.led.notes.awaited() else state.led.notes.now.legal_moves()
    cards, (wrong, right) = cards_turned_up(real, state), (random.choice(seen), random.choice(PACK))
    ups = [action[:2] for action in (*state.led.plan, *moves) if action.endswith(" f")]
    pile = random.choice(list(state.entry.answers))
    options = [
        (2, "undo", [events.Undo()]),
        (1, f"fix {wrong} {right}", [events.CorrectCard(wrong, right)]),
        (2, f"retype {PILE_WORDS.get(pile) or pile[1]}", [events.ReenterPile(pile)]),
        (1 if state.led.plan else 0, "restart", [events.Restart()]),
        (6 if state.led.plan else 0, "", [events.TakeSteps(1)]),
        (2 if state.led.plan else 0, "done", [events.TakeSteps()]),
        *((10, " ".join(cards[:n]), [*map(events.GiveCard, cards[:n])]) for n in {1, len(cards)} if cards),
        *((3 / len(moves), move, [events.MakeMove(move)]) for move in moves),
        *((3 / len(ups), f"up {card}", [events.WentUp(card)]) for card in ups),
    ]
    return random.choices(options, [weight for weight, *_ in options])[0][1:]


def stored_and_loaded(state, load):
    return load(json.loads(json.dumps(fields_of(state))))


@pytest.mark.parametrize("seed", range(10))
def test_any_events_give_one_led_game_at_the_terminal_and_in_the_app(seed):
    random, kinds = Random(seed), set()
    rules, is_fresh, undo = RULES[seed % len(RULES)], seed % 2 == 0, seed % 3 == 0
    real = under_way(seed, rules, 0 if is_fresh else 25)
    if rules == Rules(1) and not is_fresh:  # where the terminal has the waste turned over
        real = replace(real, piles=replace(real.piles, stock=real.waste + real.stock, waste=()))
    terminal = LedSession(Guide(rules, undo=undo), Limits(), Saver(None, None, False), lambda *lines, tone="": None)
    terminal.take("y" if is_fresh else "n")
    app = Screen.helping(rules, [], is_fresh, undo)
    for _ in range(50):
        if terminal.is_over():
            break
        line, taps = something_said(random, real, terminal.state)
        before, was_first = dict(app.saved), not terminal.saver.game
        terminal.take(line)
        if terminal.state.game and was_first and rules == Rules(1) and not is_fresh:
            taps = [*taps, events.EndPile()]
        if app.tap(*taps):  # a line is taken whole or not at all
            app.saved = before
            app.tap()
        else:
            kinds.add(type(taps[0]))
        if app.saved["transcript"] and not app.saved["plan"] and not app.look["won"]:
            app.think()
        terminal.question()
        expected = fields_of(terminal.state)
        assert fields_of(led_game_from(app.saved)) == expected, line
        again = stored_and_loaded(terminal.state, led_game_from)
        assert (fields_of(again), again.position, again.entry) == (expected, terminal.position, terminal.state.entry)
    assert len(kinds) > 4


@pytest.mark.parametrize("rules", [Rules(), Rules(1, scoring="vegas"), MoojubRules("free")], ids=str)
def test_any_events_give_one_practice_game_at_the_terminal_and_in_the_app(rules):
    random, start = Random(str(rules)), Transcript(numbered_deal(5, rules=rules), ())
    terminal = PracticeSession(
        start, Limits(), Saver(None, None, False), lambda *lines, tone="": None, Coaching(), True
    )
    app, longest = Screen("play", **fields_of(terminal.state)), 0
    for _ in range(80):
        move, count = (
            random.choice([*terminal.position.solitaire.referee().legal_moves(), "7H t1 t9"]),
            random.randint(1, 3),
        )
        options = [(move, events.MakeMove(move))] * 20 + [
            ("d", events.TurnStock()),
            (f"undo {count}", events.Undo(count)),
        ] * 3
        line, tap = random.choice([*options, ("restart", events.Restart())])
        terminal.take(line)
        app.tap(tap)
        assert practice_from(app.saved) == stored_and_loaded(terminal.state, practice_from) == terminal.state, line
        longest = max(longest, len(terminal.moves))
    assert longest > 10


def led_along(state, real, moves):
    """Makes the moves, and gives each card that is asked for."""
    for move in moves:
        state = state.apply(events.MakeMove(move))
        state = state.apply(*map(events.GiveCard, cards_turned_up(real, state)))
    return state


def entered(real, **mistaken):
    piles = piles_of(real) | mistaken
    return GuidedGame.entering(real.rules, is_fresh=False).apply(*(event for pile in piles.values() for event in pile))


REAL = under_way(24, Rules(), 30)
WIN = solve(REAL).moves


def test_a_pile_that_is_given_again_keeps_every_move_and_card_even_of_lines_taken_back():
    right = led_along(entered(REAL), REAL, WIN[:25]).apply(events.Undo(10))
    for pile, answers in piles_of(REAL).items():
        more = piles_of(REAL)["stock"] if pile == "w" else []
        assert fields_of(right.apply(events.ReenterPile(pile), *answers, *more)) == fields_of(right)


def test_a_card_that_a_wrong_count_hid_is_asked_for_and_the_replay_goes_on():
    cards = format_deal(numbered_deal(24)).replace("6S", "XX").replace("TH", "6S").replace("XX", "TH")
    real = deal_after(deal := parse_deal(cards), ["draw", "AD w f", "AC t3 f"])
    right = piles_of(real)["t3"]
    assert right == [events.GiveNumber(1), events.GiveCard("9S"), events.EndPile()]
    moves = ("9S t3 t6", "draw")
    state = entered(real, t3=[events.GiveNumber(0), *right[1:]])
    state = state.apply(*map(events.MakeMove, moves), *map(events.GiveCard, deal.stock[3:6]))
    state = state.apply(events.ReenterPile("t3"), *right)
    assert (state.transcript.moves, state.led.notes.awaited()) == (moves[:1], ["column 3"])
    state = stored_and_loaded(state, led_game_from).apply(events.GiveCard(deal.columns[2][0]))
    assert (state.transcript.moves, state.position.waste[-3:], state.to_replay) == (moves, deal.stock[3:6], ())


def test_moves_that_do_not_fit_the_corrected_table_are_named_and_kept_in_a_file(tmp_path):
    lines = ["y", "5c 9h ac 8c 7d 6s kh", "d", "tc ts ad", "8c 2", "5s", "ad up", "retype 2", "9s"]
    said = cli("play -o", tmp_path / "game.txt", input="\n".join(lines) + "\n").stdout
    assert "Your last 2 moves did not fit" in said
    now, kept = (read_transcript(tmp_path / name) for name in ("game.txt", "game-attempt-1.txt"))
    assert (now.moves, now.deal.columns[1][-1], len(kept.moves)) == (("draw",), "9S", 3)


def test_a_table_from_a_file_is_corrected_in_the_file():
    with pytest.raises(InputError, match="in its file"):
        Guide(REAL).apply(events.ReenterPile("t1"))


def test_the_app_can_say_that_a_card_went_up_and_that_the_deal_began_again():
    app = Screen.helping(Rules(), taps_for(REAL), is_fresh=False)
    assert (app.tap(events.DealAgain()), app.saved["undo"], app.look["ask"]["words"]) == (
        None,
        True,
        "Column 1: which card?",
    )
    app.tap(*face_up(numbered_deal(24)))
    assert (app.tap(events.WentUp("AC"), "9S"), app.game.moves) == (None, ("AC t3 f",))
    assert (app.tap(events.Restart()), app.game.moves, "9S" in app.look["seen"]) == (None, (), True)
