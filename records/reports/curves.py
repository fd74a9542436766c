"""The geometry of a curve over the months. `templates/charts/_curve.html` draws it."""

from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from django.utils.functional import cached_property

from records.reports.charts import between

MOST_LABELS = 9


class Point(NamedTuple):
    month: date
    value: float
    pupils: int
    without_newcomers: float  # The value for those who were counted the month before too.


class PlacedPoint(NamedTuple):
    point: Point
    x: int
    y: int
    arrives_at: int  # The height at which the line from the month before ends.
    has_label: bool

    @property
    def top(self) -> int:
        return min(self.y, self.arrives_at)

    @property
    def has_step(self) -> bool:
        return self.y != self.arrives_at


@dataclass(frozen=True)
class Curve:
    """A value for each month, in a box 320 wide. The scale begins at 0.

    The line between two months follows the same pupils, so no newcomer makes it fall or rise.
    """

    LEFT, RIGHT, TOP, BOTTOM = 22, 298, 24, 96

    title: str
    points: list[Point]

    @cached_property
    def placed(self) -> list[PlacedPoint]:
        most = max(1, *(max(each.value, each.without_newcomers) for each in self.points))
        last = len(self.points) - 1
        return [
            PlacedPoint(
                point,
                x=between(self.LEFT, self.RIGHT, number, last),
                y=between(self.BOTTOM, self.TOP, point.value, most),
                arrives_at=between(self.BOTTOM, self.TOP, point.without_newcomers, most),
                has_label=last < MOST_LABELS or (last - number) % 2 == 0,
            )
            for number, point in enumerate(self.points)
        ]

    @property
    def line(self) -> str:
        return "".join(f"M{a.x} {a.y}L{b.x} {b.arrives_at}" for a, b in pairwise(self.placed))

    @property
    def area(self) -> str:
        if len(self.placed) == 1:  # A lone month is a bar.
            return f"M{self.placed[0].x - 20} {self.BOTTOM}V{self.TOP}h40V{self.BOTTOM}z"
        edge = "".join(f"L{each.x} {each.arrives_at}V{each.y}" for each in self.placed)
        return f"M{self.placed[0].x} {self.BOTTOM}{edge}V{self.BOTTOM}z"

    @property
    def has_newcomers(self) -> bool:
        return self.points[0].pupils != self.points[-1].pupils
