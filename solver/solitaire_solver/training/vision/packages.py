"""Fetches decks, fonts and photographs from Debian's packages into a folder. Nothing is installed."""

import gzip
import io
import shutil
import subprocess
from pathlib import Path

from PIL import Image

from ...support.errors import InputError
from .drawing.artwork import CARD_WIDTH, SHEET_COLUMNS, SHEET_ROWS

_FONTS = """
    adf-accanthis adf-baskervald adf-berenis adf-gillius adf-ikarius adf-romande adf-tribun adf-universalis adf-verana
    allerta averia-serif-gwf b612 bebas-neue cabin cantarell cardo cherrybomb clear-sans comfortaa comic-neue
    courier-prime crosextra-caladea crosextra-carlito dejavu-core dejavu-extra dosis dotgothic16 ebgaramond
    fantasque-sans firacode font-awesome freefont-otf gemunu-libre go hack inter jetbrains-mono junction jura karla
    lato league-mono league-spartan leckerli-one lemonada liberation2 linuxlibertine lobster manrope
    materialdesignicons-webfont mplus national-park noto-color-emoji oldstandard open-sans opensymbol oxygen paratype
    pc play quattrocento quicksand roadgeek roboto-slab roboto-unhinted rocknroll sil-andika sil-charis sora staypuft
    stix symbola texgyre tuffy urw-base35 vlgothic vollkorn wine yanone-kaffeesatz yrsa-rasa"""
_ARTWORK = "aisleriot gnome-cards-data kdegames-card-data-kf5 mate-backgrounds"
PACKAGES = [*_ARTWORK.split(), *(f"fonts-{name}" for name in _FONTS.split())]

_KDE_RANKS = [*map(str, range(1, 11)), "jack", "queen", "king"]
_KDE_SUITS = ["club", "diamond", "heart", "spade"]


def fetch_artwork(folder: Path) -> None:
    """What is there already is not made again."""
    if missing := [program for program in ("apt-get", "dpkg", "rsvg-convert") if not shutil.which(program)]:
        raise InputError(f"this needs {' and '.join(missing)}, as on Debian 12 with librsvg2-bin installed")
    unpacked, decks = folder / "packages", folder / "decks"
    for made in (unpacked, decks):
        made.mkdir(parents=True, exist_ok=True)
    for name in PACKAGES:
        if not (unpacked / name).exists():
            _unpack(name, unpacked)
    for maker, pattern, draw in (
        ("gnome", "*/usr/share/aisleriot/cards/*.svgz", _gnome_sheet),
        ("kde", "*/usr/share/carddecks/*/*.svgz", _kde_sheet),
    ):
        for source in sorted(unpacked.glob(pattern)):
            if not (sheet := decks / f"{maker}-{source.stem.lower()}.png").exists():
                draw(source).save(sheet, compress_level=1)


def _unpack(name: str, folder: Path) -> None:
    if (
        fetched := subprocess.run(["apt-get", "download", name], cwd=folder, capture_output=True, text=True)
    ).returncode:
        raise InputError(f"{name} could not be fetched: {fetched.stderr.strip()}")
    archive = next(folder.glob(f"{name}_*.deb"))
    subprocess.run(["dpkg", "-x", archive, partial := folder / "partial"], check=True)
    shutil.move(partial, folder / name)
    archive.unlink()


def _gnome_sheet(source: Path) -> Image.Image:
    command = ["rsvg-convert", "-u", "-a", "-w", str(SHEET_COLUMNS * CARD_WIDTH)]
    drawn = subprocess.run(command, input=gzip.decompress(source.read_bytes()), check=True, capture_output=True)
    return Image.open(io.BytesIO(drawn.stdout)).convert("RGBA")


def _kde_sheet(source: Path) -> Image.Image:
    """KDE names each card's element, and lays them out anyhow. This puts them where GNOME has them."""
    from PIL.ImageQt import fromqimage
    from PySide6.QtCore import QRectF
    from PySide6.QtGui import QGuiApplication, QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    _ = QGuiApplication.instance() or QGuiApplication(["", "-platform", "offscreen"])
    deck = QSvgRenderer(str(source))
    back = deck.boundsOnElement("back")
    height = round(CARD_WIDTH * back.height() / back.width())
    sheet = QImage(SHEET_COLUMNS * CARD_WIDTH, SHEET_ROWS * height, QImage.Format.Format_ARGB32)
    sheet.fill(0)
    places = {f"{rank}_{suit}": (x, y) for y, suit in enumerate(_KDE_SUITS) for x, rank in enumerate(_KDE_RANKS)}
    with QPainter(sheet) as painter:
        for element, (x, y) in {**places, "back": (2, 4)}.items():
            deck.render(painter, element, QRectF(x * CARD_WIDTH, y * height, CARD_WIDTH, height))
    return fromqimage(sheet).convert("RGBA")
