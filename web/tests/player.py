"""A player who holds a real deal, does what the screen says, and now and then slips."""

import re
from collections import Counter

from solitaire_solver import Game
from solitaire_solver.games.cards import PACK, RANK, SUIT, SYMBOL, UNKNOWN, pretty
from solitaire_solver.guide.events import EndPile, GiveCard, GiveNumber
from tests.support.tapping import face_up, piles_of

from .app import IDLE

CARDS = {pretty(card): card for card in PACK} | {"?": UNKNOWN}
SIGNS = list(SYMBOL.values())
# All that the player is given: the words on the screen, and those that describe its table.
READ = """const all = (selector) => [...document.querySelectorAll(selector)].map((it) => it.innerText.trim());
  return { steps: all(".steps li").length ? all(".steps li") : all(".step"), question: all(".question")[0],
    chips: all(".question .chip"), rules: all(".bar .rules")[0], sheet: all("dialog h2")[0], notices: all(".notice"),
    lists: all("dialog .talon"), note: all(".note")[0], table: document.querySelector(".table").ariaLabel };"""
TAP = """const [names, done] = arguments;
  (async () => { for (const name of names) {
    const within = document.querySelector("dialog[open]") ?? document;
    const controls = /^[.[]/.test(name) ? [within.querySelector(name)]
      : [...within.querySelectorAll("button, label")].filter((it) => (it.ariaLabel ?? it.innerText).startsWith(name));
    if (!controls[0]) return done(`no ${name} in: ${within.innerText ?? document.body.innerText}`);
    controls[0].click();
    await new Promise((idle) => (function () { IDLE })(idle));
  } done() })();""".replace("IDLE", IDLE)


class OddError(Exception):
    """The screen says something that cannot be so in the real game."""


