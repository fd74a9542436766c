"""The geometry of the charts. `templates/charts/` draws them, and gives each its table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from records.reports.chance import Share


def between(start: float, end: float, part: float, whole: float) -> int:
    """Return the point that is so far from start to end.

    It is a whole number, which no language writes with a comma.
    """
    return round(start + (end - start) * (part / whole if whole else 0.5))


@dataclass(frozen=True)
class Bar:
    label: str
    share: Share
    has_enough: bool
    beside: str


@dataclass(frozen=True)
class Bars:
    """Draws shares in a box of 640 × 132, each as a bar that is dark as far as the share goes."""

    bars: list[Bar]
    dark: str
    light: str
    beside: str
    counts_light: bool = False  # Dark is always the good part, but not always the one of interest.

    @property
    def has_any(self) -> bool:
        return any(bar.has_enough for bar in self.bars)

    @property
    def has_all(self) -> bool:
        return all(bar.has_enough for bar in self.bars)

    @property
    def placed(self) -> list[tuple[Bar, int, int]]:
        """Return each bar with its middle and its dark height."""
        return [
            (bar, between(92, 640, n + 0.5, len(self.bars)), round(70 * bar.share.rate))
            for n, bar in enumerate(self.bars)
        ]


@dataclass(frozen=True)
class Stairs:
    """Draws a step for each new record. The steps only go up, whatever came between."""

    records: list[int]

    @classmethod
    def of(cls, moves: Sequence[int]) -> Self:
        return cls([*dict.fromkeys(accumulate(moves, min))][-5:])

    @property
    def steps(self) -> list[tuple[int, int, int]]:
        """Return each record with its left and top, in a box of 150 × 120."""
        left = 75 - 15 * len(self.records)
        return [(moves, left + 30 * n, 96 - 16 * n) for n, moves in enumerate(self.records)]
