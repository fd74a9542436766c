from django.urls import URLPattern, path

from cards import printing
from cards.editor import views
from cards.models import Collection


def urls_for(folder: str, model: type[Collection]) -> list[URLPattern]:
    """Return the addresses that every kind of collection has in the editor."""
    one, kind = f"admin/{folder}/<int:pk>", {"model": model}
    return [
        path(f"{one}/copy/", views.copy, kind, name="copy"),
        path(f"{one}/reorder/", views.reorder, kind, name="reorder"),
        path(f"{one}/publish/", views.publish, kind, name="publish"),
        path(f"{one}/borrow/", views.borrow, kind, name="borrow"),
        path(f"{one}/delete/", views.delete, kind, name="delete"),
        path(f"teacher/{folder}/<int:pk>/print/", printing.print_cards, kind, name="print"),
    ]
