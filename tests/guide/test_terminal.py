"""The person's side of `play`, through a real pseudo-terminal."""

import os
import re

import pytest

from solitaire_solver import Guide, MoojubRules, numbered_deal, read_transcript, solve, verify
from tests.support.client import Client
from tests.support.helpers import COMMAND, DATA, cli, words

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

OPENING = "5c 9h ac 8c 7d 6s kh"
PROMPT_BEGINS, PROMPT_ENDS = "\x1b[?2004h", "\x1b[?2004l"  # pasting is bracketed just while a line is edited


class Terminal:
    def __init__(self, *arguments):
        command = [*COMMAND, "play", *words(*arguments)]
        environment = os.environ | {"TERM": "xterm"}
        self.child = pexpect.spawn(command[0], command[1:], env=environment, encoding="utf-8", dimensions=(50, 200))
        self.child.delaybeforesend = None
        self.screen = self._up_to_a_prompt()

    def _up_to_a_prompt(self):
        self.child.expect_exact([PROMPT_BEGINS, pexpect.EOF])
        return re.sub(r"\x1b\[[?0-9;]*[a-zA-Z]|\r", "", self.child.before)

    def type(self, keys, end="\r"):
        self.child.send(keys + end)
        self.child.expect_exact(PROMPT_ENDS)
        self.typed, self.screen = self.child.before, self._up_to_a_prompt()
        assert "Traceback" not in self.screen
        return self.screen

    def status(self):
        self.child.close()
        return self.child.exitstatus


def test_a_whole_game_with_undo(tmp_path):
    """A guide of the library, fed the same cards, says which actions the words stand for."""
    client, twin = Client(numbered_deal(4)), Guide(undo=True)
    terminal, screens = Terminal("--undo -o", tmp_path / "game.txt"), ""
    while (advice := twin.advise()).status == "playing":
        twin.follow(cards := client.take(advice.do, advice.shows))
        screens += terminal.type(" ".join(cards).lower().replace("t", "10"))
    assert re.search(r"1\. (Undo \d+ move|Go back to the start)", screens)
    assert "This wins" in terminal.screen
    assert ("Won!" in terminal.type("done"), terminal.status()) == (True, 0)
    assert verify(client.deal, read_transcript(tmp_path / "game.txt").moves).won


def test_mistakes_are_refused_corrected_or_taken_back(tmp_path):
    terminal = Terminal("-o", saved := tmp_path / "game.txt")
    assert "'7X' is not a card" in terminal.type("5c 9h ac 8c 7X 6s kh")
    assert "5♣ has been seen already" in terminal.type("5c 9h 5c")
    terminal.type("5c 9h ac")
    assert "1. Draw" in terminal.type("8s 7d 6s kh")  # the 8 is really of clubs
    assert "from column 4 on" in terminal.typed
    assert "alternating colours" in terminal.type("5c 2")
    assert "not a card, a move or a command" in terminal.type("what?")
    terminal.type("8s on 9h")
    assert "First give what has turned up" in terminal.type("d")
    assert "only 1 new card" in terminal.type("5s 4s")
    terminal.type("5s")
    terminal.type("10c 10s")
    assert "`fix 8S CARD` corrects it" in terminal.type("8s")
    assert "8♣" in terminal.type("fix 8s 8c")
    terminal.type("ad")
    assert "Foundations: A♦" in terminal.type("ad up")
    assert "Foundations: -" in terminal.type("undo")
    assert re.search(r"\d+% +AD w f", terminal.type("chances"))
    assert "from 1 to 2" in terminal.type("undo 3")
    assert "Write `fix WRONG RIGHT`" in terminal.type("fix 8c")
    terminal.type("quit")
    deal, moves = read_transcript(saved)
    assert (terminal.status(), moves, deal.stock[:4]) == (0, ("8C t4 t2", "draw"), ("TC", "TS", "AD", "??"))


