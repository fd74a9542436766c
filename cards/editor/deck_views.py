from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from cards import matchit
from cards.editor import views
from cards.editor.forms import CollectionForm
from cards.matchit_faces import CardFace, colour_rows
from cards.models import Deck
from players.access import current_editor


class DeckForm(CollectionForm[Deck]):
    cards = forms.MultipleChoiceField(choices=[(key, key) for key in matchit.CARDS], required=False)

    def clean(self) -> dict[str, Any]:
        self.require_name({})
        self.instance.cards = _in_order(self.cleaned_data.get("cards", []))
        if not matchit.most_seats(self.instance.cards):
            reason = _("Two players need at least %(count)d cards.")
            self.add_error("cards", reason % {"count": matchit.cards_needed(2)})
        return self.cleaned_data


def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    deck = views.get_for_form(request, Deck, pk)
    if pk is None:
        deck.cards = list(matchit.CARDS)
    form = DeckForm(request.POST or None, None, deck, current_editor(request))
    if form.is_valid() and form.save():
        return views.go_on(request, deck)
    context = {
        "form": form,
        "cards": deck,
        "quantities": matchit.QUANTITIES,
        "rows": [
            (each, [*faces, CardFace(f"{each.key}-recycling")]) for each, faces in colour_rows()
        ],
        "tigers": map(CardFace, matchit.TIGERS),
        **_count(deck.cards),
    }
    return render(request, "editor/deck.html", context)


def count(request: HttpRequest) -> HttpResponse:
    current_editor(request)
    return render(request, "editor/_count.html", _count(_in_order(request.GET.getlist("cards"))))


def _in_order(keys: list[str]) -> list[str]:
    return [key for key in matchit.CARDS if key in keys]


def _count(keys: list[str]) -> dict[str, object]:
    seats = matchit.most_seats(keys)
    more_seats = next((each for each in matchit.SEATS if each > seats), 0)
    return {
        "size": len(keys),
        "seats": seats,
        "more_seats": more_seats,
        "more_cards": matchit.cards_needed(more_seats) - len(keys),
        "has_few_colours": matchit.are_few(matchit.colours_in(keys)),
    }
