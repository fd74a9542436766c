"""The list of card sets and decks, and what can be done to either."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cards.models import LONGEST_NAME, Audience, Cards, Collection
from cards.names import in_every_language, name_of_copy
from players.access import current_admin, current_editor
from players.audit import audit_log
from players.audit.models import AuditEvent

Model = type[Collection]


def index(request: HttpRequest) -> HttpResponse:
    editor = current_editor(request)
    shelves = [
        (model(), _manager(model).listed_for(editor).select_related("owner"))
        for model in Collection.kinds()
    ]
    return render(request, "editor/index.html", {"shelves": shelves})


def get_listed(request: HttpRequest, model: type[Cards], pk: int | None) -> Cards:
    """Return the cards with this key, or new ones if there is none.

    A teacher's new cards are for their own classes from the start.
    """
    editor = current_editor(request)
    if pk is None:
        audience = Audience.NOBODY if editor.is_admin else Audience.OWN_CLASSES
        return model(owner=editor, audience=audience)
    listed: QuerySet[Cards] = _manager(model).listed_for(editor)
    return get_object_or_404(listed, pk=pk)


def get_changeable(request: HttpRequest, model: type[Cards], pk: int | None) -> Cards:
    cards = get_listed(request, model, pk)
    if cards.is_built_in or not cards.is_managed_by(current_editor(request)):
        raise PermissionDenied
    return cards


def get_for_form(request: HttpRequest, model: type[Cards], pk: int | None) -> Cards:
    """Return the cards that a form is about.

    If they were published or deleted while it was open, the work goes into new ones.
    """
    if not request.POST:
        return get_listed(request, model, pk)
    try:
        return get_changeable(request, model, pk)
    except (Http404, PermissionDenied):
        if not {"version", "before"} & request.POST.keys():  # It is none of the editor's forms.
            raise
    new = get_listed(request, model, None)
    messages.warning(request, _("The original can no longer be changed, so this is a new one."))
    return new


def go_on(request: HttpRequest, cards: Collection) -> HttpResponse:
    """Send the editor on after saving, to a game or back to the form."""
    playable = _manager(type(cards)).playable().filter(pk=cards.pk)
    if request.POST.get("then") == "try" and playable.exists():
        return redirect(cards.play_url)
    messages.success(request, _("“%(name)s” is saved.") % {"name": cards})
    return redirect(cards)


@require_POST
def copy(request: HttpRequest, model: Model, pk: int) -> HttpResponse:
    original, copied = get_listed(request, model, pk), get_listed(request, model, None)
    copied.names = in_every_language(lambda: name_of_copy(str(original)[: LONGEST_NAME - 10]))
    copied.names = {code: copied.names[code] for code in original.names}
    copied.audience = Audience.NOBODY
    setattr(copied, model.CONTENT, getattr(original, model.CONTENT))
    copied.save()
    messages.success(request, _("This is a copy. Nobody sees it until you say who can play."))
    return redirect(copied)


@require_POST
@transaction.atomic
def reorder(request: HttpRequest, model: Model, pk: int) -> HttpResponse:
    current_admin(request)
    moved, ordered = get_listed(request, model, pk), list(_manager(model).select_for_update())
    place = ordered.index(moved)
    steps = {"first": 0, "up": max(place - 1, 0), "down": place + 1}
    ordered.insert(steps.get(request.POST.get("to", ""), place), ordered.pop(place))
    for position, each in enumerate(ordered):
        _manager(model).filter(pk=each.pk).update(position=position)
    return _back_to(moved)


@require_POST
@transaction.atomic
def publish(request: HttpRequest, model: Model, pk: int) -> HttpResponse:
    current_admin(request)
    cards = get_listed(request, model, pk)
    published = Audience.PUBLIC if cards.is_built_in else Audience.SCHOOL
    is_a_teachers = cards.owner and not cards.owner.is_admin
    withdrawn = Audience.OWN_CLASSES if is_a_teachers else Audience.NOBODY
    cards.set_audience(withdrawn if "withdraw" in request.POST else published)
    audit_log.record(request.user, AuditEvent.CHANGED_AUDIENCE, cards, cards.get_audience_display())
    return _back_to(cards)


def delete(request: HttpRequest, model: Model, pk: int) -> HttpResponse:
    cards = get_changeable(request, model, pk)
    if request.method != "POST":
        return render(request, "editor/delete.html", {"cards": cards})
    audit_log.record(request.user, AuditEvent.DELETED_CARDS, cards)
    cards.delete()
    messages.success(request, _("“%(name)s” is deleted.") % {"name": cards})
    return redirect("editor")


def _back_to(cards: Collection) -> HttpResponse:
    return redirect(reverse("editor", fragment=f"{cards.kind}-{cards.pk}"))


def _manager(model: Model) -> Any:
    return model._default_manager
