"""Match it's part of the teacher's page about one pupil."""

from collections.abc import Sequence

from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.names import translated
from games.matchit.cards import QUANTITIES
from games.matchit.report import figures
from games.models import KIND_OF_CARDS
from records.models import ResultQuerySet
from records.reports.charts import Bar, Bars
from records.reports.played import Played
from records.reports.share import Share

PICTURES = {
    "blue": _("animals"),
    "green": _("things"),
    "red": _("dice"),
    "yellow": _("numerals"),
    "purple": _("ten frames"),
}


class PupilSection:
    def __init__(self, games: Sequence[Played], results: ResultQuerySet) -> None:
        self._chances = figures.chances(games)
        self._results = results
        self.tally = figures.tally(results)
        self.open_games = len([game for game in games if figures.has_open_hands(game)])
        self.hints = sum(game.observations.hints for game in games)

    @cached_property
    def by_quantity(self) -> Bars:
        bars = []
        for quantity in QUANTITIES:
            chances = [chance for chance in self._chances if chance.quantity == quantity]
            bars.append(_bar(str(quantity), chances))
        return _chart(bars)

    @cached_property
    def by_picture(self) -> Bars:
        bars = []
        for colour, picture in PICTURES.items():
            chances = [chance for chance in self._chances if colour in chance.colours]
            bars.append(_bar(str(picture), chances))
        return _chart(bars)

    @cached_property
    def by_card_set(self) -> list[tuple[str, Share, Share]]:
        slugs = {chance.card_set for chance in self._chances} - {""}
        if not slugs:
            return []
        played = self._results.filter(card_set__in=slugs, settings__has_key=KIND_OF_CARDS)
        names = dict(played.order_by("finished_at").values_list("card_set", "card_set_names"))
        return [
            (translated(name), *figures.made([x for x in self._chances if x.card_set == slug]))
            for slug, name in names.items()
        ]


def _bar(label: str, chances: Sequence[figures.Chance]) -> Bar:
    alone, helped = figures.made(chances)
    beside = f"{helped.hits}/{helped.of}" if helped.of else "–"
    return Bar(label, alone, alone.of >= figures.FEWEST_CHANCES, beside)


def _chart(bars: list[Bar]) -> Bars:
    return Bars(bars, gettext("Made"), gettext("Missed"), gettext("With help"))
