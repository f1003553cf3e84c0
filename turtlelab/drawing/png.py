"""A drawing as pixels, through Pillow."""

from __future__ import annotations

import io
from array import array
from contextlib import suppress
from functools import lru_cache
from itertools import chain

from PIL import Image, ImageDraw, ImageFont

from turtlelab.drawing import lettering
from turtlelab.drawing.frame import Frame, framed
from turtlelab.drawing.model import Dot, Drawing, Fill, Text
from turtlelab.drawing.painter import Painter

# Pillow does not smooth edges, so we paint several times too large, in at most this many pixels.
MOST_PIXELS = 12_000_000
ANCHORS = {"left": "ls", "center": "ms", "right": "rs"}
# Regular, bold, italic and bold italic, as Windows, macOS and Linux name their files.
WINDOWS = ("", "bd", "i", "bi")
MACOS = ("", " Bold", " Italic", " Bold Italic")
LIBERATION = ("-Regular", "-Bold", "-Italic", "-BoldItalic")
DEJAVU = ("", "-Bold", "-Oblique", "-BoldOblique")
FONT_FILES = {
    "sans-serif": ("arial", "Arial", "LiberationSans", "DejaVuSans"),
    "serif": ("times", "Times New Roman", "LiberationSerif", "DejaVuSerif"),
    "monospace": ("cour", "Courier New", "LiberationMono", "DejaVuSansMono"),
}
# For what those lack, such as chess pieces and stars: Tk borrows from other fonts, Pillow does not.
WIDE_FONT_FILES = ("seguisym.ttf", "Arial Unicode.ttf", "DejaVuSans.ttf")


def to_png(drawing: Drawing, size: int | None = None) -> bytes:
    """Return a PNG fitted to the figure. `size` is its longer side in pixels."""
    drawing, frame = framed(drawing, size)
    painter = ImagePainter(drawing, frame)
    painter.paint(drawing.order)
    file = io.BytesIO()
    painter.picture().save(file, "PNG")
    return file.getvalue()


class ImagePainter(Painter):
    """Paints a drawing's layers, and hands out the picture so far."""

    def __init__(self, drawing: Drawing, frame: Frame, most_pixels: int = MOST_PIXELS) -> None:
        super().__init__(drawing, frame)
        self._fineness = max(1, min(4, int((most_pixels / (frame.width * frame.height)) ** 0.5)))
        size = frame.width * self._fineness, frame.height * self._fineness
        self._image = Image.new("RGB", size, drawing.background)
        self._draw = ImageDraw.Draw(self._image)

    def picture(self) -> Image.Image:
        return self._image.reduce(self._fineness)

    def _segments(self, coords: array[float], color: str, width: float) -> None:
        pixels = max(1, round(self._frame.line_width(width) * self._fineness))
        tip = _pen_tip(pixels)
        back = (pixels - 1) // 2
        for line in self._frame.polylines(coords, self._fineness):
            self._draw.line(line, color, pixels)
            if pixels > 1:  # Round the ends and corners, as Tk does.
                for x, y in set(line):
                    self._draw.bitmap((x - back, y - back), tip, color)

    def _fill(self, fill: Fill) -> None:
        if len(fill.points) > 2:
            grid = self._frame.grid(array("d", chain(*fill.points)), self._fineness)
            self._draw.polygon(list(zip(*grid, strict=True)), fill.color)

    def _dot(self, dot: Dot) -> None:
        place = (*self._frame.place(dot.center), self._frame.dot_radius(dot.diameter))
        x, y, radius = (number * self._fineness for number in place)
        reach = radius - 0.5  # Pillow includes the pixels on both ends.
        self._draw.ellipse((x - reach, y - reach, x + reach, y + reach), dot.color)

    def _text(self, text: Text) -> None:
        zoom = self._frame.mark_zoom * self._fineness
        size = lettering.font_pixels(text) * zoom
        if size < 1:
            return
        style = text.font[2].split()
        variant = ("bold" in style) + 2 * ("italic" in style)
        font = _font(lettering.generic_family(text), variant, size)
        if _lacks_letters(font, text.text):
            font = _font_with(text.text, size) or font
        x, y = (number * self._fineness for number in self._frame.place(text.anchor))
        for line in lettering.lines(text):
            place, anchor = (x + line.x * zoom, y - line.y * zoom), ANCHORS[line.align]
            self._draw.text(place, line.text, text.color, font, anchor)
            for word, drop in (("underline", 0.12), ("overstrike", -0.28)):
                if word in style:
                    left, _, right, _ = self._draw.textbbox(place, line.text, font, anchor)
                    level = place[1] + drop * size
                    self._draw.line((left, level, right, level), text.color, round(size / 14))


@lru_cache(maxsize=4)
def _pen_tip(pixels: int) -> Image.Image:
    tip = Image.new("1", (pixels, pixels))
    ImageDraw.Draw(tip).ellipse((0, 0, pixels - 1, pixels - 1), 1)
    return tip


@lru_cache(maxsize=32)
def _font(family: str, variant: int, size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    installed = _installed_font(family, variant) or _installed_font("sans-serif", 0)
    # Pillow's own font is always there, but has few letters beyond English.
    return installed.font_variant(size=size) if installed else ImageFont.load_default(size)


@lru_cache
def _installed_font(family: str, variant: int) -> ImageFont.FreeTypeFont | None:
    for name, endings in zip(FONT_FILES[family], (WINDOWS, MACOS, LIBERATION, DEJAVU), strict=True):
        with suppress(OSError):
            return ImageFont.truetype(f"{name}{endings[variant]}.ttf")
    return None


def _font_with(text: str, size: float) -> ImageFont.FreeTypeFont | None:
    for name in WIDE_FONT_FILES:
        if (font := _wide_font(name)) and not _lacks_letters(font, text):
            return font.font_variant(size=size)
    return None


@lru_cache
def _wide_font(name: str) -> ImageFont.FreeTypeFont | None:
    with suppress(OSError):
        return ImageFont.truetype(name, 24)
    return None


def _lacks_letters(font: ImageFont.FreeTypeFont | ImageFont.ImageFont, text: str) -> bool:
    """A font draws the same box for all that it lacks, and no font has U+FFFF."""
    rare = (letter for letter in set(text) if not letter.isascii() and letter.isprintable())
    return any(bytes(font.getmask(each)) == bytes(font.getmask("\uffff")) for each in rare)
