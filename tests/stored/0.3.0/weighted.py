from pathlib import Path


def choose(view, moves):
    wanted = [move for move in moves if move.endswith(Path("weights").read_text())]
    return next(iter(wanted), moves[-1] if view.current_pass == 1 else None)
