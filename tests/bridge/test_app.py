"""The library's side of the web app, as the browser calls it. `web/tests` drives the app itself."""

import json
from dataclasses import replace
from datetime import date, timedelta
from itertools import count
from random import Random

import pytest

from solitaire_solver import (
    Deal,
    Game,
    LimitError,
    Limits,
    MoojubRules,
    Rules,
    format_deal,
    numbered_deal,
    solve,
    verify,
)
from solitaire_solver.formats.text.narration import action_words
from solitaire_solver.formats.transcripts.reading import transcript_from
from solitaire_solver.formats.transcripts.writing import played_fields
from solitaire_solver.games.cards import PACK, UNKNOWN
from solitaire_solver.games.klondike.hidden.view import View, mapped
from solitaire_solver.games.settings import written_settings
from solitaire_solver.games.shuffles.numberings import NUMBERINGS
from solitaire_solver.guide.events import (
    ChangeRules,
    CorrectCard,
    CorrectCount,
    DealAgain,
    ForgetCard,
    ReenterPile,
    Restart,
    WentUp,
)
from solitaire_solver.guide.storing import event_from
from solitaire_solver.studies.generating.daily import deal_of_the_day
from tests.support.helpers import DATA, HARD_LOSS, cli, hurry
from tests.support.tapping import as_json, cards_turned, face_up, taps_for
from web.bridge.calls import answer
from web.bridge.migration import upgraded_tap
from web.bridge.words import PROGRAMS

DEAL = numbered_deal(24)
RULES = [Rules(), Rules(1), Rules(passes=3), Rules(1, 1, False), Rules(2, spaces="any"), Rules(scoring="vegas")]


def call(name, **arguments):
    reply = json.loads(answer(name, json.dumps(arguments)))
    assert "error" not in reply, reply
    return reply["value"]


class Screen:
    """Keeps only what the browser stores."""

    def __init__(self, name, /, **saved):
        self.name, self.saved = name, {"transcript": None, "undo": False} | saved
        self.tap()

    @classmethod
    def helping(cls, rules, taps, is_fresh=True, undo=False):
        screen = cls("help", undo=undo, entry={"isFresh": is_fresh, "rules": written_settings(rules), "answers": {}})
        assert screen.tap(*taps) is None
        return screen

    @classmethod
    def opened(cls, text, kind):
        return cls((saved := call("open", text=text, kind=kind, rules={}))["kind"], **saved)

    @property
    def game(self):
        return transcript_from(json.dumps(self.saved["transcript"]), {})

    def tap(self, *taps):
        """Each is an event, or for short is spelled as format 1 stored it."""
        inputs = [upgraded_tap(tap) if isinstance(tap, str) else as_json(tap) for tap in taps]
        self.look = call(self.name, saved=self.saved | {"inputs": inputs})
        self.saved |= self.look["changes"]
        return self.look["refusal"]

    def think(self):
        found = call("think", saved=self.saved, seconds=60)
        self.saved["plan"] = found["plan"]
        self.tap()
        return found["ending"]

    def follow(self, real):
        while not self.look["won"]:
            if not self.saved["plan"] and (ending := self.think()):
                return ending
            cards = cards_turned(real, self.game, self.saved["plan"])
            assert len(cards) == self.look["turned"].count(UNKNOWN)
            assert self.tap(*cards or ["next 1"]) is None
        return None


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.slow
def test_with_undo_a_game_is_won_just_if_it_can_be(rules, monkeypatch):
    hurry(monkeypatch)
    for deal in (numbered_deal(seed, rules=rules) for seed in (63_000_001, 63_000_002)):
        screen, best = Screen.helping(rules, face_up(deal), undo=True), solve(deal)
        ending = screen.follow(deal)
        assert (ending is None, verify(deal, screen.game.moves).won) == (best.verdict.is_win,) * 2
        assert not rules.is_for_money or verify(deal, screen.game.moves).score == best.score


