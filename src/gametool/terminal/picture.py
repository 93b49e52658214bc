"""A drawing made of a few kinds of shape, which is saved as SVG or PNG."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from xml.etree import ElementTree

from gametool.core.errors import InputError
from gametool.files.writing import write_file

if TYPE_CHECKING:
    from PIL import ImageDraw, ImageFont

Point = tuple[float, float]  # in pixels from the top left

PNG_OVERSAMPLING = 3  # pillow draws with hard edges, so draw large and shrink
PNG_LARGEST_SIDE = 8000  # of the oversampled image, which bounds its memory
# The first of these that the machine has; pillow's own font, the last resort, has few accents.
FONTS = ("DejaVuSans.ttf", "arial.ttf", "Arial.ttf")
BOLD_FONTS = ("DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf")
SVG_FONTS = "DejaVu Sans, Verdana, Arial, sans-serif"


@dataclass(frozen=True)
class Polygon:
    points: Sequence[Point]
    fill: str
    outline: str | None = None
    width: float = 1

    def svg(self) -> ElementTree.Element:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in self.points)
        return _element("polygon", points=points, fill=self.fill, **_stroke(self))

    def draw(self, pen: "ImageDraw.ImageDraw", zoom: int) -> None:
        pen.polygon([(x * zoom, y * zoom) for x, y in self.points], self.fill)
        if self.outline:
            for index, point in enumerate(self.points):
                Line(self.points[index - 1], point, self.outline, self.width).draw(pen, zoom)


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius: float
    fill: str
    outline: str | None = None
    width: float = 1

    def svg(self) -> ElementTree.Element:
        x, y = self.centre
        return _element("circle", cx=x, cy=y, r=self.radius, fill=self.fill, **_stroke(self))

    def draw(self, pen: "ImageDraw.ImageDraw", zoom: int) -> None:
        x, y = self.centre
        radius = self.radius + (self.width / 2 if self.outline else 0)
        pen.circle(
            (x * zoom, y * zoom), radius * zoom, self.fill, self.outline, round(self.width * zoom)
        )


@dataclass(frozen=True)
class Line:
    """A straight stroke with round ends."""

    start: Point
    end: Point
    outline: str
    width: float = 1

    def svg(self) -> ElementTree.Element:
        (x1, y1), (x2, y2) = self.start, self.end
        return _element("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke_linecap="round", **_stroke(self))

    def draw(self, pen: "ImageDraw.ImageDraw", zoom: int) -> None:
        ends = self.start, self.end
        pen.line([(x * zoom, y * zoom) for x, y in ends], self.outline, round(self.width * zoom))
        for end in ends:
            Circle(end, self.width / 2, self.outline).draw(pen, zoom)


@dataclass(frozen=True)
class Label:
    """A line of text whose start, middle or end is `at` a point, halfway up its letters."""

    at: Point
    text: str
    size: float
    colour: str
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False

    @property
    def _baseline(self) -> float:
        return self.at[1] + 0.36 * self.size  # half the height of a capital letter

    @property
    def _printable(self) -> str:
        return "".join(filter(str.isprintable, self.text))

    def svg(self) -> ElementTree.Element:
        label = _element(
            "text",
            x=self.at[0],
            y=self._baseline,
            fill=self.colour,
            font_size=self.size,
            font_weight="bold" if self.bold else "normal",
            text_anchor=self.anchor,
        )
        label.text = self._printable
        return label

    def draw(self, pen: "ImageDraw.ImageDraw", zoom: int) -> None:
        anchor = {"start": "ls", "middle": "ms", "end": "rs"}[self.anchor]
        font = _font(round(self.size * zoom), self.bold)
        pen.text(
            (self.at[0] * zoom, self._baseline * zoom), self._printable, self.colour, font, anchor
        )


Shape = Polygon | Circle | Line | Label


def rectangle(corner: Point, width: float, height: float, fill: str) -> Polygon:
    """The rectangle whose top left is `corner`."""
    x, y = corner
    return Polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill)


def check_picture_name(path: Path) -> None:
    """Refuse a name that says neither SVG nor PNG."""
    if path.suffix.lower() not in (".svg", ".png"):
        hint = "End its name in .svg or .png."
        raise InputError("cannot tell what kind of picture to draw", where=str(path), hint=hint)


@dataclass
class Picture:
    """Shapes on a background, the later over the earlier. Colours are written `#rrggbb`."""

    width: int
    height: int
    background: str
    shapes: list[Shape] = field(default_factory=list)

    def save(self, path: Path) -> None:
        check_picture_name(path)
        write_file(path, self.svg() if path.suffix.lower() == ".svg" else self.png())

    def svg(self) -> str:
        root = _element(
            "svg",
            xmlns="http://www.w3.org/2000/svg",
            width=self.width,
            height=self.height,
            viewBox=f"0 0 {self.width} {self.height}",
            font_family=SVG_FONTS,
            stroke_linejoin="round",
        )
        root.append(rectangle((0, 0), self.width, self.height, self.background).svg())
        root.extend([shape.svg() for shape in self.shapes])
        ElementTree.indent(root)
        return ElementTree.tostring(root, encoding="unicode") + "\n"

    def png(self) -> bytes:
        from PIL import Image, ImageDraw

        zoom = max(1, min(PNG_OVERSAMPLING, PNG_LARGEST_SIDE // max(self.width, self.height)))
        image = Image.new("RGB", (self.width * zoom, self.height * zoom), self.background)
        pen = ImageDraw.Draw(image)
        for shape in self.shapes:
            shape.draw(pen, zoom)
        saved = io.BytesIO()
        image.reduce(zoom).save(saved, "PNG")
        return saved.getvalue()


def _element(tag: str, **attributes: str | float) -> ElementTree.Element:
    return ElementTree.Element(
        tag,
        {
            name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 1):g}"
            for name, value in attributes.items()
        },
    )


def _stroke(shape: Polygon | Circle | Line) -> dict[str, str | float]:
    return {"stroke": shape.outline, "stroke_width": shape.width} if shape.outline else {}


@cache
def _font(size: int, bold: bool) -> "ImageFont.FreeTypeFont | ImageFont.ImageFont":
    from PIL import ImageFont

    for name in BOLD_FONTS if bold else FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
