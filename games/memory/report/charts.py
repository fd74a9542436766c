"""The geometry of Memory's charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple, Self

from cards.grids import GRIDS
from games.memory.report import figures
from records.reports.charts import between
from records.reports.played import Played
from records.templatetags.figures import grid_label


@dataclass(frozen=True)
class Sparkline:
    """Moves in the latest games of one series."""

    grid: str
    moves: list[int]

    @classmethod
    def of(cls, series: Sequence[Sequence[Played]]) -> Self | None:
        if not series or len(series[0]) < figures.FEWEST_GAMES:
            return None
        return cls(grid_label(series[0][0].grid), [game.moves for game in series[0][-12:]])

    @property
    def points(self) -> str:
        """Return the line's points.

        They are measured from zero, so that luck does not look like a slope.
        """
        last, most = len(self.moves) - 1, max(self.moves)
        return " ".join(
            f"{between(3, 117, n, last)},{between(34, 3, moves, most)}"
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
        """Chart the latest sixty games of the three longest series, unless they are too few."""
        games = sorted((game for each in series[:3] for game in each), key=lambda g: g.finished_at)
        if len(games := games[-60:]) < figures.FEWEST_GAMES:
            return None
        step = ceil(max(3, *map(figures.moves_per_pair, games)) / 5)
        top = step * ceil(max(3, *map(figures.moves_per_pair, games)) / step)

        def height(per_pair: float) -> int:
            return between(178, 10, per_pair, top)

        lines: dict[tuple[str, str], list[Point]] = {}
        points = []
        for n, game in enumerate(games):
            per_pair, pairs = figures.moves_per_pair(game), GRIDS[game.grid].pairs
            x, perfect = between(40, 630, n, len(games) - 1), figures.perfect_moves(pairs) / pairs
            points.append(Point(x, height(per_pair), game, per_pair, perfect))
            lines.setdefault((game.record_group, game.grid), []).append(points[-1])
        return cls(
            [(f"{names[group]} {grid_label(grid)}", line) for (group, grid), line in lines.items()],
            points,
            " ".join(f"{point.x},{height(point.perfect)}" for point in points),
            [(value, height(value)) for value in range(0, top + 1, step)],
        )
