"""Our own deal file, and layouts like it that people type: labelled piles, columns, rows or a bare list."""

from dataclasses import replace
from math import inf

from ....games.cards import UNKNOWN
from ....games.klondike.position import COLUMNS, DEALT, STOCK_SIZE, Position
from ....support.errors import InputError, quoted
from ...text.labels import STOCK_ORDERS, is_heading, may_reverse
from ...text.lines import Line
from . import pysol
from .draft import Draft, Pile, check_pack, pile_from

RISING, FALLING = list(range(1, COLUMNS + 1)), list(range(COLUMNS, 0, -1))


def not_a_pile(line: Line) -> InputError:
    advice = "use stock, waste, foundations, or 1 to 7; a title goes after `title:`"
    return line.error(f"{quoted(line.label or '')} is not a pile; {advice}")


def maybe_in_reverse(line: Line) -> InputError:
    order = STOCK_ORDERS if line.name == "stock" else "with its top card last, under a plain one"
    return line.error(f"by this label, the cards may be in reverse; write the pile {order}")


def require_plain_labels(lines: list[Line]) -> None:
    """Refuses an unknown label, since another program may mean the cards under it in another order."""
    for line in lines:
        if not line.name and not is_heading(line.label):
            raise not_a_pile(line)


def joined(lines: list[Line]) -> Pile:
    return sum(map(pile_from, lines), Pile())


def read(lines: list[Line], _pack_size: int) -> Draft:
    require_plain_labels(lines)
    named: dict[str, list[Line]] = {}
    unnamed: list[Line] = []
    has_columns = any((line.name or "").isdigit() for line in lines)
    last = None
    for line in lines:
        if line.name in named:
            raise line.error(f"{quoted(line.label or '')} is given twice")
        if line.name and line.name.isdigit() and int(line.name) not in RISING:
            raise line.error(f"there is no column {line.name}; they run from 1 to {COLUMNS}")
        if line.name:
            named[last := line.name] = [line]
        elif last and _continues_pile(named[last], line, has_columns):
            named[last].append(line)
        else:
            unnamed.append(line)
            last = None
    piles = {name: joined(own) for name, own in named.items()}
    draft = _by_labels(piles, unnamed) if has_columns else _by_shape(piles, unnamed)
    label = named["waste"][0].label or "" if "waste" in named else ""
    if may_reverse(label, "waste") and set(draft.waste.cards[:-1]) - {UNKNOWN}:
        raise maybe_in_reverse(named["waste"][0])
    return pysol.with_waste_of_talon(replace(draft, stock=draft.stock.as_drawn()))


def _continues_pile(pile: list[Line], line: Line, has_columns: bool) -> bool:
    """Whether an unlabelled line continues the pile above it. If no column is numbered, it may be a column."""
    is_bare = not any(above.words for above in pile)
    if has_columns:
        return is_bare or not (pile[0].name or "").isdigit()
    return is_bare and pile[0].name == "stock" and line.label is None and len(line.words) == STOCK_SIZE


def _by_labels(piles: dict[str, Pile], unnamed: list[Line]) -> Draft:
    if absent := [str(number) for number in RISING if str(number) not in piles]:
        raise InputError(f"column {absent[0]} is not given; write an empty one as `{absent[0]}:`")
    stock = joined(unnamed)
    if unnamed and "stock" in piles:
        raise unnamed[0].error(f"these cards ({pile_from(unnamed[0])}) are in no pile")
    columns = [piles[str(number)] for number in RISING]
    return Draft(columns, piles.get("stock", stock), piles.get("waste", Pile()), piles.get("foundations", Pile()))


def _by_shape(named: dict[str, Pile], lines: list[Line]) -> Draft:
    """Builds a draft from lines that name no pile, by how many cards each holds."""
    stock, waste, up = (named.get(name, Pile()) for name in ("stock", "waste", "foundations"))
    piles = [pile_from(line) for line in lines]
    sizes = [len(pile.cards) for pile in piles]
    marked = any(pile.face_down is not None for pile in piles)
    for first in (len(piles) - COLUMNS, 0) if len(piles) >= COLUMNS else ():
        seven, rest = piles[first : first + COLUMNS], lines[:first] + lines[first + COLUMNS :]
        are_rows = sizes[first : first + COLUMNS] == FALLING and not marked
        if are_rows or sizes[first : first + COLUMNS] == RISING or (not rest and (marked or stock.line)):
            if are_rows and any("col" in (line.label or "") for line in lines[first : first + COLUMNS]):
                raise lines[first].error("columns run from the shortest to the longest; label them `1:` to `7:`")
            stock, waste = _with_unlabelled_lines(stock, waste, rest, seven[0].line)
            return Draft(Draft.from_rows(seven, stock).columns if are_rows else seven, stock, waste, up)
    everything = sum(piles, Pile())
    is_one_list = not stock.cards or not piles or len(everything.cards) == DEALT
    is_plain = not (marked and len(sizes) > 1) and not waste.cards and not up.cards and not (everything + stock).drawn
    if is_one_list and is_plain and _is_wrapped(sizes) and sizes != [STOCK_SIZE, DEALT]:
        _refuse_columns_on_one_line(lines)
        pack = joined(lines) + stock.as_drawn() if stock.cards else (joined(lines) + stock).as_drawn()
        return Draft.from_row_order(pack)
    fault = (
        f"the lines hold {', '.join(map(str, sizes[:20])) or 'no'} cards, which is neither columns (1, 2, ... 7), "
        "rows (7, 6, ... 1) nor a plain list; label the columns `1:` to `7:` and the stock `stock:`"
    )
    try:
        check_pack(everything + stock + waste + up)
    except InputError as error:
        fault += "" if up.cards else f"; {error}"
    raise (everything if piles else stock).error(fault)


def _refuse_columns_on_one_line(lines: list[Line]) -> None:
    """Refuses columns that share one line, which would otherwise be read in row order."""
    for line in lines:
        groups = ([len(group.split()) for group in line.text.rpartition(":")[2].split(mark)] for mark in "|;/,")
        if "col" in (line.label or "") or any([size for size in sizes if size][:COLUMNS] == RISING for sizes in groups):
            raise line.error("these are columns on one line; write each on a line of its own")


def _with_unlabelled_lines(stock: Pile, waste: Pile, rest: list[Line], tableau: int) -> tuple[Pile, Pile]:
    """Adds to the stock and the waste the lines under their labels. Lines under neither go to the stock."""
    end_of_waste = min((line for line in (stock.line, tableau) if line > waste.line), default=inf)
    of_waste = [line for line in rest if 0 < waste.line < line.number < end_of_waste]
    of_stock = [line for line in rest if not 0 < waste.line < line.number < end_of_waste]
    for pile, lines in ((stock, of_stock), (waste, of_waste)):
        if lines and pile.cards and lines[0].number < pile.line:
            raise lines[0].error(f"these cards ({pile_from(lines[0])}) are in no pile")
    return stock + joined(of_stock), waste + joined(of_waste)


def _is_wrapped(sizes: list[int]) -> bool:
    """Whether lines of so many cards are one list, broken wherever a line was full."""
    shortest = min(sizes[:-1], default=None)
    return shortest is None or max(sizes) - shortest <= shortest // 5


def write_columns(position: Position) -> str:
    return "\n".join(" ".join(cards) for cards in (*position.columns, position.stock))


def write_rows(position: Position) -> str:
    rows = ["   " * row + " ".join(column[row] for column in position.columns[row:]) for row in range(COLUMNS)]
    return "\n".join([*rows, "", " ".join(position.stock)])
