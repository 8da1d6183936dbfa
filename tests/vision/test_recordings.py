"""Following a game through a video, or through several screenshots."""

import io
import sys
import tracemalloc
from dataclasses import replace
from itertools import count

import av
import pytest
from PIL import Image

from solitaire_solver import Game, InputError, InputWarning, Rules, numbered_deal, read_transcript, scan, solve, verify
from solitaire_solver.games.cards import PACK, UNKNOWN
from solitaire_solver.games.moves import referee_after
from solitaire_solver.vision.recordings.watching import Watcher
from tests.support.recordings import Window, careless, picture, tables_along, under_a_menu, video_of, write_video
from tests.support.screenshots import DARK, HEIGHT, PITCH, WIDTH, encoded, game_under_way

DEAL, MOVES = careless(11, 14)


def followed(pictures, **settings):
    window = Window(Watcher(settings))
    for one in pictures:
        window.show(one)
    window.show(pictures[-1], 1.2)
    return window.watcher.recording()


def after(deal, actions, **looks):
    return followed([picture(table, **looks) for table in tables_along(deal, actions)])


def assert_is_true_of(found, deal):
    assert (found.rules, found.deal.hidden) == (deal.rules, deal.hidden)
    assert all(card in (real, UNKNOWN) for card, real in zip(found.deal.piles.cards(), deal.piles.cards(), strict=True))


def kinds_in(found):
    return [remark.kind for remark in found.remarks]


@pytest.mark.parametrize(("draw", "suffix", "codec"), [(3, "mp4", "libx264"), (1, "webm", "libvpx")])
def test_a_video_gives_the_draw_the_moves_and_the_cards_that_showed(tmp_path, draw, suffix, codec):
    deal, moves = careless(11, 20, draw)
    found = scan(path := video_of(tmp_path / f"game.{suffix}", deal, moves, codec=codec))
    assert (found.moves, found.unsure, found.remarks, found.earlier) == (moves, (), (), ())
    assert_is_true_of(found, deal)
    last = tables_along(deal, moves)[-1].as_seen()
    assert (found.columns, found.hidden, found.foundations) == (last.columns, last.hidden, last.foundations)
    assert (found.waste[-2:], found.left_to_draw) == (last.waste[-2:], len(last.stock))
    assert draw == 1 or read_transcript(path) == (found.deal, moves)


def test_moves_that_are_taken_back_are_left_out_and_their_cards_stay_known():
    found = after(DEAL, [*MOVES[:8], "undo", "undo", "undo", "restart", *MOVES[:2]], deck=DARK, is_stock_right=True)
    whole = after(DEAL, MOVES[:8], deck=DARK, is_stock_right=True)
    assert (found.moves, found.earlier, found.deal) == (MOVES[:2], (), whole.deal)


def test_a_mirrored_deal_with_covered_suits():
    found = after(DEAL, MOVES, is_mirrored=True, shows_covered_suits=False)
    assert (found.moves, found.is_mirrored, found.remarks) == (MOVES, True, ())
    assert set(found.unsure) <= {*PACK, "f"}  # only suits
    assert_is_true_of(found, DEAL)


def test_menus_and_cards_in_the_hand_are_passed_over():
    pictures = []
    for number, table in enumerate(tables_along(DEAL, MOVES)):
        pictures.append(still := picture(table))
        if number % 4 == 1:
            pictures += [under_a_menu(table), still]
        if number % 4 == 3:
            (held := still.copy()).paste(still.crop((19, 272, 109, 398)), (170 + 20 * number, 330))
            pictures += [held, still]
    found = followed([*pictures, picture(table)])
    assert (found.moves, found.earlier, found.unsure) == (MOVES, (), ())


def test_moves_between_two_frames_are_bridged_and_their_order_is_not_claimed():
    deal, moves = numbered_deal(24), solve(numbered_deal(24)).moves[:12]
    tables = tables_along(deal, moves)
    free = next(
        n
        for n in range(11)
        if moves[n] != moves[n + 1] and not verify(deal, [*moves[:n], moves[n + 1], moves[n]]).illegal_move
    )
    found = followed([picture(table) for number, table in enumerate(tables) if number != free + 1])
    assert (found.deal.unordered, kinds_in(found)) == (((free + 1, free + 2),), ["unordered"])
    assert referee_after(deal, found.moves).position() == tables[-1].piles