def test_line_editing_history_and_completion():
    terminal = Terminal("--seed 24")
    assert "Stock: 21" in terminal.type("xx\x7f\x7fd")
    assert "Stock: 18" in terminal.type("\x1b[A")
    terminal.child.send("resta\t")
    terminal.child.expect_exact("rt")
    assert "Stock: 24" in terminal.type("")
    terminal = Terminal()
    terminal.child.send("see\t")
    terminal.child.expect_exact("n")
    assert "[??]" in terminal.type("")


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0)], ids=["Ctrl-C", "Ctrl-D"])
@pytest.mark.parametrize("is_saved", [True, False])
def test_leaving_loses_nothing(tmp_path, key, status, is_saved):
    saved = tmp_path / "game.txt"
    terminal = Terminal(*["-o", saved] * is_saved)
    for line in (OPENING, "10c 10s ad", "ac up"):
        terminal.type(line)
    parting = terminal.type(key, end="")
    assert terminal.status() == status
    if not is_saved:
        saved.write_text(parting[parting.index("# A game") :].replace("Interrupted.", ""), "utf-8")
    assert "Next came `AC t3 f`" in saved.read_text("utf-8")
    assert "Waste: 10♣ 10♠ A♦" in Terminal(saved).screen


def test_a_lost_game_stays_open_for_a_correction():
    client, twin, terminal = Client(numbered_deal(7)), Guide(undo=True), Terminal("--undo")
    while (advice := twin.advise()).status == "playing":
        twin.follow(cards := client.take(advice.do, advice.shows))
        terminal.type(" ".join(cards))
    assert "Lost: no line from the start shows another card" in terminal.screen
    assert "[" in terminal.type("seen")
    terminal.type("quit")
    assert terminal.status() == 1


def test_enter_takes_one_step():
    terminal = Terminal(DATA / "klondike-easy.txt", "--undo")
    first, second = re.findall(r"\d\. (.*)", terminal.screen.partition("This wins")[2])[:2]
    assert f"1. {second}" in terminal.type("")
    assert f"1. {first}" in terminal.type("undo")


def test_practice_warns_at_the_move_that_loses(tmp_path):
    deal, moves = read_transcript(DATA / "klondike-thrown-away.txt")
    (path := tmp_path / "deal.txt").write_text(cli("deal", DATA / "klondike-thrown-away.txt").stdout)
    terminal = Terminal(path, "--warn --peek")
    face_down = [card for column, down in zip(deal.columns, deal.hidden, strict=True) for card in column[:down]]
    assert not [card for card in face_down if card[0] + "♣♦♥♠"["CDHS".index(card[1])] in terminal.screen]
    assert ["threw the win away" in terminal.type(move) for move in moves] == [n == 7 for n in range(1, len(moves) + 1)]
    assert f"`undo {len(moves) - 6}` goes back" in terminal.type("hint")
    assert "is not face up" in terminal.type(f"{face_down[-6]} up")


def test_where_two_moves_fit_it_asks(tmp_path):
    (path := tmp_path / "end.txt").write_text("foundations: KC KD QH QS\nwaste: KS\n1: KH\n2:\n3:\n4:\n5:\n6:\n7:")
    terminal = Terminal(path)
    assert "1: K♠ from the waste to the foundations\n  2: K♠ from the waste to column 2" in terminal.type("ks")
    assert "K♥     K♠" in terminal.type("2")
    assert ("Won in 3 moves" in terminal.type("ks up, kh up"), terminal.status()) == (True, 0)


@pytest.mark.parametrize("game", ["klondike", "moojub"])
def test_following_the_peeks_wins(game):
    terminal = Terminal("--seed 24 --game", game)
    deal = numbered_deal(24, **{"rules": MoojubRules("free")} if game == "moojub" else {})
    for _ in solve(deal).moves:
        if "Won" not in terminal.screen:
            terminal.type(terminal.type("peek").strip().removeprefix("With every card known:\n"))
    assert ("Won in" in terminal.screen, terminal.status()) == (True, 0)
