"""Videos of a game, made of the tests' own screenshots."""

from fractions import Fraction
from random import Random

import av
import numpy as np
from PIL import Image, ImageDraw

from solitaire_solver import Game, Rules, numbered_deal
from solitaire_solver.vision.recordings.frames import THRESHOLD, Frame, thumbnail_size
from solitaire_solver.vision.runtime import run
from tests.support.screenshots import screenshot

RATE, SCREEN = 10, (740, 900)


def picture(table, **looks):
    return screenshot(table.as_seen(), screen=SCREEN, **looks)


def tables_along(deal, actions):
    """The position at first, and after each move, `undo` and `restart`."""
    game = Game(deal)
    return [deal, *(take(game, action) for action in actions)]


def take(game, action):
    for _ in range(len(game.moves) if action == "restart" else action == "undo"):
        game.undo()
    if action not in ("undo", "restart"):
        game.play(action)
    return game.position


def careless(seed, count, draw=3):
    """A deal and some moves, of which none could be taken for an undo."""
    game, random = Game(deal := numbered_deal(seed, rules=Rules(draw=draw))), Random(seed)
    for _ in range(count):
        shifted = {move[:2] for move in game.moves if move[3:4] == move[-2] == "t"}
        moves = [move for move in game.legal_moves() if " f " not in move and move[:2] not in shifted]
        game.play(random.choices(moves, [4 if " " in move else 1 for move in moves])[0])
    return deal, game.moves


def under_a_menu(table):
    ImageDraw.Draw(covered := picture(table)).rounded_rectangle((90, 200, 650, 620), 20, "#ddd")
    return covered


def write_video(path, pictures, frames_each=4, codec="libx264", rate=RATE):
    with av.open(path, "w") as file:
        stream = file.add_stream(codec, rate, {"preset": "ultrafast", "deadline": "realtime", "b": "2M", "g": "16"})
        stream.width, stream.height = pictures[0].size
        for index, one in enumerate(pictures):
            frame = av.VideoFrame.from_image(one).reformat(format="yuv420p")
            for number in range(index * frames_each, (index + 1) * frames_each):
                frame.pts, frame.time_base = number, Fraction(1, rate)
                file.mux(stream.encode(frame))
        file.mux(stream.encode())
    return path


def video_of(path, deal, actions, **options):
    return write_video(path, [*map(picture, tables_along(deal, actions))], **options)


class Window:
    """Shows a watcher pictures as a shared window would, with no video between."""

    def __init__(self, watcher):
        self.watcher, self.seconds = watcher, 0
        self.before = self.looked_at = None

    def show(self, image, seconds=0.3):
        small = np.asarray(image.convert("L").resize(thumbnail_size(image.size), Image.Resampling.BOX), np.int16)

        def mask(other):
            differs = np.ones_like(small) if other is None else abs(small - other) > THRESHOLD
            return int.from_bytes(np.packbits(differs, bitorder="little").tobytes(), "little")

        def looked_at():
            self.looked_at = small
            return image.convert("RGBA")

        for _ in range(round(seconds * RATE)):
            self.seconds += 1 / RATE
            run(
                self.watcher.frame(
                    Frame(self.seconds, 1 / RATE, 0, image.size, mask(self.before), mask(self.looked_at))
                ),
                looked_at,
            )
            self.before = small
