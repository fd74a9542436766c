"""The teacher's filter: period, game, grid and cards."""

from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.db.models import Case, Max, TextField, Value, When
from django.db.models.fields.json import KT
from django.http import QueryDict
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from cards.grids import GRIDS
from cards.names import translated
from common import names
from common.dates import start_of
from games.models import KIND_OF_CARDS
from games.registry import GAMES
from games.reports import of_all_games, with_grids
from players.models import this_school_year
from records.models import Result, ResultQuerySet
from records.templatetags.figures import grid_label

PERIODS = {
    "": _("All time"),
    "today": _("Today"),
    "week": _("This week"),
    "month": _("The last 30 days"),
    "year": _("This school year"),
}

# A deck and a set may have the same slug. Only games that take both have their settings read.
_UNUSUAL_KIND = Case(
    When(
        kind__in=[slug for slug, spec in GAMES.items() if spec.kinds_of_cards[1:]],
        settings__has_key=KIND_OF_CARDS,
        then=KT(f"settings__{KIND_OF_CARDS}"),
    ),
    default=Value(""),
    output_field=TextField(),
)


def _cards_played(results: ResultQuerySet) -> dict[str, dict[str, str]]:
    """Return the names of the cards by their values in the filter, under each game's name."""
    kinds = results.annotate(unusual=_UNUSUAL_KIND).values("kind", "card_set", "unusual")
    latest = Result.objects.filter(pk__in=kinds.annotate(last=Max("pk")).values("last"))
    rows = latest.values_list("kind", "card_set", _UNUSUAL_KIND, "card_set_names")
    played = [(translated(named), game, slug, unusual) for game, slug, unusual, named in rows]
    usual = {(game, name) for name, game, _slug, unusual in played if not unusual}
    found: dict[str, dict[str, str]] = {spec.name: {} for spec in GAMES.values()}
    for name, game, slug, unusual in sorted(played, key=lambda row: names.sort_key(row[0])):
        is_ambiguous = unusual and (game, name) in usual
        label = _("%(name)s (card set)") % {"name": name} if is_ambiguous else name
        found[GAMES[game].name][":".join(filter(None, (game, slug, unusual)))] = label
    return {game: own for game, own in found.items() if own}


class Selection(forms.Form):
    period = forms.ChoiceField(label=_("Period"), choices=PERIODS.items(), required=False)
    game = forms.ChoiceField(
        label=_("Game"),
        choices=[("", _("All")), *((slug, spec.name) for slug, spec in GAMES.items())],
        required=False,
    )
    grid = forms.ChoiceField(
        label=_("Grid"),
        choices=[("", _("All")), *((slug, grid_label(slug)) for slug in GRIDS)],
        required=False,
    )
    cards = forms.ChoiceField(label=_("Cards"), required=False)

    def __init__(self, query: QueryDict, everything: ResultQuerySet) -> None:
        super().__init__(query)
        self._everything = everything
        played = _cards_played(everything)
        self._names = {value: name for own in played.values() for value, name in own.items()}
        self.is_empty = not played
        field: Any = self.fields["cards"]
        field.choices = {"": _("All"), **played}
        self.is_valid()  # A value that makes no sense is shown as an error, and left out.

    @property
    def is_narrowed(self) -> bool:
        return any(self.cleaned_data.values())

    @property
    def labels(self) -> list[str]:
        """Return what has been chosen, in words."""
        return [self._label_of(name) for name, value in self.cleaned_data.items() if value]

    @property
    def card_set_name(self) -> str:
        return self._label_of("cards") if self.cleaned_data.get("cards") else ""

    def _label_of(self, name: str) -> str:
        field: Any = self.fields[name]
        labels = self._names if name == "cards" else dict(field.choices)
        return str(labels[self.cleaned_data[name]])

    @property
    def games(self) -> set[str]:
        """Return the games that the filter can let through."""
        reports = with_grids() if self.cleaned_data.get("grid") else of_all_games()
        games = {report.slug for report in reports}
        game_of_cards, _card_set, _kind = self._cards
        for game in (self.cleaned_data.get("game"), game_of_cards):
            if game:
                games &= {game}
        return games

    @property
    def _cards(self) -> tuple[str, str, str]:
        """Return the slugs of the chosen cards' game and of the cards, and any unusual kind."""
        game, card_set, kind, *_rest = f"{self.cleaned_data.get('cards', '')}::".split(":")
        return game, card_set, kind

    @cached_property
    def since(self) -> datetime | None:
        today = timezone.localdate()
        first_days = {
            "today": today,
            "week": today - timedelta(days=today.weekday()),
            "month": today - timedelta(days=29),
            "year": date(this_school_year(), 7, 1),
        }
        day = first_days.get(self.cleaned_data.get("period", ""))
        return start_of(day) if day else None

    @property
    def with_struck(self) -> ResultQuerySet:
        game_of_cards, card_set, kind = self._cards
        results = self._everything
        if self.since:
            results = results.filter(finished_at__gte=self.since)
        if game := self.cleaned_data.get("game"):
            results = results.filter(kind=game)
        if grid := self.cleaned_data.get("grid"):
            results = results.filter(grid=grid)
        if card_set:
            results = results.filter(kind=game_of_cards, card_set=card_set)
            results = results.alias(unusual=_UNUSUAL_KIND).filter(unusual=kind)
        return results

    @property
    def results(self) -> ResultQuerySet:
        return self.with_struck.counted()
