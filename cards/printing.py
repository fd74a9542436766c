"""Cards on A4. All measures are in millimetres."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from msgspec.structs import replace

from cards.faces import LONGEST_TEXT, Face
from cards.matchit_faces import CardFace
from cards.models import CardSet, Deck
from players.access import current_teacher

PAGE_WIDTH, PAGE_HEIGHT = 210, 297


@dataclass(frozen=True)
class Place:
    face: Face | CardFace
    x: float
    y: float
    back_x: float  # When the sheet is turned over along its long edge.


@dataclass(frozen=True)
class Layout:
    """The cards lie edge to edge in the middle of the page, so that one cut serves two."""

    width: int
    height: int
    columns: int
    rows: int

    @property
    def xs(self) -> list[float]:
        return _cuts(PAGE_WIDTH, self.width, self.columns)

    @property
    def ys(self) -> list[float]:
        return _cuts(PAGE_HEIGHT, self.height, self.rows)

    @property
    def marks(self) -> str:
        """A path with a stroke at both ends of every cut, clear of the cards."""
        xs, ys = self.xs, self.ys
        down = (f"M{x} {ys[0] - 2}v-6M{x} {ys[-1] + 2}v6" for x in xs)
        across = (f"M{xs[0] - 2} {y}h-6M{xs[-1] + 2} {y}h6" for y in ys)
        return "".join([*down, *across])

    def pages(self, faces: Sequence[Face | CardFace]) -> list[list[Place]]:
        corners = [(x, y, PAGE_WIDTH - x - self.width) for y in self.ys[:-1] for x in self.xs[:-1]]
        return [
            [Place(face, *corner) for face, corner in zip(faces[start:], corners, strict=False)]
            for start in range(0, len(faces), len(corners))
        ]


LAYOUTS = {CardSet: Layout(60, 60, 3, 4), Deck: Layout(60, 84, 3, 3)}


def _cuts(page: int, card: int, count: int) -> list[float]:
    return [(page - card * count) / 2 + card * number for number in range(count + 1)]


def _on_paper(face: Face | CardFace) -> Face | CardFace:
    if isinstance(face, CardFace):
        return face
    return Face.typed(face.name[:LONGEST_TEXT]) if face.kind == "sound" else replace(face, sound="")


def print_cards(request: HttpRequest, model: type[CardSet | Deck], pk: int) -> HttpResponse:
    listed = model.objects.listed_for(current_teacher(request))
    cards: Any = get_object_or_404(listed, pk=pk)
    context = {
        "cards": cards,
        "layout": LAYOUTS[model],
        "pages": LAYOUTS[model].pages([_on_paper(face) for face in cards.faces]),
        "has_backs": request.GET.get("backs") != "no",
    }
    return render(request, "cards/print.html", context)
