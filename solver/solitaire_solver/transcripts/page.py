"""The replay page. The referee lays out the table after every move; the page only shows those frames."""

import html
import json
from importlib.resources import files
from string import Template
from typing import Any

from ..pictures import HEIGHT, Picture, Spot
from ..results import Result
from .narration import headline, narrate, stages


def _changes(names: list[str], spots: list[Spot | None], picture: Picture) -> dict[int, list[float]]:
    """Update `spots`, and give those that changed. Of two equal cards, the one that stayed keeps its place."""
    staying = set(picture.cards)
    known = set(zip(names, spots, strict=True))
    moved = [index for index, card in enumerate(zip(names, spots, strict=True)) if card not in staying]
    changes = {}
    for name, spot in picture.cards:
        if (name, spot) not in known:
            index = next(index for index in moved if names[index] == name and index not in changes)
            spots[index] = spot
            changes[index] = [round(spot.x, 2), round(spot.y, 2), spot.layer, int(spot.face_up)]
    return changes


def _replay(result: Result) -> dict[str, Any]:
    pictures = [stage.picture() for stage in stages(result.deal, result.moves or ())]
    names = [name for name, _ in pictures[0].cards]
    spots: list[Spot | None] = [None] * len(names)
    corners = [spot[:2] for picture in pictures for _, spot in picture.cards] + [
        place[:2] for place in pictures[-1].places
    ]
    return {
        "width": max(x for x, _ in corners) + 1,
        "height": max(y for _, y in corners) + HEIGHT,
        "places": pictures[-1].places,
        "cards": names,
        "frames": [_changes(names, spots, picture) for picture in pictures],
        "words": [str(told) for told in narrate(result.deal, result.moves or ())],
    }


def _script_data(value: Any) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def page(result: Result, transcript: dict[str, Any]) -> str:
    assets = files(__package__) / "assets"
    return Template((assets / "replay.html").read_text("utf-8")).substitute(
        title=html.escape(result.deal.title or result.deal.name.replace("the deal", "Solitaire")),
        rules=html.escape(str(result.deal.rules)),
        verdict=html.escape(headline(result)),
        style=(assets / "replay.css").read_text("utf-8"),
        script=(assets / "replay.js").read_text("utf-8"),
        replay=_script_data(_replay(result)),
        transcript=_script_data(transcript),
    )