def test_a_game_under_way_is_given_just_as_it_lies():
    for seed in range(40):
        random = Random(seed)
        game = Game(numbered_deal(seed, rules=(rules := random.choice(RULES))))
        for move in (solve(game.position).moves or ["draw"] * 5)[: random.randrange(100)]:
            game.play(move)
        real = game.position.piles
        given = Screen.helping(rules, taps_for(game.position), is_fresh=False).game.deal.piles
        assert (given.face_down, given.foundations) == (real.face_down, real.foundations)
        assert all(
            card in (it, UNKNOWN)
            for piles in zip(given.columns, real.columns, strict=True)
            for card, it in zip(*piles, strict=True)
        )
        assert (len(given.stock), given.waste[-1:]) == (len(real.stock), real.waste[-1:])
        assert not rules.passes or given.current_pass == real.current_pass


@pytest.mark.parametrize("is_fresh", [True, False])
def test_no_taps_are_a_fault_and_a_refused_one_changes_nothing(is_fresh, monkeypatch):
    hurry(monkeypatch)
    reached = 0
    for seed in range(12):
        random = Random(seed)
        screen = Screen.helping(random.choice(RULES), [], is_fresh, undo=seed % 2)
        for _ in range(90):
            look, before = screen.look, dict(screen.saved)
            if before["transcript"] and not before["plan"] and not look["won"] and random.random() < 0.3:
                screen.think()
                continue
            ask = look["ask"] or {"cards": [], "choices": []}
            offered = [*ask["cards"], *(event_from(event) for event, _ in ask["choices"])] or [
                "next 1",
                *(it["move"] for it in look["scene"]["paths"]),
            ]
            fix = f"fix {random.choice([*look['seen']] or PACK)} {random.choice(PACK)}"
            wild = [
                "back",
                "undo",
                "next 1",
                "done",
                "3",
                random.choice(PACK),
                fix,
                f"{fix} again",
                "7H t1 t2",
                "redeal",
                Restart(),
                CorrectCard(*fix.split()[1:], random.random() < 0.3, may_go_back=True),
                CorrectCount(random.choice(["t3", "t7", "fH", "stock"]), random.choice([-1, 1])),
                ChangeRules(written_settings(random.choice(RULES))),
                ForgetCard(fix.split()[1]),
                DealAgain(),
                WentUp(random.choice(PACK)),
                ReenterPile(random.choice(["t1", "t4", "f", "w", "stock"])),
            ]
            if screen.tap(random.choice(offered if random.random() < 0.75 else wild)):
                assert screen.saved == before
        reached += bool(screen.saved["transcript"])
    assert reached > 5


@pytest.mark.parametrize(("seed", "moves"), [(1, 35), (2, 53)])
def test_a_game_under_way_whose_win_needs_the_waste_as_it_lies_is_won(seed, moves):
    game = Game(numbered_deal(seed))
    for move in solve(game.position).moves[:moves]:
        game.play(move)
    screen = Screen.helping(Rules(), taps_for(game.position), is_fresh=False, undo=True)
    assert (screen.follow(game.position), verify(game.position, screen.game.moves).won) == (None, True)


def test_back_takes_back_taps_and_never_a_move_that_was_made():
    screen = Screen.helping(Rules(), face_up(DEAL), undo=True)
    screen.think()
    screen.tap("TC", "TS", "AH")
    screen.tap("back")
    assert (screen.game.moves, screen.look["turned"], "AH" in screen.look["seen"]) == ((), ["TC", "TS", "??"], False)
    screen.tap(*["back"] * 7)
    assert screen.tap("back", "back") is None
    assert (screen.saved["transcript"], screen.look["seen"]) == (None, {})

    screen = Screen.opened((DATA / "klondike-lost-game.txt").read_text("utf-8"), "help")
    assert screen.tap("back").startswith("Back goes no further")


@pytest.mark.parametrize("meanwhile", ["rethink", "fix KH KD", "8C t4 t2"])
def test_a_move_that_waits_for_its_card_is_kept(meanwhile):
    screen = Screen.helping(Rules(), [*face_up(DEAL), "AC t3 f", "undo", "AC t3 f"])
    assert bool(screen.tap(meanwhile)) == (meanwhile == "8C t4 t2")
    screen.tap("9S")
    assert screen.game.moves == ("AC t3 f",)


