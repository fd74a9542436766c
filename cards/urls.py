from django.urls import URLPattern, include, path

from cards import class_views, printing
from cards.editor import deck_views, set_views, views
from cards.models import CardSet, Collection, Deck


def _shared(folder: str, model: type[Collection]) -> list[URLPattern]:
    one, kind = f"admin/{folder}/<int:pk>", {"model": model}
    return [
        path(f"{one}/copy/", views.copy, kind, name="copy"),
        path(f"{one}/reorder/", views.reorder, kind, name="reorder"),
        path(f"{one}/publish/", views.publish, kind, name="publish"),
        path(f"{one}/delete/", views.delete, kind, name="delete"),
        path(f"teacher/{folder}/<int:pk>/print/", printing.print_cards, kind, name="print"),
    ]


card_sets = [
    *_shared("sets", CardSet),
    path("admin/sets/new/", set_views.edit, name="new"),
    path("admin/sets/<int:pk>/", set_views.edit, name="edit"),
    path("admin/sets/<int:pk>/export/", set_views.export, name="export"),
    path("admin/sets/<int:pk>/pairs/<int:number>/", set_views.edit_pair, name="pair"),
]
decks = [
    *_shared("decks", Deck),
    path("admin/decks/new/", deck_views.edit, name="new"),
    path("admin/decks/count/", deck_views.count, name="count"),
    path("admin/decks/<int:pk>/", deck_views.edit, name="edit"),
]

urlpatterns = [
    path("admin/", views.index, name="editor"),
    path("teacher/classes/<int:class_id>/card-sets/", class_views.choose, name="class_cards"),
    path("", include((card_sets, "cardset"))),
    path("", include((decks, "deck"))),
]
