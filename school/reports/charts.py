"""The geometry of the charts. `templates/charts/` draws them, and gives each its table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from typing import NamedTuple, Self

from games.memory.grids import GRIDS
from records.templatetags.figures import grid_label
from school.reports import memory
from school.reports.chance import Share
from school.reports.played import Played


def _between(start: float, end: float, part: float, whole: float) -> int:
    """In whole units, which no language writes with a comma."""
    return round(start + (end - start) * (part / whole if whole else 0.5))


@dataclass(frozen=True)
class Sparkline:
    """Moves in the latest games of one series."""

    grid: str
    moves: list[int]

    @classmethod
    def of(cls, series: Sequence[Sequence[Played]]) -> Self | None:
        if not series or len(series[0]) < memory.FEWEST_GAMES:
            return None
        return cls(grid_label(series[0][0].grid), [game.moves for game in series[0][-12:]])

    @property
    def points(self) -> str:
        """From zero, so that luck does not look like a slope."""
        last, most = len(self.moves) - 1, max(self.moves)
        return " ".join(
            f"{_between(3, 117, n, last)},{_between(34, 3, moves, most)}"
            for n, moves in enumerate(self.moves)
        )


class Point(NamedTuple):
    x: int
    y: int
    game: Played
    per_pair: float
    perfect: float


@dataclass(frozen=True)
class MovesChart:
    """Moves per pair, game by game, in a box of 640 × 200."""

    lines: list[tuple[str, list[Point]]]
    points: list[Point]
    perfect: str
    ticks: list[tuple[int, int]]

    @classmethod
    def of(cls, series: Sequence[Sequence[Played]], names: Mapping[str, str]) -> Self | None:
        """The three longest series, and their latest sixty games."""
        games = sorted((game for each in series[:3] for game in each), key=lambda g: g.finished_at)
        if len(games := games[-60:]) < memory.FEWEST_GAMES:
            return None
        step = ceil(max(3, *map(memory.moves_per_pair, games)) / 5)
        top = step * ceil(max(3, *map(memory.moves_per_pair, games)) / step)

        def height(per_pair: float) -> int:
            return _between(178, 10, per_pair, top)

        lines: dict[tuple[str, str], list[Point]] = {}
        points = []
        for n, game in enumerate(games):
            per_pair, pairs = memory.moves_per_pair(game), GRIDS[game.grid].pairs
            x, perfect = _between(40, 630, n, len(games) - 1), memory.perfect_moves(pairs) / pairs
            points.append(Point(x, height(per_pair), game, per_pair, perfect))
            lines.setdefault((game.record_group, game.grid), []).append(points[-1])
        return cls(
            [(f"{names[group]} {grid_label(grid)}", line) for (group, grid), line in lines.items()],
            points,
            " ".join(f"{point.x},{height(point.perfect)}" for point in points),
            [(value, height(value)) for value in range(0, top + 1, step)],
        )


@dataclass(frozen=True)
class Bar:
    label: str
    share: Share
    has_enough: bool
    beside: str


@dataclass(frozen=True)
class Bars:
    """A row of shares in a box of 640 × 132, each a bar that is dark as far as its share goes."""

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
        """Each with its middle and its dark height."""
        return [
            (bar, _between(92, 640, n + 0.5, len(self.bars)), round(70 * bar.share.rate))
            for n, bar in enumerate(self.bars)
        ]


@dataclass(frozen=True)
class Stairs:
    """A step for each new record. They only go up, whatever came between."""

    records: list[int]

    @classmethod
    def of(cls, moves: Sequence[int]) -> Self:
        return cls([*dict.fromkeys(accumulate(moves, min))][-5:])

    @property
    def steps(self) -> list[tuple[int, int, int]]:
        """Each record with its left and top, in a box of 150 × 120."""
        left = 75 - 15 * len(self.records)
        return [(moves, left + 30 * n, 96 - 16 * n) for n, moves in enumerate(self.records)]
