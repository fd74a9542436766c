"""The page from which a card set or a deck is printed."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from cards.collection import Collection
from cards.models import CardSet
from cards.pairs import in_teachers_order
from cards.paper import Layout
from games.registry import GAMES
from games.spec import GameSpec
from players.access import current_teacher


def print_cards(request: HttpRequest, model: type[Collection], pk: int) -> HttpResponse:
    manager: Any = model._default_manager
    cards = get_object_or_404(manager.listed_for(current_teacher(request)), pk=pk)
    wanted = [item for each in request.GET.getlist("items") for item in each.split(",")]
    games = [spec for spec in GAMES.values() if spec.on_paper and isinstance(cards, CardSet)]
    context = {"cards": cards, "games": games, "has_backs": request.GET.get("backs") != "no"}
    if slug := request.GET.get("game"):
        context |= _as_deck(cards, wanted, GAMES.get(slug))
    else:
        context |= _as_they_are(cards, wanted)
    return render(request, "cards/print.html", context)


def _as_they_are(cards: Any, wanted: Sequence[str]) -> dict[str, object]:
    if not isinstance(cards, CardSet):
        return _sheets(cards.PAPER, [cards.faces_on_paper], cards.IS_DRAWN)
    if wanted:  # Only these, and not stored.
        cards.set_pairs(pair for pair in cards.pairs if pair.id in wanted)
    return _sheets(cards.PAPER, cards.packs_on_paper, cards.IS_DRAWN)


def _as_deck(cards: Collection, wanted: Sequence[str], game: GameSpec | None) -> dict[str, object]:
    if not (game and game.on_paper and isinstance(cards, CardSet)):
        raise Http404
    deck, items = game.on_paper(cards, wanted), in_teachers_order(cards.items)
    left_out = {*wanted} - {*deck.items}
    return _sheets(deck.layout, [deck.faces], is_drawn=True) | {
        "game": game,
        "picked": {"pairs": items, "ticked": wanted},
        "left_out": [pair.label for item, pair in items.items() if item in left_out],
    }


def _sheets(layout: Layout, packs: Sequence[Sequence[object]], is_drawn: bool) -> dict[str, object]:
    pages = [(number, page) for number, pack in enumerate(packs, 1) for page in layout.pages(pack)]
    return {"layout": layout, "pages": pages, "packs": len(packs), "is_drawn": is_drawn}
