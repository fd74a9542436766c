"""Match it's part of the teacher's page about one pupil."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.matchit.cards import QUANTITIES
from games.matchit.report import figures
from games.matchit.report.advice import PICTURES
from records.models import ResultQuerySet
from records.reports import findings
from records.reports.chance import Share
from records.reports.charts import Bar, Bars
from records.reports.played import Played

MOST_MIX_UPS = 3


class MixUp(NamedTuple):
    quantities: tuple[int, int]
    share: Share
    with_open_hands: Share


class PupilSection:
    def __init__(self, games: Sequence[Played], results: ResultQuerySet) -> None:
        self._games = games
        self.tally = figures.tally(results)
        self.open_games = len(figures.games_of(games, open_hands=True))
        self.hints = sum(game.observations.hints for game in games)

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
        alone, openly = (figures.mix_ups(figures.games_of(self._games, x)) for x in (False, True))
        rows = [
            MixUp(key, alone.get(key, Share()), openly.get(key, Share())) for key in alone | openly
        ]
        told = [row for row in rows if any(map(figures.is_often, row[1:]))]
        told.sort(key=lambda row: (-row.share.hits, -row.share.rate, -row.with_open_hands.hits))
        return told[:MOST_MIX_UPS]

    @cached_property
    def has_enough_to_mix_up(self) -> bool:
        return len(figures.games_of(self._games)) >= findings.FEWEST_GAMES

    def _matches(self, columns: dict[str, Callable[..., bool]]) -> Bars:
        chances, bars = figures.chances(self._games), []
        for label, belongs in columns.items():
            alone, helped = (
                figures.made(each for each in chances if belongs(each) and each.is_helped == how)
                for how in (False, True)
            )
            beside = f"{helped.hits}/{helped.of}" if helped.of else "–"
            bars.append(Bar(label, alone, alone.of >= figures.FEWEST_CHANCES, beside))
        return Bars(bars, _("Made"), _("Missed"), _("With help"))
