"""Deals as other programs write them."""

import warnings
from itertools import zip_longest

from solitaire_solver import format_deal, numbered_deal, parse_deal, solve
from solitaire_solver.formats.transcripts.reading import transcript_from
from solitaire_solver.games.cards import RANK, SUIT, card_of
from solitaire_solver.games.moves import deal_after

DEAL = numbered_deal(24)
CLEAN = format_deal(DEAL).partition("yes\n")[2]
WIN = solve(DEAL).moves
UNDER_WAY = deal_after(DEAL, WIN[: WIN.index("redeal") - 3])


def start(deal):
    return deal.piles


def read(text, **overrides):
    """The deal, the moves, and the warning if there is one."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        deal, moves = transcript_from(text, overrides)
    assert len(caught) <= 1
    return deal, moves, "".join(str(warning.message) for warning in caught)


def position_in(text):
    with warnings.catch_warnings(action="error"):
        return start(parse_deal(text))


def talon(position):
    tops = " ".join(f"{suit}-{'0A23456789TJQK'[rank]}" for suit, rank in zip("CDHS", position.foundations, strict=True))
    lines = [f"Foundations: {tops}", " ".join(["Talon:", *position.waste[::-1], "==>", *position.stock, "<=="])]
    for column, hidden in zip(position.columns, position.face_down, strict=True):
        lines.append(" ".join([":", *(f"<{card}>" for card in column[:hidden]), *column[hidden:]]))
    return "\n".join([*lines, ""])


def printout(deal):
    rows = format_deal(deal, "rows").splitlines()[:7]
    stock = [" " + " ".join(start(deal).stock[n : n + 7]) for n in range(0, 24, 7)]
    head = [f"Deal: {format_deal(deal, 'klondike-solver')}", "  A        B  C  D  E", "", "  F  G  H  I  J  K  L"]
    return "\n".join([*head, *("   " * n + "+" + row.strip() for n, row in enumerate(rows)), "", *stock, ""])


def board(position, hide=True):
    def part(name, piles):
        rows = zip_longest(*(pile or ["[]"] for pile in piles), fillvalue="")
        return [f"--- {name} " + "-" * (20 - len(name)), *("\t".join(row).replace("T", "10").rstrip() for row in rows)]

    tops = [[card_of(rank, suit)] if rank else [] for suit, rank in enumerate(position.foundations)]
    columns = [["##"] * n + list(cards[n:]) for cards, n in zip(position.columns, position.face_down, strict=True)]
    lines = [*part("Foundations", tops), *part("Tableau Piles", columns if hide else position.columns)]
    return "\n".join([*lines, *part("Stock | Waste", [position.stock[::-1], position.waste]), "=" * 35, ""])


def _kpat_places(position):
    piles = {"talon": position.stock[::-1], "pile": position.waste}
    piles |= {f"play{n}": column for n, column in enumerate(position.columns)}
    piles |= {
        f"target{3 - suit}": [card_of(n + 1, suit) for n in range(top)] for suit, top in enumerate(position.foundations)
    }
    down = {"talon": 24} | {f"play{n}": hidden for n, hidden in enumerate(position.face_down)}
    return {card: (name, n, n < down.get(name, 0)) for name, pile in piles.items() for n, card in enumerate(pile)}


def kpat_save(deal, steps, current=None):
    """Each step is a list of moves. The game stands after `current` of them."""
    ranks = "- ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
    game, known = deal.solitaire.referee(), {}
    lines = ['<?xml version="1.0" encoding="UTF-8"?>']
    lines.append(f'<kpat-game game-type="klondike" game-type-options="{deal.rules.draw}" deal-number="{deal.seed}">')
    for number, step in enumerate([[], *steps]):
        for move in step:
            game.play(move)
        lines.append('<state current="true">' if number == (len(steps) if current is None else current) else "<state>")
        places = _kpat_places(game.position())
        for card, (pile, place, is_down) in places.items():
            if known.get(card) != places[card]:
                turn = f' turn="face-{"down" if is_down else "up"}"' * (card not in known or known[card][2] != is_down)
                suit = ["clubs", "diamonds", "hearts", "spades"][SUIT[card]]
                face = f'<card id="1" suit="{suit}" rank="{ranks[RANK[card]]}"{turn}/>'
                lines.append(f'<move pile="{pile}" position="{place}">{face}</move>')
        lines.append("</state>")
        known = places
    return "\n".join([*lines, "</kpat-game>", ""])
