"""Klondike-Solver's digits, `Game: N` and diagram, and MinimalKlondike's printout of the same digits."""

import re
from collections.abc import Iterator

from ....games.cards import PACK, RANK, SUIT, UNKNOWN, card_of
from ....games.klondike.position import COLUMNS, Position
from ....games.shuffles.numberings import plain_seed
from ....support.errors import InputError, quoted
from ...text.lines import Line
from ...text.words import FACE_DOWN, FACE_UP, cards_in, is_empty, is_mostly_cards, label_and_words
from .draft import Draft, ParsedLayout, Pile, pile_from, pile_on

DIGITS = r"""(?!\{)(?:[^#]*?(?:[0-9][\s,;"]*){24}|[^#]*[0-9][Ee]\+15[345]|["']?\+\w)"""
NUMBER = r"""["']?(?i:game)["',;\s]*[:=][",;\s]*-?[0-9]{1,99}[",;\s.]*(?:#|$)"""
DIAGRAM = r"""["']?[01]["']?\s*[:,;\t]"""
_COUNT = 3 * len(PACK)
_ROUNDED = r"[0-9.]{1,20}[Ee]\+15[345]"
_MARKED = r"(?i)[-\u2013\u2212](10|\w)[CDHS♣♦♥♠]"
_OVER_ROWS = r'[\sA-La-l,;"]*'


def read_number(line: Line) -> ParsedLayout:
    seed = int(label_and_words(line.text)[1][0])
    try:
        plain_seed("klondike-solver", seed)
    except InputError as error:
        raise line.error(str(error)) from None
    return ParsedLayout(None, number=("klondike-solver", seed))


def _digits_in(text: str) -> str:
    """The line's digits, if it has little else and more of them than a date or a seed has; otherwise nothing."""
    label, words = label_and_words(text)
    joined = re.sub("(?i)^deal", "", "".join(words))
    digits = sum(map(str.isdigit, joined))
    are_many = digits >= (24 if label is None else 70) and digits >= 0.95 * len(joined) and label != "title"
    return joined if are_many or re.fullmatch(_ROUNDED, joined) else ""


def extent_of_digits(texts: Iterator[str]) -> int:
    """Counts the lines of a deal's digits, which may be wrapped, and of any printout under or in place of them."""
    end = digits = cards = 0
    for count, text in enumerate(texts, 1):
        if more := _digits_in(text):
            if cards or (digits and digits + len(more) > _COUNT):
                break
            end, digits = count, digits + len(more)
        elif count == 1 or not (re.fullmatch(_OVER_ROWS, text) or is_empty(text)):
            words = [word for word in cards_in(text) if word != FACE_UP]
            if label_and_words(text)[0] is not None or not is_mostly_cards(words) or not (cards or FACE_UP in text):
                break
            end, cards = count, cards + len(words)
            if cards >= len(PACK):
                break
    return end


def read_digits(deal: Line) -> ParsedLayout:
    digits = "".join(_digits_in(line.text) for line in deal.parts())
    others = (line for line in deal.parts() if not _digits_in(line.text) and not re.fullmatch(_OVER_ROWS, line.text))
    if not (rows := [line._replace(words=words) for line in others if (words := cards_in(line.text))]):
        return ParsedLayout(_from_digits(digits, deal))
    draft = _from_rows(rows)
    if digits and _from_digits(digits, deal).position() != draft.position():
        raise deal.error(f"these digits are not the deal that is drawn from line {rows[0].number} on")
    return ParsedLayout(draft)


def _from_digits(digits: str, line: Line) -> Draft:
    if re.match(_ROUNDED, digits):
        raise line.error("a spreadsheet has rounded the 156 digits to a number; format the cell as text")
    if stray := re.search("[^0-9]", digits):
        raise line.error(f"{quoted(stray[0])} is not a digit")
    if len(digits) != _COUNT:
        raise line.error(f"there are {len(digits)} digits ({len(digits) // 3} cards), and a deal has 156 (52 cards)")
    cards = []
    for word in re.findall("...", digits):
        if not (1 <= int(word[:2]) <= 13 and word[2] in "1234"):
            raise line.error(f"{quoted(word)} is not a card: a rank is 01 to 13, and a suit 1 to 4")
        cards.append(card_of(int(word[:2]), int(word[2]) - 1))
    return Draft.from_row_order(pile_on(line.number, cards))


def _from_rows(lines: list[Line]) -> Draft:
    """Reads the rows of MinimalKlondike's printout, where a `+` stands before each face-up card."""
    piles = []
    for row, line in enumerate(lines):
        marks = [place for place, word in enumerate(line.words) if word == FACE_UP]
        if (marks, len(line.words)) != ([0], COLUMNS - row + 1) if row < COLUMNS else marks:
            raise line.error("only a fresh deal is read from MinimalKlondike's printout, and this line is not as dealt")
        piles.append(pile_from(line._replace(words=line.words[len(marks) :])))
    if len(piles) < COLUMNS:
        raise lines[-1].error(f"MinimalKlondike's printout has {COLUMNS} rows, and this ends after {len(piles)}")
    return Draft.from_rows(piles[:COLUMNS], sum(piles[COLUMNS:], Pile()))


def _numbered(text: str) -> re.Match[str] | None:
    return re.match(r"""[\s\ufeff"']*([0-9]{1,2})["']?\s*[:,;\t]([^#]*)""", text)


def extent_of_diagram(texts: Iterator[str]) -> int:
    """Counts the lines of a diagram. They are numbered like ours, but have a `-` before each face-down card."""
    end, last, has_marks = 0, -1, False
    for count, text in enumerate(texts, 1):
        pile, is_marked = _numbered(text), bool(re.search(_MARKED, text.partition("#")[0]))
        if int(pile[1]) > last if pile else is_marked and has_marks:
            end, last, has_marks = count, int(pile[1]) if pile else last, has_marks or is_marked
        elif not is_empty(text):
            break
    return end if has_marks else 0


def read_diagram(deal: Line) -> ParsedLayout:
    piles: dict[int, Pile] = {}
    for line in deal.parts():
        if numbered := _numbered(line.text):
            words = cards_in(numbered[2])
            pile = pile_from(line._replace(words=[word for word in words if word != FACE_DOWN]))
            piles[int(numbered[1])], pile.face_down = pile, words.count(FACE_DOWN)
        elif not is_empty(line.text):
            raise line.error("this is no line of Klondike-Solver's diagram, where each begins with a number")
    stock, *columns = (piles.pop(number, Pile()) for number in (8, *range(1, COLUMNS + 1)))
    faults = [pile for pile in piles.values() if pile.cards]
    faults += [pile for n, pile in enumerate(columns) if (len(pile.cards), pile.face_down) != (n + 1, n)]
    for pile in faults:
        raise pile.error(f"only a fresh deal is read from Klondike-Solver's diagram, and this pile has {pile}")
    if not stock.line:
        raise InputError("Klondike-Solver's diagram needs its line `8:`, the stock")
    return ParsedLayout(Draft([pile_on(column.line, column.cards[::-1]) for column in columns], stock))


def write_digits(position: Position) -> str:
    if UNKNOWN in position.cards():
        raise InputError("the klondike-solver format has no way to write `??`")
    return "".join(f"{RANK[card]:02}{SUIT[card] + 1}" for card in position.row_order())


def write_diagram(position: Position) -> str:
    columns = [" ".join([column[-1], "".join(f"-{card}" for card in column[-2::-1])]) for column in position.columns]
    piles = ["", *columns, " ".join(position.stock), "", "", "", ""]
    return "\n".join(f"{number:2}: {pile}".rstrip() for number, pile in enumerate(piles))