def test_a_game_under_way_has_its_stock_counted_once_that_runs_out():
    start = game_under_way(5, 44).position
    draws = ["draw"] * -(-len(start.stock) // 3)
    early, late = after(start, draws[:1]), after(start, [*draws, "redeal", "draw"])
    assert ("stock" in early.unsure, early.left_to_draw) == (True, None)
    assert (late.unsure, len(late.deal.stock), late.moves) == ((), len(start.stock), (*draws, "redeal", "draw"))
    assert_is_true_of(late, start)


def test_two_games_are_two():
    other, moves = careless(12, 5, draw=1)
    found = followed([*map(picture, (*tables_along(DEAL, MOVES[:6]), *tables_along(other, moves)))])
    assert [(game.moves, game.remarks) for game in (*found.earlier, found)] == [(MOVES[:6], ()), (moves, ())]


def test_a_lost_thread_is_told_with_its_second_and_taken_up_again():
    deal, moves = careless(11, 44)
    tables = tables_along(deal, moves)
    found = followed([*map(picture, (*tables[:5], *tables[38:]))])
    [first] = found.earlier
    assert (first.moves, found.moves[-3:]) == (moves[:4], moves[-3:])
    assert [remark.text for remark in first.remarks] == [
        f"The thread was lost after second 1; it goes on from the table at second {int(found.begins)}."
    ]


def test_an_apps_own_finish_is_filled_in_and_says_so():
    deal = numbered_deal(24, rules=Rules(draw=1))
    tables = tables_along(deal, solve(deal).moves)
    start = next(n for n, table in enumerate(tables) if not any((*table.hidden, *table.stock, *table.waste)))
    shown = [picture(table) for table in tables[start - 3 : start + 2]]
    cut_off, won = followed(shown), followed([*shown, Image.new("RGB", shown[0].size, "navy")])
    assert (len(cut_off.moves), kinds_in(cut_off)) == (4, [])
    assert (kinds_in(won), referee_after(won.deal, won.moves).is_won()) == (["finish"], True)


def test_screenshots_once_through_the_stock():
    game = Game(start := game_under_way(5, 40, draw=1).position)
    while len(game.moves) <= len(start.stock + start.waste):
        game.play("draw" if game.position.stock else "redeal")
    files = [io.BytesIO(encoded(picture(table))) for table in tables_along(start, game.moves)]
    found = scan(*files)
    assert (found.moves, found.unsure, found.deal.stock, found.deal.waste) == (game.moves, (), start.stock, start.waste)
    assert_is_true_of(found, start)


def test_what_is_given_settles_the_stock_or_is_refused():
    start = game_under_way(5, 44).position
    tables = tables_along(start, ["draw"])

    def read(**given):
        return scan(*(io.BytesIO(encoded(picture(table))) for table in tables), rules=start.rules, **given)

    settled = read(left_to_draw=len(tables[1].stock))
    assert ("stock" in read().unsure, "stock" in settled.unsure, len(settled.deal.stock)) == (
        True,
        False,
        len(start.stock),
    )
    with pytest.raises(InputError, match="cards left to draw, not 24"):
        read(left_to_draw=24)


def test_a_video_that_is_stored_sideways(tmp_path):
    pictures = [picture(table).rotate(-90, expand=True) for table in tables_along(DEAL, MOVES[:3])]
    content = bytearray(write_video(tmp_path / "game.mp4", pictures).read_bytes())
    at = content.index(b"tkhd") + 44
    content[at : at + 20] = b"".join(part.to_bytes(4, "big", signed=True) for part in (0, -65536, 0, 65536, 0))
    assert scan(io.BytesIO(content)).moves == MOVES[:3]


def test_a_video_that_is_cut_short_is_read_as_far_as_it_goes(tmp_path):
    content = video_of(tmp_path / "game.mkv", DEAL, MOVES, frames_each=8, rate=1).read_bytes()
    with pytest.warns(InputWarning, match="damaged after second"):
        found = scan(io.BytesIO(content[: len(content) // 3]))
    assert found.moves == MOVES[: len(found.moves)]


def sound(path):
    with av.open(path, "w") as file:
        stream = file.add_stream("aac", 8000)
        frame = av.AudioFrame("fltp", "stereo", 1024)
        frame.sample_rate = 8000
        for plane in frame.planes:
            plane.update(bytes(plane.buffer_size))
        file.mux([*stream.encode(frame), *stream.encode()])


REFUSED = {
    "limit of 60 minutes": lambda path: write_video(path, [Image.new("RGB", (64, 64))], 3700, rate=1),
    "no game could be followed: no game of solitaire": lambda path: write_video(path, [Image.new("RGB", (400, 400))]),
    "cannot hold a table": lambda path: write_video(path, [Image.new("RGB", (16, 16))]),
    "not stopped properly": lambda path: path.write_bytes(video_of(path, DEAL, ()).read_bytes()[:2000]),
    "has no pictures": sound,
    "no PNG, JPEG or WebP": lambda path: path.write_text("#EXTM3U\n#EXTINF:1,\ngame.ts\n"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_followed_is_refused_with_the_cause(tmp_path, cause):
    REFUSED[cause](path := tmp_path / "game.mp4")
    with pytest.raises(InputError, match=cause):
        scan(path)


def test_a_table_that_stands_still_is_not_looked_at_and_takes_no_memory():
    window, table = Window(Watcher({})), picture(DEAL)
    window.show(table, 2)
    looked_at = window.watcher.last_look
    tracemalloc.start()
    window.show(table, 60)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (window.watcher.last_look, held < 200_000) == (looked_at, True)


def screenshots_of(tables, **given):
    return scan(*(io.BytesIO(encoded(picture(table))) for table in tables), **given)


def test_a_draw_may_have_been_missed_between_screenshots():
    assert "stock" in screenshots_of(tables_along(DEAL, ["draw"] * 3)[::3]).unsure


def test_a_run_that_may_have_been_put_together_either_way_is_not_judged():
    deal, moves = careless(28, 6)
    found = followed([picture(table) for number, table in enumerate(tables_along(deal, moves)) if number != 3])
    assert found.deal.unordered == ((3, 4),)


def test_a_restart_of_a_game_that_was_joined_late_is_a_new_game():
    tables = tables_along(DEAL, MOVES)
    found = followed([*map(picture, (*tables[6:9], *tables[:4]))])
    assert [game.moves for game in (*found.earlier, found)] == [MOVES[6:8], MOVES[:3]]


def test_nothing_is_proved_of_a_table_that_went_on_changing_unread():
    tables = tables_along(DEAL, MOVES)
    pictures = [*map(picture, tables[:3]), *map(under_a_menu, tables[3:10])]
    stale, then_another = followed(pictures), followed([*pictures, *map(picture, tables_along(*careless(12, 1)))])
    assert ("lost" in kinds_in(stale), "moves" in stale.unsure) == (True, True)
    assert ("lost" in kinds_in(then_another.earlier[0]), len(then_another.moves)) == (True, 1)


def test_a_draw_that_the_pictures_contradict_is_refused():
    with pytest.raises(InputError, match="at draw 3, not at draw 1"):
        followed([*map(picture, tables_along(DEAL, MOVES))], draw=1)


def test_a_video_names_the_extra_that_it_needs(tmp_path, monkeypatch):
    path = video_of(tmp_path / "game.mp4", DEAL, ())
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(InputError, match="extra `video`"):
        scan(path)


def with_a_stop_on_a_column():
    """The tables before, during and after the way of a card from the waste over a column to its foundation."""
    for seed in count(1):
        game = Game(deal := game_under_way(seed, 12, draw=1).position)
        game.play("draw")
        moves = sorted(move for move in game.legal_moves() if " w " in move)
        if moves[1:] and moves[0].endswith(" f") and deal.columns[int(moves[1][-1]) - 1]:
            return deal, moves[0], (moves[1], f"{moves[1][:2]} {moves[1][-2:]} f")
    raise AssertionError


@pytest.mark.parametrize("lowered", [0, 14])
def test_a_card_that_is_held_over_a_column_is_told_from_one_that_lies_there(lowered):
    deal, straight, by_a_stop = with_a_stop_on_a_column()
    *first, stop, last = map(picture, tables_along(deal, ["draw", *by_a_stop]))
    column = int(by_a_stop[0][-1]) - 1
    x, y = 19 + PITCH * column, 272 + 35 * len(deal.columns[column]) - 21 * deal.hidden[column]
    (held := stop.copy()).paste(last.crop((x, y, x + WIDTH + 1, y + 2 * HEIGHT)), (x, y))
    held.paste(stop.crop((x, y, x + WIDTH + 1, y + HEIGHT + 1)), (x, y + lowered))
    assert followed([*first, held, last]).moves == ("draw", *([straight] if lowered else by_a_stop))


def test_an_undo_with_one_card_left_to_draw_is_no_redeal():
    deal = numbered_deal(24, rules=Rules(draw=1))
    last = next(table for table in tables_along(deal, solve(deal).moves) if len(table.stock + table.waste) == 1)
    start = replace(last, piles=replace(last.piles, stock=last.stock + last.waste, waste=()))
    assert after(start, ["draw", "undo", "draw"]).moves == ("draw",)


def test_a_card_that_goes_up_by_itself_and_shows_only_when_it_has_landed():
    deal = numbered_deal(2, shuffle="kpat")
    game = Game(deal)
    for move in solve(deal).moves:
        before, hidden = game.position, sum(game.position.hidden)
        game.play(move)
        new = (
            after[-1]
            for old, after in zip(before.columns, game.position.columns, strict=True)
            if 1 < len(after) < len(old)
        )
        ups = [it for card in new for it in game.legal_moves() if it[:2] == card and it.endswith(" f")]
        if ups and hidden > sum(game.position.hidden) and game.position.hidden[int(ups[0][4]) - 1] and move[-1] != "f":
            break
    foundations = game.position.piles.foundations
    game.play(ups[0])
    in_flight = replace(game.position, piles=replace(game.position.piles, foundations=foundations))
    found = followed([*map(picture, (before, in_flight, game.position))])
    assert found.moves == (move, ups[0])