def test_a_correction_reaches_the_table_as_it_was_given_and_cards_being_given():
    screen = Screen.helping(Rules(), [*face_up(DEAL), "fix 5C 5D", "draw", "TC", "fix TC KH"])
    answers = screen.saved["entry"]["answers"]
    assert (answers["t1"] + answers["t7"], screen.look["turned"]) == (["5D", "TC"], ["KH", "??", "??"])
    assert face_up(screen.game.deal)[::6] == ["5D", "TC"]


def test_a_card_that_is_corrected_drops_the_plan_but_not_a_step_that_was_taken():
    screen = Screen.helping(Rules(), face_up(DEAL))
    screen.think()
    screen.tap("fix KH KD")
    assert (screen.saved["plan"], face_up(screen.game.deal)[-1]) == ([], "KD")
    screen.tap("AC t3 f", "fix KD KH again")
    assert (screen.game.moves, face_up(screen.game.deal)[-1], screen.game.deal.columns[2][-2]) == (
        ("AC t3 f",),
        "KH",
        "KD",
    )


def test_a_file_whose_last_move_waits_for_its_card_asks_for_it():
    start = Screen.helping(Rules(), face_up(DEAL)).game.deal
    screen = Screen.opened(f"{format_deal(start)}moves: AC t3 f", "solve")
    assert screen.look["ask"]["words"] == "Which card turns up in column 3?"


@pytest.mark.parametrize("rules", [Rules(), Rules(1, scoring="vegas"), MoojubRules("free", 2)], ids=str)
def test_a_table_names_no_hidden_card_and_hints_lead_to_the_win(rules):
    made = call(
        "deal",
        rules={"game": numbered_deal(1, rules=rules).game} | written_settings(rules),
        grade="medium",
        day=None,
        seed=5,
    )
    screen = Screen("play", **made)
    assert (screen.game.deal.rules, screen.game.deal.solitaire.grade()) == (rules, "medium")
    while not screen.look["won"]:
        scene, move = (
            screen.look["scene"],
            call("coach", saved=screen.saved, seconds=60, peeks=True, hints=True)["move"],
        )
        assert all((card == UNKNOWN) != is_up for card, *_, is_up in scene["spots"])
        [path] = [path for path in scene["paths"] if path["move"] == move]
        assert screen.tap(move) is None
        assert not path["to"] or (path["from"] in scene["spots"], path["to"] in screen.look["scene"]["spots"]) == (
            True,
            True,
        )
    assert verify(*screen.game).won


def test_the_coach_names_the_move_that_lost():
    screen = Screen.opened((DATA / "klondike-thrown-away.txt").read_text("utf-8"), "play")
    said = call("coach", saved=screen.saved, seconds=60, peeks=True, hints=True)
    assert ("threw the win away" in said["warning"], said["move"], said["back"]) == (True, None, 3)
    screen.tap("undo", "undo", "undo")
    assert call("coach", saved=screen.saved, seconds=60, peeks=True, hints=True)["words"].startswith(
        "With every card known: "
    )


def test_what_is_written_reads_back_as_the_same_game():
    for name in ("klondike-lost-game.txt", "klondike-thrown-away.txt", "klondike-under-way.txt", "moojub-won.txt"):
        screen = Screen.opened((DATA / name).read_text("utf-8"), "play")
        texts = call("write", saved=screen.saved)
        assert transcript_from(texts["file"], {}) == transcript_from(texts["gameText"], {}) == screen.game
        assert transcript_from(texts["dealText"], {}) == (screen.game.deal, ())


def test_each_day_has_its_own_winnable_deal():
    days = [date(2026, 12, 30) + timedelta(days) for days in range(6)]
    deals = [deal_of_the_day(day, Rules(), grade, Limits()) for day in days for grade in ("easy", "hard")]
    assert len({replace(deal, seed=None) for deal in deals}) == 12
    assert [(deal.solitaire.grade(), solve(deal).verdict) for deal in deals] == [
        ("easy", "winnable"),
        ("hard", "winnable"),
    ] * 6
    assert [deal.seed for deal in deals[:2]] == [
        20261230000007,
        20261230000000,
    ]  # a day keeps its deal from one release to the next
    with pytest.raises(LimitError):
        deal_of_the_day(days[0], Rules(24, 1), "easy", Limits(seconds=0.05))


