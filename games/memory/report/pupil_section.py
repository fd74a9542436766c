"""Memory's part of the teacher's page about one pupil."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from cards.grids import GRIDS, RANKED, Grid
from games.memory.report import figures
from games.memory.report.charts import MovesChart
from records.models import ResultQuerySet
from records.record_tables import RecordGroup, Records, record_groups
from records.reports.charts import Bar, Bars
from records.reports.played import Played
from records.reports.share import Share
from records.templatetags.figures import grid_label


class RecordRow(NamedTuple):
    group: RecordGroup
    cells: list[tuple[Grid, Records | None]]


class PupilSection:
    def __init__(self, player_id: int, games: Sequence[Played], results: ResultQuerySet) -> None:
        self._games = games
        groups = sorted(record_groups(results), key=lambda group: -group.games)
        self.grids = [grid for grid in GRIDS.values() if any(grid in each.grids for each in groups)]
        self.rows = [RecordRow(group, self._records_in(group, player_id)) for group in groups]
        self.moves = MovesChart.of(figures.series(games), {each.key: each.name for each in groups})

    def _records_in(self, group: RecordGroup, player_id: int) -> list[tuple[Grid, Records | None]]:
        return [(grid, group.records.get((player_id, grid.slug))) for grid in self.grids]

    @cached_property
    def misses(self) -> Bars:
        games, bars = figures.with_equal_faces(self._games), []
        for grid in RANKED:
            on_grid = [game for game in games if game.grid == grid]
            count, forgotten, unavoidable = figures.misses(on_grid)
            share = Share(unavoidable, forgotten + unavoidable)
            bars.append(Bar(grid_label(grid), share, count >= figures.FEWEST_GAMES, str(count)))
        return Bars(bars, _("Unavoidable"), _("Forgotten"), _("Games"), counts_light=True)