class Player:
    def __init__(self, app, deal, random):
        self.app, self.real, self.random = app, Game(deal), random
        self.taps, self.slips = Counter(), Counter()  # taps by what they were for, and slips by kind
        self.turns_to_a_look = self.random.randrange(6)

    def tap(self, purpose, *names):
        self.taps[purpose] += len(names)
        assert (fault := self.app.driver.execute_async_script(TAP, names)) is None, fault
        self.screen = self.app.run(READ)
        assert not self.screen["notices"], self.screen

    def pick(self, purpose, card):
        self.tap(purpose, *(f".picker [data-key='{key}']" for key in card))

    def slips_on(self, kind, chance):
        self.slips[kind] += (does := self.random.random() < chance)
        return does

    def win(self):
        self.begin()
        for turn in range(400):
            if self.screen["steps"] == ["You won!"]:
                return
            made = list(self.real.moves)
            try:
                looks = turn == self.turns_to_a_look or self.random.random() < 0.1
                if not (looks and self.mend_the_table()):
                    self.go_on()
            except OddError:
                self.rewind(made)
                assert self.mend_the_table() or self.mend_what_is_hidden(), self.screen
        raise AssertionError("the game goes round")

    # The first table

    def begin(self):
        real = self.real.position
        self.app.go("help")
        draw = "1" if real.piles.is_fresh() and self.slips_on("rules", 0.3) else "3"
        self.app.choose(draw=draw)
        self.taps["play"] += 1
        if real.piles.is_fresh():
            self.tap("play", "A fresh deal")
            for card in face_up(real):
                self.give(card)
            return
        self.tap("play", "A game under way")
        for answer in (answer for pile in self.with_a_slip(piles_of(real)).values() for answer in pile):
            if isinstance(answer, EndPile):
                self.tap("play", ".choices button:last-child")
            elif isinstance(answer, GiveNumber):
                self.tap("play", f".choices button:nth-child({answer.number + 1})")
            elif self.app.count(".picker"):
                self.pick("play", answer.card)
            else:
                self.tap("play", pretty(answer.card))

    def with_a_slip(self, piles):
        firsts = {pile: answers[0] for pile, answers in piles.items()}
        options = {pile: GiveNumber(it.number - 1) for pile, it in firsts.items() if getattr(it, "number", 0)}
        if isinstance(top := firsts["f"], GiveCard) and RANK[top.card] > 1:
            options["f"] = GiveCard(PACK[PACK.index(top.card) - 1])
        kind = self.random.choice(sorted({pile[0] for pile in options}))
        pile = self.random.choice([pile for pile in options if pile[0] == kind])
        self.slips[{"t": "count", "f": "foundation", "s": "stock"}[kind]] += 1
        return piles | {pile: [options[pile], *piles[pile][1:]]}

    # Doing as the screen says

    def go_on(self):
        steps, chips = self.screen["steps"], [CARDS[chip] for chip in self.screen["chips"]]
        if not self.screen["question"]:
            return self.take_the_list(steps)
        before = self.take(steps[0])
        now = self.real.position
        if column := re.search(r"column (\d)", self.screen["question"]):
            if now.hidden[(index := int(column[1]) - 1)] == before.hidden[index]:
                raise OddError
            return self.give(now.columns[index][-1])
        drawn = now.waste[-max(1, len(now.waste) - len(before.waste)) :]
        chips = chips or [UNKNOWN]
        if len(chips) != len(drawn) or any(
            chip not in (UNKNOWN, card) for chip, card in zip(chips, drawn, strict=True)
        ):
            raise OddError
        for card in (card for chip, card in zip(chips, drawn, strict=True) if chip == UNKNOWN):
            self.give(card)
        return None

    def take_the_list(self, steps):
        if steps[0].startswith("This "):  # no deal here is lost
            raise OddError
        if self.slips_on("done too soon", 0.05):
            self.tap("mending", "Done", "Back")
            assert self.screen["steps"] == steps
        for index, words in enumerate(steps):
            made = list(self.real.moves)
            try:
                self.take(words)
            except OddError:
                if not index:
                    raise
                self.rewind(made)
                return self.tap("mending", f".steps li:nth-child({index + 1}) button")
        return self.tap("done", "Done")

    def take(self, words):
        """Makes a step in the real game, and gives the position before its last move."""
        if back := re.match(r"Undo (\d+)|Go back to the start", words):
            self.rewind(self.real.moves[: -int(back[1])] if back[1] else [])
            return None
        if move := re.match(r"(\S+) (?:and the cards on it )?from (.+?) to ([^,]+)", words):
            moves = [" ".join([CARDS[move[1]], *(pile_named(pile) for pile in move.groups()[1:])])]
        elif words.startswith("Turn the waste over"):
            moves = ["redeal"]
        else:
            moves = ["draw"] * int(times[1] if (times := re.search(r"(\d+) times", words)) else 1)
        for one in moves:
            if one not in self.real.legal_moves():
                raise OddError
            before = self.real.position
            self.real.play(one)
        return before

    def rewind(self, moves):
        while list(self.real.moves) != list(moves[: len(self.real.moves)]):
            self.real.undo()
        for move in moves[len(self.real.moves) :]:
            self.real.play(move)

    def give(self, card):
        if self.slips_on("card", 0.03):
            self.pick("mending", other := self.random.choice([it for it in PACK if it != card and it[0] == card[0]]))
            if not self.screen["sheet"]:
                self.taps.update(mending=-2, play=2)
                return
            assert self.screen["sheet"].startswith(f"The {pretty(other)} is already in")
            self.slips["card that was seen"] += 1
            self.tap("mending", "I mis-tapped just now")
        self.pick("play", card)
        while title := self.screen["sheet"]:
            self.correct_the_earlier(card, title)
            if re.search(f"is now the {pretty(card)}", self.screen["note"] or ""):  # which is wrong there too
                self.pick("mending", card)

    def correct_the_earlier(self, card, title):
        self.tap("mending", "The card in")
        if self.app.has("I cannot see it now"):
            self.slips["card out of sight"] += 1
            return self.tap("mending", "I cannot see it now")
        if pretty(card) in (chips := self.screen["chips"]):
            return self.pick("mending", self.real.position.waste[chips.index(pretty(card)) - len(chips)])
        shown = self.shown()[title.split(" already in ")[1].removeprefix("the ")]
        self.pick("mending", self.really_at(title, shown.index(card)))
        return None

    def really_at(self, title, index):
        now = self.real.position
        if column := re.search(r"column (\d)", title):
            return now.columns[int(column[1]) - 1][index]
        return now.waste[-1]

    # Mending

    def shown(self):
        """The cards of each pile that the screen has, with `??` for one that is face down."""
        piles = {}
        for name, words in re.findall(r"([^.:]+): ([^.]+)\.", self.screen["table"]):
            down = re.match(r"(\d+) face down", words)
            piles[name.strip()] = [UNKNOWN] * int(down[1] if down else 0)
            piles[name.strip()] += [CARDS[word] for word in words.split(", ") if word in CARDS]
        return piles

    def mend(self, *names, card=None):
        self.tap("mending", *names)
        if card:
            self.pick("mending", card)
        if self.screen["sheet"]:
            self.tap("mending", ".primary")  # no step that shows has been made
        return True

    def mend_the_table(self):
        """Mends the first thing that differs between the two tables, and gives whether there was one."""
        real, shown = self.real.position, self.shown()
        if "draw 1" in self.screen["rules"]:
            return self.mend("Rules", "Three", "Use these rules")
        tops = {SIGNS[SUIT[top]]: top for top in real.foundations}
        for sign, top in tops.items():
            if shown[f"foundation {sign}"][-1:] != [top]:
                return self.mend(f"[aria-label='foundation {sign}']", f".numbers button:nth-child({RANK[top] + 1})")
        for number, (cards, hidden) in enumerate(zip(real.columns, real.hidden, strict=True), 1):
            column = shown[f"column {number}"]
            if len(column) != len(cards):
                count = hidden if column else len(cards)
                return self.mend(f"[aria-label='column {number}']", f".numbers button:nth-child({count + 1})")
            for card, true in zip(column, cards, strict=True):
                if card not in (UNKNOWN, true):
                    return self.mend(f".handles [data-card='{card}']", card=true)
        if len(shown["stock"]) != len(real.stock):
            count = f".numbers button:nth-child({len(real.stock) + 1})"
            return self.mend("[data-card=stock]", "Another number", count)
        if real.waste and shown["waste"][-1:] not in ([], [real.waste[-1]]):
            return self.mend(f".handles [data-card='{shown['waste'][-1]}']", card=real.waste[-1])
        return False

    def mend_what_is_hidden(self):
        """Compares the cards that were given and are now out of sight with what the player remembers."""
        real = self.real.position
        piles = {"[data-card=stock]": real.waste + real.stock}
        piles |= {f"[aria-label='column {n + 1}']": real.columns[n][: real.hidden[n]] for n in range(7)}
        for place, cards in piles.items():
            self.tap("mending", place)
            listed = [CARDS[word] for words in self.screen["lists"] for word in re.findall(r"\w+[♣♦♥♠]|\?", words)]
            for card, true in zip(listed[::-1], cards[::-1], strict=False):
                if card not in (UNKNOWN, true):
                    return self.mend(pretty(card), card=true)
            self.tap("mending", "Close")
        return False


def pile_named(words):
    return {"the waste": "w", "the foundations": "f"}.get(words) or f"t{words[-1]}"