@pytest.mark.parametrize("rules", [{}, {"scoring": "vegas"}, {"draw": "3"}, {"shuffle": "greenfelt"}], ids=str)
def test_a_loss_at_a_draw_that_nobody_chose_has_the_commands_headline_also_from_a_saved_file(rules):
    options, at_both = [f"--{name} {value}" for name, value in rules.items()], 0
    for number in map(str, range(1, 16)):
        saved = call("open", text=number, kind="solve", rules=rules)
        again = call("open", text=call("write", saved=saved)["file"], kind="solve", rules={})
        shown = call("solution", saved=again, seconds=60)
        if shown["verdict"] == "unwinnable":
            said = cli("--seed", number, *options).stdout
            assert shown["heading"]["verdict"].partition(":")[0] in " ".join(said.split())
            assert ("at draw 1" in shown["heading"]["verdict"]) == ("at draw 1" in said)
            at_both += "at draw 1" in said
    assert bool(at_both) == ("draw" not in rules)


def test_a_number_of_twenty_digits_is_at_draw_one():
    for text in ("12345678901234567890", "#12345678901234567890"):
        assert Screen.opened(text, "play").game.deal.rules == Rules(1)


@pytest.mark.parametrize("rules", [Rules(), Rules(scoring="vegas")], ids=str)
def test_a_chance_that_a_limit_left_unknown_is_no_figure(rules):
    found = call("chances", saved=Screen.helping(rules, face_up(DEAL)).saved, seconds=1e-9)
    assert ({row["worth"] for row in found["rows"]}, bool(found["limit"])) == ({"?"}, True)


def test_every_kind_of_bad_input_has_the_one_name_that_the_manual_gives():
    columns = format_deal(DEAL.as_seen()).split("\n1: ")[1]
    reply = json.loads(answer("solve", json.dumps({"deal": f"waste: TC\n1: {columns}", "rules": {}, "seconds": 9})))
    assert (reply["kind"], "stock" in reply["error"]) == ("InputError", True)


def played_at_random(seed):
    random = Random(seed)
    game = Game(deal := numbered_deal(seed, rules=random.choice(RULES)))
    for _ in range(random.randrange(20, 200)):
        if moves := game.legal_moves():
            game.play(random.choice(moves))
    return deal, game


def test_no_move_can_help_just_where_that_is_so_and_by_what_has_been_seen():
    dead = 0
    for seed in range(120):
        deal, game = played_at_random(seed)
        words = call("stuck", saved={"transcript": played_fields(deal, game.moves)}, seconds=60)["words"]
        if words:
            best = solve(game.position, goal="max-score" if deal.rules.is_for_money else "win")
            assert (best.verdict, best.score if deal.rules.is_for_money else game.score) == ("unwinnable", game.score)
        hidden = View(game.view.piles, deal.rules).unseen()
        swap = dict(zip(hidden, Random(seed).sample(hidden, len(hidden)), strict=True))
        other = Deal(mapped(deal.piles, lambda card, swap=swap: swap.get(card, card)), deal.rules)
        assert call("stuck", saved={"transcript": played_fields(other, game.moves)}, seconds=60)["words"] == words
        dead += bool(words)
    assert 20 < dead < 110


@pytest.mark.parametrize("rules", [Rules(), Rules(1), MoojubRules("free")], ids=str)
def test_a_game_finishes_itself_as_soon_as_nothing_is_left_to_decide(rules):
    win = solve(deal := numbered_deal(24, rules=rules)).moves
    looks = (Screen("play", transcript=played_fields(deal, win[:made])).look for made in range(len(win)))
    made, finish = next((made, look["finish"]) for made, look in enumerate(looks) if look["finish"])
    assert (verify(deal, [*win[:made], *finish]).won, len(finish) > (20 if deal.game == "klondike" else 2)) == (
        True,
        True,
    )


