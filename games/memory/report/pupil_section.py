"""Memory's part of the teacher's page about one pupil."""

from collections.abc import Sequence
from functools import cached_property

from django.utils.translation import gettext as _

from cards.grids import GRIDS, RANKED, Grid
from games.memory.report import figures
from games.memory.report.charts import MovesChart
from records.models import ResultQuerySet
from records.record_tables import RecordGroup, Records, record_groups
from records.reports.chance import Share
from records.reports.charts import Bar, Bars
from records.reports.played import Played
from records.templatetags.figures import grid_label


class PupilSection:
    def __init__(self, player_id: int, games: Sequence[Played], results: ResultQuerySet) -> None:
        self._games = games
        groups = sorted(record_groups(results), key=lambda group: -group.games)
        self.grids = [grid for grid in GRIDS.values() if any(grid in each.grids for each in groups)]
        self.records = [
            (group, [group.records.get((player_id, grid.slug)) for grid in self.grids])
            for group in groups
        ]
        self.moves = MovesChart.of(figures.series(games), {each.key: each.name for each in groups})

    @property
    def records_by_grid(self) -> list[tuple[RecordGroup, list[tuple[Grid, Records | None]]]]:
        return [(group, [*zip(self.grids, row, strict=True)]) for group, row in self.records]

    @cached_property
    def misses(self) -> Bars:
        games, bars = figures.with_equal_faces(self._games), []
        for grid in RANKED:
            count, forgotten, unavoidable = figures.misses([g for g in games if g.grid == grid])
            share = Share(unavoidable, forgotten + unavoidable)
            bars.append(Bar(grid_label(grid), share, count >= figures.FEWEST_GAMES, str(count)))
        return Bars(bars, _("Unavoidable"), _("Forgotten"), _("Games"), counts_light=True)
