"""What a pupil's page shows."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from cards.matchit import QUANTITIES
from cards.models import CardSet
from games.memory.grids import GRIDS, RANKED, Grid
from players.models import User
from records.models import ResultQuerySet
from records.templatetags.figures import grid_label
from school import todays_game
from school.history import match_it_tally
from school.record_tables import RecordGroup, Records, record_groups
from school.reports import findings, matchit, memory, played
from school.reports.advice import PICTURES, Advice
from school.reports.chance import Share
from school.reports.charts import Bar, Bars, MovesChart

MOST_MIX_UPS = 3


class MixUp(NamedTuple):
    quantities: tuple[int, int]
    share: Share
    with_open_hands: Share


class PupilReport:
    def __init__(self, pupil: User, results: ResultQuerySet) -> None:
        assert pupil.school_class
        self._games = games = played.by_pupil(results)[pupil.pk]
        card_sets = set(CardSet.objects.shown_to(pupil.school_class).values_list("slug", flat=True))
        self.advice = [Advice(each, card_sets) for each in findings.find(games)]
        self.practising = todays_game.practising(pupil.school_class, [pupil])
        self.has_enough = findings.has_enough(games)
        self.count = results.count()
        groups = sorted(record_groups(results), key=lambda group: -group.games)
        self.grids = [grid for grid in GRIDS.values() if any(grid in each.grids for each in groups)]
        self.records = [
            (group, [group.records.get((pupil.pk, grid.slug)) for grid in self.grids])
            for group in groups
        ]
        self.moves = MovesChart.of(memory.series(games), {each.key: each.name for each in groups})
        self.match_it = match_it_tally(results)
        self.open_games = len(matchit.games_of(games, open_hands=True))
        self.hints = sum(game.observations.hints for game in matchit.games_of(games))

    @property
    def records_by_grid(self) -> list[tuple[RecordGroup, list[tuple[Grid, Records | None]]]]:
        return [(group, [*zip(self.grids, row, strict=True)]) for group, row in self.records]

    @cached_property
    def misses(self) -> Bars:
        games, bars = memory.with_equal_faces(self._games), []
        for grid in RANKED:
            count, forgotten, unavoidable = memory.misses([g for g in games if g.grid == grid])
            share = Share(unavoidable, forgotten + unavoidable)
            bars.append(Bar(grid_label(grid), share, count >= memory.FEWEST_GAMES, str(count)))
        return Bars(bars, _("Unavoidable"), _("Forgotten"), _("Games"), counts_light=True)

    @cached_property
    def by_quantity(self) -> Bars:
        return self._matches({str(n): lambda each, n=n: each.quantity == n for n in QUANTITIES})

    @cached_property
    def by_picture(self) -> Bars:
        return self._matches(
            {
                str(name): lambda each, c=colour: c in each.colours
                for colour, name in PICTURES.items()
            }
        )

    @cached_property
    def mix_ups(self) -> list[MixUp]:
        alone, openly = (matchit.mix_ups(matchit.games_of(self._games, x)) for x in (False, True))
        rows = [
            MixUp(key, alone.get(key, Share()), openly.get(key, Share())) for key in alone | openly
        ]
        told = [row for row in rows if any(map(matchit.is_often, row[1:]))]
        told.sort(key=lambda row: (-row.share.hits, -row.share.rate, -row.with_open_hands.hits))
        return told[:MOST_MIX_UPS]

    @cached_property
    def has_enough_to_mix_up(self) -> bool:
        return len(matchit.games_of(self._games)) >= findings.FEWEST_GAMES

    def _matches(self, columns: dict[str, Callable[..., bool]]) -> Bars:
        chances, bars = matchit.chances(self._games), []
        for label, belongs in columns.items():
            alone, helped = (
                matchit.made(each for each in chances if belongs(each) and each.is_helped == how)
                for how in (False, True)
            )
            beside = f"{helped.hits}/{helped.of}" if helped.of else "–"
            bars.append(Bar(label, alone, alone.of >= matchit.FEWEST_CHANCES, beside))
        return Bars(bars, _("Made"), _("Missed"), _("With help"))