def test_a_hint_in_a_lost_game_of_vegas_is_about_one_move():
    lost = next(deal for seed in count(1) if not solve(deal := numbered_deal(seed, rules=RULES[-1])).verdict.is_win)
    said = call("coach", saved={"transcript": played_fields(lost, ())}, seconds=60, peeks=True, hints=True)
    assert said["words"] == f"The game cannot be won now. For the most money: {action_words(said['move'])}."


def test_a_search_stops_when_it_is_no_longer_wanted():
    asked = json.dumps({"deal": str(HARD_LOSS), "rules": {"shuffle": "solvitaire"}, "seconds": 60})
    assert json.loads(answer("solve", asked, lambda: True))["value"]["reason"] == "the work was cancelled"


def test_every_numbering_has_its_programs_name():
    assert set(PROGRAMS) == set(NUMBERINGS)


def test_a_card_is_forgotten_in_the_middle_of_the_next_draw():
    screen = Screen.helping(Rules(), [*face_up(DEAL), "draw", *DEAL.stock[:3], "draw", "JH", *DEAL.stock[4:6], "draw"])
    assert (screen.tap(DEAL.stock[6]), "JH" in screen.look["outOfSight"]) == (None, True)
    assert (screen.tap(ForgetCard("JH")), screen.look["turned"]) == (None, [DEAL.stock[6], "JH", UNKNOWN])
    assert (screen.tap(DEAL.stock[8]), screen.game.deal.stock[3], len(screen.game.moves)) == (None, UNKNOWN, 3)


def test_how_far_to_go_back_holds_through_other_corrections_until_it_is_confirmed():
    screen = Screen.helping(Rules(), [*face_up(DEAL), "7D t5 t4", "3C", "6S t6 t4", "JC"])
    screen.tap(CorrectCard("6S", "6H", may_go_back=True), CorrectCard("KH", "KD"))
    assert screen.look["goBack"].startswith("Undo 1 move in your game, to just before “6♠ from column 6")
    screen.tap(CorrectCard("8C", "8D", may_go_back=True))
    assert screen.look["goBack"].startswith("Undo 2 moves in your game, to just before “7♦ from column 5")
    assert (screen.tap("next 0"), screen.look["goBack"]) == (None, "")


def test_changed_rules_ask_for_the_pass_after_going_back_and_remember_it():
    (game := Game(numbered_deal(24, rules=Rules(1)))).play("draw")
    screen = Screen.helping(Rules(1), [*taps_for(game.position), "draw", "TS", "draw", "AD"], is_fresh=False)
    screen.tap(ChangeRules({"draw": 3, "passes": 3}))
    assert (bool(screen.look["goBack"]), screen.tap("next 0", "3"), screen.look["passes"]) == (True, None, "last pass")
    screen.tap(ChangeRules({"passes": 1}), ChangeRules({}), ChangeRules({"passes": 3}))
    assert screen.look["passes"] == "last pass"


def test_another_draw_forgets_the_stock_also_of_a_game_from_a_file():
    screen = Screen.helping(Rules(1), [*face_up(DEAL), "draw", DEAL.stock[2]])
    screen = Screen.opened(call("write", saved=screen.saved)["gameText"], "help")
    screen.tap(ChangeRules({"draw": 3}))
    assert screen.look["turned"] == [UNKNOWN] * 3


def test_a_card_of_the_draw_that_shows_is_corrected_and_never_forgotten():
    screen = Screen.helping(Rules(), [*face_up(DEAL), "draw", "AD", "TS"])
    assert (screen.look["seen"]["AD"], screen.look["outOfSight"]) == ("the waste", [])
    assert "not out of sight" in screen.tap(ForgetCard("AD"))
    assert (screen.tap("fix AD TC again"), screen.game.deal.stock[:3]) == (None, DEAL.stock[:3])


def test_a_correction_that_leads_to_a_second_slip_is_kept():
    screen = Screen.helping(Rules(), ["9S", "5C", *face_up(DEAL)[2:], "AC t3 f"])
    assert (screen.tap("fix 9S 5C again"), screen.look["seen"]["9S"]) == (None, "column 2")
    assert (screen.tap("fix 9S 9H again"), face_up(screen.game.deal), screen.look["ask"]) == (None, face_up(DEAL), None)
